// Tells the site which posts have been on screen, and counts those that have not.
import { emit, forEvery } from "../js/events.js";
import { post } from "../js/moves.js";
import { keepingPlace } from "../js/patch.js";
import { toast, toastNoAnswer } from "../js/toast.js";
import { placed } from "./thread.js";

const SETTLE_MS = 800;
const MOST_AT_ONCE = 200;
const bar = document.getElementById("unread");
const postCount = () => Number(document.getElementById("game-title").dataset.posts);
const read = new Set();
const unreported = new Set();
let queue = Promise.resolve();
let timer;

/** Takes stretches as the site writes them: "1-44,60-60". */
function noteRead(stretches) {
  for (const [, first, last] of stretches.matchAll(/(\d+)-(\d+)/g)) {
    for (let position = Number(first); position <= Number(last); position++) read.add(position);
  }
}

async function send(fields) {
  const response = await post(bar.action, fields, { keepalive: true });
  // Another tab may have read on, too.
  noteRead(response.headers.get("Posts-Read"));
  showCount();
  emit(document, "thread:read");
}

/** What could not be sent goes with the next report. */
async function report() {
  const shown = [...unreported].slice(0, MOST_AT_ONCE);
  if (!shown.length) return;
  await send({ shown });
  shown.forEach((position) => unreported.delete(position));
  if (unreported.size) soon();
}

function showCount() {
  const count = postCount() - read.size;
  bar.querySelector("[data-count]").textContent = count;
  if (bar.hidden === count <= 0) return;
  keepingPlace(() => (bar.hidden = count <= 0));
  // Someone else's remark comes with no fetch, and may be the first post that waits on the reader.
  if (count > 0) emit(document, "thread:unread");
}

/** Reports go one at a time. */
function soon() {
  timer ??= setTimeout(() => {
    timer = null;
    showCount();
    queue = queue.then(report).catch(() => {});
  }, SETTLE_MS);
}

const sightings = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    const position = Number(target.closest("[data-position]")?.dataset.position);
    if (!isIntersecting || !position || document.hidden || read.has(position)) continue;
    read.add(position);
    unreported.add(position);
  }
  soon();
});

function watchAfresh() {
  sightings.disconnect();
  document.querySelectorAll("#thread .post").forEach((one) => sightings.observe(one));
}

bar.addEventListener("submit", (event) => {
  event.preventDefault();
  const position = postCount();
  const markAll = async () => {
    const hadFocus = bar.contains(document.activeElement);
    await send({ position });
    const link = [...document.querySelectorAll("#thread .stamp")].find((one) => one.getBoundingClientRect().top > 0);
    if (hadFocus) link?.focus({ preventScroll: true });
    toast("The whole thread is marked as read.");
  };
  queue = queue.then(markAll).catch(toastNoAnswer);
});

// The site may not have heard of the latest sightings yet, so the link names its post.
bar.querySelector("a").addEventListener("click", (event) => {
  let first = 1;
  while (read.has(first)) first++;
  event.currentTarget.search = `?at=${first}`;
});

noteRead(bar.dataset.read);

const reportNow = () => report().catch(() => {});
addEventListener("pagehide", reportNow);
placed.then(() => {
  forEvery(".post", (one) => sightings.observe(one));
  document.addEventListener("live:patched", () => (watchAfresh(), soon()));
  document.addEventListener("visibilitychange", () => (document.hidden ? reportNow() : watchAfresh()));
  watchAfresh();
});
