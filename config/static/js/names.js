// Suggests names for a box whose menu would be too long to list.
import { emit, on } from "./events.js";

const PAUSE_MS = 150;
let timer;

async function suggest(box) {
  const typed = box.value;
  const address = new URL(box.dataset.suggests, location);
  address.searchParams.set("q", typed);
  const answer = await fetch(address).catch(() => null);
  // Without suggestions, a whole name still works.
  if (!answer?.ok) return;
  const { names } = await answer.json();
  if (box.value === typed) box.list?.replaceChildren(...names.map(({ name, note }) => new Option(note, name)));
}

for (const event of ["focusin", "input"]) {
  on(event, "[data-suggests]", (box) => {
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS, box);
  });
}

/** A box that feeds a list of names, one on each line. */
function addName(box) {
  const list = box.form.elements[box.dataset.addsTo];
  list.value = `${list.value.trim()}\n${box.value}`.trim();
  box.value = "";
  emit(list, "input");
}
// Choosing a suggestion is no typing, and so has no input type, or one of its own.
on("input", "[data-adds-to]", (box, { inputType }) => {
  if ([undefined, "insertReplacementText"].includes(inputType || undefined) && box.value) addName(box);
});
on("change", "[data-adds-to]", (box) => box.value && addName(box));
on("keydown", "[data-adds-to]", (box, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  addName(box);
});
