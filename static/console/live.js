// Keeps each [data-live] element as the server would draw it now. One that names a version changes only with it.

const PAUSE_MS = 2000;
const PATIENCE_MS = 15_000;
const TOKEN = "[name=csrfmiddlewaretoken]";
const address = document.querySelector("[data-live-address]")?.dataset.liveAddress ?? location.href;
const regions = [...document.querySelectorAll("[data-live]")];
const versionOf = (region) => region.dataset.live || region.innerHTML;
const versions = new Map(regions.map((region) => [region, versionOf(region)]));

async function refresh() {
  const response = await fetch(address, {
    headers: { "X-Live": "1" },
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    if (!fresh || versionOf(fresh) === versions.get(region)) continue;
    versions.set(region, versionOf(fresh));
    redraw(region, fresh);
  }
  // Signing in again in another tab ends the token against forgery that this page was drawn with.
  const token = page.querySelector(TOKEN)?.value;
  if (token) for (const field of document.querySelectorAll(TOKEN)) field.value = token;
}

// Only the children that differ are replaced, so that focus and selection stay and a screen reader hears only news.
function redraw(region, fresh) {
  const draft = region.querySelector("textarea");
  const wasTyping = draft === document.activeElement;
  const children = [...fresh.children];
  children.forEach((child, index) => {
    const old = region.children[index];
    if (!old) region.append(child);
    else if (old.outerHTML.replace(' open=""', "") !== child.outerHTML) old.replaceWith(child);
  });
  while (region.children.length > children.length) region.lastElementChild.remove();
  const field = region.querySelector("textarea");
  if (draft && field) field.value = draft.value;
  if (wasTyping) field?.focus();
}

async function keepLive() {
  if (!document.hidden) {
    document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
  }
  setTimeout(keepLive, PAUSE_MS);
}

if (regions.length) setTimeout(keepLive, PAUSE_MS);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.querySelector("button").click();
  }
});

// A second press while the first is on its way would send a reply twice.
document.getElementById("composer")?.addEventListener("submit", (event) => {
  setTimeout(() => event.target.querySelectorAll("button").forEach((button) => (button.disabled = true)));
});
