// A move that has not settled, from a drag, the wheel, keys or the Up and Down buttons.

import { layout, placeOf, showPreview } from "./board.js";
import { on, openTab, page, rowOf, select } from "./page.js";
import { byId } from "./panel.js";
import { isDragging, track } from "./pointer.js";
import { act, previewer, say } from "./send.js";

const SETTLE_MS = 1000; // As on a die.
const preview = previewer("drag", showPreview);
let move = null, wasPreparing = false, timer;

export const movingId = () => move?.fighter;

const goesNowhere = () => !move.x && !move.rise;

/** `x` and `y` are 0 if it keeps its square. */
function change(id, changes) {
  if (move && move.fighter !== id) settle();
  const was = move ?? { fighter: id, x: 0, y: 0, rise: 0, segment: 0, why: byId("why").value };
  move = { ...was, ...changes };
  const [x, y] = rowOf(id)?.at ?? [];
  if (move.x === x && move.y === y) Object.assign(move, { x: 0, y: 0 });
  if (JSON.stringify(move) === JSON.stringify(was)) return;
  preview(goesNowhere() ? null : { ...layout(), ...move });
  if (goesNowhere()) showPreview({ lines: [] });
}

function forget() {
  clearTimeout(timer);
  preview(null);
  move = null;
}

function cancel() {
  if (move) showPreview({ lines: [] });
  forget();
}

export async function settle() {
  if (!move || goesNowhere()) return cancel();
  const options = move;
  forget();
  if (options.why !== "place") byId("why").value = "move";
  await act({ verb: "drag", options });
  if (!move) showPreview();
}

/** A step of the wheel, a key or a button. Steps that come close together are one move. */
export function steer(id, [across, down, rise], segment = 0) {
  const was = move?.fighter === id ? move : null, [x, y] = was?.x ? [was.x, was.y] : (rowOf(id)?.at ?? []);
  if (!rowOf(id)) return say([["Click a creature first.", "danger"]]);
  select(id);
  change(id, { rise: (was?.rise ?? 0) + rise, segment, ...(x && { x: Math.max(1, x + across), y: Math.max(1, y + down) }) });
  clearTimeout(timer);
  if (!isDragging()) timer = setTimeout(settle, SETTLE_MS);
}

/** Over the map it takes a square. In the side view or on the ladder, if it began there, a depth. */
export function dragCreature(down, id) {
  const from = placeOf(down), { span } = rowOf(id);
  let height = 0;
  if (move?.fighter !== id) settle();
  clearTimeout(timer);
  track(down, {
    drag(event) {
      const place = placeOf(event), isOnTheMap = place?.kind === "above" && !["side", "angle"].includes(from?.kind);
      const isInDepth = !isOnTheMap && from && from.kind !== "above";
      const [x, y] = isOnTheMap ? [place.x, place.y].map((at, axis) => Math.max(1, Math.round(at - (span[axis] - 1) / 2))) : [0, 0];
      const was = height;
      height = isInDepth ? Math.round((down.clientY - event.clientY) / from.layerPixels) : 0;
      change(id, { x, y, rise: (move?.rise ?? 0) + height - was });
    },
    drop(event) {
      if (!height && placeOf(event)?.kind !== "above") return cancel();
      select(id);
      settle();
    },
    tap() {
      settle();
      select(id);
      if (page.tab !== "areas" || byId("aim").hidden) openTab("creature");
    },
    cancel,
  });
}

/** While a fight is being prepared, a drag counts no feet and provokes nobody. */
function followTab() {
  const isPreparing = page.tab === "prepare" && !page.view.is_running;
  if (isPreparing !== wasPreparing) byId("why").value = isPreparing ? "place" : "move";
  wasPreparing = isPreparing;
}

on("tab", followTab);
on("view", followTab);
on("escape", cancel);
on("sending", () => move && !isDragging() && settle());
