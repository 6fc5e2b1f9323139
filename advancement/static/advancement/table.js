// The table screen: after each result it moves on to the next character, with hands on the keys.
import { emit, on } from "../js/events.js";

// On a phone, the folded desk sticks there.
const ROOM_ABOVE_FORM = 64;
const form = document.getElementById("table");
let chosen = {};

function markRung() {
  for (const rung of form.querySelectorAll("[data-target]")) {
    rung.setAttribute("aria-current", rung.dataset.target === form.elements.target.value.trim());
  }
}

/** Clearing the form after a result would forget whose turn it was. */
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

/** An earlier try brings its character, and its prompt, or else one of the same kind. */
form.addEventListener("input", ({ target }) => {
  if (target.name !== "retry_of") return;
  const { character, prompt, kind } = target.selectedOptions[0].dataset;
  const offered = [...form.elements.prompt.selectedOptions, ...form.elements.prompt.options];
  const match =
    offered.find(({ dataset }) => dataset.prompt === prompt) ?? offered.find(({ dataset }) => dataset.kind === kind);
  if (match) match.selected = true;
  if (character) form.elements.character.value = character;
});

/** A list's own box cuts a long question short. */
function showQuestion() {
  const [prompt] = form.elements.prompt.selectedOptions;
  document.getElementById("table-question").textContent = prompt.value ? prompt.text : "";
}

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
  showQuestion();
  warnIfAnswered();
}
form.addEventListener("input", noteChoices);
form.addEventListener("draft:filled", noteChoices);
form.addEventListener("htmx:beforeSend", noteChoices);
form.addEventListener("draft:shown", () => {
  if (form.elements.because.value || form.elements.retry_of.value) form.querySelector("details").open = true;
});

form.addEventListener("change", ({ target }) => {
  const { character, retry_of: earlierTry, text } = form.elements;
  if (target.name !== "prompt" || text.value || earlierTry.value || !character.value) return;
  chooseFrom(0);
  noteChoices();
});

/** Scrolls towards the newest result, for as long as the top of the form stays in view. */
function showResult() {
  const result = document.querySelector("#table-results .argument");
  const hidden = result ? result.getBoundingClientRect().bottom - innerHeight : 0;
  const room = form.getBoundingClientRect().top - ROOM_ABOVE_FORM;
  scrollBy(0, Math.max(0, Math.min(hidden, room)));
}

form.addEventListener("form:cleared", () => {
  document.addEventListener("live:fetched", showResult, { once: true });
  restoreChoices();
  const { character } = form.elements;
  // The last choice is "Someone new", which stays chosen while a table is being introduced.
  if (character.value) chooseFrom(character.selectedIndex + 1);
  noteChoices();
  character.focus();
});

const readyForEntry = () => form.elements.character.focus({ preventScroll: true });

function chooseFirstUnanswered() {
  if (form.elements.text.value || "refused" in form.dataset) return;
  const isOpen = (prompt) => characters().some((character) => !hasAnswered(prompt, character));
  const first = [...form.elements.prompt.options].find(isOpen);
  if (first) first.selected = true;
  chooseFrom(0);
}

// When a phase opens, the form takes the focus, unless some other control has it.
const listed = () => [...form.elements.prompt.options].map(({ value }) => value).join();
let prompts = listed();
document.addEventListener("live:patched", () => {
  if (prompts !== listed() && form.elements.prompt.value && document.activeElement.tabIndex < 0) {
    chooseFirstUnanswered();
    readyForEntry();
  }
  prompts = listed();
  noteChoices();
});

// After a correction, or any other move in a sheet, the next keys are the next entry's.
on("move:made", "#sheet", readyForEntry);

chooseFirstUnanswered();
noteChoices();
readyForEntry();
