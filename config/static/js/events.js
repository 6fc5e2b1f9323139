export function emit(target, name, detail = {}) {
  target.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
}

/** Listens for an event on anything that matches, now or later. */
export function on(name, selector, handle) {
  document.addEventListener(name, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Calls `handle` once for each match in the page, and for each in a sheet when it opens. */
export function forEvery(selector, handle) {
  const visit = (root) => root.querySelectorAll(selector).forEach(handle);
  const start = () => visit(document);
  // After every module has run, so that none of them misses another's events.
  if (document.readyState === "complete") start();
  else document.addEventListener("DOMContentLoaded", start);
  document.addEventListener("content:added", (event) => visit(event.target));
}
