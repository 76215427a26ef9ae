// Sends messages one at a time, in order. A message keeps its client_id, so sending it again is always safe.

import { load, save } from "./drafts.js";
import { widgetHeaders } from "./session.js";

const LONGEST_PAUSE_MS = 8000;

export function newClientId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export class Outbox {
  #last = Promise.resolve();
  unsent = [];

  constructor(url) {
    this.url = url;
    this.restored = load(`outbox ${url}`) ?? []; // typed before a reload
  }

  // `body` is FormData or an object. Resolves with the request that the server answered.
  send(body, watchers) {
    this.#keep([...this.unsent, body]);
    this.#last = this.#last.then(() => deliver(this.url, body, watchers)).finally(() => this.#keep(this.unsent.slice(1)));
    return this.#last;
  }

  #keep(unsent) {
    this.unsent = unsent;
    save(`outbox ${this.url}`, unsent.filter((body) => body.text));
  }
}

// Posts until the server answers.
export async function deliver(url, body, { onProgress, onDelay } = {}) {
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const request = await post(url, body, onProgress);
    if (![0, 408, 502, 503, 504].includes(request.status)) return request;
    onDelay?.();
    await new Promise((resolve) => {
      const signal = AbortSignal.timeout(pause);
      signal.onabort = resolve;
      addEventListener("online", resolve, { signal });
    });
  }
}

// Unlike fetch, XMLHttpRequest reports an upload's progress.
function post(url, body, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", document.querySelector("[name=csrfmiddlewaretoken]").value);
    for (const header of Object.entries(widgetHeaders())) request.setRequestHeader(...header);
    request.onloadend = () => resolve(request);
    if (body instanceof FormData) {
      request.upload.onprogress = onProgress;
      request.send(body);
    } else {
      request.timeout = 15000;
      request.setRequestHeader("Content-Type", "application/json");
      request.send(JSON.stringify(body));
    }
  });
}
