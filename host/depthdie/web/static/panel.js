// What both pages show. Names reach the page as text nodes, or in SVG that the host has escaped.

let shownRows = []; // As JSON.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function fill(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

export function svgFrom(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** Unchanged text is not set again, because a screen reader would repeat it. */
export function setText(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** The same for a list. Each line is its words and its class. */
export function setLines(id, lines) {
  if (byId(id).textContent === lines.map(([words]) => words).join("")) return;
  fill(byId(id), lines.map(([words, style]) => element("li", style, words)));
}

export function turnWords(view) {
  const now = view.active ? `${view.active}'s turn.${view.dying}` : "";
  return view.next && view.next !== view.active ? `${now} Next: ${view.next}.`.trim() : now;
}

export function showPanel(view) {
  setText("round", `Round ${view.round}${view.rules && ` (${view.rules})`}`);
  setText("blast", view.blast);
  setText("fallen", view.fallen);
  fill(byId("areas"), view.areas.map(({ words, mark, colour }) => coloured("li", `(${mark}) ${words}`, colour)));
  // Most changes touch one row, and a phone takes a while to lay out the rest again.
  const list = byId("rows"), rows = view.rows.map((one) => JSON.stringify(one));
  view.rows.forEach((one, at) => {
    if (at >= shownRows.length) list.append(row(one));
    else if (rows[at] !== shownRows[at]) list.children[at].replaceWith(row(one));
  });
  while (list.children.length > rows.length) list.lastChild.remove();
  shownRows = rows;
}

export function coloured(tag, words, colour) {
  const made = element(tag, "", element("bdi", "", words));
  made.style.color = colour;
  return made;
}

/** The style sheet shows either the words or the mark. */
function state({ words, mark, colour }) {
  const made = element("span", mark ? "state marked" : "state", element("bdi", "words", words));
  if (mark) made.append(element("span", "mark", mark));
  made.style.color = colour;
  return made;
}

function row(one) {
  const name = element("span", "name", element("bdi", "", one.name));
  const place = element("span", "place", [one.distance, one.square].filter(Boolean).join(" · "));
  const height = element("span", "place height", one.height);
  const token = svgFrom(one.token);
  token.setAttribute("aria-hidden", "true");
  const who = element("span", "who", name, place, height, ...one.states.map(state));
  const item = element("li", "", token, who, element("span", "depth", one.depth));
  item.classList.toggle("off", one.off_table);
  item.classList.toggle("down", one.down);
  if (one.is_active) item.setAttribute("aria-current", "true");
  return item;
}
