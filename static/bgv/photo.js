// The phone's page: it asks for its number, and moves on once that has been entered on the computer.

import { onFileChosen } from "../js/files.js";
import { previewFile } from "../js/forms.js";

const POLL_MS = 1500;
const form = document.getElementById("photo");

async function watch() {
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const stage = new DOMParser().parseFromString(html, "text/html").getElementById("photo")?.dataset.stage;
  if (stage && stage !== "waiting") location.replace(location.href);
  else setTimeout(watch, POLL_MS);
}

onFileChosen(previewFile);
form.addEventListener("submit", (event) => {
  if (form.ariaBusy) event.preventDefault(); // a second tap would begin the upload again
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => (form.ariaBusy = null));
if (form.dataset.stage === "new") form.requestSubmit();
if (form.dataset.stage === "waiting") watch();
