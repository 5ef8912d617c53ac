// Talking to the host. Every address is relative, and so begins with the link's secret.

import { byId, setText } from "./panel.js";

const SILENCE_MS = 7000; // The host answers within 4 s even if nothing has changed.
const RETRY_MS = 1000;
const NO_ANSWER = document.body.dataset.noAnswer || "The GM's computer does not answer.";

/** Gives the reply's `data` and `tag`, or throws an Error with words for the player, and any `status`. */
export async function request(route, options, control = new AbortController(), patience = SILENCE_MS) {
  const timer = setTimeout(() => control.abort(), patience);
  let reply, data;
  try {
    reply = await fetch(route, { ...options, signal: control.signal });
    data = reply.status === 204 ? null : await reply.json();
  } catch (cause) {
    throw new Error(NO_ANSWER, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (!reply.ok) throw Object.assign(new Error(data.error), { status: reply.status });
  return { data, tag: reply.headers.get("ETag") };
}

export async function ask(route, query = {}) {
  return (await request(`${route}?${new URLSearchParams(query)}`)).data;
}

/** The host acts once for each `key`, so an order whose reply was lost can be sent again. */
export async function order({ route, body, key, fight }) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, Fight: fight };
  return (await request(route, { method: "POST", headers, body: JSON.stringify(body) })).data;
}

/** `kind` is "stale", "gone" if the link does not work, or "" if all is well. */
function showTrouble(kind, words = "") {
  document.body.dataset.trouble = kind;
  byId("trouble").hidden = !kind;
  setText("trouble", words);
}

function draw(show, view) {
  try {
    show(view);
    showTrouble("");
  } catch (error) {
    showTrouble("stale", `This browser could not draw the page: ${error.message}`);
  }
}

/** Only HTTPS and localhost have a wake lock, and the browser ends it when the page is hidden. */
function stayAwake() {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

/**
 * Calls `show` with each new view, for as long as the page is open.
 * Call the function that it returns when `query()` has changed.
 */
export function follow(show, query = () => ({})) {
  let unless = "", heardAt, isUrgent = false;
  let stopWaiting = () => {};

  /** Gives how long to wait before the next, or null to wait for a restart. */
  async function next() {
    // A browser keeps six connections to a host, so a tab in the background gives up its own.
    if (document.hidden) return null;
    const control = new AbortController();
    // A view that is being drawn is worth waiting for. Only a wait for a change is cut short.
    stopWaiting = unless ? () => control.abort() : () => {};
    try {
      const { data, tag } = await request(`view?${new URLSearchParams({ ...query(), unless })}`, {}, control);
      heardAt = new Date();
      if (data && !isUrgent) unless = tag;
      if (data) draw(show, data);
      return 0;
    } catch (error) {
      const since = heardAt && !error.status ? ` Last heard at ${heardAt.toLocaleTimeString()}.` : "";
      if (error.status === 404) showTrouble("gone", error.message);
      else if (!isUrgent) showTrouble("stale", `Stale. ${error.message}${since} Trying again.`);
      unless = "";
      return RETRY_MS;
    }
  }

  function restart() {
    isUrgent = true;
    unless = "";
    stopWaiting();
  }

  (async () => {
    for (;;) {
      isUrgent = false;
      const pause = await next();
      if (pause === 0 || isUrgent) continue;
      await new Promise((go) => {
        stopWaiting = go;
        if (pause) setTimeout(go, pause);
      });
    }
  })();
  for (const [source, event] of [[document, "visibilitychange"], [window, "online"]]) source.addEventListener(event, restart);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  return restart;
}
