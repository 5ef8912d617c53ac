// Sending the GM's commands, one at a time, and showing the answers.

import { ask, request } from "./live.js";
import { page, select, tell } from "./page.js";
import { byId, setLines } from "./panel.js";

const PATIENCE_MS = 120000; // For an upload, or a file that another program has locked.
let queue = Promise.resolve(), unanswered = 0;

/** By verb: the commands that this page carries out itself. */
export const scripts = {};

export function say(lines) {
  setLines("said", lines);
  byId("undo-back").hidden = true;
}

/** The page is marked as busy until the work is done. */
async function busyWith(work) {
  document.body.setAttribute("aria-busy", ++unanswered > 0);
  await work;
  document.body.setAttribute("aria-busy", --unanswered > 0);
}

/** Gives the reply, or if it is refused `{ error, isRefused }`. */
export function post(route, body) {
  tell("sending");
  queue = queue.then(async () => {
    try {
      const { data } = await request(route, { method: "POST", body }, undefined, PATIENCE_MS);
      if (data.lines) say(data.lines);
      return data;
    } catch (error) {
      say([[error.message, "danger"]]);
      return { error: error.message, isRefused: error.status === 409 };
    }
  });
  busyWith(queue);
  return queue;
}

export async function act({ verb, args = [], options = {} }) {
  if (verb in scripts) return scripts[verb](...args);
  const answer = post("do", JSON.stringify({ verb, args, options, fight: page.view.fight }));
  const { choices } = page, reply = await answer;
  if (choices === page.choices) select(reply.select); // Else the GM has chosen another meanwhile.
  if (reply.caught?.length) scripts.damage(reply.caught);
  if (verb === "undo") tell("undo");
  if (reply.code) scripts.showCode(reply.code);
  return reply;
}

/**
 * For the steps of a drag. It asks one at a time, and skips those that a later one has replaced.
 * The function that it returns takes a query, or null to stop, and resolves once all is shown.
 */
export function previewer(route, show) {
  let wanted = null, work = null;

  async function catchUp() {
    for (let asked; wanted && wanted !== asked; ) {
      asked = wanted;
      const reply = await ask(route, asked).catch((error) => ({ lines: [[error.message, "danger"]] }));
      if (wanted) show(reply, wanted === asked);
    }
    work = null;
  }

  return (query) => {
    wanted = query;
    if (query && !work) busyWith((work = catchUp()));
    return work;
  };
}
