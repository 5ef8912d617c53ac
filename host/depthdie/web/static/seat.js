// A seat: its creature's depth and buttons, and a move that is looked at before it is made.

import { ask, follow } from "./live.js";
import * as map from "./map.js";
import { byId, element, setText, showPanel, svgFrom, turnWords } from "./panel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SPOTS_AFTER_MS = 300; // They can wait until the presses have stopped.
const MOST_SPOT_BUTTONS = 12;

let own = null;
let spots = [], spotsTimer;
let target = null; // The cube that the player is looking at.
let plan = null; // The host's word on `target`, once it has come.
let looks = 0;
let orders = Promise.resolve();

follow((view) => {
  const was = own, corner = JSON.stringify(map.grid());
  own = view.own;
  byId("absent").hidden = Boolean(own);
  document.querySelector("main").hidden = !own;
  if (!own) return drop();
  showPanel(view);
  map.show(svgFrom(view.picture));
  showDie(view);
  byId("map-title").hidden = byId("typed").hidden = !map.grid();
  const hasMoved = String(was?.at?.slice(0, 2)) !== String(own.at?.slice(0, 2));
  if (own.at && (hasMoved || corner !== JSON.stringify(map.grid()))) map.scrollTo(target ?? own.at);
  if (own.is_active && was && !was.is_active) navigator.vibrate?.(200);
  if (target) lookAt(target);
  showMarks();
  clearTimeout(spotsTimer);
  spotsTimer = setTimeout(findSpots, SPOTS_AFTER_MS);
});

function showDie(view) {
  const alarms = [own.pull_check && "PULL CHECK", own.off_table && "OFF TABLE"].filter(Boolean);
  document.title = `${own.name} · depthdie`;
  document.body.classList.toggle("active", own.is_active);
  byId("face").classList.toggle("warns", alarms.length > 0);
  byId("end-turn").setAttribute("aria-disabled", !own.may_end_turn);
  setText("name", own.name);
  setText("turn", own.is_active ? "Your turn." : turnWords(view));
  setText("depth", `${own.depth > 0 ? "+" : ""}${own.depth}`);
  setText("alarm", alarms.join(", "));
  setText("facts", own.facts.join(" · "));
}

async function findSpots() {
  const found = (await ask("spots").catch(() => null))?.spots ?? [];
  if (JSON.stringify(found) === JSON.stringify(spots)) return;
  spots = found;
  byId("flanking").hidden = !spots.length;
  byId("spots").replaceChildren(...spots.slice(0, MOST_SPOT_BUTTONS).map(spotButton));
  showMarks();
}

function spotButton(spot) {
  const button = element("button", "", element("b", "", spot.to), ` on ${spot.foes}`);
  button.onclick = () => lookAt(spot.at).then(offer);
  return button;
}

function showMarks() {
  map.mark(own, spots, target);
}

/** `where` is a cube, or what the player typed. Only the latest look is shown. */
async function lookAt(where) {
  const look = ++looks, isCube = Array.isArray(where);
  if (String(where) !== String(target)) plan = null;
  target = isCube ? where : null;
  showMarks();
  try {
    const answer = await ask(`preview?${new URLSearchParams({ to: isCube ? map.cubeName(where) : where })}`);
    if (look !== looks) return;
    plan = answer;
    target = plan.at;
    showPlan([
      ...plan.there.map((words) => element("p", "", words)),
      element("p", plan.strikes.length ? "danger" : "", plan.travel),
      element("p", "good", plan.flank),
      ...plan.warnings.map((words) => element("p", "danger", words)),
    ]);
  } catch (error) {
    if (look !== looks) return;
    plan = null;
    showPlan([element("p", "danger", error.message)]);
  }
}

function showPlan(lines) {
  byId("outcome").replaceChildren(...lines);
  byId("confirm").setAttribute("aria-disabled", !plan);
  setText("confirm", plan ? `Move to ${plan.to}` : "Move");
  byId("plan").hidden = false;
  showMarks();
}

function offer() {
  if (target) map.scrollTo(target);
  byId("confirm").focus();
}

function drop() {
  looks++;
  target = plan = null;
  if (byId("plan").contains(document.activeElement)) byId("picture").focus({ preventScroll: true });
  byId("plan").hidden = true;
  showMarks();
}

/** One at a time, so that "end turn" can't overtake the taps before it. */
function order(route, body = {}) {
  orders = orders.then(() => ask(route, body)).then(
    () => setText("refusal", ""),
    (error) => setText("refusal", error.message),
  );
}

function nudge(dx, dy, dz) {
  const { west, north } = map.grid();
  const [x, y, z] = target ?? own.at ?? [west, north, own.depth];
  lookAt([Math.max(1, x + dx), Math.max(1, y + dy), z + dz]);
}

byId("up").onclick = () => order("step", { cubes: 1 });
byId("down").onclick = () => order("step", { cubes: -1 });
byId("end-turn").onclick = () => order("end-turn");
byId("higher").onclick = () => nudge(0, 0, 1);
byId("lower").onclick = () => nudge(0, 0, -1);
byId("cancel").onclick = drop;

byId("confirm").onclick = () => {
  if (!plan) return;
  order("move", { to: plan.to });
  drop();
};

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  lookAt(event.target.to.value).then(offer);
};

byId("picture").onclick = (event) => {
  const square = map.grid() && map.squareAt(event);
  if (!square) return;
  // A diamond stands for the nearest spot in its square, at whatever depth that is.
  const depth = target?.[2] ?? own.depth;
  const here = spots.map(({ at }) => at).filter(([x, y]) => x === square[0] && y === square[1]);
  lookAt(here.find((at) => at[2] === depth) ?? here[0] ?? [...square, own.depth]);
};

byId("picture").onkeydown = (event) => {
  if (!map.grid()) return;
  if (event.key === "Enter") byId("confirm").click();
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  nudge(...ARROWS[event.key], 0);
  map.scrollTo(target);
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape") drop();
  if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  const [up, down] = target ? ["higher", "lower"] : ["up", "down"];
  byId({ "+": up, "=": up, "-": down }[event.key])?.click();
});
