// Menus and side panels are <details>, which work without scripts but never close themselves.
import { keepingFocus } from "./focus.js";

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenus(event.target.closest("a") ? null : event.target.closest(".menu"));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.target.closest(".menu[open]")?.querySelector("summary").focus();
  closeMenus();
});

const narrow = matchMedia("(max-width: 56rem)");
function foldPanels() {
  for (const panel of document.querySelectorAll(".fold")) panel.open = !narrow.matches;
}
narrow.addEventListener("change", foldPanels);
document.addEventListener("move:made", () => keepingFocus(foldPanels));
foldPanels();
// Whoever comes to a page that is waiting on them should not have to look for why.
for (const panel of document.querySelectorAll(".fold:has(summary .gules)")) panel.open = true;
