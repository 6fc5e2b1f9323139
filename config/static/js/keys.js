// A form's key makes a resend harmless, so it must last until the site's answer is heard, and no
// longer. Back brings a page's old keys with it, so the browser remembers which ones are spent.
import { emit, forEvery, on } from "./events.js";
import { sharedByTabs } from "./storage.js";

const MOST_REMEMBERED = 300;
const store = sharedByTabs("spent");
const spent = () => store.get("keys") ?? [];

export const isSpent = (key) => spent().includes(key);
export const spend = (...keys) => store.set("keys", [...spent(), ...keys].slice(-MOST_REMEMBERED));

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16)).join("-");

export function renewKey(form) {
  if (form.elements.key) form.elements.key.value = newKey();
}

// A form that came by socket is the same for everyone, so it has no key yet.
forEvery('form [name=key][value="-"]', ({ form }) => renewKey(form));

const formsWithSpentKeys = () =>
  [...document.querySelectorAll("form [name=key]")].filter(({ value }) => isSpent(value)).map(({ form }) => form);

/** A page that is on its way out keeps its key, so that one more tap on it repeats nothing. */
function spendKey({ currentTarget: form, detail }) {
  spend(form.elements.key.value);
  if (detail.live) renewKey(form);
}

// On the form itself, which may have left the page by the time that the answer comes.
on("htmx:beforeSend", "form:has([name=key])", (form) => form.addEventListener("move:made", spendKey));

on("move:refused", "form", (form, { detail }) => {
  if (detail.code !== "key-spent") return;
  renewKey(form);
  emit(form, "input");
});

addEventListener("pageshow", ({ persisted }) => {
  const forms = formsWithSpentKeys();
  forms.forEach(renewKey);
  // A form that edits something would show it as it was before the save.
  const isBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (isBack && forms.some((form) => form.elements.base)) location.reload();
});
addEventListener("storage", ({ key }) => key?.startsWith("spent:") && formsWithSpentKeys().forEach(renewKey));
