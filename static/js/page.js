// The forms of a page outside the chat.

import { showErrors, showMissing } from "./forms.js";

document.addEventListener("invalid", showMissing, { capture: true });
document.addEventListener("submit", ({ target }) => showErrors(target, {}), { capture: true });
