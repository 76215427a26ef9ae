import { forgetDraft, watchComposer } from "./composer.js";
import { once, showErrors } from "./forms.js";
import { deliver } from "./outbox.js";

const composer = document.getElementById("composer");

// The words stay in the box until their conversation exists.
async function start() {
  composer.elements.text.readOnly = true;
  const onDelay = () => showErrors(composer, { detail: composer.dataset.delayed });
  const { status, responseURL } = await deliver(composer.action, new FormData(composer), { onDelay });
  composer.elements.text.readOnly = false;
  if (status !== 200) return composer.submit(); // the server's own page says why
  forgetDraft(composer);
  location.assign(responseURL);
}

watchComposer(composer, () => once(composer, start));
