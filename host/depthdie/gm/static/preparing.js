// Pasted text and files. The host lists their creatures, and is sent them again with the counts.

import { itemOf, showList } from "./bind.js";
import { placeOf } from "./board.js";
import { openTab, page } from "./page.js";
import { byId, setText } from "./panel.js";
import { track } from "./pointer.js";
import { post, say } from "./send.js";

const MOST_LISTED = 50, TYPING_MS = 800;
const form = byId("found"), list = form.querySelector("ul"), counts = new Map();
let files = [], picks = [], timer;

function upload(route, more = {}) {
  const head = { files: files.map(({ name, size }) => [name, size]), sheet: form.sheet.value, fight: page.view.fight, ...more };
  return post(route, new Blob([JSON.stringify(head), "\n", ...files]));
}

async function open(chosen, isTyped = false) {
  files = chosen;
  showList(form.sheet, []);
  form.search.value = "";
  openTab("prepare");
  const { sheets = [] } = await read();
  showList(form.sheet, [{ key: "", name: "All sheets" }, ...sheets.map((key) => ({ key, name: key }))]);
  form.sheet.hidden = sheets.length < 2;
  form.hidden = !picks.length;
  if (isTyped) return;
  [form.team[0].checked, form.unseen.checked] = [true, false]; // They were chosen for another file.
  (picks.length === 1 ? list.querySelector("input") : form.search).focus();
  byId("add").scrollIntoView({ block: "nearest" });
}

async function read() {
  say([["Reading…", "faint"]]);
  const reply = await upload("contents");
  if (!reply.error) say([]);
  picks = reply.picks ?? [];
  counts.clear();
  show();
  return reply;
}

/** Those with a count stay in the list, whatever is searched for. */
function show() {
  const words = form.search.value.toLowerCase().split(" ");
  const fitting = picks.filter((pick) => words.every((word) => pick.toLowerCase().includes(word)));
  const listed = fitting.slice(0, MOST_LISTED), total = [...counts.values()].reduce((sum, count) => sum + Number(count), 0);
  showList(list, [...new Set([...listed, ...counts.keys()])].map((key) => ({ key, count: counts.get(key) ?? "" })));
  setText("more", fitting.length > listed.length ? `And ${fitting.length - listed.length} more. Search for them.` : "");
  setText("add", counts.size ? `Add ${total || "these"}` : picks.length > 1 ? "Add all" : "Add it");
}

async function load(add, at) {
  const pick = [...counts].map(([name, count]) => `${name}:${count}`);
  if ((await upload("load", { add, at, pick, team: form.team.value, hidden: form.unseen.checked })).error) return;
  counts.clear();
  if (pick.length && picks.length > 1) show();
  else form.reset();
}

function count(key, typed) {
  if (typed.trim() && Number(typed) !== 0) counts.set(key, typed.trim());
  else counts.delete(key);
  show();
}

list.oninput = ({ target }) => count(itemOf(target).key, target.value);
list.onclick = ({ target }) => {
  if (target.matches("button")) count(itemOf(target).key, `${Number(itemOf(target).count) + 1}`);
};
form.search.oninput = show;
form.search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
form.sheet.onchange = read;
form.onreset = () => {
  form.hidden = true;
  byId("paste").value = "";
};
form.onsubmit = (event) => {
  event.preventDefault();
  load(true);
};
byId("whole").onclick = () => load(false);

byId("add").onpointerdown = (down) => {
  const squareAt = (event) => {
    const place = placeOf(event);
    return place?.kind === "above" ? [place.x, place.y].map((at) => Math.max(1, Math.round(at))) : null;
  };
  const ghost = Object.assign(byId("add").cloneNode(true), { id: "carried" });
  track(down, {
    drag({ clientX, clientY }) {
      Object.assign(document.body.appendChild(ghost).style, { left: `${clientX}px`, top: `${clientY}px` });
    },
    drop(event) {
      ghost.remove();
      if (squareAt(event)) load(true, squareAt(event));
    },
    cancel: () => ghost.remove(),
    tap: () => load(true),
  });
};
// A tap has been dealt with. Only a key's click, which has no `detail`, is left to send the form.
byId("add").addEventListener("click", (event) => event.detail && event.preventDefault());

byId("paste").oninput = ({ target, inputType }) => {
  clearTimeout(timer);
  const isTyped = inputType !== "insertFromPaste";
  if (target.value.trim()) timer = setTimeout(() => open([new File([target.value], "")], isTyped), isTyped ? TYPING_MS : 0);
};
byId("choose").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => {
  if (target.files.length) open([...target.files]);
  target.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open([...event.dataTransfer.files]);
});
