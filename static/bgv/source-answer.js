// A source's pages work without this. It shows the chosen letter, and what became of it.

import { previewFile } from "../js/forms.js";

document.addEventListener("change", ({ target }) => target.type === "file" && previewFile(target));
if (document.querySelector("[data-reload]")) setTimeout(() => location.reload(), 3000);
