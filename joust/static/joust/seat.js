// A guest's bet. A tap is sent at once, and the answer is their own slot as it now stands.
import { on } from "../js/events.js";
import { newKey } from "../js/keys.js";
import { parse, patch } from "../js/patch.js";

const form = document.getElementById("betting");
const refusal = document.getElementById("refusal");
const otherTabs = new BroadcastChannel(form.action);
const you = () => document.getElementById("you").dataset;
const joust = () => form.elements.joust?.value;
let sending = Promise.resolve();
let shownJoust = joust();
const running = () => document.getElementById("next").dataset.running;
const seatedIn = running();

function showBet() {
  // An exhibition that starts again empties its stands.
  if (running() !== seatedIn) return location.reload();
  if (joust() !== shownJoust) [shownJoust, refusal.textContent] = [joust(), ""];
  form.querySelector("[data-all]").value = you().most;
  for (const shield of document.querySelectorAll("#shields button")) {
    shield.setAttribute("aria-pressed", shield.value === you().side);
  }
}

/** A lost answer is asked for again under the same key, so it cannot be laid twice. */
async function send(body, triesLeft = 2) {
  try {
    const options = { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(8000) };
    const answer = await (await fetch(form.action, options)).json();
    refusal.textContent = answer.refusal ?? "";
    if (!answer.you) return location.reload();
    patch(parse(answer.you), "[data-own]");
    otherTabs.postMessage(answer.you);
  } catch {
    if (triesLeft) return new Promise((resolve) => setTimeout(resolve, 700)).then(() => send(body, triesLeft - 1));
    refusal.textContent = "The site did not answer, so your bet may not be laid. Tap again.";
  }
}

/** A stake that is more than the purse is all of it. Taps go one at a time, so the last one stands. */
function back(side) {
  const body = new URLSearchParams(new FormData(form));
  body.set("stake", Math.max(1, Math.min(body.get("stake"), you().most)));
  body.set("side", side);
  body.set("key", newKey());
  sending = sending.then(() => send(body));
}

on("submit", "#betting", (_, event) => {
  event.preventDefault();
  if (event.submitter) back(event.submitter.value);
});
on("change", "[name=stake]", () => you().side && joust() && back(you().side));
// Enter would press the form's first button, and so back a knight whom nobody chose.
on("keydown", "[name=stake]", (_, event) => event.key === "Enter" && event.preventDefault());
on("click", "#refusal", () => (refusal.textContent = ""));
otherTabs.onmessage = ({ data }) => patch(parse(data), "[data-own]");
document.addEventListener("live:patched", showBet);
showBet();
const laid = form.querySelector(`[name=stake][value="${you().stake}"]`);
if (laid) laid.checked = true;
