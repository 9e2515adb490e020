// The offline page loads the page that it stands for as soon as the site answers.
(() => {
  const RETRY_MS = 3_000;
  const REPLY_TIMEOUT_MS = 8_000;

  async function retry() {
    const response = await fetch(document.body.dataset.health, { signal: AbortSignal.timeout(REPLY_TIMEOUT_MS) }).catch(() => null);
    if (response?.ok) location.reload();
  }

  document.getElementById("unsent").hidden = !sessionStorage.getItem(`unsent-move ${location.pathname}`); // See tables/send.js.
  addEventListener("online", retry);
  setInterval(retry, RETRY_MS);
})();
