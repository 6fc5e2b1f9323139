// Keeps the page at its topic's newest version. Every update says which versions it spans: an old
// one is dropped, and a gap is fetched. A member fetches their own parts when their mark changes.
import { emit, on } from "./events.js";
import { returnTo } from "./focus.js";
import { adopt, keepingPlace, parse, patch } from "./patch.js";
import { keepOpen } from "./socket.js";
import { toastNoAnswer } from "./toast.js";

const LOST_RIGHT = 4403;
const BARRED = "You can no longer see this";
const root = document.getElementById("live");
// Where a topic has no marks, its version is one.
const markOf = ({ dataset }) => dataset.mark || (dataset.to ?? dataset.version);
let { standing } = root.dataset;
let mark = markOf(root);
// The mark that the socket last brought.
let toldMark = mark;
let version = Number(root.dataset.version);
let ownVersion = version;
let queue = Promise.resolve();
let isCatchUpQueued = false;
let held = null;

// Nobody else has parts to fetch, so a crowd of any size fetches nothing.
const isSignedIn = () => standing !== "signed-out";
const hasOwnSlots = () => isSignedIn() || root.matches(".seat");
const isMember = () => !/^(signed-out|\d+ None)/.test(standing);

function showState(text, tincture) {
  const pill = document.getElementById("live-state");
  const show = () => {
    Object.assign(pill, { hidden: false, className: `pill live-state ${tincture}` });
    if (pill.textContent !== text) pill.textContent = text;
  };
  // The room that it takes can wrap the title, above whatever is being read.
  if (scrollY > 0) keepingPlace(show);
  else show();
  root.dataset.state = text;
}

function reach(newVersion) {
  version = root.dataset.version = newVersion;
}

async function load(url) {
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15_000) };
  const response = await fetch(url, options);
  if (response.status === 404) showState(BARRED, "gules");
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return parse(await response.text());
}

/** Fetches run one at a time. After a failure, the next heartbeat finds the page behind. */
function inTurn(work) {
  queue = queue.then(work).catch(() => {});
  return queue;
}

async function redrawNow(url = location.href) {
  const detail = { url };
  if (url === location.href) emit(root, "live:redrawing", detail);
  const page = (await load(detail.url)).getElementById("live");
  patch(page, "[data-region], [data-part], [data-own]");
  const wasSignedIn = isSignedIn();
  [standing, mark] = [page.dataset.standing, markOf(page)];
  reach((ownVersion = Number(page.dataset.version)));
  // They have signed in from another tab, and a socket that was opened before that brings no marks.
  if (isSignedIn() && !wasSignedIn) socket.reopen();
}

export const redraw = (url) => inTurn(() => redrawNow(url));

/** Any page but a story's answers with itself, or with only the own parts if the rest is current. */
async function loadChanges() {
  const { changes } = root.dataset;
  if (changes) return (await load(`${changes}?since=${isSignedIn() ? ownVersion : version}`)).firstElementChild;
  const update = (await load(`${location.pathname}?since=${version}`)).getElementById("live");
  if ("allOwn" in update.dataset) emptyTheRest(update);
  return update;
}

function emptyTheRest(update) {
  const sent = new Set([...update.querySelectorAll("[data-own]")].map(({ id }) => id));
  for (const slot of root.querySelectorAll("[data-own]:not(:empty, [data-own] *)")) {
    if (!sent.has(slot.id)) update.append(slot.cloneNode());
  }
}

async function catchUpNow() {
  const update = await loadChanges();
  if ("redraw" in update.dataset || update.dataset.standing !== standing) return redrawNow();
  const to = Number(update.dataset.to ?? update.dataset.version);
  patch(update, to < version ? "[data-own]" : "[data-part], [data-own]");
  mark = markOf(update);
  ownVersion = to;
  reach(Math.max(version, to));
  emit(document, "live:fetched");
}

export function catchUp() {
  if (isCatchUpQueued) return queue;
  isCatchUpQueued = true;
  return inTurn(() => {
    isCatchUpQueued = false;
    return catchUpNow();
  });
}

/** In its turn, since a fetch that is under way may bring all that the frame tells of. */
function check(update) {
  const { dataset } = update;
  const to = Number(dataset.to);
  if (dataset.mark) toldMark = dataset.mark;
  const isOwnBehind = () => isSignedIn() && "heartbeat" in dataset && toldMark !== mark && to >= ownVersion;
  inTurn(() => {
    if (dataset.mark && update.firstChild && hasOwnSlots() && to >= ownVersion) patch(update, "[data-own]");
    if (to > version || isOwnBehind()) return catchUpNow();
  });
}

/** A listener may hold a frame back, and so all that follow it, `until` a promise is kept. */
function receive(frame) {
  const detail = { update: parse(frame).firstElementChild, until: null };
  emit(root, "live:arriving", detail);
  if (!held && !detail.until) return take(detail.update);
  const turn = Promise.all([held, detail.until]).then(() => {
    if (held === turn) held = null;
    take(detail.update);
  });
  held = turn;
}

function take(update) {
  if ("redraw" in update.dataset) return redraw();
  const { from, to, watching } = update.dataset;
  const counter = document.getElementById("watching");
  if (counter && watching) counter.textContent = `${watching} watching`;
  // It holds only what differs from the version that it is from.
  if (Number(from) === version && Number(to) > version) {
    patch(update, "[data-part]");
    reach(Number(to));
    if (root.querySelector("[data-redraws]")) redraw();
  }
  check(update);
}

/** Takes the next stretch of a list from the page that its link leads to. */
async function showMore(item, url) {
  const page = (await load(url)).getElementById("live");
  const direction = item.dataset.more;
  const neighbour = direction === "earlier" ? item.nextElementSibling : item.previousElementSibling;
  const all = [...page.querySelector(`#${item.parentNode.id}`).children];
  const index = all.findIndex(({ id }) => id === neighbour.id);
  const stretch = direction === "earlier" && index >= 0 ? all.slice(0, index) : all.slice(index + 1);
  const fresh = stretch.filter(({ id, dataset }) =>
    dataset.more ? dataset.more === direction : !document.getElementById(id),
  );
  keepingPlace(() => {
    const wasFocused = item.contains(document.activeElement);
    item.replaceWith(...fresh);
    fresh.forEach(adopt);
    if (wasFocused) returnTo([neighbour]);
  });
  // Pushes for these items were ignored while they were on their way.
  const loaded = Number(page.dataset.version);
  if (loaded < version) {
    ownVersion = Math.min(ownVersion, loaded);
    reach(loaded);
    catchUp();
  }
}

on("click", "[data-more] .button", (link, event) => {
  event.preventDefault();
  const item = link.closest("[data-more]");
  inTurn(() => item.isConnected && showMore(item, link.href).catch(toastNoAnswer));
});

on("htmx:configRequest", "form[data-follows-page]", (form, { detail }) => {
  detail.parameters.seen = root.querySelector("[data-seen]")?.dataset.seen ?? version;
});

document.addEventListener("move:made", ({ detail }) => detail.live && catchUp());
document.addEventListener("move:refused", catchUp);
document.addEventListener("visibilitychange", () => !document.hidden && isMember() && catchUp());

let hasDropped = false;
const socket = keepOpen({
  address: () => `${root.dataset.socket}?since=${version}&watch=${root.dataset.watch ?? ""}`,
  onFrame: receive,
  onOpen() {
    showState("Live", "vert");
    if (hasDropped && isMember()) catchUp();
  },
  onClose(code) {
    hasDropped = true;
    if (code === LOST_RIGHT) catchUp();
    if (root.dataset.state !== BARRED) showState("Offline", "gules");
  },
  // Signing in again can bring a right back, but a revoked watch link is gone for good. Stands can reopen.
  isWanted: () => !(root.dataset.watch && root.dataset.state === BARRED) || root.matches(".seat"),
});
