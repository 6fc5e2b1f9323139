// Offers a writer the rewrites that she left unsent.
import { draftNote, draftsUnder } from "../js/drafts.js";
import { emit, forEvery } from "../js/events.js";

/** A rewrite's own form may never open again, if its scene is confirmed or struck out. */
function offerUnsent() {
  const box = document.getElementById("unsent");
  const notes = (box ? draftsUnder(box.dataset.drafts) : []).map(({ text, discard }) => {
    const reuse = () => {
      const field = document.getElementById("action_text");
      field.value = [field.value, text].filter(Boolean).join("\n\n");
      emit(field, "input");
      discard();
    };
    return draftNote("You left a rewrite unsent.", text, { "Make it a new action": reuse, "Discard it": discard });
  });
  box?.replaceChildren(...notes);
}
forEvery("#unsent", offerUnsent);
document.getElementById("sheet").addEventListener("close", offerUnsent);
