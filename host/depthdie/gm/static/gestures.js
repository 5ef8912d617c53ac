// What a press, the wheel or a key means, by what is under it and whether an area is being aimed.

import { dragAim, isAiming, raiseAim } from "./aiming.js";
import { itemOf } from "./bind.js";
import { centre, idOf, placeOf, reframe, zoom } from "./board.js";
import { dragCreature, movingId, settle, steer } from "./moving.js";
import { openTab, page, select, tell } from "./page.js";
import { byId } from "./panel.js";
import { cancelPress, isDragging, track, wheelStep } from "./pointer.js";

const STEPS = { arrowleft: [-1, 0, 0], arrowright: [1, 0, 0], arrowup: [0, -1, 0], arrowdown: [0, 1, 0], w: [0, 0, 1], s: [0, 0, -1] };
const PINCH_STEP = 1.3;
let pinched = 0; // How far apart the two fingers were at the last step.

function dragMap(down) {
  const { x, y, squarePixels } = centre();
  const square = (from, pixels) => Math.max(1, Math.round(from - pixels / squarePixels));
  let last = "";
  track(down, {
    drag({ clientX, clientY }) {
      const [column, row] = [square(x, clientX - down.clientX), square(y, clientY - down.clientY)];
      if (last !== (last = `${column} ${row}`)) reframe({ column, row });
    },
  });
}

byId("picture").onpointerdown = (down) => {
  document.activeElement.blur();
  if (isAiming()) dragAim(down);
  else if (idOf(down.target)) dragCreature(down, idOf(down.target));
  else if (placeOf(down)?.kind === "above") dragMap(down);
};

byId("order").onpointerdown = (down) => {
  if (down.target.matches(".tag")) dragCreature(down, itemOf(down.target).key);
};

byId("order").onclick = ({ target }) => {
  if (!itemOf(target) || target.matches("input")) return;
  select(itemOf(target).key);
  openTab("creature");
};

// It acts on the token under the pointer, and never on the selected one, which may be out of sight.
addEventListener("wheel", (event) => {
  if (!byId("board").contains(event.target)) return;
  event.preventDefault();
  const step = wheelStep(event), id = (!isDragging() && idOf(event.target)) || movingId();
  if (event.ctrlKey) zoom(step); // As a touchpad's pinch sends it.
  else if (isAiming()) raiseAim(step);
  else if (id && step) steer(id, [0, 0, step]);
}, { passive: false });

byId("board").addEventListener("touchmove", ({ touches: [first, second] }) => {
  if (!second) return;
  const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  const steps = Math.trunc(Math.log(spread / (pinched ||= spread)) / Math.log(PINCH_STEP));
  cancelPress();
  if (steps) pinched = spread;
  zoom(steps);
});
addEventListener("touchstart", () => (pinched = 0));

for (const [button, rise] of [["up", 1], ["down", -1]]) {
  byId(button).onclick = () => steer(byId("card").item.key, [0, 0, rise], Number(byId("segment").value));
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase(), isTyping = event.target.matches("input, textarea, select");
  if (document.querySelector("dialog[open]")) return;
  if (key === "escape") return tell("escape");
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey);
  if (isTyping || (!isUndo && (event.ctrlKey || event.metaKey || event.altKey))) return;
  const button = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (isUndo) byId(event.shiftKey ? "redo" : "undo").click();
  else if (key === "h") [...byId("order").children].find(({ item }) => item.key === page.selected)?.querySelector(".hp").focus();
  else if (button && !event.repeat) button.click();
  else if (key in STEPS && isAiming()) raiseAim(STEPS[key][2]);
  else if (key in STEPS) steer(page.selected, STEPS[key]);
  else if (key === "enter" && movingId()) settle();
  else return;
  event.preventDefault();
});
