// Where a thread opens, and how it keeps its reader's place.
import { catchUp, redraw } from "../js/live.js";
import { isNotPassed } from "../js/patch.js";
import { ownToTab } from "../js/storage.js";

const places = ownToTab("place");
const thread = () => document.getElementById("thread");
const stopsShort = () => thread().querySelector('[data-more="later"]') !== null;
const posts = () => [...thread().querySelectorAll("[data-position]")];
const placeKey = () => location.pathname + location.search;

document.addEventListener("live:redrawing", ({ detail }) => {
  const isWriting = document.getElementById("composer").contains(document.activeElement);
  const first = posts().find(isNotPassed);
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

function keepPlace() {
  const post = posts().find(isNotPassed) ?? posts().at(-1);
  const { top } = post.querySelector(".post").getBoundingClientRect();
  places.set(placeKey(), { position: post.dataset.position, top });
}

/** Says whether the page holds enough of the thread to put that post where it was. */
function scrollToPlace({ position, top }) {
  const post = document.querySelector(`#post-${position} .post`);
  const miss = () => post.getBoundingClientRect().top - top;
  if (post) scrollBy(0, miss());
  return post !== null && Math.abs(miss()) < 2;
}

function arrive() {
  const target = location.hash && document.getElementById(location.hash.slice(1));
  const opening = thread().querySelector("[data-opens-here]");
  if (target) target.scrollIntoView();
  else if (opening?.getBoundingClientRect().bottom > innerHeight) opening.scrollIntoView();
}

async function takePlace() {
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const place = isReturn && places.get(placeKey());
  // Posts change height as other scripts reword their times, and as the fonts arrive.
  await new Promise((resolve) => addEventListener("load", resolve));
  await document.fonts.ready;
  if (!place) arrive();
  else if (!scrollToPlace(place)) {
    await redraw(`?at=${place.position}`);
    scrollToPlace(place);
  }
  addEventListener("pagehide", keepPlace);
  document.addEventListener("visibilitychange", keepPlace);
}

// The browser would return to a distance down the page, but a reload can bring other posts.
history.scrollRestoration = "manual";

/** Settles once the page is where its reader is to begin. */
export const placed = takePlace();
