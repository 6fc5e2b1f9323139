// A rider's hand: the number keys play its cards, and its clock counts down.
import { forEvery, on } from "../js/events.js";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, select, textarea, dialog");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) document.querySelector(`#hand [aria-keyshortcuts="${event.key}"]`)?.click();
});

// The time is an attribute that CSS shows, so that ticking is never announced.
function showTimeLeft(clock) {
  const seconds = Math.max(0, Math.round((new Date(clock.dataset.countdown) - Date.now()) / 1000));
  const minutes = Math.floor(seconds / 60);
  clock.dataset.left =
    minutes >= 90 ? `${Math.round(minutes / 60)} h` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

forEvery("[data-countdown]", showTimeLeft);
setInterval(() => document.querySelectorAll("[data-countdown]").forEach(showTimeLeft), 1000);

// On a phone the hand is fixed to the foot of the screen, where it would cover the passes.
let shownFor;
function showTheLists() {
  const form = document.querySelector("#hand form:has(.on-stage)");
  if (!form || form.action === shownFor) return;
  shownFor = form.action;
  const stage = document.getElementById("stage");
  const isCovered = stage.getBoundingClientRect().bottom > form.getBoundingClientRect().top;
  if (isCovered && getComputedStyle(form.parentNode).position === "fixed") stage.scrollIntoView();
}
document.addEventListener("live:patched", showTheLists);
showTheLists();

// Real cards come from one deck, so choosing a card for one knight takes it from the other.
on("change", ".deck input", ({ form, name, value }) => {
  for (const other of form.querySelectorAll(`.deck :checked:not([name="${name}"])`)) {
    if (other.value === value) other.checked = false;
  }
});
