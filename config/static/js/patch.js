// Puts an update into the page without disturbing typing, focus or scrolling.
//
//   data-part    what everyone sees; replaced by id
//   data-own     what this member sees; replaced by id, and never by a push
//   data-after   a list item that joins the page after the item that it names
//   data-region  a whole list, replaced only when the page redraws
//   data-news    something to animate and announce when it first appears
import { emit } from "./events.js";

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
  const items = [...document.querySelectorAll("[data-after]")];
  const anchor = field && isInView(field) ? field : items.find(isNotPassed);
  const before = anchor?.getBoundingClientRect().top;
  change();
  const after = anchor?.isConnected ? anchor : anchor?.id && document.getElementById(anchor.id);
  if (after) scrollBy(0, after.getBoundingClientRect().top - before);
}

/** The markup, less what this browser has done to it. */
function signature(element) {
  const copy = element.cloneNode(true);
  for (const time of copy.querySelectorAll("time")) time.replaceWith(time.dateTime);
  for (const details of copy.querySelectorAll("details")) details.removeAttribute("open");
  for (const news of copy.querySelectorAll(".arrived")) news.classList.remove("arrived");
  for (const bare of copy.querySelectorAll('[class=""]')) bare.removeAttribute("class");
  return copy.outerHTML;
}

function replace(old, fresh) {
  if (signature(old) === signature(fresh)) return;
  const label = (control) => control.getAttribute("href") ?? control.textContent;
  const opened = new Set([...old.querySelectorAll("details[open] > summary")].map(label));
  const focused = old.contains(document.activeElement) ? label(document.activeElement) : null;
  old.replaceWith(fresh);
  for (const control of fresh.querySelectorAll("summary, a, button")) {
    if (control.matches("summary") && opened.has(label(control))) control.parentNode.open = true;
    if (label(control) === focused) control.focus({ preventScroll: true });
  }
  adopt(fresh);
}

export function adopt(element) {
  htmx.process(element);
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

function announce(known) {
  const news = [...document.querySelectorAll("[data-news]")].filter(({ id }) => !known.has(id));
  if (!news.length) return;
  for (const element of news) element.classList.add("arrived");
  const sentences = news.slice(-5).map((element) => element.dataset.news || element.textContent);
  document.getElementById("announcer").textContent = sentences.join(" ");
}

/** `selector` says which slots to take from the update. */
export function patch(update, selector) {
  const known = new Set([...document.querySelectorAll("[data-news]")].map(({ id }) => id));
  keepingPlace(() => {
    update.querySelectorAll("[data-after]").forEach(append);
    for (const fresh of update.querySelectorAll(selector)) {
      const old = document.getElementById(fresh.id);
      // A region that holds a form holds someone's text.
      const isTypedIn = fresh.matches("[data-region]") && old?.querySelector("form");
      if (old && !isTypedIn) replace(old, fresh.cloneNode(true));
    }
  });
  announce(known);
  emit(document, "live:patched");
}
