// Keeps the count of what is waiting on the reader, in the header and the tab's title.
import { emit } from "./events.js";
import { post } from "./moves.js";

const SETTLE_MS = 1500;
const IDLE_MS = 60_000;
const badge = document.getElementById("waiting");
let timer = null;

async function recount() {
  timer = null;
  const showing = document.hidden ? "" : location.pathname;
  const response = await post(badge.dataset.url, { showing }, { headers: { "HX-Request": "true" } });
  const { count, pages } = await response.json();
  document.title = document.title.slice(badge.hidden ? 0 : document.title.indexOf(" ") + 1);
  if (count) document.title = `(${count}) ${document.title}`;
  badge.hidden = !count;
  badge.firstElementChild.textContent = count;
  emit(document, "waiting:counted", { count, pages });
}

/** A burst of updates is one request, made once the page has reported what was read. */
export function recountSoon() {
  timer ??= setTimeout(() => recount().catch(() => {}), SETTLE_MS);
}

if (badge) {
  for (const name of ["live:fetched", "thread:read", "thread:unread", "visibilitychange"]) {
    document.addEventListener(name, recountSoon);
  }
  setInterval(recountSoon, IDLE_MS);
}
