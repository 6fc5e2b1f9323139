// Drafts as they are stored. A form can have several, one for each tab that was written in.
//
//   id         the form's name, "#", and a mark that is new each time that the draft changes
//   now, was   the parts that its writer touched, as they were left and as they were found
//   key        the form's key, so that what was sent but never answered is not posted twice
//   sources    other people's words that it began from, by where they came from
//   at         when it was last changed
//   cancelled  whether its writer pressed Cancel
import { differing, fieldsIn, fill, fillIn, pick, read } from "./fields.js";
import { newKey } from "./keys.js";
import { sharedByTabs } from "./storage.js";

const store = sharedByTabs("draft");

export const idFor = (name) => `${name}#${newKey()}`;
export const keep = (draft) => store.set(draft.id, draft);
export const drop = (draft) => store.remove(draft.id);
export const isKept = (draft) => store.get(draft.id) !== null;

/** Version 0.1.0 stored every field's `values`, with the text that the form began from as `base`. */
function load(id) {
  const draft = store.get(id);
  if (!draft?.values) return draft;
  const key = Object.fromEntries(draft.values).key;
  return { id, key, at: 0, now: { all: draft.values }, sources: { [id]: draft.base } };
}

/** Newest first, for every form whose name begins with `prefix`, even if it can no longer open. */
export function draftsUnder(prefix) {
  const drafts = store.names(prefix).map(load);
  return drafts.filter((draft) => draft?.now).sort((one, other) => other.at - one.at);
}

export const draftsOf = (name) => draftsUnder(name).filter(({ id }) => id.split("#")[0] === name);

/**
 * Stores a draft from 0.1.0 anew, once its form is open. It does not say what was touched. What it
 * adds to a blank or to an unchanged text is surely its writer's, and the rest becomes a draft of
 * its own, which is only offered.
 */
export function upgrade(draft, form, originals) {
  fillIn(form, draft.now.all);
  const now = read(form);
  fill(form, originals);
  const texts = [...form.querySelectorAll("textarea")].map((box) => box.defaultValue);
  const isUnchanged = texts.join("\n\n") === draft.sources[draft.id];
  const isSure = (part) => {
    const [field] = fieldsIn(form, part);
    if (field?.matches("textarea")) return isUnchanged;
    if (field?.matches("[data-kept-along]")) return true;
    return field?.type !== "checkbox" && (originals[part] ?? []).every(([, value]) => !value);
  };
  const parts = differing(now, originals);
  const sure = parts.filter(isSure);
  const kept = [sure, parts.filter((part) => !sure.includes(part))]
    .filter((some) => some.length)
    .map((some) => keep({ ...draft, id: idFor(draft.id), now: pick(now, some), was: pick(originals, sure) }));
  if (kept.every(Boolean)) drop(draft);
}
