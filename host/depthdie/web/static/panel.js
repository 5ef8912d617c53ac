// What both pages show. Names reach the page as text nodes, or in SVG that the host has escaped.

let shownRows = []; // As JSON.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function svgFrom(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** Unchanged text is not set again, because a screen reader would repeat it. */
export function setText(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

export function turnWords(view) {
  const now = view.active ? `${view.active}'s turn.${view.dying}` : "";
  return view.next && view.next !== view.active ? `${now} Next: ${view.next}.`.trim() : now;
}

export function showPanel(view) {
  setText("round", `Round ${view.round}${view.rules && ` (${view.rules})`}`);
  setText("blast", view.blast);
  setText("fallen", view.fallen);
  byId("areas").replaceChildren(...view.areas.map(area));
  if (byId("warnings").textContent !== view.warnings.join("")) {
    byId("warnings").replaceChildren(...view.warnings.map((words) => element("li", "", words)));
  }
  // Most changes touch one row, and a phone takes a while to lay out the rest again.
  const list = byId("rows"), rows = view.rows.map((one) => JSON.stringify(one));
  view.rows.forEach((one, at) => {
    if (at >= shownRows.length) list.append(row(one));
    else if (rows[at] !== shownRows[at]) list.children[at].replaceWith(row(one));
  });
  while (list.children.length > rows.length) list.lastChild.remove();
  shownRows = rows;
}

function area({ words, colour }) {
  const item = element("li", "", element("bdi", "", words));
  item.style.color = colour;
  return item;
}

function row(one) {
  const notes = [one.distance, one.square, one.height, ...one.states].filter(Boolean).join(" · ");
  const who = element("span", "who", element("span", "name", element("bdi", "", one.name)), element("span", "notes", notes));
  const token = svgFrom(one.token);
  token.setAttribute("aria-hidden", "true");
  const item = element("li", "", token, who, element("span", "depth", one.depth));
  item.classList.toggle("off", one.off_table);
  item.classList.toggle("down", one.down);
  if (one.is_active) item.setAttribute("aria-current", "true");
  return item;
}
