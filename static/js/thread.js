// The messages on the page. The server draws them; this only puts them in place.

import { Scrolling, isSelecting } from "./scrolling.js";

const byId = (id) => document.getElementById(id);
export const seqOf = (message) => Number(message.dataset.seq);

export class Thread {
  #refreshing = Promise.resolve();
  #isStreamOpen = false;
  messages = byId("messages");
  live = byId("live");
  scrolling = new Scrolling(byId("scroller"), byId("jump"));

  constructor(pageUrl) {
    this.pageUrl = pageUrl;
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
      .catch(() => setTimeout(() => this.refresh(seq), 3000));
    return this.#refreshing;
  }

  showUnsent(clientId, text) {
    const message = Object.assign(document.createElement("div"), { className: "message from-user" });
    message.dataset.clientId = clientId;
    message.append(Object.assign(document.createElement("p"), { className: "bubble", dir: "auto", textContent: text }));
    byId("outbox").append(message);
    this.scrolling.resume();
    return message;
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
    const arrived = [...update.querySelectorAll(".message")];
    const endsStream = update.querySelector("[data-ends-stream]");
    while (endsStream && isSelecting(this.live)) await nextEvent(document, "selectionchange");

    const focused = this.messages.contains(document.activeElement) && document.activeElement;
    this.#spendControls(Number(update.dataset.stepSeq));
    arrived.forEach((message) => this.#add(message));
    for (const part of update.querySelectorAll("[data-part]")) {
      document.querySelector(`[data-part="${part.dataset.part}"]`)?.replaceWith(part);
    }
    byId("working").hidden = !("working" in update.dataset);
    byId("stop").hidden = !("streaming" in update.dataset);
    if (byId("stop").hidden || (endsStream && !this.#isStreamOpen)) this.live.textContent = "";
    if (focused) this.#keepFocus(focused);
    if (arrived.length) this.scrolling.follow(arrived.findLast(isDocument) ?? arrived[0]);
    if (Number(update.dataset.lastSeq) > this.lastSeq) await this.#catchUp();
  }

  #add(message) {
    const { clientId } = message.dataset;
    if (clientId) byId("outbox").querySelector(`[data-client-id="${CSS.escape(clientId)}"]`)?.remove();
    const form = message.querySelector("[data-form]");
    const earlier = form && this.messages.querySelector(`[data-form="${form.dataset.form}"]`);
    const wasOpen = earlier?.closest("dialog")?.open;
    if (earlier) {
      const controls = earlier.closest(".controls");
      // The same form again keeps what the person has entered.
      if (defaults(earlier) === defaults(form)) form.replaceWith(earlier);
      controls.remove();
    }
    this.messages.append(message);
    if (wasOpen && earlier.ariaBusy !== "true") message.querySelector("dialog:has([data-form])").showModal();
  }

  #spendControls(stepSeq) {
    for (const controls of this.messages.querySelectorAll(".controls")) {
      if (seqOf(controls.parentElement) <= stepSeq) controls.remove();
    }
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
    const response = await fetch(this.pageUrl + path, { signal: AbortSignal.timeout(15000) });
    if (response.status === 404) location.reload();
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("update");
  }
}

const isDocument = (message) => "endsStream" in message.dataset;
const defaults = (form) => [...form.elements].map((field) => [field.defaultValue, field.defaultChecked]).join();
const nextEvent = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
