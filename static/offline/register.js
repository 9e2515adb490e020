// The service worker has a page of ours ready for a reload without a connection. Browsers allow it only over HTTPS.
(() => {
  const { worker } = document.currentScript.dataset;
  addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));
})();
