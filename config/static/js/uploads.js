// A form that sends a file waits as long as that takes, and shows how far it has got.
import { on } from "./events.js";

const FORM = "form[enctype]";

on("htmx:configRequest", FORM, (form, { detail }) => (detail.timeout = 0));

on("htmx:xhr:progress", FORM, (form, { detail }) => {
  const bar = form.querySelector("progress");
  if (bar && detail.total) Object.assign(bar, { hidden: detail.loaded === detail.total, value: detail.loaded / detail.total });
});

on("htmx:afterRequest", FORM, (form) => form.querySelector("progress")?.toggleAttribute("hidden", true));

on("change", "input[data-heaviest]", (field) => {
  const most = Number(field.dataset.heaviest);
  field.setCustomValidity(field.files[0]?.size > most ? `It can have at most ${most / 2 ** 20} MB.` : "");
  field.reportValidity();
});
