// Fills in the state and district as a PIN code is typed. Without this, the server fills them in on sending.

document.addEventListener("input", async ({ target }) => {
  if (!target.dataset.pinCodes) return;
  const typed = target.value;
  const code = typed.replaceAll(" ", "");
  const asking = code.length === 6 && fetch(`${target.dataset.pinCodes}?${new URLSearchParams({ code })}`);
  const place = asking ? await asking.then((response) => response.json()).catch(() => ({})) : {};
  if (target.value !== typed) return;
  for (const name of ["district", "state"]) {
    const field = target.form.elements[name];
    const isOurs = [field.dataset.filled, field.defaultValue, ""].includes(field.value); // what they typed stays
    if (isOurs) field.value = field.dataset.filled = place[name] ?? "";
  }
});
