// Starts the service worker, and keeps its notifications and the icon's badge up to date.
import { recountSoon } from "./waiting.js";

/** Undefined on plain HTTP, and in some private windows. */
const workers = navigator.serviceWorker;

export const register = () => workers.register("/service-worker.js", { updateViaCache: "all" });

async function notifications() {
  return (await (await workers.getRegistration())?.getNotifications?.()) ?? [];
}

/** Takes down each one whose page is on screen, or needs nothing more. */
async function tidy({ detail: { count, pages } }) {
  navigator.setAppBadge?.(count).catch(() => {});
  for (const notification of await notifications()) {
    const isOnScreen = !document.hidden && notification.tag === location.pathname;
    if (isOnScreen || !pages.includes(notification.tag)) notification.close();
  }
}

async function start() {
  await register();
  if (!badge) return;
  navigator.setAppBadge?.(Number(badge.firstElementChild.textContent)).catch(() => {});
  if ((await notifications()).length) recountSoon();
}

const badge = document.getElementById("waiting");
// A crowd that has only come to watch is spared the request.
const isInCrowd = !badge && document.getElementById("live");

if (workers && !isInCrowd) {
  addEventListener("load", () => start().catch(() => {}));
  document.addEventListener("waiting:counted", (event) => tidy(event).catch(() => {}));
  // A tapped notification leads to this page. It may name a post, or this may be an earlier stretch.
  workers.onmessage = ({ data: { show } }) => show !== location.href && location.assign(show);
}
