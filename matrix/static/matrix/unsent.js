// Offers a writer the rewrites that she left unsent, less any words that have since been vetoed.
import { draftNote } from "../js/draft_note.js";
import { draftsUnder, drop, keep } from "../js/draft_store.js";
import { drafterOf } from "../js/drafts.js";
import { emit, forEvery, on } from "../js/events.js";
import { mapPairs } from "../js/fields.js";
import { toast } from "../js/toast.js";
import { ownWords } from "./own_words.js";

const FORM = "form:has([data-rows])";
const WRITTEN = ["text", "new_name", "new_description"];
const offered = new WeakMap();
const textOf = (draft) => Object.fromEntries(Object.values(draft.now).flat()).text;

on("draft:opening", FORM, (form, { detail }) => {
  const source = form.querySelector("[data-source]")?.dataset.source;
  if (source) detail.sources[source] = WRITTEN.flatMap((name) => new FormData(form).getAll(name)).join("\n");
});

/** Takes the vetoed ones out of `sources`, and returns what takes their words out of a field. */
function withdraw(sources) {
  const { actions, scenes } = document.getElementById("vetoes").dataset;
  // A draft from version 0.1.0 knows only its scene, from its own name.
  const isVetoed = (id) =>
    id.startsWith("revision:") ? scenes.split(" ").includes(id.split(":")[2]) : actions.split(" ").includes(id);
  const ids = Object.keys(sources).filter(isVetoed);
  if (!ids.length) return null;
  const vetoed = ids.map((id) => sources[id]).join("\n");
  for (const id of ids) delete sources[id];
  const names = [...document.getElementById("elements").options].map(({ value }) => value);
  return ([name, value]) => {
    const isPublic = name === "key" || name === "new_kind" || names.includes(value);
    return [name, isPublic ? value : ownWords(value, vetoed, names)];
  };
}

function honourVetoes() {
  const vetoes = document.getElementById("vetoes");
  if (!vetoes) return;
  const drafters = [...document.querySelectorAll(FORM)].map(drafterOf).filter(Boolean);
  for (const drafter of drafters) {
    const change = withdraw(drafter.sources);
    if (!change) continue;
    drafter.reword(change);
    drafter.form.querySelector(".quoted")?.remove();
    drafter.form.querySelector(".preview")?.remove();
    toast("The text that you were rewriting has been vetoed. Your own words are kept.");
  }
  for (const draft of vetoes.dataset.drafts.split(" ").flatMap(draftsUnder)) {
    const change = withdraw(draft.sources);
    if (!change) continue;
    draft.now = mapPairs(draft.now, change);
    draft.was &&= mapPairs(draft.was, change);
    const isWritten = ([name, value]) => value && WRITTEN.includes(name);
    (Object.values(draft.now).flat().some(isWritten) ? keep : drop)(draft);
  }
  for (const drafter of drafters) drafter.showNotes();
}

function makeAction(draft) {
  const field = document.getElementById("action_text");
  document.querySelector("[name=mode][value=action]").checked = true;
  Object.assign(drafterOf(field.form).sources, draft.sources);
  field.value = [field.value, textOf(draft)].filter(Boolean).join("\n\n");
  emit(field, "input");
  discard(draft);
}

function discard(draft) {
  drop(draft);
  offerUnsent();
  document.getElementById("action_text").focus();
}

/** A rewrite's own form may never open again, if its scene is confirmed or struck out. */
function offerUnsent() {
  const box = document.getElementById("unsent");
  if (!box) return;
  // One that is open in the sheet is not left yet.
  const open = document.querySelector("#sheet[open] [data-draft]")?.dataset.draft;
  const drafts = draftsUnder(box.dataset.drafts).filter((one) => textOf(one) && one.id.split("#")[0] !== open);
  const shown = JSON.stringify(drafts.map((draft) => [draft.id, textOf(draft)]));
  if (offered.get(box) === shown) return;
  offered.set(box, shown);
  const note = (draft) =>
    draftNote("You left a rewrite unsent.", textOf(draft), {
      "Make it a new action": () => makeAction(draft),
      "Discard it": () => discard(draft),
    });
  box.replaceChildren(...drafts.map(note));
}

function refresh() {
  honourVetoes();
  offerUnsent();
}

// Before any form has opened its draft.
honourVetoes();
forEvery("#unsent", offerUnsent);
for (const name of ["live:patched", "move:made", "storage", "pageshow"]) addEventListener(name, refresh);
document.getElementById("sheet").addEventListener("close", offerUnsent);
