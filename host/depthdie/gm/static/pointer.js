// A press of a mouse or a finger, which ends as a tap or as a drag; and the wheel, in whole steps.

import { on } from "./page.js";

const DRAG_PIXELS = 5, WHEEL_PIXELS = 50, WHEEL_PAUSE_MS = 150;
let press = null, rolled = 0, rolledAt = -Infinity;

export const isDragging = () => Boolean(press?.isDrag);

/** Follows the pointer of a `pointerdown`. Each of the callbacks is optional. */
export function track(down, callbacks) {
  if (press || down.button) return;
  press = { down, isDrag: false, ...callbacks };
  document.body.setPointerCapture(down.pointerId); // A new view replaces the token that is held.
}

function end(callback, event) {
  const ended = press;
  press = null;
  ended?.[callback]?.(event);
}

export const cancelPress = () => end("cancel");

const ifTracked = (listener) => (event) => event.pointerId === press?.down.pointerId && listener(event);

addEventListener("pointermove", ifTracked((event) => {
  press.isDrag ||= Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY) > DRAG_PIXELS;
  if (press.isDrag) press.drag?.(event);
}));
addEventListener("pointerup", ifTracked((event) => end(press.isDrag ? "drop" : "tap", event)));
addEventListener("pointercancel", ifTracked(cancelPress));
// Without this, Chromium takes a quick drag for a fling, and swallows the next tap to stop that.
addEventListener("touchmove", (event) => press && event.preventDefault(), { passive: false });
on("escape", cancelPress);

/** 1 for up, -1 for down, or 0. A mouse gives one for each notch, and a touchpad one now and then. */
export function wheelStep({ deltaY, timeStamp }) {
  const isFirst = timeStamp - rolledAt > WHEEL_PAUSE_MS;
  rolledAt = timeStamp;
  rolled += deltaY;
  if (!isFirst && Math.abs(rolled) < WHEEL_PIXELS) return 0;
  rolled = 0;
  return -Math.sign(deltaY);
}
