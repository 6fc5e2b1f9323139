// Pushed HTML is the same for everyone, so each browser words the times for its own reader.
import { forEvery, on } from "./events.js";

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
const appointment = formatter({
  weekday: "long", day: "numeric", month: "long", year: "numeric", hour: "2-digit", minute: "2-digit",
});

function wording(moment, style) {
  if (style === "appointment") return appointment.format(moment);
  const age = Date.now() - moment;
  if (Math.abs(age) < MINUTE) return "just now";
  if (age > 0 && age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
  if (age > 0 && age < 12 * HOUR) return `${Math.floor(age / HOUR)} h ago`;
  return short.format(moment);
}

function show(time) {
  const moment = new Date(time.dateTime);
  const text = wording(moment, time.dataset.wording);
  if (time.textContent !== text) time.textContent = text;
  time.title = full.format(moment);
}

forEvery("time", show);

function chooseOwnZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some(({ value }) => value === zone)) select.value = zone;
}

// A date that is about to be typed means this device's time, unless the profile names a zone.
forEvery("select[data-zone-of]", (select) => {
  if (!document.documentElement.dataset.timeZone && !select.form[select.dataset.zoneOf].value) chooseOwnZone(select);
});

// A digest is sent with no device at hand to follow.
on("change", "[name=mail][value=digest]", ({ form }) => form.time_zone.value || chooseOwnZone(form.time_zone));

setInterval(() => {
  document.querySelectorAll("time").forEach(show);
  for (const offer of document.querySelectorAll("[data-until]")) {
    if (new Date(offer.dataset.until) < Date.now()) offer.remove();
  }
}, 20_000);
