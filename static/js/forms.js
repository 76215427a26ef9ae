// Forms in messages and modals: their files, and the errors that the server finds.

export function previewFile(input) {
  const zone = input.closest(".dropzone");
  const image = zone.querySelector("img");
  const [file] = input.files;
  zone.querySelector("[data-chosen]").textContent = Array.from(input.files, ({ name }) => name).join(", ");
  URL.revokeObjectURL(image.src);
  image.hidden = true;
  image.onload = () => (image.hidden = false); // a PDF, or HEIC in most browsers, shows only its name
  if (file) image.src = URL.createObjectURL(file);
}

// A double click sends one action. Disabling the button would take the keyboard's focus away.
export async function once(element, task) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  await task();
  element.ariaBusy = null;
}

// `errors` maps field names to lists of messages. Those that match no field go to the top of the form.
export function showErrors(form, errors) {
  for (const place of form.querySelectorAll("[data-error-for]")) place.textContent = "";
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  const general = form.querySelector('[data-error-for=""]');

  for (const [name, messages] of Object.entries(errors)) {
    const place = form.querySelector(`[data-error-for="${CSS.escape(name)}"]`) ?? general;
    place.textContent = [place.textContent, messages].flat().join(" ").trim();
    if (place === general) continue;
    const field = form.querySelector(`[name="${CSS.escape(name)}"]`);
    field.ariaInvalid = "true";
    field.setAttribute("aria-describedby", `${place.id} ${place.id.replace(/error$/, "helptext")}`);
  }
  form.querySelector("[aria-invalid]")?.focus();
  if (general?.textContent) general.scrollIntoView({ block: "nearest" });
}

// The browser's own bubble is in the device's language, which need not be the conversation's.
export function showMissing(event) {
  const { form } = event.target;
  const wording = (name) => form.querySelector(`[data-error-for="${CSS.escape(name)}"]`)?.dataset.missing;
  const missing = [...form.elements].filter(({ name, validity }) => validity.valueMissing && wording(name));
  if (!missing.includes(event.target)) return;
  event.preventDefault();
  showErrors(form, Object.fromEntries(missing.map(({ name }) => [name, wording(name)])));
}
