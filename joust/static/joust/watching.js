// For those who only watch: the big screen follows the action, and a watch link leads nowhere else.
import { forEvery } from "../js/events.js";

const root = document.getElementById("live");

if (root.dataset.watch) {
  forEvery("a[data-inside]", (link) => (link.textContent ? link.removeAttribute("href") : link.remove()));
}

function follow() {
  const box = root.querySelector(".box.riding") ?? root.querySelector(".box.pending");
  box?.scrollIntoView({ block: "center", inline: "center" });
}

if (root.matches(".big-screen")) {
  document.addEventListener("live:patched", follow);
  follow();
}
