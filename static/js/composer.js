// The message box. `send(text)` is called for each message that is worth sending.

import { load, save } from "./drafts.js";

const keyOf = (form) => `draft ${form.action}`;
export const forgetDraft = (form) => save(keyOf(form), "");

export function setDraft(form, text) {
  form.elements.text.value = text;
  save(keyOf(form), text);
}

export function watchComposer(form, send) {
  const box = form.elements.text;
  const error = form.querySelector("[data-error-for]");

  box.value ||= load(keyOf(form)) ?? "";
  box.addEventListener("input", () => save(keyOf(form), box.value));

  box.addEventListener("keydown", (event) => {
    // Enter also confirms Hindi or Japanese text in an input method. Safari reports that only as key code 229.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) {
      event.preventDefault();
      form.requestSubmit();
    }
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim();
    error.textContent = [...text].length > box.dataset.limit ? box.dataset.tooLong : "";
    if (text && !error.textContent) send(text);
  });

  form.elements.send.disabled = false; // until now, it would have left the page

  // On a phone this would cover the greeting with the keyboard.
  if (matchMedia("(pointer: fine)").matches) box.focus();
}
