// A move redraws its controls under the finger, so the second half of a double tap would make the
// next move. After any move, every one-tap control rests for a moment, new ones included.
import { on } from "./events.js";

const ONE_TAP = 'form[hx-post][hx-target="#sheet-body"]';
const REST_MILLISECONDS = 600;
let timer = null;

function showRest() {
  for (const button of document.querySelectorAll(`${ONE_TAP} [type=submit]`)) {
    if (timer) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

function rest() {
  clearTimeout(timer);
  timer = setTimeout(() => ((timer = null), showRest()), REST_MILLISECONDS);
  showRest();
}

on("htmx:beforeSend", "form", rest);
// A slow answer redraws later, and invites another tap.
on("move:made", "form", rest);
document.addEventListener("content:added", showRest);

// It captures, to come before htmx's own listener on the form.
document.addEventListener(
  "submit",
  (event) => {
    if (!timer || !event.target.matches(ONE_TAP)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
