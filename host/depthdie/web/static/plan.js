// A move or a spell that the player looks at before making it. The host works out all that it says.

import { ask } from "./live.js";
import * as map from "./map.js";
import { depthAfterTaps, newKey, send } from "./orders.js";
import { byId, setLines, setText, svgFrom } from "./panel.js";
import * as spots from "./spots.js";

const MOST_WAYPOINTS = 20;
const RETRY_MS = 1000;

let view = null;
// Its `target`, the cubes that it goes `via`, whether it `isSpell`, and the host's `answer`.
// While it has a `query`, the host has yet to choose the target.
let plan = null;
let sending = false; // The plan can't be changed meanwhile.
let remark = null; // Gives a line to show first, such as how far a tapped creature is.
let latestRequest = 0;

export const isOpen = () => plan !== null;
export const isSpell = () => Boolean(plan?.isSpell);
export const spellQuery = () => ["shape", "feet", "height"].map((id) => [id, byId(id).value]);

/** What the player would lose by leaving the plan; null if there is none, or it is on its way. */
export function unsent() {
  if (!plan || sending) return null;
  return plan.isSpell ? "asking the GM for your spell" : `moving to ${map.cubeName(plan.target)}`;
}

const ownDepth = () => depthAfterTaps() ?? view.own.depth;

export function update(now) {
  const was = view;
  view = now;
  const isOutdated = was?.fight !== view.fight || (was.own.is_active && !view.own.is_active);
  if (plan && (hasArrived() || isOutdated || !(plan.isSpell || map.grid()))) close(was);
  if (was?.active !== view.active) remark = null;
  if (!plan?.answer?.picture) map.show(svgFrom(view.picture));
  if (plan && !sending) look();
  draw();
}

/** A move whose reply was lost shows in the view all the same. */
function hasArrived() {
  return plan.sentFrom && !plan.isSpell && String(view.own.at) === String(plan.target) && plan.sentFrom !== String(view.own.facts);
}

function close(was) {
  const lost = !hasArrived() && unsent(), why = was.fight === view.fight ? "Your turn has ended" : "The fight has changed";
  setText("refusal", lost ? `${why}, without ${lost}.` : "");
  clear();
}

export function clear() {
  const hadPicture = isSpell();
  latestRequest++;
  plan = remark = null;
  if (hadPicture) map.show(svgFrom(view.picture));
  draw();
}

export function cancel() {
  if (!sending) clear();
}

/** Changes the plan, or starts one. The player can't confirm it until the new answer is in view. */
export async function change(changes) {
  if (sending) return;
  const { west, north } = map.grid() ?? { west: 1, north: 1 }, [x, y] = view.own.at ?? [west, north];
  const { target = [x, y, ownDepth()], via = [], isSpell = false } = plan ?? {};
  if (isSpell && changes.isSpell === false) map.show(svgFrom(view.picture));
  plan = { target, via, isSpell, ...changes, key: newKey() };
  remark = null;
  setText("refusal", "");
  draw();
  await look();
}

export function nudge(dx, dy, dz) {
  const [x, y] = plan?.target ?? view.own.at ?? [1, 1], z = plan?.target[2] ?? ownDepth();
  return change({ target: [Math.max(1, x + dx), Math.max(1, y + dy), z + dz] });
}

/** A first tap keeps the depth. Each further tap on that square gives the next of its flanking spots. */
export function tapSquare([x, y], name) {
  const target = plan?.target, plain = [x, y, Math.floor(target?.[2] ?? ownDepth())];
  const others = isSpell() || String(plain) !== String(target) ? [] : spots.depthsAt(x, y);
  const depths = [...new Set([ownDepth(), ...others])];
  change({ target: others.length ? [x, y, depths[(depths.indexOf(plain[2]) + 1) % depths.length]] : plain });
  showDistanceTo(name);
}

export function showDistanceTo(name) {
  remark = () => view.rows.find((row) => row.name === name)?.whereabouts;
  draw();
}

export function addWaypoint() {
  if (mayAddWaypoint()) change({ via: [...plan.via, plan.target] });
}

function mayAddWaypoint() {
  const isNew = plan && String(plan.via[plan.via.length - 1]) !== String(plan.target);
  return Boolean(isNew && !plan.isSpell && !sending && plan.via.length < MOST_WAYPOINTS);
}

function queryFor({ target, via, isSpell }) {
  if (!isSpell) return [...via.map((cube) => ["via", map.cubeName(cube)]), ["to", map.cubeName(target)]];
  return [...spellQuery(), ...["x", "y", "z"].map((axis, at) => [axis, 2 * target[at]])];
}

/** Only the latest request's answer is shown. */
async function look() {
  const request = ++latestRequest;
  const answer = await ask(plan.isSpell ? "aim" : "preview", plan.query ?? queryFor(plan)).catch((error) => ({
    lines: [[error.message, "danger"]],
    isLost: !error.status,
  }));
  if (request !== latestRequest) return;
  if (answer.isLost) setTimeout(() => request === latestRequest && look(), RETRY_MS);
  if (answer.isLost && plan.answer) return;
  if (plan.query && answer.at) Object.assign(plan, { target: answer.at, query: null });
  plan.answer = answer;
  if (plan.isSpell) map.show(svgFrom(answer.picture ?? view.picture));
  draw();
}

/** The plan stays until the host has it, so one that fails can be sent again. */
export async function confirm() {
  const sent = plan;
  if (!sent?.answer?.order || sending) return;
  sending = true;
  sent.sentFrom ??= String(view.own.facts);
  draw();
  try {
    await send(sent.isSpell ? "propose" : "move", sent.answer.order, sent.key);
    clear();
    if (sent.isSpell) remark = () => "Your spell was sent to the GM.";
  } catch (error) {
    if (plan === sent || error.status) throw error; // Or else the view has shown that it was made.
  } finally {
    sending = false;
    draw();
  }
}

export function draw() {
  if (!view) return;
  const answer = plan?.answer, first = remark?.(), lines = plan ? (answer?.lines ?? []) : view.lines;
  const isSaid = !first || lines.some(([words]) => words === first);
  const depth = plan?.target[2] ?? ownDepth(), idle = map.grid() ? "Tap a square" : "No squares";
  setLines("lines", isSaid ? lines : [[first, ""], ...lines]);
  setText("depth", `${depth > 0 ? "+" : ""}${depth}`);
  setText("confirm", plan ? (sending ? "Sending…" : (answer?.action ?? "…")) : idle);
  byId("confirm").setAttribute("aria-disabled", sending || !answer?.order);
  byId("cancel").setAttribute("aria-disabled", sending || !(plan || first));
  byId("via").setAttribute("aria-disabled", !mayAddWaypoint());
  byId("cast").setAttribute("aria-pressed", isSpell());
  byId("spell").hidden = !isSpell();
  byId("best").hidden = !view.own.at || !["sphere", "cone"].includes(byId("shape").value);
  byId("tall").hidden = byId("shape").value !== "cylinder";
  document.body.classList.toggle("planning", isOpen());
  map.mark(view.own, isSpell() ? [] : spots.all(), plan ? [...plan.via, plan.target] : [], isSpell() ? [1, 1] : view.own.span);
}
