// Dragging a token to a location, or choosing one and then the other, fills in a move. It posts nothing.
import { emit, on } from "../js/events.js";

const TOKEN = "button.token";
const DRAG_PIXELS = 6;
let chosen = null;
let drag = null;
let droppedAt = -Infinity;

function choose(token) {
  if (chosen) chosen.ariaPressed = "false";
  chosen = token;
  if (token) token.ariaPressed = "true";
  for (const label of document.querySelectorAll(".location > .pin-name")) {
    label.disabled = !token || !label.parentNode.dataset.value || label.parentNode.contains(token);
  }
}

function propose(token, target) {
  choose(null);
  if (!target?.dataset.value || target.contains(token)) return;
  const move = { move_character: token.dataset.value, move_location: target.dataset.value };
  const form = document.querySelector(".action-form");
  if (form) emit(form, "move:proposed", move);
  else location.assign(`${document.getElementById("live").dataset.composer}&${new URLSearchParams(move)}#composer`);
}

on("click", TOKEN, (token, { timeStamp }) => timeStamp - droppedAt > 100 && choose(token === chosen ? null : token));
on("click", ".location", (target, event) => chosen && !event.target.closest(TOKEN) && propose(chosen, target));
on("keydown", ".board", (board, { key }) => key === "Escape" && choose(null));

on("pointerdown", TOKEN, (token, { button, pointerId, pageX, pageY }) => {
  if (button) return;
  token.setPointerCapture(pointerId);
  drag = { token, x: pageX, y: pageY, hasMoved: false };
});

on("pointermove", TOKEN, (token, { pageX, pageY }) => {
  if (drag?.token !== token) return;
  const [x, y] = [pageX - drag.x, pageY - drag.y];
  if (!drag.hasMoved && Math.hypot(x, y) < DRAG_PIXELS) return;
  if (!drag.hasMoved) choose(token);
  drag.hasMoved = true;
  token.style.translate = `${x}px ${y}px`;
});

/** A pin is a small thing to hit, so a drop that is near enough counts. */
function targetAt(token, x, y) {
  const distance = (one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  const near = [...token.closest(".board").querySelectorAll(".location")].filter((one) => distance(one) < 40);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

for (const end of ["pointerup", "pointercancel"]) {
  on(end, TOKEN, (token, { clientX, clientY, timeStamp }) => {
    const hasMoved = drag?.hasMoved;
    drag = null;
    token.style.translate = "";
    if (!hasMoved) return;
    droppedAt = timeStamp;
    propose(token, end === "pointerup" ? targetAt(token, clientX, clientY) : null);
  });
}
