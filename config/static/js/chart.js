// A map that pans and zooms: by dragging, pinching, the wheel with Ctrl, its buttons, or the keys.
// Its pins keep their size. A tap on it fills in the page's form for pins, if there is one.
import { emit, forEvery, on } from "./events.js";
import { make } from "./make.js";
import { ownToTab } from "./storage.js";

const MOST_ZOOM = 8;
const TAP_PIXELS = 6;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STEP = 1.6;
const ZOOM_KEYS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Its name stays inside the map, however near the edge it is. */
export function place(pin, x, y) {
  Object.assign(pin.style, { left: `${x}%`, top: `${y}%` });
  pin.style.setProperty("--shift", `${x < 15 ? x / 0.3 : x > 85 ? 50 + (x - 85) / 0.3 : 50}%`);
  pin.classList.toggle("hangs", y < 15);
}

export class Chart {
  // `x` and `y` are how far the sheet is shifted, in widths and heights of the frame.
  #view = { zoom: 1, x: 0, y: 0 };
  #fingers = new Map();
  #travel = 0;

  constructor(frame) {
    this.frame = frame;
    this.sheet = frame.querySelector(".chart-sheet");
    const image = this.sheet.querySelector("img");
    image.draggable = false;
    frame.style.setProperty("--shape", image.getAttribute("width") / image.getAttribute("height"));
    Object.assign(frame, { tabIndex: 0, role: "group", ariaLabel: "Map. Plus and minus zoom, and the arrows pan." });
    frame.addEventListener("keydown", (event) => this.#press(event));
    frame.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#touch(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) frame.addEventListener(end, (event) => this.#lift(event));
    frame.addEventListener("focusin", ({ target }) => target.matches(".pin :focus-visible") && this.show(target));
    const button = (ariaLabel, sign, by) =>
      make("button", { type: "button", className: "button", ariaLabel, onclick: () => this.#zoom(by) }, sign);
    frame.append(make("div", { className: "zoom" }, button("Zoom in", "+", STEP), button("Zoom out", "−", 1 / STEP)));
  }

  show(pin, zoom = this.#view.zoom) {
    const { left, top } = pin.closest(".pin").style;
    this.look(zoom, 0.5 - (parseFloat(left) / 100) * zoom, 0.5 - (parseFloat(top) / 100) * zoom);
  }

  look(zoom, x, y) {
    this.#view = { zoom, x: clamp(x, 1 - zoom, 0), y: clamp(y, 1 - zoom, 0) };
    const { x: left, y: top } = this.#view;
    Object.assign(this.sheet.style, { width: `${zoom * 100}%`, left: `${left * 100}%`, top: `${top * 100}%` });
    this.frame.classList.toggle("zoomed", zoom > 1);
    emit(this.frame, "chart:moved", this.#view);
  }

  #zoom(by, [atX, atY] = [0.5, 0.5]) {
    const { zoom, x, y } = this.#view;
    const to = clamp(zoom * by, 1, MOST_ZOOM);
    this.look(to, atX - ((atX - x) * to) / zoom, atY - ((atY - y) * to) / zoom);
  }

  #pan(x, y) {
    this.look(this.#view.zoom, this.#view.x + x, this.#view.y + y);
  }

  #within({ clientX, clientY }, element = this.frame) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) this.#zoom(ZOOM_KEYS[event.key]);
    else if (event.key in ARROWS && this.#view.zoom > 1) this.#pan(...ARROWS[event.key].map((way) => way * 0.15));
    else return;
    event.preventDefault();
  }

  #roll(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoom(Math.exp(clamp(-event.deltaY, -40, 40) / 100), this.#within(event));
  }

  #touch(event) {
    if (event.button || event.target.closest("a, button")) return;
    this.frame.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, event);
    this.#travel = this.#fingers.size > 1 ? Infinity : 0;
  }

  #drag(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) return;
    this.#fingers.set(event.pointerId, event);
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    this.#travel += apart(event, last);
    const [from, to] = [this.#within(last), this.#within(event)];
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    if (other) this.#zoom(apart(event, other) / (apart(last, other) || 1), this.#within(other));
    else this.#pan(to[0] - from[0], to[1] - from[1]);
  }

  #lift(event) {
    const isTap = this.#fingers.delete(event.pointerId) && event.type === "pointerup" && this.#travel < TAP_PIXELS;
    const form = document.querySelector("[data-pins]");
    if (!isTap || !form) return;
    [form.elements.x.value, form.elements.y.value] = this.#within(event, this.sheet).map((at) => (at * 100).toFixed(1));
    emit(form.elements.x, "input");
  }
}

// The cross shows where the form would put its pin.
on("input", "[data-pins]", ({ elements: { x, y } }) => {
  const sheet = document.querySelector(".chart-sheet");
  sheet?.querySelector(".cross")?.remove();
  if (!sheet || !x.value || !y.value) return;
  place(sheet.appendChild(make("i", { className: "cross" })), x.value, y.value);
});

// A place that is already pinned starts from where it is.
on("change", "[data-pins] select", ({ form, value }) => {
  const pin = [...document.querySelectorAll(".pin")].find(({ dataset }) => dataset.value === value);
  if (!pin || form.elements.x.value) return;
  [form.elements.x.value, form.elements.y.value] = [pin.dataset.x, pin.dataset.y];
  emit(form.elements.x, "input");
});

forEvery("[data-chart]", (frame) => {
  const chart = new Chart(frame);
  for (const pin of frame.querySelectorAll(".pin")) place(pin, pin.dataset.x, pin.dataset.y);
  const sought = [...frame.querySelectorAll(".pin")].find(({ id }) => location.hash === `#${id}`);
  // So that pinning a place, or coming back from its page, keeps the view.
  const [views, map] = [ownToTab("chart"), chart.sheet.querySelector("img").src];
  const last = views.get(map);
  frame.addEventListener("chart:moved", ({ detail }) => views.set(map, detail));
  if (sought) chart.show(sought, 2);
  else if (last) chart.look(last.zoom, last.x, last.y);
});
