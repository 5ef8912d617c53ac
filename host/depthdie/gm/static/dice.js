// Pairing by a press of OK, and the demo's simulated dice.

import { showList } from "./bind.js";
import { ask, request } from "./live.js";
import { on, openTab, page } from "./page.js";
import { byId } from "./panel.js";
import { act, scripts } from "./send.js";

const FRAME_MS = 60;
const banner = byId("waiting");
let waiting = [], oks = new Map(), presses = Promise.resolve();

function wait(creatures) {
  waiting = creatures;
  banner.hidden = !waiting.length;
  if (waiting.length) banner.firstChild.textContent = `Press OK on a spare die for ${waiting[0].name}.`;
}

scripts.waitForOk = (creatures) => {
  openTab("dice");
  wait(creatures);
};

// Only a spare die counts, since OK on any other is a player who ends a turn.
on("view", () => {
  for (const die of page.view.dice) {
    if (!waiting.length || !die.is_spare || !(die.oks > oks.get(die.key))) continue;
    const [{ key, segment }, ...others] = waiting;
    act({ verb: "pair", args: [{ id: key }, die.key, segment ?? 1] });
    wait(others);
  }
  oks = new Map(page.view.dice.map((die) => [die.key, die.oks]));
});
banner.querySelector("button").onclick = () => wait([]);
on("escape", () => wait([]));

scripts.press = (die, button) => {
  presses = presses.then(() => request("press", { method: "POST", body: JSON.stringify({ die, button }) })).catch(() => {});
};

export async function followSimulatedDice() {
  for (;;) {
    const reply = page.tab === "dice" && !document.hidden && (await ask("dice").catch(() => null));
    if (reply) showList(byId("simulated"), reply.simulated);
    await new Promise((go) => setTimeout(go, FRAME_MS));
  }
}
