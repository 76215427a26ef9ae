// Keeps what staff have typed when a page is left. It stays in this tab, and is shown only to whoever typed it.

const staff = document.querySelector("script[data-staff]").dataset.staff;
const cameThroughSignIn = /\/admin\/(login|two-step)\//.test(document.referrer);
const recordAt = (address) => new URL(".", address.replace(/\/?(\?.*)?$/, "")).pathname;

function keep(name, value) {
  if (value) sessionStorage.setItem(`staff ${staff}: ${name}`, JSON.stringify(value));
  else sessionStorage.removeItem(`staff ${staff}: ${name}`);
}

function take(name) {
  const value = JSON.parse(sessionStorage.getItem(`staff ${staff}: ${name}`));
  keep(name, null);
  return value;
}

// A reply or note that is not sent yet outlasts a takeover, a reload and a look at another page.
const draftField = () => document.querySelector("[data-draft]");
let isDraftSent = false;

if (draftField()) draftField().value ||= take(draftField().dataset.draft) ?? "";
addEventListener("pagehide", () => {
  if (draftField()) keep(draftField().dataset.draft, !isDraftSent && draftField().value);
});

// A form that met an expired sign-in was never received, so it is filled in again afterwards.
const typedFields = (root) => [...root.querySelectorAll("form[method=post] :is(textarea, select, [type=text])")];
const sent = take("sent form");

if (cameThroughSignIn && sent?.record === recordAt(location.href)) {
  for (const field of typedFields(document)) field.value ||= sent.values[field.name] ?? "";
}
document.addEventListener("submit", ({ target: form }) => {
  const values = Object.fromEntries(typedFields(form).map((field) => [field.name, field.value]));
  keep("sent form", { record: recordAt(location.href), values });
  isDraftSent = form.contains(draftField());
});
