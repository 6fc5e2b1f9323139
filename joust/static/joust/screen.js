// Nobody scrolls a TV: each list shrinks until it fits, and what still does not follows the action.
const SMALLEST = 0.65;
const LISTS = { "--draw-zoom": "#draw", "--side-zoom": ".side", "--standings-zoom": "#standings" };
const root = document.getElementById("live");

function fit(property, list) {
  const wide = [list, ...list.querySelectorAll(".bracket")];
  const spills = () =>
    list.scrollHeight > list.clientHeight + 1 || wide.some((one) => one.scrollWidth > one.clientWidth + 1);
  let zoom = 1;
  root.style.setProperty(property, zoom);
  while (zoom > SMALLEST && spills()) root.style.setProperty(property, (zoom -= 0.04));
}

function arrange() {
  // On a phone it is an ordinary page, which its reader scrolls.
  if (getComputedStyle(root).display !== "grid") return;
  for (const [property, selector] of Object.entries(LISTS)) {
    root.querySelectorAll(selector).forEach((list) => fit(property, list));
  }
  const box = root.querySelector(".box.riding") ?? root.querySelector(".box.pending");
  const final = root.querySelector(".crowned") && root.querySelector(".bracket .column:last-child .box");
  (box ?? final)?.scrollIntoView({ block: "center", inline: "center" });
}

document.addEventListener("live:patched", arrange);
addEventListener("resize", arrange);
document.fonts.ready.then(arrange);
