// Compares a chosen file's SHA-256 with those of the PDFs that were issued. The file is sent nowhere.

import { onFileChosen } from "../js/files.js";

async function digestOf(file) {
  const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Fetched for each file, since the PDF may have been downloaded after this page was opened.
async function issuedDigests() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(20_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return JSON.parse(page.getElementById("digests").textContent);
}

async function judge(file) {
  try {
    const [digest, issued] = await Promise.all([digestOf(file), issuedDigests()]);
    return issued.includes(digest) ? "match" : "mismatch";
  } catch {
    return "failed";
  }
}

function show(verdict) {
  for (const each of document.querySelectorAll("[data-verdict]")) each.hidden = each.dataset.verdict !== verdict;
}

onFileChosen(async (input) => {
  const [file] = input.files;
  document.querySelector("[data-chosen]").textContent = file?.name ?? "";
  show(null);
  const verdict = file && (await judge(file));
  if (file === input.files[0]) show(verdict); // another may have been chosen meanwhile
});
