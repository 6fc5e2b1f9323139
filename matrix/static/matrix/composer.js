// An action's form: its rows of new elements and moves, its lists of names, and its counter.
import { emit, on } from "../js/events.js";
import { toast } from "../js/toast.js";

const FORM = "form:has([data-rows])";
const GROUPS = { character: "Characters", location: "Locations" };
const blankRows = new WeakMap();

function addRow(form, sort) {
  const rows = form.querySelector(`[data-rows="${sort}"]`);
  return rows.appendChild(blankRows.get(rows).cloneNode(true));
}

function elementsFor(form) {
  const existing = [...document.getElementById("elements").options].map((option) => ({
    name: option.value,
    kind: option.dataset.kind,
  }));
  const added = [...form.querySelectorAll('[data-rows="new"] > *')].map((row) => ({
    name: row.querySelector("[name=new_name]").value.trim(),
    kind: row.querySelector("[name=new_kind]").value,
  }));
  const byName = new Map([...existing, ...added].map((element) => [element.name, element]));
  return [...byName.values()].filter(({ name }) => name);
}

/** A choice that has left the story stays chosen, and says so. */
function listNames(select, elements) {
  const chosen = select.value;
  const kinds = select.dataset.kinds.split(" ");
  const offered = elements.filter(({ kind }) => kinds.includes(kind));
  const isGone = chosen && !offered.some(({ name }) => name === chosen);
  const listing = JSON.stringify([offered, isGone]);
  if (select.dataset.listing === listing) return;
  select.dataset.listing = listing;
  const groups = kinds.map((kind) => {
    const group = Object.assign(document.createElement("optgroup"), { label: GROUPS[kind] });
    group.append(...offered.filter((e) => e.kind === kind).map(({ name }) => new Option(name, name)));
    return group;
  });
  const gone = isGone ? [new Option(`${chosen} (not in the story)`, chosen)] : [];
  select.replaceChildren(select.options[0], ...gone, ...groups);
  select.value = chosen;
}

function listAllNames(form) {
  const elements = elementsFor(form);
  for (const select of form.querySelectorAll("[data-kinds]")) listNames(select, elements);
}

function refresh(form) {
  listAllNames(form);
  htmx.process(form);
  emit(form.querySelector(".measure"), "recount");
}

function setRows(form, values) {
  for (const [sort, field] of [["new", "new_name"], ["move", "move_character"]]) {
    form.querySelector(`[data-rows="${sort}"]`).replaceChildren();
    values.filter(([name]) => name === field).forEach(() => addRow(form, sort));
  }
}

on("draft:opening", FORM, (form) => {
  for (const rows of form.querySelectorAll("[data-rows]")) {
    const blank = rows.removeChild(rows.querySelector(".blank"));
    blank.classList.remove("blank");
    blankRows.set(rows, blank);
  }
  refresh(form);
});
on("draft:filling", FORM, (form, { detail }) => setRows(form, detail.values));
on("draft:filled", FORM, refresh);

on("form:cleared", FORM, (form) => {
  setRows(form, []);
  form.querySelector(".five-lines")?.remove();
  refresh(form);
});

on("input", FORM, (form, { target }) => (target.matches("textarea") ? refresh : listAllNames)(form));

// A busy site leaves the last count standing, and says when to ask again.
on("htmx:afterRequest", ".measure", (measure, { detail }) => {
  const seconds = Number(detail.xhr.getResponseHeader("Retry-After"));
  if (seconds) setTimeout(() => emit(measure, "recount"), seconds * 1000);
});

// The focus and the moves follow an element that is being renamed.
on("beforeinput", "[name=new_name]", (field) => (field.dataset.was = field.value.trim() || field.dataset.was || ""));
on("input", "[name=new_name]", (field) => {
  const name = field.value.trim();
  for (const select of field.form.querySelectorAll("[data-kinds]")) {
    if (!name || !field.dataset.was || select.value !== field.dataset.was) continue;
    select.add(new Option(name, name, false, true));
    delete select.dataset.listing;
  }
  listAllNames(field.form);
  emit(field.form, "input");
});

on("click", "[data-add-row]", (button) => {
  const row = addRow(button.form, button.dataset.addRow);
  listAllNames(button.form);
  (row.querySelector("input") ?? row.querySelector("select")).focus();
});

on("click", "[data-drop-row]", (button) => {
  const { form } = button;
  const adder = form.querySelector(`[data-add-row="${button.closest("[data-rows]").dataset.rows}"]`);
  button.parentNode.remove();
  adder.focus();
  emit(form, "input");
});

document.addEventListener("live:patched", () => document.querySelectorAll(FORM).forEach(listAllNames));

on("change", "[name=focus]", ({ form }) => form.querySelector("[data-refusal]").replaceChildren());

// Once someone else has added, nothing should still say to wait.
const currentBar = () => document.querySelector("[data-bar]")?.dataset.bar;
let bar = currentBar();
document.addEventListener("live:patched", () => {
  const lifted = !currentBar() && bar;
  bar = currentBar();
  for (const notice of lifted ? document.querySelectorAll(".warning, [data-refusal] > *") : []) {
    if (notice.textContent.includes(lifted)) notice.remove();
  }
});

function countCharacters(form) {
  const label = form.querySelector("[data-characters]");
  const length = [...form.elements.text.value.trim()].length;
  const isOver = length > Number(label.dataset.characters);
  label.textContent = `${length}/${label.dataset.characters}${isOver ? " · too long" : ""}`;
  label.className = `count ${isOver ? "over" : "soft"}`;
}
for (const event of ["input", "draft:opening", "draft:filled", "form:cleared"]) {
  on(event, ".remark-form", countCharacters);
}

// The composer shows one form at a time. It opens on the remark if that was written in last.
let actionWrittenAt = 0;
on("draft:shown", ".action-form", (form, { detail }) => (actionWrittenAt = detail.at));
on("draft:shown", ".remark-form", (form, { detail }) => {
  const isBusy = form.closest(".composer").contains(document.activeElement);
  if (!isBusy && detail.at >= actionWrittenAt) document.querySelector("[name=mode][value=remark]").checked = true;
});

// A token that was dragged on the board. It replaces any move of that character's.
on("move:proposed", ".action-form", (form, { detail: { move_character: who, move_location: where } }) => {
  const rows = [...form.querySelectorAll('[data-rows="move"] > *')];
  const row = rows.find(({ firstElementChild: { value } }) => [who, ""].includes(value)) ?? addRow(form, "move");
  listAllNames(form);
  row.querySelector("[name=move_character]").value = who;
  row.querySelector("[name=move_location]").value = where;
  form.elements.focus.value ||= who;
  document.querySelector("[name=mode][value=action]").checked = true;
  const fold = document.querySelector(".fold");
  if (fold.querySelector("summary").offsetParent) fold.open = false;
  emit(form, "input");
  form.elements.text.focus();
  row.scrollIntoView({ block: "nearest" });
  toast(`${who} goes to ${where}. Tell how, and post it.`);
});

// One from another page comes in the address. By now any draft is back in the form.
addEventListener("load", () => {
  const address = new URL(location);
  const move = Object.fromEntries(["move_character", "move_location"].map((name) => [name, address.searchParams.get(name)]));
  const form = document.querySelector(".action-form");
  if (!form || !move.move_character) return;
  for (const name in move) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  emit(form, "move:proposed", move);
});
