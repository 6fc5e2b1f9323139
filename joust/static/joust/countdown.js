// Countdowns follow the server's clock, since a phone's or a projector's can be minutes out.
import { forEvery } from "../js/events.js";
import { sharedByTabs } from "../js/storage.js";

function serverLead() {
  const store = sharedByTabs("clock");
  const [loading] = performance.getEntriesByType("navigation");
  // Back can show a stored page, whose time is old.
  if (loading?.type === "back_forward") return store.get("lead") ?? 0;
  const answeredAt = Date.now() - (performance.now() - (loading?.responseStart ?? 0));
  const lead = new Date(document.getElementById("live").dataset.now) - answeredAt;
  store.set("lead", lead);
  return lead;
}
const lead = serverLead();

export const millisecondsUntil = (moment) => new Date(moment) - Date.now() - lead;

// The time is an attribute that CSS shows, so that ticking is never announced.
function showTimeLeft({ dataset }) {
  const seconds = Math.max(0, Math.ceil(millisecondsUntil(dataset.countdown) / 1000));
  const minutes = Math.floor(seconds / 60);
  let left = minutes >= 90 ? `${Math.round(minutes / 60)} h` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  if ("inSeconds" in dataset && seconds < 100) left = String(seconds);
  if (dataset.left !== left) dataset.left = left;
}

forEvery("[data-countdown]", showTimeLeft);
setInterval(() => document.querySelectorAll("[data-countdown]").forEach(showTimeLeft), 200);
