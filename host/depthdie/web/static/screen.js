// The screen. The host draws the picture; this page only says from where, and how large.

import { follow } from "./live.js";
import { byId, coloured, fill, setLines, setText, showPanel, svgFrom, turnWords } from "./panel.js";
import * as roster from "./roster.js";

const STEP = 15; // In degrees.
const PIXELS_A_STEP = 40;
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
  showPanel(view);
  setText("turn", turnWords(view));
  setLines("warnings", view.warnings.map((words) => [words, ""]));
  fill(byId("picture"), [svgFrom(view.picture)]);
  fill(byId("key"), view.key.map(({ words, colour }) => coloured("li", words, colour)));
  document.querySelector("nav").hidden = !view.can_turn;
  roster.fit(view.active !== active);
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
  button.onclick = () => setView(button.dataset.from || from, Number(button.dataset.turn || 0));
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button) button.click();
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
