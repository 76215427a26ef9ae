// A colour picker beside the hex code, and a preview that follows the form.

const form = document.getElementById("brand");
const { colour } = form.elements;
const picker = Object.assign(document.createElement("input"), { type: "color", ariaLabel: "Pick a colour" });
let timer;
let latest;

function matchPicker() {
  if (/^#[0-9a-f]{6}$/i.test(colour.value)) picker.value = colour.value;
}

async function preview() {
  const request = (latest = fetch(form.dataset.preview, { method: "POST", body: new FormData(form) }));
  const response = await request;
  const html = await response.text();
  if (request === latest && response.ok && !response.redirected) document.getElementById("preview").innerHTML = html;
}

colour.after(picker);
matchPicker();
colour.addEventListener("input", matchPicker);
picker.addEventListener("input", () => (colour.value = picker.value));
form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, 400);
});
