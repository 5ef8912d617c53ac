// Talking to the host. Every address is relative, and so begins with the link's secret.

const SILENCE_MS = 7000; // The host answers within 4 s even if nothing has changed.
const RETRY_MS = 1000;

/** Gives the reply's JSON, or throws an Error with words for the player. */
export async function ask(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(route, { ...(body && post), signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => {
    throw new Error("The GM's computer did not answer.");
  });
  const data = await reply.json();
  if (!reply.ok) throw new Error(data.error);
  return data;
}

/**
 * Calls `show` with each new view, for as long as the page is open.
 * Call the function that it returns when `query()` has changed.
 */
export function follow(show, query = () => ({})) {
  const banner = document.getElementById("stale");
  let waiting, unless = "", heardAt, isUrgent = false;

  async function next() {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), SILENCE_MS);
    // A view that is being drawn is worth waiting for. Only a wait for a change is cut short.
    waiting = unless ? request : null;
    isUrgent = false;
    try {
      const reply = await fetch(`view?${new URLSearchParams({ ...query(), unless })}`, { signal: request.signal });
      if (!reply.ok) return (await reply.json()).error;
      const view = reply.status === 200 && (await reply.json());
      if (view && !isUrgent) unless = reply.headers.get("ETag");
      heardAt = new Date();
      banner.hidden = true;
      if (view) show(view);
    } catch {
      if (isUrgent) return;
      const since = heardAt ? ` Last heard at ${heardAt.toLocaleTimeString()}.` : "";
      return `The GM's computer does not answer.${since} Trying again.`;
    } finally {
      clearTimeout(timer);
    }
  }

  function restart() {
    isUrgent = true;
    unless = "";
    waiting?.abort();
  }

  (async () => {
    for (;;) {
      // A browser keeps six connections to a host, so a tab in the background gives up its own.
      if (document.hidden) await new Promise((go) => addEventListener("visibilitychange", go, { once: true }));
      const trouble = await next();
      if (trouble) {
        banner.textContent = `Stale. ${trouble}`;
        banner.hidden = false;
        unless = "";
        await new Promise((go) => setTimeout(go, RETRY_MS));
      }
    }
  })();
  addEventListener("visibilitychange", restart);
  return restart;
}
