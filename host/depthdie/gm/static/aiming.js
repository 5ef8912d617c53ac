// Aiming an area. Its point is in half cubes, so that it can lie at a corner.

import { idOf, layout, placeOf, showPreview } from "./board.js";
import { on, openTab, page, rowOf } from "./page.js";
import { byId } from "./panel.js";
import { track } from "./pointer.js";
import { act, previewer, scripts } from "./send.js";
import { turnAsSeen } from "./turns.js";

const form = byId("aim");
let point = null, start = null; // With no point, the host chooses the best.
let answer = {};

export const isAiming = () => !form.hidden;

const preview = previewer("aim", (reply, isLatest) => {
  answer = reply;
  if (isLatest) point = reply.point ?? point;
  byId("place").setAttribute("aria-disabled", !reply.place);
  showPreview(reply);
});

const axes = (prefix, at) => at && { [`${prefix}x`]: at[0], [`${prefix}y`]: at[1], [`${prefix}z`]: at[2] };

function update() {
  for (const label of form.querySelectorAll("[data-shapes]")) label.hidden = !label.dataset.shapes.includes(form.shape.value);
  return preview({ ...layout(), ...Object.fromEntries(new FormData(form)), ...axes("", point), ...axes("from_", start) });
}

function moveTo(to) {
  if (String(to) === String(point)) return;
  point = to;
  update();
}

/** `spell` has the values of a remembered one. One that is in force begins where it `lies`. */
scripts.aim = (spell = {}, lies = {}) => {
  form.reset();
  ({ point = null, start = null } = lies);
  form.moves.value = point ? "yes" : "";
  for (const [name, value] of Object.entries(spell)) {
    if (value !== null) form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  form.by.value = start ? "" : (turnAsSeen().active ?? page.selected);
  form.hidden = false;
  byId("damage").reset();
  openTab("areas");
  update();
};

export function raiseAim(cubes) {
  if (point) moveTo([point[0], point[1], point[2] + 2 * cubes]);
}

/** A tap on a token aims at that creature. */
export function dragAim(down) {
  const from = placeOf(down), first = point, { at } = rowOf(idOf(down.target)) ?? {};
  if (!from || !first) return;
  const snapped = (place) => (answer.at_corners ? 2 * Math.floor(place) + 1 : 2 * Math.round(place));
  const follow = (event) => {
    const place = placeOf(event), [x, y, z] = point;
    if (place?.kind !== from.kind) return;
    if (from.kind === "above") moveTo([snapped(place.x), snapped(place.y), z]);
    else if (from.kind === "angle") moveTo([x, y, first[2] + 2 * Math.round((down.clientY - event.clientY) / from.layerPixels)]);
    else moveTo([x, y, snapped(place.z)]);
  };
  if (from.kind === "above") start = [snapped(from.x), snapped(from.y), point[2]];
  track(down, { drag: follow, tap: (event) => (at ? moveTo(at.map((part) => 2 * part)) : follow(event)) });
}

form.oninput = ({ target }) => {
  if (!isAiming()) return;
  if (["rounds", "secret"].includes(target.name) && target.value) form.lasts.checked = true;
  if (["shape", "by", "range"].includes(target.name)) point = null;
  update();
};
form.onreset = () => {
  if (isAiming()) showPreview({ lines: [] });
  preview(null);
  [point, start, answer] = [null, null, {}];
  form.hidden = true;
};
form.onsubmit = async (event) => {
  event.preventDefault();
  await update();
  const command = answer.place;
  if (!command) return;
  form.reset();
  act(command);
};
byId("best").onclick = () => {
  point = null;
  update();
};
byId("aim-up").onclick = () => raiseAim(1);
byId("aim-down").onclick = () => raiseAim(-1);
byId("new-area").onclick = byId("another-area").onclick = () => scripts.aim();
on("view", () => isAiming() && point && update());
on("tab", () => page.tab !== "areas" && form.reset());
on("escape", () => form.reset());
