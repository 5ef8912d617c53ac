// What a seat sends: one order at a time, so that "end turn" can't overtake a tap.

import { order } from "./live.js";

const SETTLE_MS = 1000; // As on a die, taps closer than this are one move.
const MOST_CUBES = 99;

const queue = []; // The first is on its way.
let lastTapAt = -Infinity;

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Gives the creature as the order left it. One that fails takes those behind it along. */
export function send(route, body = {}, key = newKey()) {
  const one = { route, body, key };
  one.done = new Promise((resolve, reject) => Object.assign(one, { resolve, reject }));
  if (route !== "step") lastTapAt = -Infinity;
  if (queue.push(one) === 1) work();
  return one.done;
}

/** Taps are timed here, since slow Wi-Fi would part them. Those that wait are sent as one. */
export function swim(cubes, tappedAt) {
  const continues = tappedAt - lastTapAt < SETTLE_MS, last = queue[queue.length - 1];
  lastTapAt = tappedAt;
  if (!continues || queue.length < 2 || Math.abs(last.body.cubes) === MOST_CUBES) return send("step", { cubes, continues });
  last.body.cubes += cubes;
  if (!last.body.cubes) {
    queue.pop().resolve();
    lastTapAt = last.body.continues ? tappedAt : -Infinity;
  }
  return last.done;
}

export const isSwimming = () => queue.some(({ route }) => route === "step");

async function work() {
  while (queue.length) {
    const { route, body, key } = queue[0];
    try {
      const creature = await order(route, body, key);
      queue.shift().resolve(creature);
    } catch (error) {
      lastTapAt = -Infinity;
      for (const one of queue.splice(0)) one.reject(error);
    }
  }
}
