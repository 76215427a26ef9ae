// The messages on the page. The server draws them; this only puts them in place.

import { replaceEarlierForm, retireControls, seqOf, settleForm } from "./controls.js";
import { Scrolling, isSelecting } from "./scrolling.js";
import { readPage, request } from "./session.js";
import { rewordChat } from "./wording.js";

const byId = (id) => document.getElementById(id);
const unsentMessage = (clientId) => byId("outbox").querySelector(`[data-client-id="${CSS.escape(clientId)}"]`);

export class Thread {
  #refreshing = Promise.resolve();
  #retry;
  #isStreamOpen = false;
  messages = byId("messages");
  live = byId("live");
  scrolling = new Scrolling(byId("scroller"), byId("jump"));

  constructor(pageUrl, onGone) {
    this.pageUrl = pageUrl;
    this.onGone = onGone;
    byId("earlier").addEventListener("click", () => this.#showEarlier());
    this.scrolling.follow(this.messages.lastElementChild);
  }

  get lastSeq() {
    return seqOf(this.messages.lastElementChild);
  }

  // Catches up with the server, unless message `seq` has arrived meanwhile. One request runs at a time.
  refresh(seq = Infinity) {
    this.#refreshing = this.#refreshing
      .then(() => seq > this.lastSeq && this.#catchUp())
      .catch(() => {
        clearTimeout(this.#retry);
        this.#retry = setTimeout(() => this.refresh(), 3000);
      });
    return this.#refreshing;
  }

  showUnsent({ client_id, text }) {
    const message = byId("unsent").content.firstElementChild.cloneNode(true);
    message.dataset.clientId = client_id;
    message.querySelector(".bubble").textContent = text;
    byId("outbox").append(message);
    this.scrolling.resume();
  }

  // A message that is stored but could not be fetched yet stands in for itself until it is.
  settleUnsent({ client_id }, stored) {
    if (stored?.seq > this.lastSeq) unsentMessage(client_id).classList.remove("unsent");
    else unsentMessage(client_id)?.remove();
  }

  discard(controls) {
    controls.remove();
    this.#keepFocus(controls);
    this.scrolling.resume();
  }

  // The live text stays until the message that ended it is drawn. By then the next text may have begun.
  endStream(seq) {
    this.#isStreamOpen = false;
    if (seq <= this.lastSeq) this.live.textContent = "";
  }

  showChunk({ offset, text }) {
    this.#isStreamOpen = true;
    const shown = [...this.live.textContent]; // offsets count code points
    const whole = shown.slice(0, offset).join("") + text;
    // Appending, where it can, leaves a selection alone.
    if (whole.startsWith(this.live.textContent)) this.live.append(whole.slice(this.live.textContent.length));
    else this.live.textContent = whole;
    this.scrolling.follow();
  }

  async #catchUp() {
    const update = await this.#fetch(`after/${this.lastSeq}/`);
    if (update.lang !== document.documentElement.lang) rewordChat(await readPage(await request(this.pageUrl)));
    const arrived = [...update.querySelectorAll(".message")];
    const endsStream = update.querySelector("[data-ends-stream]");
    while (endsStream && isSelecting(this.live)) await nextEvent(document, "selectionchange");

    const focused = this.messages.contains(document.activeElement) && document.activeElement;
    for (const message of update.querySelectorAll("[data-client-id]")) {
      unsentMessage(message.dataset.clientId)?.remove();
      settleForm(this.messages, message);
    }
    retireControls(this.messages, Number(update.dataset.stepSeq));
    for (const message of arrived) {
      this.messages.append(message);
      const form = message.querySelector("[data-form]");
      if (form) replaceEarlierForm(this.messages, form);
    }
    for (const part of update.querySelectorAll("[data-part]")) {
      document.querySelector(`[data-part="${part.dataset.part}"]`)?.replaceWith(part);
    }
    byId("working").hidden = !("working" in update.dataset);
    byId("stop").hidden = !("streaming" in update.dataset);
    if (byId("stop").hidden || (endsStream && !this.#isStreamOpen)) this.live.textContent = "";
    if (focused) this.#keepFocus(focused);
    if (arrived.length) {
      if (document.activeElement.closest(".message:not(:last-child) .card [data-edited]")) this.scrolling.pause();
      this.scrolling.follow(arrived.findLast(isDocument) ?? arrived[0]);
    }
    if (Number(update.dataset.lastSeq) > this.lastSeq) await this.#catchUp();
  }

  // The button that was pressed may be gone. A keyboard goes on from the next control, or from the message box.
  #keepFocus(focused) {
    focused.focus({ preventScroll: true }); // a form that is kept loses the focus as it moves
    if (this.messages.contains(document.activeElement) && document.activeElement.checkVisibility()) return;
    const next = this.messages.lastElementChild.querySelector(".card :is(input:not([type=hidden]), textarea, select)");
    (matchMedia("(pointer: fine)").matches ? (next ?? byId("text")) : byId("scroller")).focus({ preventScroll: true });
  }

  async #showEarlier() {
    const first = this.messages.firstElementChild;
    const update = await this.#fetch(`before/${seqOf(first)}/`);
    if (first !== this.messages.firstElementChild) return; // pressed twice
    update.querySelectorAll(".controls").forEach((controls) => controls.remove());
    this.messages.prepend(...update.querySelectorAll(".message"));
    byId("earlier").hidden = seqOf(this.messages.firstElementChild) === 1;
    first.scrollIntoView();
  }

  async #fetch(path) {
    const response = await request(this.pageUrl + path);
    if (response.status === 404) await this.onGone();
    return (await readPage(response)).getElementById("update");
  }
}

const isDocument = (message) => "endsStream" in message.dataset;
const nextEvent = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
