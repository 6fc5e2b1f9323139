// Puts an update into the page without disturbing typing, focus or scrolling.
//
//   data-part    what everyone sees; patched by id
//   data-own     what this member sees; patched by id, and never by a push that others get
//   data-after   a list item that joins the page after the item that it names
//   data-region  a whole list, patched only when the page redraws
//   data-stub    the place of a part inside another, which is sent on its own
//   data-stamp   a number by which an older copy of a slot is known, and dropped
//   data-anchor  something to hold still, as list items are, while the page changes above it
//   data-news    something to animate and announce when it first appears
//   data-tells   what else to read out with that, as a selector within the same part
import { emit } from "./events.js";
import { keepingFocus } from "./focus.js";
import { morph, SLOT } from "./morph.js";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export const isNotPassed = (element) => element.getBoundingClientRect().bottom > 0;
const isInView = (element) => isNotPassed(element) && element.getBoundingClientRect().top < innerHeight;

/** Holds still the field being typed in, or else the first list item not yet scrolled past. */
export function keepingPlace(change) {
  const field = document.activeElement?.closest("#live form :is(textarea, input, select)");
  const items = [...document.querySelectorAll("[data-after], [data-anchor]")];
  const anchor = field && isInView(field) ? field : items.find(isNotPassed);
  const before = anchor?.getBoundingClientRect().top;
  keepingFocus(change);
  const after = anchor?.isConnected ? anchor : anchor?.id && document.getElementById(anchor.id);
  if (after) scrollBy(0, after.getBoundingClientRect().top - before);
}

/** A slot that has moved into `fresh` from elsewhere comes with what the page had for it. */
function renew(old, fresh, slots) {
  for (const inner of fresh.querySelectorAll(SLOT)) {
    const known = slots.get(inner.id);
    if (known && !old.contains(known)) inner.replaceWith(known.cloneNode(true));
  }
  morph(old, fresh);
  adopt(old);
}

export function adopt(element) {
  globalThis.htmx?.process(element);
  emit(element, "content:added");
}

function append(item) {
  const previous = document.getElementById(item.dataset.after);
  const isAtEnd = previous && !previous.nextElementSibling?.matches("[data-more]");
  if (!isAtEnd || document.getElementById(item.id)) return;
  const copy = item.cloneNode(true);
  previous.after(copy);
  adopt(copy);
}

function isWrittenIn(slot) {
  return [...slot.querySelectorAll("textarea")].some((box) => box.value || box === document.activeElement);
}

function sentenceFor(element) {
  const { news, tells } = element.dataset;
  const told = tells ? [...element.closest("[data-part]").querySelectorAll(tells)] : [];
  return [news || element.textContent, ...told.map(wordsOf)].join(" ");
}

/** A rewrite is read as it now stands. */
function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const gone of copy.querySelectorAll("del")) gone.remove();
  for (const end of copy.querySelectorAll("p, br")) end.after(" ");
  return copy.textContent;
}

function announce(known) {
  const news = [...document.querySelectorAll("[data-news]")].filter(({ id }) => !known.has(id));
  if (!news.length) return;
  for (const element of news) {
    element.classList.add("arrived");
    // An element that is later moved would play its animation again.
    setTimeout(() => element.classList.remove("arrived"), 2000);
  }
  const announcer = document.getElementById("announcer");
  // A member's own parts come a moment after the push, and must not wipe out what it said.
  if (!news.every((element) => element.closest("[data-own]"))) announcer.replaceChildren();
  announcer.append(`${news.slice(-5).map(sentenceFor).join(" ")} `);
}

/** `selector` says which slots to take from the update. */
export function patch(update, selector) {
  const known = new Set([...document.querySelectorAll("[data-news]")].map(({ id }) => id));
  keepingPlace(() => {
    update.querySelectorAll("[data-after]").forEach(append);
    const slots = new Map([...document.querySelectorAll(SLOT)].map((slot) => [slot.id, slot]));
    for (const fresh of update.querySelectorAll(`:is(${selector}):not([data-stub])`)) {
      const old = document.getElementById(fresh.id);
      if (!old || isWrittenIn(old) || Number(fresh.dataset.stamp) < Number(old.dataset.stamp)) continue;
      renew(old, document.importNode(fresh, true), slots);
    }
  });
  announce(known);
  emit(document, "live:patched");
}
