// Ending a turn. The GM and a player often do it at the same moment, and it must end only once.

import { on, page } from "./page.js";
import { byId } from "./panel.js";
import { act } from "./send.js";

const GLANCE_MS = 1500;
let shown = {}, before = null, passedAt = 0;

on("view", () => {
  const { turn, active, passed_by_player: byPlayer } = page.view;
  if (turn !== shown.turn) [before, passedAt] = [byPlayer && "turn" in shown ? shown : null, performance.now()];
  shown = { turn, active };
});
on("sending", () => (before = null));

/** Just after a player's OK, a click is still meant for the turn before. */
export const turnAsSeen = () => (performance.now() - passedAt < GLANCE_MS && before) || shown;

function next(options) {
  act({ verb: "next", options: { turn: turnAsSeen().turn, ...options } });
}

byId("next").onclick = () => next();
byId("next-group").onclick = () => next({ group: true });
