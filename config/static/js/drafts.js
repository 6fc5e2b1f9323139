// Keeps what is typed into a form[data-draft] in this browser, until the site has accepted it.
// The form's key is kept with it, so a draft that was sent but never answered is not posted twice.
import { emit, forEvery, on } from "./events.js";

const storageKey = (form) => `draft:${document.documentElement.dataset.user}:${form.dataset.draft}`;
const isKept = (field) => field.name && (field.name === "key" || field.type !== "hidden");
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
  const stored = inStorage((storage) => storage.setItem(storageKey(form), JSON.stringify(values)));
  showSaved(form, stored !== null);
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

function offerDiscard(form) {
  const note = Object.assign(document.createElement("p"), { className: "restored" });
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.textContent = "Discard it";
  button.addEventListener("click", () => {
    fill(form, originals.get(form));
    forget(form);
  });
  note.append("This is the draft that you left here.", button);
  form.prepend(note);
}

forEvery("form[data-draft]:has(textarea)", (form) => {
  if (originals.has(form)) return;
  emit(form, "draft:opening");
  originals.set(form, valuesOf(form));
  const values = inStorage((storage) => JSON.parse(storage.getItem(storageKey(form))));
  if (!Array.isArray(values) || "refused" in form.dataset) return;
  fill(form, values);
  offerDiscard(form);
  showSaved(form, true);
});

on("input", "form[data-draft]:has(textarea)", save);
on("move:made", "form[data-draft]", forget);
