import { forgetDraft, watchComposer } from "./composer.js";
import { once, showErrors } from "./forms.js";
import { deliver } from "./outbox.js";
import { visit, widget } from "./session.js";

const composer = document.getElementById("composer");

// The words stay in the box until their conversation exists.
async function start(form, submitter) {
  composer.elements.text.readOnly = true;
  const onDelay = () => showErrors(composer, { detail: composer.dataset.delayed });
  const { status, responseURL } = await deliver(form.action, new FormData(form, submitter), { onDelay });
  composer.elements.text.readOnly = false;
  if (status !== 200 && widget.token) return showErrors(composer, { detail: composer.dataset.refused });
  if (status !== 200) return form.submit(); // the server's own page says why
  if (form === composer) forgetDraft(composer);
  visit(responseURL);
}

watchComposer(composer, () => once(composer, () => start(composer)));

// A plain form cannot send the widget's token.
if (widget.token) {
  document.querySelector("form.welcome").addEventListener("submit", (event) => {
    event.preventDefault();
    once(event.target, () => start(event.target, event.submitter));
  });
}
