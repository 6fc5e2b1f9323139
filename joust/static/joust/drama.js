// A pass, played out. Its frame is held back while the knights charge, so that no score, bracket or
// purse can tell of it before its cards turn. hall.css has the movements.
import { emit } from "../js/events.js";

const CHARGE_MS = 1000;
const AFTERMATH_MS = 1100;
const root = document.getElementById("live");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const passIn = (parent) => ({ ...parent.querySelector("[data-joust]")?.dataset });
const follows = (one, other) => one.joust && one.joust === other.joust && Number(one.pass) > Number(other.pass);
let shown = passIn(root);
let heard = shown;
let calming;

root.addEventListener("live:arriving", ({ detail }) => {
  const [before, coming] = [heard, passIn(detail.update)];
  if (coming.joust) heard = coming;
  if (!follows(coming, before) || isCalm.matches || document.hidden) return;
  root.dataset.drama = "charge";
  emit(root, "drama:charge");
  detail.until = new Promise((resolve) => setTimeout(resolve, CHARGE_MS));
});

document.addEventListener("live:patched", () => {
  const before = shown;
  shown = passIn(root);
  if (shown.joust !== before.joust) delete root.dataset.drama;
  if (!follows(shown, before)) return;
  root.dataset.drama = "blow";
  emit(root, "drama:blow", { blow: shown.blow, isLast: Boolean(shown.shownUntil) });
  clearTimeout(calming);
  calming = setTimeout(() => root.dataset.drama === "blow" && delete root.dataset.drama, AFTERMATH_MS);
});
