// The GM's page. It shows each view that the host sends, and holds no rule of its own.

import { bind } from "./bind.js";
import { bringIntoView, layout, showPicture } from "./board.js";
import "./damage.js";
import "./dialogs.js";
import { followSimulatedDice } from "./dice.js";
import "./forms.js";
import "./gestures.js";
import { follow } from "./live.js";
import { on, openTab, page, tell } from "./page.js";
import { byId } from "./panel.js";
import "./preparing.js";
import "./turns.js";

const main = document.querySelector("main");

function show(view) {
  const was = page.view;
  page.view = view;
  page.selected ||= view.card?.key ?? 0; // Until the GM chooses, the host shows the active one.
  bind(main, view);
  showPicture(view.picture);
  if (!was) begin(view);
  if (view.card?.key !== was?.card?.key) beginCard();
  if (was && view.fight !== was.fight) tell("escape");
  tell("view");
}

function beginCard() {
  for (const form of byId("card").querySelectorAll("form")) form.reset();
  byId("segment").selectedIndex = 0;
  bringIntoView(page.view.card?.key);
  byId("order").querySelector("[data-is~=selected]")?.scrollIntoView({ block: "nearest" });
}

function begin(view) {
  main.classList.remove("loading");
  openTab(view.has_simulated_dice ? "dice" : view.has_two_sides ? "creature" : "prepare");
  if (view.has_simulated_dice) followSimulatedDice();
}

byId("welcome").onclick = ({ target }) => {
  if (target.does) openTab("creature"); // An example is ready to play.
};
for (const button of document.querySelectorAll("nav button")) button.onclick = () => openTab(button.value);

const askAgain = follow(show, () => ({ ...layout(), selected: page.selected }));
let size = JSON.stringify(layout());
on("query", askAgain);
new ResizeObserver(() => size !== (size = JSON.stringify(layout())) && askAgain()).observe(byId("board"));
