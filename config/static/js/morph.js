// Makes a slot match its new markup in place, so that a control which is still on offer is still
// the same element, with its focus, its choice and its key.
import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";

export const SLOT = "[data-region], [data-part], [data-own]";
const LEFT_ALONE = `${SLOT}, [data-draft], [data-drafts], [name=key]`;
const OWN_CLASSES = ["arrived", "htmx-request"];

function purposeOf(control) {
  if (control.matches("a")) return control.getAttribute("href");
  if (control.matches("details")) return control.querySelector("summary").textContent;
  if (!control.matches("form")) return [control.form && purposeOf(control.form), control.name, control.value];
  const fixed = control.querySelectorAll("[type=hidden]:not([name=key], [name=seen], [name=csrfmiddlewaretoken])");
  return [control.getAttribute("action"), ...[...fixed].map(({ value }) => value)];
}

/**
 * Idiomorph pairs elements by id, and otherwise by order, which could turn the button under someone's
 * finger into another move. So for the while, each control has an id that says what it does.
 */
function nameControls(slot) {
  const counts = new Map();
  const controls = [...slot.querySelectorAll(":is(a, button, details, form, [type=radio]):not([id])")];
  const purposes = controls.map((control) => [control.closest(SLOT).id, control.tagName, purposeOf(control)].join());
  purposes.forEach((purpose, index) => {
    counts.set(purpose, (counts.get(purpose) ?? 0) + 1);
    controls[index].setAttribute("id", `~${purpose}~${counts.get(purpose)}`);
  });
}

function needsMorphing(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  if (old.matches("time")) return old.dateTime !== fresh.dateTime;
  for (const name of OWN_CLASSES) if (old.classList.contains(name)) fresh.classList.add(name);
  return !old.isEqualNode(fresh);
}

/** The reader's own doing stands: what they opened, what they chose, and where their focus is. */
function mayUpdate(attribute, element, change) {
  if (attribute === "selected") return false;
  const isReaders = attribute === "open" || (attribute === "tabindex" && element === document.activeElement);
  return !(isReaders && change === "remove");
}

/** Slots inside it are left as they are, until their own turn. */
export function morph(slot, update) {
  const lists = slot.matches("select") ? [slot] : [...slot.querySelectorAll("select")];
  const choices = lists.map((select) => [select, select.value]);
  const isLeftAlone = (old, fresh) => old !== slot && old.matches?.(LEFT_ALONE) && fresh.matches(LEFT_ALONE);
  const beforeNodeMorphed = (old, fresh) => !isLeftAlone(old, fresh) && needsMorphing(old, fresh);
  [slot, update].forEach(nameControls);
  const callbacks = { beforeNodeMorphed, beforeAttributeUpdated: mayUpdate };
  Idiomorph.morph(slot, update, { restoreFocus: false, callbacks });
  for (const control of slot.querySelectorAll('[id^="~"]')) control.removeAttribute("id");
  for (const [select, value] of choices) {
    const index = Math.max(0, [...select.options].findIndex((option) => option.value === value));
    if (select.selectedIndex !== index) select.selectedIndex = index;
  }
}
