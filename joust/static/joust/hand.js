// A rider's hand: the number keys play its cards.
import { on } from "../js/events.js";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, select, textarea, dialog");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) document.querySelector(`#hand [aria-keyshortcuts="${event.key}"]`)?.click();
});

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
