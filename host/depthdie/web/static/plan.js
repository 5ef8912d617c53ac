// A move that the player looks at before making it, and the spots from which to flank.

import { ask } from "./live.js";
import * as map from "./map.js";
import { byId, element, setText } from "./panel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SPOTS_AFTER_MS = 300; // They can wait until the presses have stopped.
const MOST_SPOT_BUTTONS = 12;

let own = null, rows = [];
let spots = [], spotsTimer;
let target = null; // The cube that the player is looking at.
let plan = null; // The host's preview of a move to `target`, once it has come.
let depth = null; // One that the player has chosen, which holds from square to square.
let tapped = null; // The name of the creature that was tapped.
let latestRequest = 0;

export const isOpen = () => target !== null;

export function update(view) {
  ({ own, rows } = view);
  if (!own || (target && !map.grid())) return drop();
  byId("map-title").hidden = byId("typed").hidden = !map.grid();
  if (target) lookAt(target);
  else if (tapped) showPlan([]);
  showMarks();
  clearTimeout(spotsTimer);
  spotsTimer = setTimeout(findSpots, SPOTS_AFTER_MS);
}

/** Closes the plan, and gives its cube; or null if the player has yet to see one. */
export function take() {
  const cube = plan?.to;
  if (cube) drop();
  return cube ?? null;
}

export function drop() {
  latestRequest++;
  target = plan = depth = tapped = null;
  if (byId("plan").contains(document.activeElement)) byId("picture").focus({ preventScroll: true });
  byId("plan").hidden = true;
  showMarks();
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
  button.onclick = () => choose(spot.at).then(() => byId("confirm").focus());
  return button;
}

function showMarks() {
  map.mark(own, spots, target);
}

async function choose(where, creature = null) {
  plan = null;
  tapped = creature;
  await lookAt(where);
  map.revealTarget();
}

/** `where` is a cube, or what the player typed. Only the latest request's answer is shown. */
async function lookAt(where) {
  const request = ++latestRequest, isCube = Array.isArray(where);
  target = isCube ? where : null;
  showMarks();
  try {
    const answer = await ask(`preview?${new URLSearchParams({ to: isCube ? map.cubeName(where) : where })}`);
    if (request !== latestRequest) return;
    plan = answer;
    target = plan.at;
    showPlan([
      element("p", plan.strikes.length ? "danger" : "", plan.travel),
      element("p", "good", plan.flank),
      ...plan.warnings.map((words) => element("p", "danger", words)),
    ]);
  } catch (error) {
    if (request !== latestRequest) return;
    plan = null;
    showPlan([element("p", "danger", error.message)]);
  }
}

function showPlan(lines) {
  const ofTapped = rows.find((row) => row.name === tapped)?.whereabouts;
  const distances = ofTapped ? [ofTapped] : (plan?.there ?? []);
  byId("outcome").replaceChildren(...distances.map((words) => element("p", "", words)), ...lines);
  byId("confirm").setAttribute("aria-disabled", !plan);
  setText("confirm", plan ? `Move to ${plan.to}` : "Move");
  byId("plan").classList.toggle("no-move", !target);
  byId("plan").hidden = false;
  showMarks();
}

function nudge(dx, dy, dz) {
  const { west, north } = map.grid();
  const [x, y, z] = target ?? own.at ?? [west, north, own.depth];
  if (dz) depth = z + dz;
  choose([Math.max(1, x + dx), Math.max(1, y + dy), z + dz]);
}

/** Each tap on one square gives the next of its flanking spots, and then the plain move. */
function tapSquare([x, y], creature) {
  const plain = [x, y, depth ?? own.depth];
  const here = spots.map(({ at }) => at).filter((at) => at[0] === x && at[1] === y);
  const isPlain = (cube) => cube[2] === plain[2];
  const cubes = here.some(isPlain) ? [plain, ...here.filter((cube) => !isPlain(cube))] : [...here, plain];
  const last = cubes.findIndex((cube) => String(cube) === String(target));
  choose(cubes[(last + 1) % cubes.length], creature);
}

byId("higher").onclick = () => nudge(0, 0, 1);
byId("lower").onclick = () => nudge(0, 0, -1);
byId("cancel").onclick = drop;

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  choose(event.target.to.value).then(() => plan && byId("confirm").focus());
};

byId("picture").onclick = (event) => {
  // In a crowd a token is drawn off its square, so a tap on it means the creature's own square.
  const name = event.target.closest(".token")?.querySelector("title").textContent;
  const row = rows.find((one) => one.name === name);
  const square = map.grid() && (row?.at ?? map.squareAt(event));
  if (square) return tapSquare(square, name);
  if (!row?.whereabouts) return drop();
  tapped = name;
  showPlan([]);
};

byId("picture").onkeydown = (event) => {
  if (!map.grid()) return;
  if (event.key === "Enter") byId("confirm").click();
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  nudge(...ARROWS[event.key], 0);
};
