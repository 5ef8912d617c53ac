// What all parts of the page share: the last view, the selected creature and the open tab.

import { byId } from "./panel.js";

export const page = { view: null, selected: 0, choices: 0, tab: "" };

const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, listener);
export const tell = (name) => events.dispatchEvent(new Event(name));

export const rowOf = (id) => page.view.rows.find(({ key }) => key === id);

/** Only the GM changes the selection. A player's OK never does, so no click lands on another. */
export function select(id) {
  if (id) page.choices++;
  if (!id || id === page.selected) return;
  page.selected = id;
  tell("query");
}

export function openTab(name) {
  page.tab = name;
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.value === name);
    byId(`${button.value}-tab`).hidden = button.value !== name;
  }
  tell("tab");
}
