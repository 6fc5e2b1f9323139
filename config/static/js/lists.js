// Keeps a list's preview in step with its menus, and with the file that is chosen.
import { on } from "./events.js";

on("change", "form:has(.roster-preview) :is(select, [type=file], [type=radio])", ({ form }) =>
  form.requestSubmit(form.elements.preview),
);
