// Where a thread opens, and how far its reader has got.
import { emit, forEvery } from "../js/events.js";
import { catchUp, redraw } from "../js/live.js";
import { csrfToken } from "../js/moves.js";
import { isNotPassed } from "../js/patch.js";

const thread = () => document.getElementById("thread");
const stopsShort = () => thread().querySelector('[data-more="later"]') !== null;
let reported = 0;
let furthest = 0;
let timer;

function reportRead() {
  const url = thread().dataset.read;
  if (!url || document.hidden || furthest <= reported) return;
  const position = furthest;
  const headers = { "X-CSRFToken": csrfToken() };
  fetch(url, { method: "POST", headers, body: new URLSearchParams({ position }), keepalive: true })
    .then(() => ((reported = position), emit(document, "thread:read")))
    .catch(() => {});
}

const reading = new IntersectionObserver((sightings) => {
  for (const { isIntersecting, target } of sightings) {
    if (isIntersecting) furthest = Math.max(furthest, Number(target.parentNode.dataset.position));
  }
  clearTimeout(timer);
  timer = setTimeout(reportRead, 800);
});

// Without this, the server takes all that it sends as read.
document.cookie = "reports_reading=1; path=/games/; max-age=31536000; samesite=lax";
forEvery(".post", (post) => reading.observe(post));
document.addEventListener("visibilitychange", reportRead);
addEventListener("pagehide", reportRead);

document.addEventListener("live:redrawing", ({ detail }) => {
  const isWriting = document.getElementById("composer").contains(document.activeElement);
  const first = [...thread().querySelectorAll("[data-position]")].find(isNotPassed);
  detail.url = `?at=${isWriting || !first ? "end" : first.dataset.position}`;
});

document.addEventListener("move:refused", ({ detail }) => {
  if (detail.code === "behind" && stopsShort()) redraw("?at=end");
});

document.addEventListener("move:made", async ({ detail }) => {
  if (!detail.live) return;
  const { hash, search } = new URL(detail.url, location.href);
  await catchUp();
  if (hash && !document.querySelector(hash)) await redraw(search);
  if (hash) document.querySelector(hash)?.scrollIntoView({ block: "nearest" });
});

// On a reload or a step back, the browser returns to where the reader was.
const isArrival = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const opening = thread().querySelector("[data-opens-here]");
if (opening && isArrival && !location.hash) {
  document.fonts.ready.then(() => {
    if (opening.getBoundingClientRect().bottom > innerHeight) opening.scrollIntoView();
  });
}
