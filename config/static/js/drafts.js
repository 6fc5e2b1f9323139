// Keeps what is typed into a form[data-draft] in this browser, until the site has accepted it.
// The form's key is kept with it, so a draft that was sent but never answered is not posted twice.
import { emit, forEvery, on } from "./events.js";

const FORM = "form[data-draft]:has(textarea)";
const keyOf = (name) => `draft:${document.documentElement.dataset.user}:${name}`;
const storageKey = (form) => keyOf(form.dataset.draft);
const read = (key) => inStorage((storage) => JSON.parse(storage.getItem(key)));
const textOf = (form, property = "value") =>
  [...form.querySelectorAll("textarea")].map((box) => box[property]).join("\n\n");
const isKept = (field) => field.name && (field.name === "key" || !["hidden", "file", "password"].includes(field.type));
const keptFields = (form) => [...form.querySelectorAll("input, select, textarea")].filter(isKept);
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const valuesOf = (form) => keptFields(form).map((f) => [f.name, isTick(f) ? f.checked : f.value]);
const originals = new WeakMap();

/** Storage can be full or switched off. The text is then still in the form. */
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function showSaved(form, saved) {
  const label = form.querySelector("[data-saved]");
  if (label) label.textContent = saved ? "saved" : "";
}

function save(form) {
  const typed = (values) => JSON.stringify(values.filter(([name]) => name !== "key"));
  const values = valuesOf(form);
  if (typed(values) === typed(originals.get(form) ?? [])) return forget(form);
  const draft = JSON.stringify({ values, text: textOf(form), base: textOf(form, "defaultValue") });
  showSaved(form, inStorage((storage) => storage.setItem(storageKey(form), draft)) !== null);
}

function forget(form) {
  inStorage((storage) => storage.removeItem(storageKey(form)));
  form.querySelector(".restored")?.remove();
  showSaved(form, false);
}

function fill(form, values) {
  emit(form, "draft:filling", { values });
  const left = [...values];
  for (const field of keptFields(form)) {
    const index = left.findIndex(([name]) => name === field.name);
    if (index < 0) continue;
    const [[, value]] = left.splice(index, 1);
    if (field.matches("select") && ![...field.options].some((option) => option.value === value)) {
      field.add(new Option(value, value));
    }
    field[isTick(field) ? "checked" : "value"] = value;
  }
  emit(form, "draft:filled");
}

/** A line about a draft, with a button for each choice. */
export function draftNote(sentence, quoted, choices) {
  const note = Object.assign(document.createElement("div"), { className: "restored" });
  note.append(sentence);
  for (const [textContent, choose] of Object.entries(choices)) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent });
    button.addEventListener("click", () => (note.remove(), choose()));
    note.append(button);
  }
  if (quoted) note.append(Object.assign(document.createElement("blockquote"), { textContent: quoted }));
  return note;
}

/** The drafts of forms whose names begin with `prefix`, even if those forms can no longer open. */
export function draftsUnder(prefix) {
  const names = inStorage(Object.keys)?.filter((name) => name.startsWith(keyOf(prefix))) ?? [];
  const discard = (name) => () => inStorage((storage) => storage.removeItem(name));
  return names.map((name) => ({ text: read(name)?.text, discard: discard(name) }));
}

function restore(form, draft) {
  fill(form, draft.values);
  const discard = () => (fill(form, originals.get(form)), forget(form));
  form.prepend(draftNote("This is the draft that you left here.", "", { "Discard it": discard }));
  save(form);
}

forEvery(FORM, (form) => {
  if (originals.has(form)) return;
  emit(form, "draft:opening");
  originals.set(form, valuesOf(form));
  const draft = read(storageKey(form));
  if (!draft?.values || "refused" in form.dataset) return;
  if (draft.base === textOf(form, "defaultValue")) return restore(form, draft);
  // Filling it in unasked would hide the newer text, and then overwrite it.
  const choices = { "Use my draft": () => restore(form, draft), "Discard it": () => forget(form) };
  form.prepend(draftNote("The text has changed since you left this draft.", draft.text, choices));
});

on("input", FORM, save);
on("move:made", FORM, (form, { detail }) => {
  forget(form);
  if (!detail.live) originals.delete(form);
});

// Another tab with the same form may have posted, and cleared the draft that they share.
addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll(FORM)) {
    if (originals.has(form) && textOf(form) !== textOf(form, "defaultValue")) save(form);
  }
});
