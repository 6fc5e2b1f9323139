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

const hasAnswered = (prompt, character) => prompt.dataset.answered?.split(" ").includes(character.value);
const characters = () => [...form.elements.character.options].filter(({ value }) => value);

function warnIfAnswered() {
  const [prompt, character] = ["prompt", "character"].map((name) => form.elements[name].selectedOptions[0]);
  const isRepeat = character.value && hasAnswered(prompt, character);
  const sentence = characters().every((one) => hasAnswered(prompt, one))
    ? "Everyone has answered this prompt. Choose the next."
    : `${character.text} has answered this prompt.`;
  const line = document.getElementById("table-answered");
  if (line.textContent !== (isRepeat ? sentence : "")) line.textContent = isRepeat ? sentence : "";
}

/** Chooses the first character from this place on who has yet to answer. Says whether there is one. */
function chooseFrom(index) {
  const [prompt] = form.elements.prompt.selectedOptions;
  const inTurn = [...characters().slice(index), ...characters().slice(0, index)];
  const next = inTurn.find((character) => !hasAnswered(prompt, character));
  if (next) next.selected = true;
  return Boolean(next);
}

function noteChoices() {
  chosen = { prompt: form.elements.prompt.value, character: form.elements.character.value };
  markRung();
  warnIfAnswered();
}
form.addEventListener("input", noteChoices);
form.addEventListener("draft:filled", noteChoices);
form.addEventListener("htmx:beforeSend", noteChoices);
document.addEventListener("live:patched", () => {
  restoreChoices();
  warnIfAnswered();
});

form.addEventListener("change", ({ target }) => {
  if (target.name !== "prompt" || form.elements.text.value || !form.elements.character.value) return;
  chooseFrom(0);
  noteChoices();
});

form.addEventListener("form:cleared", () => {
  restoreChoices();
  const { character } = form.elements;
  // The last choice is "Someone new", which stays chosen while a table is being introduced.
  if (character.value) chooseFrom(character.selectedIndex + 1);
  noteChoices();
  character.focus();
});

if (!form.elements.text.value && !("refused" in form.dataset)) {
  const isOpen = (prompt) => characters().some((character) => !hasAnswered(prompt, character));
  const first = [...form.elements.prompt.options].find(isOpen);
  if (first) first.selected = true;
  if (chooseFrom(0)) noteChoices();
}
form.elements.character.focus({ preventScroll: true });
