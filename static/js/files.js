// On a slow connection a file can be chosen before the page's script has arrived, so those count too.
export function onFileChosen(handle) {
  document.addEventListener("change", ({ target }) => target.type === "file" && handle(target));
  for (const input of document.querySelectorAll("[type=file]")) if (input.files.length) handle(input);
}
