// Sends the table's link through the phone's share sheet, or copies it.
(() => {
  if (!navigator.clipboard) return;

  function offer() {
    const button = document.getElementById("share");
    if (!button?.hidden) return;
    button.hidden = false;
    if (navigator.share) button.textContent = button.dataset.share;
  }

  document.body.addEventListener("click", async ({ target }) => {
    if (target.id !== "share") return;
    const url = document.getElementById("link").value;
    if (navigator.share) return navigator.share({ url }).catch(() => {});
    await navigator.clipboard.writeText(url);
    target.textContent = target.dataset.copied;
  });
  document.body.addEventListener("htmx:afterSettle", offer);
  offer();
})();
