// What a hall's page shows between pushes: a result stays a moment, and long lists turn their pages.
// It measures nothing, so that an update costs one layout.
import { millisecondsUntil } from "./countdown.js";

const PAGE_MS = 8000;
let [turn, scene, turning, ending] = [0];

/** Pages that come `between` showings of the scene itself leave every other turn to it. */
function showPage(list) {
  const { children, dataset } = list;
  const isBetween = dataset.pages === "between";
  const shown = isBetween ? (turn % 2 ? ((turn - 1) / 2) % children.length : -1) : turn % children.length;
  [...children].forEach((page, at) => (page.hidden = at !== shown));
}

function arrange() {
  const arena = document.querySelector("[data-joust]");
  const left = arena?.dataset.shownUntil ? millisecondsUntil(arena.dataset.shownUntil) : Infinity;
  if (arena) arena.hidden = left <= 0;
  clearTimeout(ending);
  if (left > 0 && left < Infinity) ending = setTimeout(arrange, left + 20);

  const now = [arena?.dataset.joust, arena?.hidden].join();
  if (now !== scene) {
    [scene, turn] = [now, 0];
    clearInterval(turning);
    turning = setInterval(() => (turn++, arrange()), PAGE_MS);
  }
  document.querySelectorAll("[data-pages]").forEach(showPage);
}

document.addEventListener("live:patched", arrange);
arrange();
