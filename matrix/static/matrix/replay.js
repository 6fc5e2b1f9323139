// The slider that replays a story. Its last stop is now, which follows the game live.
import { make } from "../js/make.js";
import { NO_ANSWER } from "../js/toast.js";
import { showMoment } from "./board.js";

const SCENES_A_PAGE = 200;
const SCENE_MS = 2200;
const HOW_TO_REPLAY = "Slide back, or press play, to see the story unfold.";
const replay = document.getElementById("replay");
const [button, slider, output] = replay.querySelector(".replay-controls").children;
const words = replay.querySelector(".replay-words");
const pages = new Map();
let timer = null;
let version = null;

const isNow = () => slider.value === slider.max;

function pageAt(skip) {
  const load = async () => {
    const answer = await fetch(`${replay.dataset.address}?skip=${skip}`).catch(() => null);
    return answer?.ok ? answer.json() : void pages.delete(skip);
  };
  if (!pages.has(skip)) pages.set(skip, load());
  return pages.get(skip);
}

function say(label, ...lines) {
  output.value = slider.ariaValueText = label;
  const paragraph = ([text, className, href]) => make("p", { className, dir: "auto" }, href ? make("a", { href }, text) : text);
  words.replaceChildren(...lines.filter(([text]) => text).map(paragraph));
}

async function show() {
  const number = slider.valueAsNumber;
  if (isNow()) {
    say("Now", [slider.max > 1 ? HOW_TO_REPLAY : "Once there are scenes, this replays them.", "soft"]);
    return showMoment(null);
  }
  const page = await pageAt(Math.floor(Math.max(0, number - 1) / SCENES_A_PAGE) * SCENES_A_PAGE);
  if (slider.valueAsNumber !== number) return;
  if (!page) return say("", [NO_ANSWER, "soft"]);
  const scenes = page.scenes.slice(0, number - page.skipped);
  const places = new Map(Object.entries(page.places));
  for (const { character, reached } of scenes.flatMap(({ steps }) => steps)) places.set(character, reached);
  const { steps = [], text, url } = scenes.at(-1) ?? {};
  if (!number) say("The opening", ["This is where everyone starts.", "soft"]);
  else say(`Scene ${number} of ${page.total}`, [steps.map(({ sentence }) => sentence).join(" "), "serif"], [text, "soft", url]);
  showMoment({ places, steps });
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(step, SCENE_MS) : null;
  Object.assign(button, { textContent: isPlaying ? "❚❚" : "▶", ariaLabel: isPlaying ? "Pause" : "Play the story" });
}

function step() {
  slider.stepUp();
  if (isNow()) setPlaying(false);
  show();
}

async function count() {
  const latest = document.getElementById("game-title").dataset.version;
  if (latest === version) return;
  version = latest;
  pages.clear();
  const page = await pageAt(0);
  if (!page) return;
  const wasNow = isNow();
  slider.max = page.total + 1;
  if (wasNow) slider.value = slider.max;
  show();
}

button.addEventListener("click", () => {
  if (!timer && isNow()) slider.value = 0;
  setPlaying(!timer);
  show();
});
slider.addEventListener("input", () => {
  setPlaying(false);
  show();
});
document.addEventListener("live:patched", count);
count();
