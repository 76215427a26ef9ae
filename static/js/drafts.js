// Text that has not been sent. It outlasts a reload but not its tab, since a computer may be shared.
// A form's data is never kept here.

function storage() {
  try {
    return sessionStorage;
  } catch {
    return null; // a browser may refuse it to a frame on another site
  }
}

export const load = (key) => JSON.parse(storage()?.getItem(key) ?? null);
export const forgetAll = () => storage()?.clear();

export function save(key, value) {
  if (value.length) storage()?.setItem(key, JSON.stringify(value));
  else storage()?.removeItem(key);
}
