// What a seat sends: one order at a time, so that "end turn" can't overtake a tap.

import { order } from "./live.js";

const SETTLE_MS = 1000; // As on a die, taps closer than this are one move.
const MOST_CUBES = 99;
const TRIES = 3, RETRY_MS = 400;

const queue = []; // The first is on its way.
let fight = "", lastTapAt = -Infinity, tappedDepth = 0;

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** An order is for the fight in which it was given, however late it arrives. */
export function setFight(number) {
  fight = number;
}

/** Where the taps that are on their way will leave the creature, or null if there are none. */
export const depthAfterTaps = () => (queue.some(({ route }) => route === "step") ? tappedDepth : null);

/**
 * Gives the creature as the order left it. One that fails takes those behind it along.
 * With no `key`, it is tried again by itself. With one, that is left to the player.
 */
export function send(route, body = {}, key = null) {
  const one = { route, body, fight, key: key ?? newKey(), tries: key ? 1 : TRIES };
  one.done = new Promise((resolve, reject) => Object.assign(one, { resolve, reject }));
  if (route !== "step") lastTapAt = -Infinity;
  if (queue.push(one) === 1) work();
  return one.done;
}

/** Taps are timed here, since slow Wi-Fi would part them. Those that wait are sent as one. */
export function swim(from, cubes, tappedAt) {
  const continues = tappedAt - lastTapAt < SETTLE_MS, last = queue[queue.length - 1];
  tappedDepth = (depthAfterTaps() ?? from) + cubes;
  lastTapAt = tappedAt;
  if (!continues || queue.length < 2 || Math.abs(last.body.cubes) === MOST_CUBES) return send("step", { cubes, continues });
  last.body.cubes += cubes;
  if (!last.body.cubes) {
    queue.pop().resolve();
    lastTapAt = last.body.continues ? tappedAt : -Infinity;
  }
  return last.done;
}

async function work() {
  while (queue.length) {
    try {
      const creature = await order(queue[0]);
      queue.shift().resolve(creature);
    } catch (error) {
      if (!error.status && --queue[0].tries) {
        await new Promise((go) => setTimeout(go, RETRY_MS));
      } else {
        lastTapAt = -Infinity;
        for (const one of queue.splice(0)) one.reject(error);
      }
    }
  }
}
