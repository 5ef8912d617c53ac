// The form that adds or edits a creature, and a link's QR code.

import { bind } from "./bind.js";
import { page } from "./page.js";
import { byId } from "./panel.js";
import { act, scripts } from "./send.js";

const dialog = byId("sheet"), form = dialog.firstElementChild, refusal = form.querySelector("[role=alert]");
const valueOf = (field) => (field.type === "checkbox" ? "checked" : "value");

/** It sends only what the GM changes, so a hit that comes meanwhile is not lost. */
function open(card) {
  const fields = [...page.view.fields, { key: "notes", if_empty: "" }].map((one) => {
    const input = form.elements[one.key];
    input[valueOf(input)] = card ? card.values[one.key] : one.usual || "";
    return { ...one, input, was: input[valueOf(input)] };
  });
  form.querySelector("h2").textContent = card ? card.name : "Add by hand";
  refusal.textContent = form.count.value = "";
  byId("count").hidden = Boolean(card);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const changed = fields.filter(({ input, was }) => input[valueOf(input)] !== was);
    const options = Object.fromEntries(changed.map(({ key, input, if_empty: none }) => [key, input[valueOf(input)] === "" ? none : input[valueOf(input)]]));
    const { name = "", ...traits } = options, count = form.count.value || null;
    const adding = { verb: "add", args: [name], options: { ...traits, count, spread: Boolean(count && traits.at) } };
    const reply = card && !changed.length ? {} : await act(card ? { verb: "set", args: [{ id: card.key }], options } : adding);
    refusal.textContent = reply.error ?? "";
    if (!reply.error) dialog.close();
  };
  dialog.showModal();
}

byId("edit").onclick = () => open(byId("card").item);
byId("by-hand").onclick = () => open(null);
byId("close-sheet").onclick = () => dialog.close();

scripts.showCode = (code) => {
  bind(byId("code"), code);
  byId("code").querySelector("a").href = code.url;
  byId("code").showModal();
};
