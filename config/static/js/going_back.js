// When Back brings a page whole, Safari resets every field that has autocomplete off, just after
// the page is shown. That would empty a draft, and the next keystroke would store it so.

const FIELDS = "input:not([type=hidden], [type=file], [type=password]), select, textarea";

function keepFields() {
  const states = [...document.querySelectorAll(FIELDS)].map((field) => [field, field.value, field.checked]);
  setTimeout(() => {
    for (const [field, value, checked] of states) {
      if (field.value !== value) field.value = value;
      if (field.checked !== checked) field.checked = checked;
    }
  });
}

// Added last, so that it keeps the fields as the other listeners leave them.
addEventListener("pagehide", () => addEventListener("pageshow", keepFields, { once: true }));
