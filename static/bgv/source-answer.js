// A source's pages work without this. It shows the chosen letter, and what became of it.

import { onFileChosen } from "../js/files.js";
import { previewFile } from "../js/forms.js";

onFileChosen(previewFile);
if (document.querySelector("[data-reload]")) setTimeout(() => location.reload(), 3000);
