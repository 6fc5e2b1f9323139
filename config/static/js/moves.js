// Sends forms through htmx so that no outcome can cost the text.
import { emit, on } from "./events.js";
import { make } from "./make.js";
import { toast, toastNoAnswer } from "./toast.js";

const UNREACHABLE =
  "The site did not answer. What you wrote is kept: send it again, and it will not be doubled.";

/** From the cookie, because signing in again in another tab outdates the token in the page. */
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/** For a script's own requests. It throws unless the site accepts it. */
export async function post(url, fields, { headers, keepalive } = {}) {
  const options = { method: "POST", headers: { ...headers, "X-CSRFToken": csrfToken() }, keepalive };
  const response = await fetch(url, { ...options, body: new URLSearchParams(fields) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Shows a refusal that the site did not word. */
export function explain(form, sentence) {
  const notice = make("p", { className: "notice gules", role: "alert" }, sentence);
  const box = form.querySelector("[data-refusal]");
  if (box) box.replaceChildren(notice);
  else toastNoAnswer();
}

/** What is typed while a form is in flight would be cleared with it. */
function hold(form, held) {
  for (const field of form.querySelectorAll("textarea")) field.readOnly = held;
}

/** A move's own push can replace its form before the answer comes, which then reaches nobody. */
function passOnIfGone({ target, detail }) {
  if (target.isConnected) return;
  if (detail.notice) toast(detail.notice);
  emit(document.body, "move:made", detail);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  delete detail.parameters.csrfmiddlewaretoken;
  detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (!target.matches("form")) return;
  hold(target, true);
  target.addEventListener("move:made", passOnIfGone);
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  const unanswered = xhr.status === 0 || xhr.status >= 500;
  if (target.matches("a") && unanswered) toastNoAnswer();
  if (!target.matches("form")) return;
  hold(target, false);
  if (unanswered) explain(target, UNREACHABLE);
  if (xhr.status === 413) explain(target, "That is too much to send: a request holds 2 MB, or a picture of 20.");
  target.querySelector("[data-refusal] *")?.scrollIntoView({ block: "nearest" });
});

on("move:made", "form", (form, { detail }) => {
  if (!detail.live) return;
  form.reset();
  form.querySelector("[data-refusal]")?.replaceChildren();
  emit(form, "form:cleared");
  if (detail.notice) toast(detail.notice);
});

// Enter in a one-line field sends its form, which would be a poor way to make a lasting move.
on("keydown", "[data-holds-enter] input", (field, event) => {
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
});

on("keydown", "form[hx-post]", (form, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
