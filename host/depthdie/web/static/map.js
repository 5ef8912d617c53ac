// A seat's map: which square is where, and the marks that the page puts on the host's drawing.

import { byId, fill } from "./panel.js";

const ZOOM = 0.8; // A square is then the size of a fingertip.
const frame = byId("picture");

/** Null if the picture is a depth ladder. */
export function grid() {
  const numbers = frame.firstChild?.dataset.grid?.split(" ").map(Number);
  if (!numbers) return null;
  const [west, north, east, south, margin, size] = numbers;
  return { west, north, east, south, margin, size };
}

export function show(svg) {
  for (const side of svg.dataset.grid ? ["width", "height"] : []) svg.setAttribute(side, svg.getAttribute(side) * ZOOM);
  svg.append(...svg.querySelectorAll(".letters, .numbers")); // Over the tokens.
  fill(frame, [svg]);
}

// The style sheet moves the letters and numbers by this much, to keep them in view.
frame.onscroll = () => {
  frame.style.setProperty("--across", `${frame.scrollLeft / ZOOM}px`);
  frame.style.setProperty("--down", `${frame.scrollTop / ZOOM}px`);
};

export function revealTarget() {
  frame.querySelector(".target")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function squareAt(event) {
  const { west, north, east, south, margin, size } = grid();
  const { left, top } = frame.firstChild.getBoundingClientRect();
  const x = west + Math.floor(((event.clientX - left) / ZOOM - margin) / size);
  const y = north + Math.floor(((event.clientY - top) / ZOOM - margin) / size);
  return west <= x && x <= east && north <= y && y <= south ? [x, y] : null;
}

export function cubeName([x, y, depth]) {
  const letters = (n) => (n > 0 ? letters(Math.floor((n - 1) / 26)) + String.fromCharCode(65 + ((n - 1) % 26)) : "");
  return `${letters(x)}${y}${depth < 0 ? "" : "+"}${depth}`;
}

export function centreOn(cube) {
  const [x, y] = centreOf(cube);
  frame.scrollTo(x * ZOOM - frame.clientWidth / 2, y * ZOOM - frame.clientHeight / 2);
}

/** A diamond is solid if the spot is at the depth in question, and dotted if it is not. */
export function mark(own, spots, way, span) {
  if (!own || !grid()) return;
  const target = way[way.length - 1], depth = target?.[2] ?? own.depth, { size } = grid();
  const marks = spots.map(({ at }) => {
    const [x, y] = centreOf(at);
    return shape("path", { d: `M${x} ${y - 12}l12 12-12 12-12-12z`, class: at[2] === depth ? "spot level" : "spot" });
  });
  if (way.length > 1) marks.push(shape("polyline", { points: [own.at ?? way[0], ...way].map(centreOf), class: "way" }));
  for (const [name, cube, [columns, rows]] of [["own", own.at, own.span], ["target", target, span]]) {
    if (!cube) continue;
    const [x, y] = centreOf(cube);
    marks.push(shape("rect", { x: x - size / 2, y: y - size / 2, width: columns * size, height: rows * size, class: name }));
  }
  fill(frame.querySelector(".marks"), marks);
}

function centreOf([x, y]) {
  const { west, north, margin, size } = grid();
  return [margin + (x - west + 0.5) * size, margin + (y - north + 0.5) * size];
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
