// Keeping Back and Reload from bringing up an old page, and an update from spoiling what the user is doing.
(() => {
  // Some browsers keep a page in memory for Back, although its headers forbid storing it.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // Coming back to the answer to a form would send the form again, so the history gets the form's own page.
  const cameFromHere = document.referrer.startsWith(`${location.origin}/`);
  if ("answersForm" in document.body.dataset && cameFromHere && !document.querySelector(".error-page")) {
    history.replaceState(null, "", document.referrer + location.hash);
  }

  // While a form is on its way, an update must not reload the page: that would drop the form's answer, and
  // with it a new guest's cookie. A download never leaves the page, so the pause has an end.
  const PAUSE_MS = 15_000;
  let paused = null;
  addEventListener("submit", ({ defaultPrevented, target }) => {
    if (defaultPrevented || target.getAttribute("method") !== "post") return;
    clearTimeout(paused);
    paused = setTimeout(() => {
      paused = null;
      document.body.dispatchEvent(new CustomEvent("nudge:missed"));
    }, PAUSE_MS);
  });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (paused && event.detail.requestConfig.verb === "get") event.preventDefault();
  });

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const isUnsaved = (field) => field.value !== field.defaultValue || field.matches("[aria-invalid]");
    if ([...detail.target.querySelectorAll("textarea")].some(isUnsaved)) detail.shouldSwap = false;
  });
})();
