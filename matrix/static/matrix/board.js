// Draws who is where, from #board-data: on the map if there is one, and the rest as a plain board.
import { Chart, place } from "../js/chart.js";
import { make } from "../js/make.js";
import "./moving.js";

const GLIDE = { duration: 650, easing: "ease-in-out" };
const tokens = new Map();
let drawn = { layout: "", crowds: new Map() };
// During a replay: each character's place, and the steps that led there.
let past = null;

const board = () => document.getElementById("board") ?? document.getElementById("side-board");
const source = () => document.getElementById("board-data");
const mayMove = () => Boolean(document.getElementById("live")?.dataset.composer);

function locationOf(name) {
  const label = make("button", { type: "button", className: "pin-name", dir: "auto", disabled: true }, name || "Somewhere");
  const location = make("div", { className: "location" }, label, make("div", { className: "crowd" }));
  location.dataset.value = name;
  return location;
}

function chartOf({ medium, large, alt, width, height }) {
  const image = make("img", { src: board().id === "board" ? large : medium, alt, width, height });
  const trail = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  trail.setAttribute("viewBox", "0 0 100 100");
  trail.setAttribute("preserveAspectRatio", "none");
  trail.setAttribute("class", "trail");
  const sheet = make("div", { className: "chart-sheet" }, image, trail);
  const frame = make("div", { className: "chart" }, sheet);
  frame.addEventListener("chart:moved", ({ detail }) => detail.zoom > 1 && image.src !== large && (image.src = large));
  return new Chart(frame);
}

/** Only when the locations or the map change, so that a push keeps the reader's zoom and focus. */
function layOut() {
  const [map, spots] = [{ ...source().dataset }, [...source().querySelectorAll("[data-location]")].map((one) => ({ ...one.dataset }))];
  const layout = JSON.stringify([map, spots]);
  if (layout === drawn.layout && board().firstChild) return;
  const chart = map.large && chartOf(map);
  const rest = make("div", { className: "plots" });
  const crowds = new Map();
  for (const { location: name, x, y } of [...spots, { location: "" }]) {
    const location = locationOf(name);
    crowds.set(name, location.lastChild);
    if (x === undefined) rest.append(location);
    else {
      location.classList.add("pin");
      Object.assign(location.dataset, { x, y });
      place(chart.sheet.appendChild(location), x, y);
    }
  }
  board().replaceChildren(...(chart ? [chart.frame] : []), rest);
  drawn = { layout, crowds };
}

function tokenOf(data) {
  const { token: name, picture } = data.dataset;
  const look = picture || data.innerHTML;
  if (tokens.get(name)?.look === look) return tokens.get(name).token;
  const face = picture ? make("img", { src: picture, alt: "", draggable: false }) : data.querySelector("svg").cloneNode(true);
  const token = make(mayMove() ? "button" : "span", { className: "token", title: name }, face, make("bdi", {}, name));
  if (mayMove()) Object.assign(token, { type: "button", ariaPressed: "false" });
  token.dataset.value = name;
  tokens.get(name)?.token.remove();
  tokens.set(name, { look, token });
  return token;
}

function moveTo(token, crowd) {
  if (token.parentNode === crowd) return;
  const hadFocus = token === document.activeElement;
  crowd.append(token);
  if (hadFocus) token.focus({ preventScroll: true });
}

function glide(token, from) {
  const to = token.getBoundingClientRect();
  if (!from?.width || (from.x === to.x && from.y === to.y) || matchMedia("(prefers-reduced-motion)").matches) return;
  token.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, GLIDE);
}

function drawTrail(steps) {
  const spot = (name) => drawn.crowds.get(name)?.parentNode.dataset ?? {};
  const ways = steps.map(({ left, reached }) => [spot(left), spot(reached)]).filter(([from, to]) => from.x && to.x);
  const curve = ([from, to]) => `M${from.x} ${from.y}Q${(+from.x + +to.x) / 2} ${Math.min(from.y, to.y) - 12} ${to.x} ${to.y}`;
  const trail = board().querySelector(".trail");
  if (trail) trail.innerHTML = `<path d="${ways.map(curve).join("")}"/>`;
  for (const [name, { parentNode }] of drawn.crowds) {
    parentNode.classList.toggle("reached", steps.some(({ reached }) => name && reached === name));
  }
}

function draw() {
  if (!board() || !source()) return;
  const before = new Map([...tokens.values()].map(({ token }) => [token, token.getBoundingClientRect()]));
  layOut();
  const present = new Set();
  for (const data of source().querySelectorAll("[data-token]")) {
    const where = past ? past.places.get(data.dataset.token) : data.dataset.place;
    if (where === undefined) continue;
    const token = tokenOf(data);
    present.add(token);
    moveTo(token, drawn.crowds.get(where) ?? drawn.crowds.get(""));
  }
  for (const { token } of tokens.values()) {
    if (present.has(token)) glide(token, before.get(token));
    else token.remove();
  }
  drawTrail(past?.steps ?? []);
}

/** With no moment, it shows the story as it stands. */
export function showMoment(moment) {
  past = moment;
  draw();
}

draw();
document.addEventListener("live:patched", draw);
