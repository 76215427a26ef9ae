// How the page says who is asking, and moves on. In a tab, cookies and links do both.
// In the widget, cookies may be blocked and no other page can be framed, so widget.js fills in `widget`.

export const widget = { token: null, visit: null, language: null };

export const widgetHeaders = () => ({
  ...(widget.token && { Authorization: `Bearer ${widget.token}` }),
  ...(widget.language && { "Accept-Language": widget.language }),
});
export const visit = (url) => (widget.visit ? widget.visit(url) : location.assign(url));

export function request(url, options = {}) {
  const credentials = widget.visit ? "omit" : "same-origin";
  return fetch(url, { signal: AbortSignal.timeout(15000), credentials, headers: widgetHeaders(), ...options });
}

export async function readPage(response) {
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (widget.token) await Promise.all(Array.from(page.querySelectorAll('.message :is(img, iframe)[src^="/"]'), inline));
  return page;
}

// A picture or a frame cannot send the token itself.
async function inline(element) {
  const response = await request(element.getAttribute("src"));
  element.removeAttribute("src");
  if (!response.ok) element.remove();
  else if (element.matches("iframe")) element.srcdoc = await response.text();
  else element.src = URL.createObjectURL(await response.blob());
}
