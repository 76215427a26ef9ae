// A message's buttons and form leave the page when their step is over, unless that would lose what was entered.

import { previewFile } from "./forms.js";

export const seqOf = (element) => Number(element.closest(".message").dataset.seq);
const ALL = "[name]";
const SHOWN = "[name]:not([type=hidden])";
const fieldsOf = (form, which) => [...form.querySelectorAll(which)];
const defaults = (form, which) => fieldsOf(form, which).map((field) => [field.defaultValue, field.defaultChecked]).join();

// A hidden field may name the wording that was shown, which differs between languages.
function isSameForm(one, other) {
  if (one.lang === other.lang) return defaults(one, ALL) === defaults(other, ALL);
  return one.dataset.initial === other.dataset.initial && defaults(one, SHOWN) === defaults(other, SHOWN);
}

// `message` is the person's own. If it answers a form and was not refused, that form has nothing left to lose.
export function settleForm(messages, message) {
  const form = messages.querySelector(`form[data-client-id="${CSS.escape(message.dataset.clientId)}"]`);
  if (!form || "refused" in message.dataset) return;
  delete form.dataset.edited;
  form.closest("dialog")?.close();
  if (form.querySelector(".set-aside")) form.closest(".controls").remove();
}

// `form` has just been offered. If the page shows the same one, that moves into its place with what was entered.
export function replaceEarlierForm(messages, form) {
  for (const earlier of messages.querySelectorAll(`[data-form="${form.dataset.form}"]`)) {
    if (earlier === form) continue;
    const controls = earlier.closest(".controls");
    if (form.isConnected && isSameForm(earlier, form)) {
      const wasOpen = earlier.closest("dialog")?.open;
      earlier.querySelector(".set-aside")?.remove();
      earlier.querySelector('[data-error-for=""]').textContent = "";
      const kept = earlier.lang === form.lang ? earlier : copyEntries(earlier, form);
      form.replaceWith(kept);
      controls.remove();
      if (wasOpen) kept.closest("dialog").showModal();
    } else {
      retire(controls);
    }
  }
}

// For the same form in another language. Where it names its wording, as a consent does, its boxes are ticked afresh.
function copyEntries(from, to) {
  const fields = fieldsOf(to, SHOWN);
  const keepsTicks = defaults(from, ALL) === defaults(to, ALL);
  fieldsOf(from, SHOWN).forEach(({ type, value, checked, files }, index) => {
    if (type === "checkbox" && !keepsTicks) return;
    Object.assign(fields[index], type === "file" ? { files } : { value, checked });
    if (files?.length) previewFile(fields[index]);
  });
  Object.assign(to.dataset, from.dataset);
  return to;
}

export function retireControls(messages, stepSeq) {
  for (const controls of messages.querySelectorAll(".controls")) {
    if (seqOf(controls) <= stepSeq) retire(controls);
  }
}

function retire(controls) {
  const form = controls.querySelector("[data-edited]");
  if (!form) return controls.remove();
  if (form.querySelector(".set-aside")) return;
  for (const spent of controls.querySelectorAll(":scope > .buttons > :not(.opens-form)")) spent.remove();
  form.append(document.getElementById("set-aside").content.cloneNode(true));
}
