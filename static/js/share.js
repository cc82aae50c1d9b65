// The share sheet on phones, the clipboard elsewhere, and a box to copy from over plain http.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const url = location.href;
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    navigator.share({ title: document.title, url }).catch(() => {});
    return;
  }
  try {
    await navigator.clipboard.writeText(url);
    button.lastChild.textContent = button.dataset.done;
  } catch {
    prompt(button.textContent.trim(), url);
  }
});
