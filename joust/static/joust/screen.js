// The big screen's two buttons, and its way in to the stands, which no push carries.
import { on } from "../js/events.js";
import { redraw } from "../js/live.js";
import { setSound } from "./sound.js";

on("click", "#sound", (button) => {
  const isOn = button.getAttribute("aria-pressed") === "false";
  button.setAttribute("aria-pressed", isOn);
  setSound(isOn);
});

document.addEventListener("live:patched", () => {
  if (document.querySelector("[data-stands=open] ~ #invitation:empty")) redraw();
});
