// The page that turns notifications on in this browser, or says why it cannot.
import { register } from "./installed.js";

const panel = document.getElementById("this-device");
const form = panel.querySelector("form[data-key]");
const { userAgent, maxTouchPoints, serviceWorker } = navigator;
// An iPad calls itself a Mac.
const isIPad = /iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
const isIos = isIPad || /iPhone/.test(userAgent);

// Each claims to be those that follow it.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /./ };
const SYSTEMS = { iPhone: /iPhone/, Android: /Android/, Windows: /Windows/, Mac: /Mac/, ChromeOS: /CrOS/, Linux: /./ };
const firstOf = (names) => Object.keys(names).find((name) => names[name].test(userAgent));

function show(state) {
  for (const one of panel.querySelectorAll("[data-when]")) one.hidden = !one.dataset.when.split(" ").includes(state);
}

async function stateNow() {
  if (!isSecureContext) return "insecure";
  if (isIos && !navigator.standalone) return "not-installed";
  if (!(serviceWorker && "PushManager" in window && "Notification" in window)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  const subscription = await (await serviceWorker.getRegistration())?.pushManager.getSubscription();
  return subscription && subscription.endpoint === panel.dataset.endpoint ? "on" : "off";
}

const look = () => stateNow().then(show, () => show("unsupported"));

async function subscribe() {
  await register();
  const { pushManager } = await serviceWorker.ready;
  // One that is left over may be someone else's, or bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

async function turnOn() {
  // Before anything else is awaited, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return look();
  const { endpoint, keys } = (await subscribe()).toJSON();
  const name = `${firstOf(BROWSERS)} on ${isIPad ? "iPad" : firstOf(SYSTEMS)}`;
  for (const [field, value] of Object.entries({ name, endpoint, ...keys })) form.elements[field].value = value;
  form.requestSubmit();
}

form.querySelector("button").addEventListener("click", async ({ currentTarget: { classList } }) => {
  if (classList.contains("htmx-request")) return;
  classList.add("htmx-request");
  show("off");
  await turnOn().catch(() => show("failed"));
  classList.remove("htmx-request");
});

// They may come back from the browser's settings.
document.addEventListener("visibilitychange", look);
look();

const install = document.getElementById("install");
install.hidden = !isSecureContext || isIos || matchMedia("(display-mode: standalone)").matches;
addEventListener("beforeinstallprompt", (offer) => {
  const button = install.querySelector("button");
  button.hidden = false;
  button.onclick = () => offer.prompt().then(() => (button.hidden = true));
});
addEventListener("appinstalled", () => (install.hidden = true));
