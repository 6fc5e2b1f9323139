// A form that opens over the page. It is outside every live region, so no push can touch it.
import { emit, forEvery, on } from "./events.js";
import { hasFocus, placeOf, returnTo } from "./focus.js";

const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
let opener = [];

on("htmx:beforeRequest", '[hx-target="#sheet-body"]', (control) => {
  if (!sheet.open) opener = placeOf(control.contains(document.activeElement) ? document.activeElement : control);
});

body.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== body) return;
  sheet.setAttribute("aria-label", body.querySelector("h1")?.textContent ?? "Not now");
  if (!sheet.open) sheet.showModal();
  emit(body, "content:added");
  body.querySelector("textarea, input[type=text]")?.focus();
});

on("click", "#sheet [data-closes-sheet]", (link, event) => {
  event.preventDefault();
  sheet.close();
});
sheet.addEventListener("move:made", () => sheet.close());
sheet.addEventListener("close", () => {
  if (sheet.open) return;
  body.replaceChildren();
  // The browser gives the focus back only if the opener is still there, and not in a closed menu.
  if (!hasFocus()) returnTo(opener);
});

// A form names a script of its own this way, since none that comes in a sheet is run.
forEvery("body link[rel=modulepreload]", ({ href }) => import(href));
