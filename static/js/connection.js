// Keeps the event stream open, and shows whether it is.

export function stayConnected({ url, streams, indicator, lastSeq, onChange, onChunk }) {
  let source, retry;

  function show(state) {
    indicator.dataset.state = state;
    indicator.textContent = indicator.dataset[state];
  }

  function disconnect() {
    clearTimeout(retry);
    source?.close();
  }

  function connect() {
    disconnect();
    source = new EventSource(`${url}?after=${lastSeq()}`);
    source.onopen = () => {
      show("connected");
      onChange();
    };
    source.onerror = () => {
      // A browser gives up for good after an error page from a proxy, so we do the retrying.
      show("lost");
      if (source.readyState === EventSource.CLOSED) onChange(); // refused: the conversation may be gone
      source.close();
      retry = setTimeout(connect, 1000 + 2000 * Math.random());
    };
    source.onmessage = (event) => onChange(JSON.parse(event.data));
    for (const name of streams) source.addEventListener(`${name}_chunk`, (event) => onChunk(JSON.parse(event.data)));
  }

  // A sleeping phone drops the stream without a word. Hidden tabs let theirs go: a browser allows six for each site.
  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  addEventListener("online", connect);
  addEventListener("offline", () => show("lost"));
  connect();
}
