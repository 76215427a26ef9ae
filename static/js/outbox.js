// Sends messages one at a time, in order. A message keeps its client_id, so sending it again is always safe.

const LONGEST_PAUSE_MS = 8000;

class Refusal extends Error {
  constructor(body) {
    super();
    this.body = body;
  }
}

export function newClientId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export class Outbox {
  #last = Promise.resolve();
  unsent = 0;

  constructor(url, csrfToken) {
    this.url = url;
    this.csrfToken = csrfToken;
  }

  // `body` is FormData or an object. Resolves with the server's answer, or rejects with a Refusal.
  send(body, onProgress) {
    this.unsent += 1;
    const answer = this.#last.then(() => this.#deliver(body, onProgress)).finally(() => (this.unsent -= 1));
    this.#last = answer.catch(() => {});
    return answer;
  }

  async #deliver(body, onProgress) {
    for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const { status, response } = await this.#post(body, onProgress);
      if (status === 200) return response;
      if (![0, 408, 502, 503, 504].includes(status)) throw new Refusal(response);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  // Unlike fetch, XMLHttpRequest reports an upload's progress.
  #post(body, onProgress) {
    return new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open("POST", this.url);
      request.responseType = "json";
      request.setRequestHeader("X-CSRFToken", this.csrfToken);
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
}
