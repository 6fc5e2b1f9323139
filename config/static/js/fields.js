// What a form holds, as parts that are changed one by one: a field, a tick box, or a set of rows.
// Each part is a list of the [name, value] pairs that it would send. Hidden fields are no part.
import { emit } from "./events.js";

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const fieldsOf = (form) =>
  [...form.querySelectorAll("input, select, textarea")].filter(
    (field) => field.name && !["hidden", "file", "password"].includes(field.type),
  );

function partOf(field) {
  const rows = field.closest("[data-rows]");
  if (rows) return `rows:${rows.dataset.rows}`;
  return field.type === "checkbox" ? `${field.name}=${field.value}` : field.name;
}

export const fieldsIn = (form, part) => fieldsOf(form).filter((field) => partOf(field) === part);
export const isSame = (one = [], other = []) => JSON.stringify(one) === JSON.stringify(other);
export const pick = (parts, names) => Object.fromEntries(names.map((name) => [name, parts[name] ?? []]));
export const mapPairs = (parts, change) =>
  Object.fromEntries(Object.entries(parts).map(([part, pairs]) => [part, pairs.map(change)]));
export const differing = (one, other) =>
  Object.keys({ ...one, ...other }).filter((part) => !isSame(one[part], other[part]));

export function read(form) {
  const parts = {};
  for (const field of fieldsOf(form)) {
    parts[partOf(field)] ??= [];
    if (!isTick(field) || field.checked) parts[partOf(field)].push([field.name, field.value]);
  }
  return parts;
}

/** Fills every field in order, from a list of pairs. A tick may be given as true or false. */
export function fillIn(form, values) {
  emit(form, "draft:filling", { values });
  const left = [...values];
  for (const field of fieldsOf(form)) {
    const isFor = ([name, value]) =>
      name === field.name && (!isTick(field) || value === field.value || typeof value === "boolean");
    const index = left.findIndex(isFor);
    const value = index < 0 ? undefined : left.splice(index, 1)[0][1];
    if (isTick(field)) field.checked = value !== undefined && value !== false;
    else if (value !== undefined) setValue(field, value);
  }
  emit(form, "draft:filled");
}

export const fill = (form, parts) => fillIn(form, Object.values(parts).flat());

/** A choice that has gone stays chosen, so that it is refused and no other is sent in its place. */
function setValue(field, value) {
  if (field.matches("select") && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option("No longer on offer", value));
  }
  field.value = value;
}

const wordsOf = (label) => label?.innerText.trim().split("\n")[0];

export function labelOf(form, part) {
  const [field] = fieldsIn(form, part);
  if (part.startsWith("rows:")) return form.querySelector(`[data-rows="${part.slice(5)}"]`)?.dataset.label;
  if (field?.type === "radio") return wordsOf(field.closest("fieldset")?.querySelector("legend")) ?? part;
  return wordsOf(field?.labels[0]) ?? part;
}

/** A part's values, in the words that the form has for them. */
export function describe(form, part, pairs) {
  const fields = fieldsIn(form, part);
  if (fields[0]?.type === "checkbox") return pairs.length ? "yes" : "no";
  const choices = fields.flatMap((field) => (isTick(field) ? field : [...(field.options ?? [])]));
  const word = ([, value]) => {
    const choice = choices.find((one) => one.value === value);
    return choice ? (choice.text ?? wordsOf(choice.labels[0])) : value;
  };
  return pairs.map(word).filter(Boolean).join(", ") || "(nothing)";
}
