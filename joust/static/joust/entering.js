// A GM's lists of knights: ticking them all, and putting them in order by dragging or by keys.
import { emit, forEvery, on } from "../js/events.js";

on("click", "[data-ticks-all]", (button) => {
  const boxes = [...button.form.querySelectorAll(`[type=checkbox][name=${button.dataset.ticksAll}]`)];
  const isTicking = boxes.some(({ checked }) => !checked);
  for (const box of boxes) box.checked = isTicking;
  button.textContent = isTicking ? "Tick none" : "Tick all";
  emit(boxes[0], "input");
});

forEvery("[data-sortable]", (list) => {
  const script = Object.assign(document.createElement("script"), { src: list.dataset.sortable });
  script.onload = () => new Sortable(list, { handle: ".handle", forceFallback: true, ghostClass: "dragged" });
  document.head.append(script);
});

on("keydown", "[data-sortable] .handle", (handle, event) => {
  const row = handle.closest("li");
  const rows = [...row.parentNode.children];
  const at = rows.indexOf(row);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  if (!rows[to] || to === at) return;
  rows[to][to < at ? "before" : "after"](row);
  handle.focus();
  handle.form.querySelector("[role=status]").textContent = `Seed ${to + 1} of ${rows.length}`;
});
