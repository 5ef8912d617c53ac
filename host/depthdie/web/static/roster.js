// The screen's list. Nothing in it is cut: it closes up, takes a second column, and then turns pages.

import { byId, setText } from "./panel.js";

const LAYOUTS = ["roomy", "close", "columns"];
const PAGE_MS = 8000;
const list = byId("rows");
let page = 0, timer;

const pages = () => Math.ceil((list.scrollWidth - 1) / list.clientWidth);

/** A new turn brings up the page that has its creature. */
export function fit(isNewTurn) {
  for (const layout of LAYOUTS) {
    document.body.className = layout;
    if (pages() <= 1) break;
  }
  const active = isNewTurn && list.querySelector("[aria-current]");
  if (active || !timer) turnTo(active ? Math.floor((active.offsetLeft + 1) / list.clientWidth) : 0);
  else showPage();
}

function turnTo(number) {
  page = number;
  showPage();
  clearTimeout(timer);
  timer = setTimeout(() => turnTo(page + 1), PAGE_MS);
}

function showPage() {
  page = page < pages() ? page : 0;
  list.scrollLeft = page * list.clientWidth;
  setText("page", pages() > 1 ? `${list.children.length} creatures. Page ${page + 1} of ${pages()}.` : "");
}
