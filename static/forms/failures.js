// Saying so when a request by htmx fails: in its form's <output> if there is one, else at the top of the page.
(() => {
  const banner = document.getElementById("failure");
  const words = banner.dataset;
  const BY_STATUS = { 0: words.unreachable, 403: words.outOfDate, 404: words.outOfDate, 429: words.tooFast };
  let shownForUpdate = false;

  function reasonOf(xhr) {
    const refused = JSON.parse(xhr.getResponseHeader("HX-Trigger") ?? "{}").refused?.why;
    const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return refused || (isText && xhr.responseText) || BY_STATUS[xhr.status] || words.otherwise;
  }

  function show(text, isUpdate) {
    banner.textContent = text;
    banner.hidden = !text;
    shownForUpdate = isUpdate;
  }

  // An update is what the page fetches by itself. Nobody is waiting for it, so it gives way to the rest.
  const isUpdate = ({ verb, triggeringEvent }) => verb === "get" && !triggeringEvent?.isTrusted;
  const mayReplace = (request) => !isUpdate(request) || banner.hidden || shownForUpdate;

  function report({ defaultPrevented, detail: { xhr, requestConfig: request } }) {
    if (defaultPrevented || !mayReplace(request)) return;
    if (isUpdate(request)) return document.getElementById("offline").hidden && show(words.notUpdated, true);
    const { elt } = request;
    const output = elt.matches("form") && elt.querySelector("output");
    if (output) output.textContent = reasonOf(xhr);
    else show(reasonOf(xhr), false);
    if (elt.matches("[type=checkbox]")) elt.checked = !elt.checked; // It would show a setting that is not stored.
  }

  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) document.addEventListener(name, report);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && mayReplace(detail.requestConfig)) show("", false);
  });
  document.addEventListener("pointerdown", () => show("", false));
  // A lost connection has its own message, and the page catches up by itself afterwards.
  for (const name of ["live:lost", "live:back"]) document.body.addEventListener(name, () => shownForUpdate && show("", true));
})();
