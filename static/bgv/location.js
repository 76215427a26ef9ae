// The page on which a candidate shares their location and takes photos at their door.

import { onFileChosen } from "../js/files.js";
import { previewFile } from "../js/forms.js";

const LONGEST_SIDE = 2000;
const form = document.getElementById("location");
const button = document.getElementById("locate");

function say(text, tone) {
  Object.assign(document.getElementById("located"), { textContent: text, className: tone });
}

function takePosition({ coords, timestamp }) {
  if (coords.accuracy > form.dataset.coarsestM) return say(form.dataset.tooCoarse, "callout warning");
  for (const name of ["latitude", "longitude", "accuracy"]) form.elements[name].value = coords[name];
  form.elements.reading.value = Math.round(timestamp);
  say(form.dataset.found, "callout good");
}

function explain(error) {
  say(error.code === error.PERMISSION_DENIED ? form.dataset.refused : form.dataset.failed, "callout warning");
}

// Two photos from a good camera would pass the limit on a request, and take minutes on a weak signal.
async function shrink(input) {
  const [file] = input.files;
  const picture = await createImageBitmap(file);
  const scale = LONGEST_SIDE / Math.max(picture.width, picture.height);
  if (scale >= 1) return;
  const canvas = new OffscreenCanvas(picture.width * scale, picture.height * scale);
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  const smaller = new DataTransfer();
  smaller.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })], file.name));
  if (input.files[0] === file) input.files = smaller.files;
}

button.disabled = false;
button.addEventListener("click", () => {
  say(form.dataset.finding, "hint");
  navigator.geolocation.getCurrentPosition(takePosition, explain, { enableHighAccuracy: true, timeout: 30_000 });
});

onFileChosen((input) => {
  previewFile(input);
  shrink(input).catch(() => {}); // one that this browser cannot draw, such as HEIC, goes as it is
});

form.addEventListener("submit", (event) => {
  if (form.elements.latitude.value) return (form.ariaBusy = "true");
  event.preventDefault();
  say(form.dataset.noPosition, "callout warning");
  button.focus();
});
