import { watchComposer } from "./composer.js";

const composer = document.getElementById("composer");
watchComposer(composer, () => composer.submit());
