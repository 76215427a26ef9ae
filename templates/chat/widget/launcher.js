{% load chat_tags %}// The chat button for the operator's own website. It loads nothing until it is pressed, and stores nothing.
(() => {
  const options = {{ options|as_json|safe }};
  const { origin } = new URL(document.currentScript.src);
  if (!options.sites.includes(location.origin)) {
    return console.warn(`No chat button: ${location.origin} is not among the websites listed in ${origin}/admin/.`);
  }

  const phone = matchMedia("(width < 600px), (height < 480px)");
  // An important rule for :host outranks even the page's important rules. The rest are out of the page's reach.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial !important; direction: ltr !important; }
    :host::before, :host::after { content: none !important; }
    [popover] { inset: auto 20px 20px auto; padding: 0; border: 0; overflow: visible; background: none; }
    button {
      display: flex; align-items: center; gap: 8px; height: 52px; padding: 0 20px; border: 1px solid #8888; border-radius: 26px;
      background: {{ brand.light.fill }}; color: {{ brand.light.on_fill }}; box-shadow: 0 4px 16px #0004; font: 600 16px system-ui, sans-serif; cursor: pointer;
    }
    button:focus-visible { outline: 3px solid #14201d; outline-offset: 2px; box-shadow: 0 0 0 7px #fff; }
    svg { width: 22px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
    dialog {
      position: fixed; inset: auto 20px 84px auto; width: 400px; height: min(700px, 100% - 104px); max-width: none; max-height: none;
      margin: 0; padding: 0; border: 0; border-radius: 16px; overflow: hidden; color-scheme: light dark; box-shadow: 0 0 0 1px #8884, 0 8px 40px #0004;
    }
    dialog button { position: absolute; right: 20px; bottom: 20px; }
    iframe { display: block; width: 100%; height: 100%; border: 0; }
    @media ${phone.media} { dialog { inset: 0; width: 100%; height: 100%; border-radius: 0; } }
    @media print { [popover] { display: none; } }
  `);

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function start() {
    if (document.querySelector("vouchdesk-chat")) return; // the tag is on the page twice
    const root = add(document.body, "vouchdesk-chat").attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    // The top layer is above any z-index, and ignores the page's transforms and filters.
    const corner = add(root, "aside", { popover: "manual" });
    const button = add(corner, "button", { ariaExpanded: "false", ariaHasPopup: "dialog" });
    const icon = button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    icon.setAttribute("viewBox", "0 0 24 24");
    icon.ariaHidden = "true";
    icon.appendChild(document.createElementNS(icon.namespaceURI, "path")).setAttribute("d", "M4 5h16v11H10l-4 4v-4H4z");
    const label = add(button, "span");
    const dialog = add(corner, "dialog");
    // Until the frame shows its own, so that a chat that cannot load traps nobody.
    const spareClose = add(dialog, "button", { onclick: () => dialog.close() });
    let frame;

    // In the browser's language at first, and in the chat's once that is open.
    function setLabels({ language, open, close, title }) {
      corner.lang = language;
      label.textContent = open;
      spareClose.textContent = close;
      corner.ariaLabel = dialog.ariaLabel = title;
      if (frame) frame.title = title;
    }

    function focusChat() {
      frame.focus();
      frame.contentWindow.postMessage("focus", origin);
    }

    button.onclick = () => {
      if (dialog.open) return dialog.close();
      phone.matches ? dialog.showModal() : dialog.show();
      button.ariaExpanded = "true";
      if (!spareClose.isConnected) return focusChat();
      frame?.remove(); // it never loaded
      frame = add(dialog, "iframe", { title: options.title, src: `${origin}{% url 'chat:widget' %}?site=${encodeURIComponent(location.origin)}` });
    };
    dialog.onclose = () => {
      button.ariaExpanded = "false";
      button.focus();
    };
    corner.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());

    addEventListener("message", (event) => {
      if (event.origin !== origin || event.source !== frame?.contentWindow) return;
      if (event.data === "close") dialog.close();
      if (event.data.language) setLabels(event.data);
      if (event.data !== "ready") return;
      spareClose.remove();
      if (dialog.open) focusChat();
    });
    setLabels(options);
    corner.showPopover();
  }

  document.body ? start() : addEventListener("DOMContentLoaded", start);
})();
