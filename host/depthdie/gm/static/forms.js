// Buttons, fields and forms that are one command each.

import { itemOf, showValue } from "./bind.js";
import { on, page } from "./page.js";
import { byId } from "./panel.js";
import { act, scripts } from "./send.js";

addEventListener("click", ({ target }) => target.does && act(target.does));

// A form's fields are the options of its `data-verb`, but those named arg or args are arguments.
// On a card, the card's creature is the first.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event, card = itemOf(form);
  if (!form.dataset.verb) return;
  event.preventDefault();
  const command = { verb: (!submitter.name && submitter.value) || form.dataset.verb, args: card ? [{ id: card.key }] : [], options: {} };
  for (const field of form.elements) {
    const isLeftOut = field.matches("button") ? field !== submitter : field.type === "checkbox" ? !field.checked : field.name === submitter.name;
    if (isLeftOut || !field.name || !field.value.trim()) continue;
    const value = "creature" in field.dataset ? { id: Number(field.value) } : field.value;
    if (field.name === "arg") command.args.push(value);
    else if (field.name === "args") command.args.push(...value.split(" "));
    else command.options[field.name] = value;
  }
  if (!(await act(command)).error && !("keeps" in form.dataset)) form.reset();
});

function commandOf(field) {
  const typed = field.value.trim(), id = { id: itemOf(field)?.key };
  if (field.dataset.verb) {
    const value = field.type === "checkbox" ? field.checked : typed || field.dataset.ifEmpty || "";
    return { verb: field.dataset.verb, options: { [field.name]: value } };
  }
  if (field.matches(".init")) return { verb: "set", args: [id], options: { init: typed || "none" } };
  if (!field.matches(".hp") || !typed) return null;
  field.value = "";
  if (!itemOf(field).hp) return { verb: "set", args: [id], options: { hp: typed } };
  return { verb: typed.startsWith("+") ? "heal" : "hit", args: [id, typed.replace(/^[+-]/, "")] };
}

addEventListener("change", async ({ target }) => {
  const command = commandOf(target);
  if (command && (await act(command)).error) showValue(target);
});

// A field that stands alone is sent when it is left. Enter leaves it, and so the keys work again.
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches("input") || target.form) return;
  target.blur();
  if (target.matches(".init") && !page.view.is_running) target.parentElement.nextElementSibling?.querySelector(".init").focus();
});

addEventListener("focusin", ({ target }) => target.matches(".init") && target.select());

on("escape", () => {
  if (document.activeElement.matches("input") && !document.activeElement.form) showValue(document.activeElement);
  document.activeElement.blur();
});

/** If later changes build on that line, they can go with it. */
scripts.undoLine = async (id) => {
  if (!(await act({ verb: "undo", args: [id] })).isRefused) return;
  byId("undo-back").does = { verb: "undo", args: [id], options: { and_later: true } };
  byId("undo-back").hidden = false;
};
