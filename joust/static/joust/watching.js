// A watch link shows one tournament, and leads nowhere else. Pushes are the same for everyone, so they hold links.
import { forEvery } from "../js/events.js";

if (document.getElementById("live").dataset.watch) {
  forEvery("a[data-inside]", (link) => (link.textContent ? link.removeAttribute("href") : link.remove()));
}
