// Ending a turn. The GM and a player often do it at the same moment, and it must end only once.

import { on, page } from "./page.js";
import { byId } from "./panel.js";
import { act } from "./send.js";

const GLANCE_MS = 1500;
let shown, before = null, passedAt = 0;

on("view", () => {
  const { turn, passed_by_player: byPlayer } = page.view;
  if (turn !== shown) [before, passedAt] = [byPlayer ? shown : null, performance.now()];
  shown = turn;
});
on("sending", () => (before = null));

/** Just after a player's OK, a click is for the turn before. The host says that that has ended. */
function next(options) {
  const turn = performance.now() - passedAt < GLANCE_MS ? (before ?? shown) : shown;
  act({ verb: "next", options: { turn, ...options } });
}

byId("next").onclick = () => next();
byId("next-group").onclick = () => next({ group: true });
