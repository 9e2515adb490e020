// Keeping Back and Reload from bringing up an old page, and an update from erasing what is being typed.
(() => {
  // Some browsers keep a page in memory for Back, although its headers forbid storing it.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // Coming back to the answer to a form would send the form again, so the history gets the form's own page.
  const cameFromHere = document.referrer.startsWith(`${location.origin}/`);
  if ("answersForm" in document.body.dataset && cameFromHere && !document.querySelector(".error-page")) {
    history.replaceState(null, "", document.referrer + location.hash);
  }

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const isUnsaved = (field) => field.value !== field.defaultValue || field.matches("[aria-invalid]");
    if ([...detail.target.querySelectorAll("textarea")].some(isUnsaved)) detail.shouldSwap = false;
  });
})();
