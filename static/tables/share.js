// Sends the table's link through the phone's share sheet, or copies it.
(() => {
  const button = document.getElementById("share");
  if (!button || !navigator.clipboard) return;
  const url = document.getElementById("link").value;
  button.hidden = false;
  if (navigator.share) button.textContent = "Share";
  button.addEventListener("click", async () => {
    if (navigator.share) return navigator.share({ url }).catch(() => {});
    await navigator.clipboard.writeText(url);
    button.textContent = "Copied";
  });
})();
