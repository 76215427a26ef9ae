// Keeps a part of the page as the server would draw it now. The pages work without this, by reloading.

import { onFileChosen } from "../js/files.js";
import { previewFile } from "../js/forms.js";

const LIVE = "[data-refresh-s]";
let lastDrawn = document.querySelector(LIVE)?.outerHTML;

async function refresh(part) {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(20_000) });
  if (response.status === 404) return location.reload(); // no longer a member
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(part.id);
  // The token against forgery is masked anew in each answer, which is no reason to redraw.
  for (const token of fresh.querySelectorAll('[name="csrfmiddlewaretoken"]')) {
    token.value = part.querySelector('[name="csrfmiddlewaretoken"]')?.value ?? token.value;
  }
  if (fresh.outerHTML === lastDrawn) return;
  if (part.matches(":active")) return; // a press that is under way would be lost
  lastDrawn = fresh.outerHTML;
  const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
  part.replaceWith(fresh);
  if (focused) fresh.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

onFileChosen((input) => {
  previewFile(input);
  input.setCustomValidity(input.files[0]?.size > input.dataset.maxBytes ? input.dataset.tooLarge : "");
  input.reportValidity();
});

for (let part; (part = document.querySelector(LIVE)); ) {
  await new Promise((resolve) => setTimeout(resolve, part.dataset.refreshS * 1000));
  if (!document.hidden) await refresh(part).catch(() => {}); // offline: the next round tries again
}
