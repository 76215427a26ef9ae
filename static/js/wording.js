// Puts the page into another language where it stands, since a reload would lose a half-filled form.

const HOLDS_STATE = "#messages, #outbox, #live, #connection, #text";
const isWording = ({ name }) => /^(aria-label|placeholder|data-(?!state$).*)$/.test(name);

// `fresh` is a part of the same page in the new language. Scripts hold on to elements with ids, so those stay.
export function reword(fresh) {
  for (const source of fresh.querySelectorAll("[id]:not(#messages *)")) {
    const element = document.getElementById(source.id);
    if (!element) continue;
    for (const { name, value } of [...source.attributes].filter(isWording)) element.setAttribute(name, value);
    if (source.matches(HOLDS_STATE) || source.querySelector("[id]")) continue;
    const hadFocus = element.contains(document.activeElement);
    element.innerHTML = source.innerHTML;
    if (hadFocus) (element.querySelector("summary, button") ?? element).focus();
  }
}

export function rewordChat(page) {
  reword(page.querySelector(".app"));
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  dispatchEvent(new Event("reworded"));
}
