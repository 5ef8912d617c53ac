// The picture: how it is framed, and where in the water a pointer is.

import { page, rowOf, tell } from "./page.js";
import { byId, fill, svgFrom } from "./panel.js";
import { say } from "./send.js";

const SCALE = 0.6; // Pixels to each of the picture's units.
const MOST_ZOOM = 6;
const framing = { second: "side", turn: 0, zoom: 0, column: 0, row: 0 };
let shown = "", marked = [];

export function layout() {
  const { clientWidth, clientHeight } = byId("board");
  return { width: Math.round(clientWidth / SCALE), height: Math.round(clientHeight / SCALE), ...framing };
}

export function reframe(changes) {
  Object.assign(framing, changes);
  tell("query");
}

export function showPicture(svg) {
  if (svg !== shown) fill(byId("picture"), [svgFrom(svg)]);
  shown = svg;
  markTokens();
}

/** With no argument, it takes the preview away. */
export function showPreview({ overlay, lines, marked: ids = [] } = {}) {
  fill(byId("overlay"), overlay ? [svgFrom(overlay)] : []);
  if (lines) say(lines);
  marked = ids;
  markTokens();
}

function markTokens() {
  for (const token of byId("picture").querySelectorAll("[data-id]")) {
    token.classList.toggle("marked", marked.includes(idOf(token)));
    token.classList.toggle("selected", page.selected === idOf(token));
  }
}

/** That of the fighter whose token the element is part of, or 0. */
export const idOf = (element) => Number(element.closest("[data-id]")?.dataset.id ?? 0);

/**
 * The window under a pointer, or null. Its `kind` is above, side, angle or ladder. From above, `x`
 * and `y` are the pointer's square, and from the side `z` is its depth. They have fractions.
 */
export function placeOf({ clientX, clientY }) {
  const svg = byId("picture").firstChild, toScreen = svg.getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  for (const { dataset, viewBox: { baseVal: box } } of svg.children) {
    if (x < box.x || x > box.x + box.width || y < box.y || y > box.y + box.height) continue;
    const [left, top, square, layer] = dataset.camera.split(" ").map(Number);
    const [squarePixels, layerPixels] = [square * toScreen.a, layer * toScreen.d];
    return { kind: dataset.window, x: (x - left) / square, y: (y - top) / square, z: (top - y) / layer, squarePixels, layerPixels };
  }
  return null;
}

/** The square in the middle of the map. */
export function centre() {
  const { x, y, width, height } = byId("picture").querySelector("[data-window=above] .water").getBoundingClientRect();
  return placeOf({ clientX: x + width / 2, clientY: y + height / 2 });
}

/** If the map is zoomed in, and that creature is off it. */
export function bringIntoView(id) {
  const [column, row] = rowOf(id)?.at ?? [];
  if (column && !byId("picture").querySelector(`[data-window=above] [data-id="${id}"]`)) reframe({ column, row });
}

export function zoom(by) {
  if (!by) return;
  const [column, row] = by > 0 && framing.zoom >= 0 ? (rowOf(page.selected)?.at ?? [0, 0]) : [framing.column, framing.row];
  reframe({ zoom: Math.max(-MOST_ZOOM, Math.min(MOST_ZOOM, framing.zoom + by)), column, row });
}

byId("zoom-in").onclick = () => zoom(1);
byId("zoom-out").onclick = () => zoom(-1);
byId("fit").onclick = () => reframe({ zoom: 0, column: 0, row: 0 });
byId("rotate").onclick = () => reframe({ turn: (framing.turn + 90) % 360 });
byId("angle").onclick = () => {
  byId("angle").setAttribute("aria-pressed", framing.second === "side");
  reframe({ second: framing.second === "side" ? "angle" : "side" });
};
