// The service worker: the offline page, and notifications. It stores nothing, so it can never show
// one person's page to another. campaigns/views/worker.py puts GIVEN in front of it.

const OFFLINE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'unsafe-inline'; connect-src 'self'",
  "Cache-Control": "no-store",
};

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, whatever is not a page goes straight to the network.
  const routes = ["cors", "no-cors"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.addRoutes?.(routes).catch(() => {});
});

// A page is then asked for while the worker is still starting.
addEventListener("activate", (event) => event.waitUntil(registration.navigationPreload?.enable()));

async function pageOrOffline({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return new Response(GIVEN.offlinePage, { status: 503, headers: OFFLINE_HEADERS });
  }
}

/** The site forgets the device too, but only if the request reaches it. */
async function signOut() {
  navigator.clearAppBadge?.().catch(() => {});
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
  for (const notification of (await registration.getNotifications?.()) ?? []) notification.close();
}

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode !== "navigate") return;
  // A form that fails is left to the browser, which can send it again.
  if (method === "GET") event.respondWith(pageOrOffline(event));
  else if (new URL(url).pathname.endsWith("/logout/")) event.waitUntil(signOut());
});

// Every push is shown, since Safari ends the subscription of a site that keeps one quiet.
addEventListener("push", (event) => {
  const { title, body, url, page, waiting } = event.data.json();
  const { icon, badge } = GIVEN;
  navigator.setAppBadge?.(waiting).catch(() => {});
  event.waitUntil(registration.showNotification(title, { body, icon, badge, tag: page, renotify: true, data: url }));
});

/** A tab that shows some other page is left alone: someone may be writing in it. */
async function openPage(address) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === address.pathname);
  if (!open) return clients.openWindow(address);
  open.postMessage({ show: address.href });
  return open.focus();
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data, location.origin)));
});
