// The cubes from which the seat's creature would flank.

import { ask } from "./live.js";
import { byId, element, fill } from "./panel.js";

const AFTER_MS = 300; // They can wait until the presses have stopped.
const MOST_BUTTONS = 12;

let spots = [], timer;

export const all = () => spots;
export const depthsAt = (x, y) => spots.filter(({ at }) => at[0] === x && at[1] === y).map(({ at }) => at[2]);

/** Calls `draw` if they have changed. A button calls `choose` with its cube. */
export function findSoon(draw, choose) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const found = (await ask("spots").catch(() => null))?.spots ?? [];
    if (JSON.stringify(found) === JSON.stringify(spots)) return;
    spots = found;
    byId("flanking").hidden = !spots.length;
    fill(byId("spots"), spots.slice(0, MOST_BUTTONS).map((spot) => button(spot, choose)));
    draw();
  }, AFTER_MS);
}

function button(spot, choose) {
  const made = element("button", "", element("b", "", spot.to), ` on ${spot.foes}`);
  made.onclick = () => choose(spot.at);
  return made;
}
