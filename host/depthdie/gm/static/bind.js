// Shows the host's data in the page. An element says what it shows, as in data-text="name".
// Nothing here writes HTML, so names and notes stay text.

import { byId } from "./panel.js";

const STEADY_MS = 600; // A click that comes sooner was aimed at what was there before.

const isEmpty = (value) => !value || value.length === 0;

const SHOW = {
  if: (element, value) => (element.hidden = isEmpty(value)),
  unless: (element, value) => (element.hidden = !isEmpty(value)),
  text: (element, value) => element.textContent === String(value) || (element.textContent = value),
  title: (element, value) => (element.title = value),
  hint: (element, value) => (element.placeholder = value),
  type: (element, value) => (element.type = value),
  name: (element, value) => (element.name = value),
  choices: (element, value) => value && element.setAttribute("list", value),
  image: (element, value) => (element.src = value),
  looks: (element, value) => (element.dataset.is = value),
  colour: (element, value) => element.style.setProperty("--colour", value),
  do: (element, value) => (element.does = value),
  list: showList,
  value(element, value) {
    element.shownValue = value;
    if (element !== document.activeElement || element.type !== "text") showValue(element);
  },
  in(element, value) {
    element.hidden = !value;
    element.item = value;
    if (value) for (const child of element.children) bind(child, value);
  },
};

export function bind(element, data) {
  for (const [what, show] of Object.entries(SHOW)) if (what in element.dataset) show(element, data[element.dataset[what]]);
  if ("item" in element.dataset || "in" in element.dataset || element.tagName === "svg") return;
  for (const child of element.children) bind(child, data);
}

/** Puts back what the host last gave, in place of what was typed. */
export function showValue(input) {
  input[input.type === "checkbox" ? "checked" : "value"] = input.shownValue ?? "";
}

/** An item keeps its element for as long as its `key` is in the list, and so its focus too. */
export function showList(list, items) {
  const before = [...list.children], byKey = new Map(before.map((one) => [one.item.key, one]));
  const elements = items.map((item) => {
    const element = byKey.get(item.key) ?? byId(list.dataset.item).content.firstElementChild.cloneNode(true);
    const json = JSON.stringify(item);
    if (element.json !== json) bind(Object.assign(element, { item, json }), item);
    byKey.delete(item.key);
    return element;
  });
  for (const gone of byKey.values()) gone.remove();
  elements.forEach((element, at) => {
    if (element.contains(document.activeElement)) while (list.children[at] !== element) list.append(list.children[at]);
    else if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
    if ("steady" in list.dataset && before[at] && before[at] !== element) holdStill(element);
  });
}

/** For a moment, it takes no click. */
function holdStill(element) {
  element.classList.add("moved");
  clearTimeout(element.timer);
  element.timer = setTimeout(() => element.classList.remove("moved"), STEADY_MS);
}

/** The data of the item that an element is part of. */
export function itemOf(element) {
  while (element && element.item?.key === undefined) element = element.parentElement;
  return element?.item;
}
