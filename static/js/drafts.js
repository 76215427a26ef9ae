// Text that has not been sent. It outlasts a reload but not its tab, since a computer may be shared.
// A form's data is never kept here.

export const load = (key) => JSON.parse(sessionStorage.getItem(key));

export function save(key, value) {
  if (value.length) sessionStorage.setItem(key, JSON.stringify(value));
  else sessionStorage.removeItem(key);
}
