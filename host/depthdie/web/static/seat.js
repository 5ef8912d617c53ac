// A seat: its creature's state, and what each tap and key does.

import { follow } from "./live.js";
import * as map from "./map.js";
import { isSwimming, send, swim } from "./orders.js";
import { byId, setText, showPanel, turnWords } from "./panel.js";
import * as plan from "./plan.js";
import * as spots from "./spots.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let view = { own: null };
let tappedDepth = 0; // Where the taps that are on their way will leave it.

follow((now) => {
  const was = view, place = () => JSON.stringify([map.grid(), view.own?.at?.slice(0, 2)]), before = place();
  view = now;
  byId("absent").hidden = Boolean(view.own);
  document.querySelector("main").hidden = !view.own;
  if (was.active !== view.active || was.fight !== view.fight) setText("refusal", "");
  dropIfOutdated(was);
  if (!view.own) return;
  showPanel(view);
  showOwn(view.own);
  plan.update(view);
  byId("typed").hidden = !map.grid();
  if (place() !== before) centre();
  if (view.own.is_active && was.own && !was.own.is_active) navigator.vibrate?.(200);
  spots.findSoon(plan.draw, (target) => choose({ target }));
});

function dropIfOutdated(was) {
  const isNewFight = was.fight !== view.fight;
  if (!plan.isOpen() || !(isNewFight || (was.own.is_active && !view.own.is_active))) return;
  setText("refusal", `${isNewFight ? "The fight has changed" : "Your turn has ended"}, without ${plan.action()}.`);
  plan.cancel();
}

function showOwn(own) {
  const alarms = [own.health.toUpperCase(), own.pull_check && "PULL CHECK", own.off_table && "OFF TABLE"].filter(Boolean);
  document.title = `${own.name} · depthdie`;
  document.body.classList.toggle("active", own.is_active);
  document.body.classList.toggle("down", ["down", "dying"].includes(own.health));
  byId("face").classList.toggle("warns", alarms.length > 0);
  byId("end-turn").setAttribute("aria-disabled", !own.may_end_turn);
  byId("take-back").setAttribute("aria-disabled", !own.may_take_back);
  setText("name", own.name);
  setText("hp", own.hp);
  setText("turn", own.is_active ? "Your turn." : turnWords(view));
  setText("alarm", alarms.join(", "));
  setText("facts", own.facts.join(" · "));
}

/** That of the plan if there is one, since Up and Down then change that. */
function showDepth() {
  const depth = plan.depth() ?? (isSwimming() ? tappedDepth : view.own?.depth);
  setText("depth", `${depth > 0 ? "+" : ""}${depth}`);
}

function centre() {
  if (view.own?.at && !plan.isOpen()) map.centreOn(view.own.at);
}

/** Shows why, if it fails. */
async function attempt(sending) {
  setText("refusal", "");
  try {
    return await sending;
  } catch (error) {
    setText("refusal", error.message);
    byId("outcome").scrollTop = 0;
  }
}

async function changeDepth(cubes, event) {
  if (plan.isOpen()) return plan.nudge(0, 0, cubes);
  tappedDepth = (isSwimming() ? tappedDepth : view.own.depth) + cubes;
  const sending = attempt(swim(cubes, event.timeStamp));
  showDepth();
  const creature = await sending;
  if (creature && view.own) view.own.depth = creature.depth;
  showDepth();
}

/** For a choice that is made below the map. */
async function choose(changes, query) {
  if (plan.isSpell()) plan.cancel();
  await plan.change(changes, query);
  map.revealTarget();
  byId("confirm").focus({ preventScroll: true });
  scrollTo(0, 0);
}

plan.watch(showDepth);
new ResizeObserver(centre).observe(byId("picture"));

byId("up").onclick = (event) => changeDepth(1, event);
byId("down").onclick = (event) => changeDepth(-1, event);
byId("take-back").onclick = () => attempt(send("take-back"));
byId("cancel").onclick = plan.cancel;
byId("via").onclick = plan.addWaypoint;
byId("shape").onchange = byId("feet").oninput = byId("height").oninput = () => plan.change({});
byId("best").onclick = () => plan.change({}, [...plan.spellQuery(), ["best", ""]]).then(map.revealTarget);

byId("cast").onclick = () => {
  const wasAiming = plan.isSpell();
  plan.cancel();
  if (!wasAiming) plan.change({ isSpell: true });
};

byId("confirm").onclick = async () => {
  const sent = await attempt(plan.confirm());
  const { blast, round, active } = view, isSame = () => view.blast === blast && view.round === round && view.active === active;
  if (sent?.isSpell) plan.say(() => isSame() && "The GM has been asked. Once accepted, it shows on the map.");
};

byId("end-turn").onclick = () => {
  if (!view.own.may_end_turn) return setText("refusal", "It is not your turn.");
  if (plan.isOpen() && !confirm(`End your turn without ${plan.action()}?`)) return;
  plan.cancel();
  attempt(send("end-turn"));
};

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  choose({}, { to: event.target.to.value });
};

byId("picture").onclick = (event) => {
  // In a crowd a token is drawn off its square, so a tap on it means the creature's own square.
  const name = event.target.closest(".token")?.querySelector("title").textContent;
  const square = map.grid() && (view.rows.find((one) => one.name === name)?.at ?? map.squareAt(event));
  if (square) plan.tapSquare(square, name);
  else plan.showDistanceTo(name);
};

byId("picture").onkeydown = (event) => {
  if (event.key === "Enter") byId("confirm").click();
  if (!ARROWS[event.key] || !map.grid()) return;
  event.preventDefault();
  plan.nudge(...ARROWS[event.key], 0).then(map.revealTarget);
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape") plan.cancel();
  if (!view.own || event.target.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  byId({ "+": "up", "=": "up", "-": "down" }[event.key])?.click();
});
