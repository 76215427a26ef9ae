// "Copy" beside a share link. The link stays selected, so it can be copied by hand if the browser refuses.

for (const button of document.querySelectorAll("[data-copies]")) {
  button.disabled = false;
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copies);
    field.select();
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.done;
  });
}
