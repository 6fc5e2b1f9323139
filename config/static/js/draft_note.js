import { describe, fieldsIn, labelOf } from "./fields.js";
import { make } from "./make.js";

/** A line about a draft, with a button for each choice. */
export function draftNote(sentence, quoted, choices) {
  const note = make("div", { className: "restored" });
  note.append(sentence);
  for (const [textContent, choose] of Object.entries(choices)) {
    const button = make("button", { type: "button", textContent });
    button.addEventListener("click", choose);
    note.append(button);
  }
  if (quoted) note.append(make("blockquote", { textContent: quoted, tabIndex: 0 }));
  return note;
}

const isTheText = (form, part) =>
  form.querySelectorAll("textarea").length === 1 && fieldsIn(form, part)[0]?.matches("textarea");

/** All that a draft would put into its form. */
export function quote(form, draft) {
  const line = ([part, pairs]) =>
    (isTheText(form, part) && Object.keys(draft.now).length === 1 ? "" : `${labelOf(form, part)}: `) + describe(form, part, pairs);
  return Object.entries(draft.now).map(line).join("\n");
}

export function changedSince(form, parts) {
  const names = parts.map((part) => (isTheText(form, part) ? "the text" : `“${labelOf(form, part)}”`));
  const subject = new Intl.ListFormat("en-GB").format(names).replace(/^t/, "T");
  return `${subject} ${parts.length > 1 ? "have" : "has"} changed since you left this draft.`;
}
