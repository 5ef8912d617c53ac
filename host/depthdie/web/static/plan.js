// A move or a spell that the player looks at before making it. The host works out all that it says.

import { ask } from "./live.js";
import * as map from "./map.js";
import { newKey, send } from "./orders.js";
import { byId, setLines, setText, svgFrom } from "./panel.js";
import * as spots from "./spots.js";

const MOST_WAYPOINTS = 20;

let view = null;
let plan = null; // Its `target`, the cubes that it goes `via`, whether it `isSpell`, and the host's `answer`.
let remark = null; // Gives a line to show first, such as how far a tapped creature is.
let latestRequest = 0;
let onChange = () => {};

export const isOpen = () => plan !== null;
export const isSpell = () => Boolean(plan?.isSpell);
export const depth = () => plan?.target[2];
export const action = () => (plan?.isSpell ? "asking the GM for your spell" : `moving to ${map.cubeName(plan.target)}`);

export function watch(listener) {
  onChange = listener;
}

export function update(newView) {
  view = newView;
  if (!plan?.answer?.picture) map.show(svgFrom(view.picture));
  if (plan && !plan.isSpell && !map.grid()) return cancel();
  if (plan) look();
  draw();
}

export function cancel() {
  const hadPicture = plan?.isSpell;
  latestRequest++;
  plan = remark = null;
  if (hadPicture) map.show(svgFrom(view.picture));
  draw();
}

/** Changes the plan, or starts one. The player can't confirm it until the new answer is in view. */
export function change(changes, query) {
  const { own } = view, { west, north } = map.grid() ?? { west: 1, north: 1 };
  plan = { target: own.at ?? [west, north, own.depth], via: [], ...plan, ...changes, answer: null, key: newKey() };
  remark = null;
  setText("refusal", "");
  draw();
  return look(query);
}

export function nudge(dx, dy, dz) {
  const [x, y, z] = plan?.target ?? view.own.at ?? [1, 1, view.own.depth];
  return change({ target: [Math.max(1, x + dx), Math.max(1, y + dy), z + dz] });
}

/** A first tap keeps the depth. Each further tap on that square gives the next of its flanking spots. */
export function tapSquare([x, y], name) {
  const target = plan?.target, plain = [x, y, Math.floor(target?.[2] ?? view.own.depth)];
  const others = plan?.isSpell || String(plain) !== String(target) ? [] : spots.depthsAt(x, y);
  const depths = [...new Set([view.own.depth, ...others])];
  change({ target: others.length ? [x, y, depths[(depths.indexOf(plain[2]) + 1) % depths.length]] : plain });
  showDistanceTo(name);
}

export function showDistanceTo(name) {
  say(() => view.rows.find((row) => row.name === name)?.whereabouts);
}

export function say(words) {
  remark = words;
  draw();
}

function queryFor({ target, via, isSpell }) {
  if (!isSpell) return [...via.map((cube) => ["via", map.cubeName(cube)]), ["to", map.cubeName(target)]];
  return [...spellQuery(), ...["x", "y", "z"].map((axis, at) => [axis, 2 * target[at]])];
}

export const spellQuery = () => ["shape", "feet", "height"].map((id) => [id, byId(id).value]);

/** With a `query` of its own, the host chooses the target. Only the latest request's answer is shown. */
async function look(query) {
  const request = ++latestRequest, looked = plan;
  const answer = await ask(plan.isSpell ? "aim" : "preview", query ?? queryFor(plan)).catch((error) => ({
    lines: [[error.message, "danger"]],
    isLost: !error.status,
  }));
  if (request !== latestRequest || (answer.isLost && looked.answer)) return;
  looked.answer = answer;
  if (query && answer.at) looked.target = answer.at;
  if (looked.isSpell) map.show(svgFrom(answer.picture ?? view.picture));
  draw();
}

/** The plan stays until the host has it, so one that fails can be sent again. */
export async function confirm() {
  const sent = plan;
  if (!sent?.answer?.order || sent.isSending) return;
  sent.isSending = true;
  draw();
  try {
    await send(sent.isSpell ? "propose" : "move", sent.answer.order, sent.key);
    if (plan === sent) cancel();
    return sent;
  } finally {
    sent.isSending = false;
    draw();
  }
}

export function addWaypoint() {
  if (mayAddWaypoint()) change({ via: [...plan.via, plan.target] });
}

function mayAddWaypoint() {
  const isNew = plan && String(plan.via[plan.via.length - 1]) !== String(plan.target);
  return Boolean(isNew && !plan.isSpell && plan.via.length < MOST_WAYPOINTS);
}

export function draw() {
  if (!view) return;
  const answer = plan?.answer, first = remark?.();
  const lines = plan ? (answer?.lines ?? []) : view.lines;
  const isSaid = !first || lines.some(([words]) => words === first);
  setLines("lines", isSaid ? lines : [[first, ""], ...lines]);
  setText("confirm", answer?.action ?? (plan ? "…" : map.grid() ? "Tap a square" : "No squares"));
  byId("confirm").setAttribute("aria-disabled", !answer?.order || Boolean(plan.isSending));
  byId("cancel").setAttribute("aria-disabled", !plan && !first);
  byId("via").setAttribute("aria-disabled", !mayAddWaypoint());
  byId("cast").setAttribute("aria-pressed", isSpell());
  byId("spell").hidden = !isSpell();
  byId("best").hidden = !view.own.at || !["sphere", "cone"].includes(byId("shape").value);
  byId("tall").hidden = byId("shape").value !== "cylinder";
  document.body.classList.toggle("planning", isOpen());
  const way = plan ? [...plan.via, plan.target] : [];
  map.mark(view.own, plan?.isSpell ? [] : spots.all(), way, plan?.isSpell ? [1, 1] : view.own.span);
  onChange();
}
