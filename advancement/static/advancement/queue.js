// The judging queue's number keys. Each presses the control that shows it.
let isLeaving = false;

document.addEventListener("keydown", (event) => {
  const isBusy = isLeaving || document.querySelector("#sheet[open]") || event.target.closest("input, textarea");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^\d$/.test(event.key)) return;
  event.preventDefault();
  document.querySelector(`#queue [aria-keyshortcuts="${event.key}"]`)?.click();
});

// A key that is meant for the next argument must not judge this one again.
document.addEventListener("move:made", () => (isLeaving = true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A refusal means that what is shown is out of date, and this page is not live.
document.querySelector("#queue .ladder")?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status !== 409) return;
  document.getElementById("sheet").addEventListener("close", () => ((isLeaving = true), location.reload()));
});
