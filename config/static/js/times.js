// Pushed HTML is the same for everyone, so each browser words the times for its own reader.
import { forEvery } from "./events.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

function formatter(options) {
  const timeZone = document.documentElement.dataset.timeZone || undefined;
  try {
    return new Intl.DateTimeFormat("en-GB", { ...options, timeZone });
  } catch {
    // This browser has not heard of the profile's zone.
    return new Intl.DateTimeFormat("en-GB", options);
  }
}
const short = formatter({ dateStyle: "medium", timeStyle: "short" });
const full = formatter({ dateStyle: "full", timeStyle: "long" });

function wording(moment) {
  const age = Date.now() - moment;
  if (Math.abs(age) < MINUTE) return "just now";
  if (age > 0 && age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age > 0 && age < 12 * HOUR) return `${Math.floor(age / HOUR)} h ago`;
  return short.format(moment);
}

function show(time) {
  const moment = new Date(time.dateTime);
  const text = wording(moment);
  if (time.textContent !== text) time.textContent = text;
  time.title = full.format(moment);
}

forEvery("time", show);
setInterval(() => {
  document.querySelectorAll("time").forEach(show);
  for (const offer of document.querySelectorAll("[data-until]")) {
    if (new Date(offer.dataset.until) < Date.now()) offer.remove();
  }
}, 20_000);
