// A form that opens over the page. It is outside every live region, so no push can touch it.
import { emit, on } from "./events.js";

const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");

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
sheet.addEventListener("close", () => sheet.open || body.replaceChildren());
