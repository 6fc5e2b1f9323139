// A form that holds an element's old name follows it to its new one.
import { emit } from "../js/events.js";
import { post } from "../js/moves.js";

const namesInStory = () => [...document.getElementById("elements").options].map(({ value }) => value);
const answers = new Map();

async function ask(name) {
  const response = await post(document.getElementById("live").dataset.nameNow, { name });
  return (await response.json()).name;
}

/** Asked once for as long as the story's names stay the same. */
function nameNow(name) {
  const question = JSON.stringify([name, namesInStory()]);
  if (!answers.has(question)) answers.set(question, ask(name).catch(() => name));
  return answers.get(question);
}

async function follow(field, others) {
  const old = field.value;
  if (!old || [...namesInStory(), ...others].includes(old)) return;
  const name = await nameNow(old);
  if (name === old || field.value !== old) return;
  if (field.matches("select")) {
    field.selectedOptions[0].remove();
    if (![...field.options].some(({ value }) => value === name)) field.add(new Option(name, name));
  }
  field.value = name;
  emit(field.form, "input");
}

async function followAll(form) {
  // Only what a rewrite began with: a name that its writer typed is for something new.
  const brought = [...form.querySelectorAll("[name=new_name]")];
  await Promise.all(brought.filter((one) => one.value === one.defaultValue).map((one) => follow(one, [])));
  const own = brought.map(({ value }) => value.trim());
  for (const select of form.querySelectorAll("[data-kinds]")) follow(select, own);
}

const followEverywhere = () => document.querySelectorAll("form:has([data-rows])").forEach(followAll);
for (const name of ["live:patched", "draft:filled"]) document.addEventListener(name, followEverywhere);
