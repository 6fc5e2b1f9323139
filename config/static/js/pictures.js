// A picture's form takes a file by paste or drop too, shows it, and refuses one that is too heavy.
import { emit, on } from "./events.js";
import { explain } from "./moves.js";

const FIELD = "input[data-most-bytes]";
const PREVIEW_PIXELS = 640;
const MEGABYTE = 2 ** 20;

async function preview(field) {
  const [file] = field.files;
  const frame = field.form.querySelector("[data-drop]");
  const canvas = frame.querySelector("canvas");
  // Most browsers cannot show a HEIC, which the site can still read.
  const image = file && (await createImageBitmap(file, { resizeWidth: PREVIEW_PIXELS }).catch(() => null));
  if (field.files[0] !== file) return;
  frame.querySelector("img")?.toggleAttribute("hidden", Boolean(file));
  canvas.hidden = !image;
  if (image) Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d").drawImage(image, 0, 0);
}

function refuseIfHeavy(field) {
  const [size, most] = [field.files[0]?.size, Number(field.dataset.mostBytes)];
  const box = field.form.querySelector("[data-refusal]");
  box.replaceChildren();
  if (!(size > most)) return;
  field.value = "";
  explain(field.form, `A picture can be at most ${most / MEGABYTE} MB, and this is ${(size / MEGABYTE).toFixed(1)} MB.`);
  box.firstElementChild.scrollIntoView({ block: "nearest" });
}

function take(event, [file]) {
  const field = document.querySelector(FIELD);
  if (!field || !file) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(file);
  field.files = chosen.files;
  emit(field, "change");
}

on("change", FIELD, (field) => {
  refuseIfHeavy(field);
  preview(field);
});

document.addEventListener("paste", (event) => take(event, event.clipboardData.files));
document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
document.addEventListener("dragover", (event) => {
  if (document.querySelector(FIELD) && event.dataTransfer.types.includes("Files")) event.preventDefault();
});
