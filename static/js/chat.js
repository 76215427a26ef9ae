// The chat page: wires what the person does to the outbox, and what the server says to the thread.

import { setDraft, watchComposer } from "./composer.js";
import { stayConnected } from "./connection.js";
import { seqOf } from "./controls.js";
import { forgetAll } from "./drafts.js";
import { once, previewFile, showErrors, showMissing } from "./forms.js";
import { Outbox, newClientId } from "./outbox.js";
import { visit } from "./session.js";
import { Thread } from "./thread.js";

const settings = document.getElementById("chat").dataset;
const composer = document.getElementById("composer");
const thread = new Thread(settings.page, leave);
const outbox = new Outbox(composer.action);
const warnOfUnsent = (event) => outbox.unsent.length && event.preventDefault();

// Returns the message as the server stored it. If there is none, `form` shows why.
async function send(body, form, watchers) {
  showErrors(form, {});
  const { status, response } = await outbox.send(body, watchers);
  if (status === 404) return leave();
  const reason = status === 403 ? null : response; // a stale CSRF token is explained only for programmers
  showErrors(form, status === 200 ? {} : (reason?.data ?? reason ?? { detail: settings.failed }));
  if (status !== 200) return;
  if (response.switch_to) visit(response.switch_to.url);
  await thread.refresh(response.messages.at(-1).seq);
  return response.messages[0];
}

async function sendText(body) {
  thread.showUnsent(body);
  const stored = await send(body, composer);
  thread.settleUnsent(body, stored);
  if (!stored) setDraft(composer, `${composer.elements.text.value}\n${body.text}`.trim());
}

async function press(button) {
  const controls = button.closest(".controls");
  const body = { client_id: newClientId(), action: button.dataset.action, data: JSON.parse(button.dataset.data ?? "{}") };
  if (controls) body.reply_to = seqOf(controls);
  button.closest(":popover-open")?.hidePopover();
  thread.scrolling.resume();
  await once(controls ?? button, () => {
    controls?.querySelector("[data-form]")?.setAttribute("data-client-id", body.client_id); // chosen instead of the form
    return send(body, composer, { onDelay: () => showDelay(composer) });
  });
}

async function submit(form) {
  const body = new FormData(form);
  form.dataset.clientId = newClientId();
  body.set("client_id", form.dataset.clientId);
  body.set("action", form.dataset.form);
  // A form that was set aside says that the conversation has moved on, so it answers the latest message.
  body.set("reply_to", form.querySelector(".set-aside") ? thread.lastSeq : seqOf(form));
  const progress = form.querySelector("progress");
  progress.hidden = !form.querySelector("[data-chosen]:not(:empty)");
  thread.scrolling.resume();
  const stored = await send(body, form, {
    onProgress: ({ loaded, total }) => (progress.value = loaded / total),
    onDelay: () => showDelay(form),
  });
  progress.hidden = true;
  if (stored?.refusal) showErrors(form, { detail: stored.refusal });
  else if (stored) form.closest("dialog")?.close();
}

function showDelay(form) {
  showErrors(form, { detail: composer.dataset.delayed });
}

// The conversation is erased, or no longer this browser's. The promise never settles, so nothing is kept again.
function leave() {
  removeEventListener("beforeunload", warnOfUnsent);
  forgetAll();
  location.reload();
  return new Promise(() => {});
}

watchComposer(composer, (text) => {
  setDraft(composer, "");
  sendText({ client_id: newClientId(), text, reply_to: thread.lastSeq });
});
outbox.restored.forEach(sendText);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.action) press(button);
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.matches(".set-aside *")) thread.discard(button.closest(".controls"));
});

thread.messages.addEventListener("submit", (event) => {
  if (!event.target.dataset.form) return;
  event.preventDefault();
  once(event.target, () => submit(event.target));
});

thread.messages.addEventListener("invalid", showMissing, { capture: true });
thread.messages.addEventListener("input", ({ target }) => (target.form.dataset.edited = ""));
thread.messages.addEventListener("change", ({ target }) => target.type === "file" && previewFile(target));
addEventListener("beforeunload", warnOfUnsent);
settings.ready = "";

stayConnected({
  url: settings.events,
  streams: settings.streams.match(/\S+/g) ?? [],
  indicator: document.getElementById("connection"),
  lastSeq: () => thread.lastSeq,
  onChunk: (chunk) => thread.showChunk(chunk),
  onChange(message) {
    if (message?.ends) thread.endStream(message.seq);
    thread.refresh(message?.seq);
  },
});
