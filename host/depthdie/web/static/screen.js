// The screen. The host draws the picture; this page only says from where, and how large.

import { follow } from "./live.js";
import { byId, setText, showPanel, svgFrom, turnWords } from "./panel.js";

const STEP = 15; // In degrees.
const PIXELS_A_STEP = 40;
const MOST_WITH_TWO_LINES = 13, MOST_IN_ONE_COLUMN = 24;
const UNITS = { leastWide: 620, leastHigh: 480, perRem: 27 };

// It is kept after the #, so that a reload or a bookmark has the same view.
const kept = new URLSearchParams(location.hash.slice(1));
const viewButtons = [...document.querySelectorAll("[data-from]")];
let from = viewButtons.some((button) => button.dataset.from === kept.get("from")) ? kept.get("from") : "angle";
let turn = parseInt(kept.get("turn")) % 360 || 0;
let active;

const restart = follow(show, () => ({ from, turn, ...pictureSize() }));

/** In the picture's own units, chosen so that its type is as large as the page's. */
function pictureSize() {
  const { clientWidth: width, clientHeight: height } = byId("picture");
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const scale = Math.max(UNITS.perRem / rem, UNITS.leastWide / width, UNITS.leastHigh / height);
  const units = (pixels) => Math.min(4000, Math.round(pixels * scale) || UNITS.leastWide);
  return { width: units(width), height: units(height) };
}

function show(view) {
  const rows = byId("rows");
  showPanel(view);
  byId("picture").replaceChildren(svgFrom(view.picture));
  setText("turn", turnWords(view));
  const columns = view.rows.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  document.body.classList.toggle("crowd", columns > 1);
  rows.style.setProperty("--rows", Math.ceil(view.rows.length / columns) || 1);
  rows.classList.toggle("few", view.rows.length <= MOST_WITH_TWO_LINES);
  document.querySelector("nav").hidden = !view.can_turn;
  const current = rows.querySelector("[aria-current]");
  if (current && view.active !== active) rows.scrollTop = current.offsetTop - rows.offsetTop - current.offsetHeight;
  active = view.active;
}

function setView(newFrom, by = 0) {
  // From above and from the side, only quarter turns keep the grid square to the screen.
  const step = newFrom === "angle" ? STEP : 90;
  from = newFrom;
  turn = (Math.round(turn / step) + Math.sign(by)) * step % 360;
  for (const button of viewButtons) button.setAttribute("aria-pressed", button.dataset.from === from);
  history.replaceState(null, "", `#${new URLSearchParams({ from, turn })}`);
  restart();
}

for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => setView(button.dataset.from ?? from, Number(button.dataset.turn ?? 0));
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
});

byId("picture").onpointerdown = (press) => {
  const picture = press.currentTarget;
  let x = press.clientX;
  picture.setPointerCapture(press.pointerId);
  picture.onlostpointercapture = () => (picture.onpointermove = null);
  picture.onpointermove = (move) => {
    if (from !== "angle" || Math.abs(move.clientX - x) < PIXELS_A_STEP) return;
    setView(from, x - move.clientX);
    x = move.clientX;
  };
};

new ResizeObserver(restart).observe(byId("picture"));
setView(from);
