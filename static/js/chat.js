// The chat page: wires what the person does to the outbox, and what the server says to the thread.

import { watchComposer } from "./composer.js";
import { stayConnected } from "./connection.js";
import { previewFile, showErrors } from "./forms.js";
import { Outbox, newClientId } from "./outbox.js";
import { Thread, seqOf } from "./thread.js";

const settings = document.getElementById("chat").dataset;
const composer = document.getElementById("composer");
const thread = new Thread(settings.page);
const outbox = new Outbox(composer.action, composer.elements.csrfmiddlewaretoken.value);

// Returns whether the server took it. If not, `form` shows why.
async function send(body, form, onProgress) {
  showErrors(form, {});
  try {
    const answer = await outbox.send(body, onProgress);
    if (answer.switch_to) location.assign(answer.switch_to.url);
    await thread.refresh(answer.messages.at(-1).seq);
    return true;
  } catch (refusal) {
    showErrors(form, refusal.body?.data ?? refusal.body ?? { detail: settings.failed });
    return false;
  }
}

async function sendText(text) {
  const box = composer.elements.text;
  const body = { client_id: newClientId(), text, reply_to: thread.lastSeq };
  const unsent = thread.showUnsent(body.client_id, text);
  box.value = "";
  if (!(await send(body, composer))) {
    unsent.remove();
    box.value = `${text}\n${box.value}`.trim();
  }
}

async function press(button) {
  const message = button.closest(".message");
  const body = { client_id: newClientId(), action: button.dataset.action, data: JSON.parse(button.dataset.data ?? "{}") };
  if (button.closest(".controls")) body.reply_to = seqOf(message);
  button.closest(":popover-open")?.hidePopover();
  thread.scrolling.resume();
  await once(button.closest(".controls") ?? button, () => send(body, composer));
}

async function submit(form) {
  const body = new FormData(form);
  body.set("client_id", newClientId());
  body.set("action", form.dataset.form);
  body.set("reply_to", seqOf(form.closest(".message")));
  const progress = form.querySelector("progress");
  await once(form, async () => {
    progress.hidden = !form.querySelector("[data-chosen]:not(:empty)");
    thread.scrolling.resume();
    const sent = await send(body, form, ({ loaded, total }) => (progress.value = loaded / total));
    progress.hidden = true;
    if (sent) form.closest("dialog")?.close();
  });
}

// A double click sends one action. Disabling the button would take the keyboard's focus away.
async function once(element, task) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  await task();
  element.ariaBusy = null;
}

watchComposer(composer, sendText);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.action) press(button);
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
});

thread.messages.addEventListener("submit", (event) => {
  if (!event.target.dataset.form) return;
  event.preventDefault();
  submit(event.target);
});

thread.messages.addEventListener("change", ({ target }) => target.type === "file" && previewFile(target));
addEventListener("beforeunload", (event) => outbox.unsent && event.preventDefault());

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
