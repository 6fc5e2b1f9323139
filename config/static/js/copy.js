import { on } from "./events.js";
import { toast } from "./toast.js";

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast("The link is copied.");
  } catch {
    // There is no clipboard API on plain HTTP, as on a home network.
    toast(document.execCommand("copy") ? "The link is copied." : "The link is selected: copy it.");
  }
});
