// Focus that falls to the page sends the next keys astray, so it is put back, or as near as can be.

const isShown = (element) => element.getClientRects().length > 0 && element.offsetHeight > 0;

/** An element and all that is around it, innermost first. It outlasts their leaving the page. */
export function placeOf(element) {
  return element && element !== document.body ? [element, ...placeOf(element.parentElement)] : [];
}

export function hasFocus() {
  const { activeElement } = document;
  const isFolded = activeElement.closest("details:not([open]) > :not(summary)");
  return activeElement !== document.body && !activeElement.disabled && !isFolded && isShown(activeElement);
}

/**
 * Focuses the innermost part of a place that is still shown. For a control that has gone, that is
 * what held it, and not the next control, where one more Enter would make some other move.
 */
export function returnTo(place) {
  for (const old of place) {
    const element = old.isConnected ? old : document.getElementById(old.getAttribute("id"));
    const target = element?.matches("details:not([open])") ? element.querySelector("summary") : element;
    if (!target || !isShown(target)) continue;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    if (document.activeElement === target && hasFocus()) return;
  }
}

export function keepingFocus(change) {
  const place = placeOf(document.activeElement);
  change();
  if (!hasFocus()) returnTo(place);
}
