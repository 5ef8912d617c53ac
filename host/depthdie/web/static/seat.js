// A seat: its creature's state, and what each tap and key does.

import { follow } from "./live.js";
import * as map from "./map.js";
import { send, setFight, swim } from "./orders.js";
import { byId, setText, showPanel, turnWords } from "./panel.js";
import * as plan from "./plan.js";
import * as spots from "./spots.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let view = { own: null };

follow((now) => {
  const was = view, place = () => JSON.stringify([map.grid(), view.own?.at?.slice(0, 2)]), before = place();
  view = now;
  byId("absent").hidden = Boolean(view.own);
  document.querySelector("main").hidden = !view.own;
  if (was.active !== view.active || was.fight !== view.fight) setText("refusal", "");
  if (!view.own) return plan.clear();
  setFight(view.fight);
  showPanel(view);
  showOwn(view.own);
  plan.update(view);
  byId("typed").hidden = !map.grid();
  if (place() !== before && !plan.isOpen()) centre();
  if (view.own.is_active && was.own && !was.own.is_active) navigator.vibrate?.(200);
  spots.findSoon(plan.draw, (target) => choose({ target }));
});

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

function centre() {
  if (plan.isOpen()) map.revealTarget();
  else if (view.own?.at) map.centreOn(view.own.at);
}

/** Whether the player agrees to drop a plan that they have not sent. */
function mayDrop(doing) {
  return !plan.unsent() || confirm(`${doing} without ${plan.unsent()}?`);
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
  const sending = attempt(swim(view.own.depth, cubes, event.timeStamp));
  plan.draw();
  const creature = await sending;
  if (creature && view.own) view.own.depth = creature.depth;
  plan.draw();
}

/** For a choice that is made below the map. */
async function choose(changes) {
  await plan.change({ ...changes, isSpell: false });
  map.revealTarget();
  byId("confirm").focus({ preventScroll: true });
  scrollTo(0, 0);
}

new ResizeObserver(centre).observe(byId("picture"));

byId("up").onclick = (event) => changeDepth(1, event);
byId("down").onclick = (event) => changeDepth(-1, event);
byId("take-back").onclick = () => attempt(send("take-back"));
byId("cancel").onclick = plan.cancel;
byId("via").onclick = plan.addWaypoint;
byId("shape").onchange = byId("feet").oninput = byId("height").oninput = () => plan.change({});
byId("best").onclick = () => plan.change({ query: [...plan.spellQuery(), ["best", ""]] }).then(map.revealTarget);
byId("confirm").onclick = () => attempt(plan.confirm());

byId("cast").onclick = () => {
  if (plan.isSpell()) return plan.cancel();
  if (!mayDrop("Aim a spell")) return;
  plan.cancel();
  plan.change({ isSpell: true });
};

byId("end-turn").onclick = () => {
  if (!view.own.may_end_turn) return setText("refusal", "It is not your turn.");
  if (!mayDrop("End your turn")) return;
  plan.cancel();
  attempt(send("end-turn"));
};

byId("typed").onsubmit = (event) => {
  event.preventDefault();
  choose({ query: { to: event.target.to.value }, via: [] });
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
