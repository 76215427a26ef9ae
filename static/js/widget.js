// Runs in the widget's frame: fetches the chat's own page with a token, and sends every other page to a new tab.

import { forgetAll } from "./drafts.js";
import { readPage, request, widget } from "./session.js";
import { reword } from "./wording.js";

const byId = (id) => document.getElementById(id);
const settings = byId("widget").dataset;
const closeButton = byId("close-widget");
const newTab = byId("new-tab");
const leaveDialog = byId("leave");
const KEEP_S = 30 * 24 * 3600;

// Browsers keep a frame's data apart for each site that frames it, and out of that site's reach. With third-party
// cookies blocked, some allow only localStorage, and others only a partitioned cookie. The server ignores that cookie.
function keep(name, value) {
  document.cookie = `widget-${name}=${value}; Path=${location.pathname}; Max-Age=${KEEP_S}; Secure; SameSite=None; Partitioned`;
  try {
    localStorage.setItem(`widget-${name}`, value);
  } catch {}
}

function kept(name) {
  const inCookie = document.cookie.match(`(?:^|; )widget-${name}=([^;]*)`)?.[1];
  try {
    return localStorage.getItem(`widget-${name}`) ?? inCookie;
  } catch {
    return inCookie;
  }
}

// Unlike following a link, reloading adds nothing to the host's history.
widget.visit = (url) => {
  keep("page", new URL(url, location).pathname);
  location.reload();
};

async function post(url, fields) {
  const response = await request(url, { method: "POST", body: new URLSearchParams(fields) });
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()).token;
}

const isConversation = (path) => /^\/c\/[\w-]+\/$/.test(path);
const showError = (text) => (byId("composer").querySelector("[data-error-for]").textContent = text);

async function openChat() {
  widget.token = kept("token");
  widget.language = kept("language");
  keep("token", (widget.token = await post(settings.token)));
  if (!kept("token")) return explain("no-storage");

  let response = await request(kept("page") || settings.home);
  const isGone = response.status === 404;
  if (isGone) response = await request(settings.home);
  const page = await readPage(response);
  const { pathname } = new URL(response.url);
  keep("page", isConversation(pathname) ? pathname : "");

  await followLanguage(page.documentElement.lang);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  page.querySelector(".chat-header").append(closeButton);
  const choices = page.querySelector("form.welcome");
  choices?.style.setProperty("visibility", "hidden"); // until its script has loaded, a press would go without the token
  document.querySelector(".app").replaceWith(page.querySelector(".app"));
  if (isGone) showError(settings.gone);
  for (const script of page.querySelectorAll("script[type=module]")) await import(script.src);
  choices?.style.removeProperty("visibility");
  byId("text").value ||= history.state?.draft ?? "";
  history.replaceState(null, "");
  if (document.hasFocus()) takeFocus();
}

// The frame's own words, the host's button and each new tab follow the language that the chat was last shown in.
async function followLanguage(code) {
  keep("language", (widget.language = code));
  if (code !== settings.language) reword(await readPage(await request(location.href)));
  newTab.querySelector("form").elements.language.value = code;
  tellHost({ language: code, open: settings.open, close: closeButton.ariaLabel, title: settings.title });
}

// On the welcome page. The frame may have no sessionStorage, so the draft crosses the reload in its history.
function switchLanguage(event) {
  if (event.target.id !== "language") return;
  event.preventDefault();
  keep("language", event.submitter.value);
  history.replaceState({ draft: byId("text").value }, "");
  widget.visit(settings.welcome);
}

function explain(id) {
  if (!byId(id)) return showError(settings.failed); // the page came, but its scripts did not
  byId("loading").hidden = true;
  byId(id).hidden = false;
}

// On a phone, the message box would cover the conversation with the keyboard.
function takeFocus() {
  if (matchMedia("(pointer: fine)").matches) (byId("text") ?? closeButton).focus();
}

async function handOff(destination) {
  const form = newTab.querySelector("form");
  form.elements.token.value = await post(settings.handOff, { destination });
  // If the answer was slow, the browser would block the tab as a pop-up. Another press lets it through.
  if (navigator.userActivation.isActive) form.submit();
  else newTab.showModal();
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.button > 1 || !byId("composer") || link.getAttribute("href").startsWith("#")) return;
  const isOurs = link.origin === location.origin;
  if (!isOurs && !link.matches(".button")) return (link.target = "_blank"); // such as a profile's source
  event.preventDefault();
  if (event.detail > 1) return; // a double click opens one tab
  if (isOurs && (isConversation(link.pathname) || [settings.home, settings.welcome].includes(link.pathname))) {
    return widget.visit(link.href);
  }
  link.closest(":popover-open")?.hidePopover();
  showError("");
  handOff(isOurs ? link.pathname + link.search + link.hash : link.getAttribute("href")).catch(() => showError(settings.failed));
}

async function leave() {
  byId("sidebar").hidePopover();
  keep("page", ""); // first, since the chat reloads itself as soon as it has lost the conversation
  keep("token", await post(leaveDialog.dataset.url));
  forgetAll();
  widget.visit(settings.welcome);
}

// These three words and the button's labels are all that passes between the frame and its host.
const tellHost = (word) => parent.postMessage(word, settings.site);
addEventListener("message", ({ origin, source, data }) => {
  if (origin === settings.site && source === parent && data === "focus") takeFocus();
});
closeButton.addEventListener("click", () => tellHost("close"));
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && !document.querySelector("dialog[open], :popover-open")) tellHost("close");
});
tellHost("ready");

addEventListener("reworded", () => followLanguage(document.documentElement.lang));
document.addEventListener("submit", switchLanguage);
document.addEventListener("click", followLink);
document.addEventListener("auxclick", followLink);
document.addEventListener("click", ({ target }) => target.matches(".leave-widget") && leaveDialog.showModal());
leaveDialog.addEventListener("submit", ({ submitter }) => submitter.value && leave().catch(() => showError(leaveDialog.dataset.failed)));
newTab.addEventListener("submit", () => newTab.close());
byId("unreachable").addEventListener("click", ({ target }) => target.matches("button") && location.reload());
openChat().catch(() => explain("unreachable"));
