import { on } from "./events.js";
import { toast } from "./toast.js";

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  const what = button.dataset.what ?? "link";
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(`The ${what} is copied.`);
  } catch {
    // There is no clipboard API on plain HTTP, as on a home network.
    toast(document.execCommand("copy") ? `The ${what} is copied.` : `The ${what} is selected: copy it.`);
  }
});
