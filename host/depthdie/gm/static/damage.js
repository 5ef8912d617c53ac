// One roll of damage for all whom an area caught, with half or none for those that saved.

import { showList } from "./bind.js";
import { on, openTab, page } from "./page.js";
import { byId } from "./panel.js";
import { act, scripts } from "./send.js";

const form = byId("damage"), list = form.querySelector("ul");

scripts.damage = (targets) => {
  byId("aim").reset();
  form.reset();
  showList(list, targets);
  form.hidden = false;
  openTab("areas");
  form.points.focus();
};

const shareOf = (row) => row.querySelector("[aria-pressed=true]")?.value ?? "all";
const taking = (share) => [...list.children].filter((row) => shareOf(row) === share).map((row) => ({ id: row.item.key }));

list.onclick = ({ target }) => {
  if (!target.value) return;
  const share = shareOf(target.parentElement) === target.value ? "all" : target.value;
  for (const button of target.parentElement.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === share);
};

form.onsubmit = async (event) => {
  event.preventDefault();
  const [all, half] = [taking("all"), taking("half")], verb = event.submitter?.value || "hit";
  const offer = page.view.alerts.find(({ targets }) => targets?.every(({ key }) => [...list.children].some(({ item }) => item.key === key)));
  if (all.length + half.length && (await act({ verb, args: [...all, form.points.value], options: { half } })).error) return;
  form.reset();
  if (offer) act(offer.dismiss);
};

form.onreset = () => {
  form.hidden = true;
  showList(list, []);
};
on("escape", () => form.reset());
on("undo", () => form.reset());
