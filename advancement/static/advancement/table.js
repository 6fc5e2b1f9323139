// The table screen: after each result it moves on to the next character, with hands on the keys.
import { emit, on } from "../js/events.js";

const form = document.getElementById("table");
let chosen = {};

function markRung() {
  for (const rung of form.querySelectorAll("[data-target]")) {
    rung.setAttribute("aria-current", rung.dataset.target === form.elements.target.value.trim());
  }
}

/** A list that is renewed, because someone was added to it, forgets what was chosen in it. */
function restoreChoices() {
  for (const [name, value] of Object.entries(chosen)) {
    const select = form.elements[name];
    if ([...select.options].some((option) => option.value === value)) select.value = value;
  }
}

on("click", "[data-target]", (rung) => {
  form.elements.target.value = rung.dataset.target;
  emit(form.elements.target, "input");
  form.elements.die.focus();
});

form.addEventListener("input", ({ target }) => {
  const character = target.name === "retry_of" && target.selectedOptions[0].dataset.character;
  if (character) form.elements.character.value = character;
});

function noteChoices() {
  chosen = { prompt: form.elements.prompt.value, character: form.elements.character.value };
  markRung();
}
form.addEventListener("input", noteChoices);
form.addEventListener("draft:filled", noteChoices);
form.addEventListener("htmx:beforeSend", noteChoices);
document.addEventListener("live:patched", restoreChoices);

form.addEventListener("form:cleared", () => {
  restoreChoices();
  const { character } = form.elements;
  // The last choice is "Someone new", which stays chosen while a table is being introduced.
  if (character.value) character.selectedIndex = (character.selectedIndex + 1) % (character.length - 1);
  noteChoices();
  character.focus();
});

form.elements.character.focus({ preventScroll: true });
