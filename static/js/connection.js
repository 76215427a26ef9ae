// Keeps the event stream open, and shows whether it is.

import { request } from "./session.js";

export function stayConnected({ url, streams, indicator, lastSeq, onChange, onChunk }) {
  let connection, retry;

  function show(state) {
    indicator.dataset.state = state;
    indicator.textContent = indicator.dataset[state];
  }

  function disconnect() {
    clearTimeout(retry);
    connection?.abort();
  }

  async function connect() {
    disconnect();
    const { signal } = (connection = new AbortController());
    await listen(signal).catch(() => {});
    if (signal.aborted) return;
    show("lost");
    retry = setTimeout(connect, 1000 + 2000 * Math.random());
  }

  async function listen(signal) {
    const response = await request(`${url}?after=${lastSeq()}`, { signal, cache: "no-store" });
    onChange(); // if it was refused, the conversation may be gone
    if (!response.ok) return;
    show("connected");
    for await (const { event, data } of eventsIn(response)) {
      if (event === "message") onChange(JSON.parse(data));
      else if (streams.some((name) => event === `${name}_chunk`)) onChunk(JSON.parse(data));
    }
  }

  // A sleeping phone drops the stream without a word. Hidden tabs let theirs go: a browser allows six for each site.
  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  addEventListener("online", connect);
  addEventListener("offline", () => show("lost"));
  addEventListener("reworded", () => show(indicator.dataset.state));
  connect();
}

// EventSource cannot send the widget's token, except in the address. Our events have one line for each field.
async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const events = (unfinished + piece.value).split("\n\n");
    unfinished = events.pop();
    for (const event of events) yield Object.fromEntries(event.split("\n").map((line) => line.split(/: (.*)/s)));
  }
}
