// Keeps a roster's preview in step with its menus, and with the file that is chosen.
import { on } from "../js/events.js";

on("change", "form:has(.roster-preview) :is(select, [type=file])", ({ form }) =>
  form.requestSubmit(form.elements.preview),
);
