// However busy the site, the lobby fetches itself at most every two seconds, and always after the last nudge.
// The throttle of htmx would drop that last one. A hidden tab catches up when it is shown.
(() => {
  const REST = 2000;
  let fetchedAt = -REST;
  let planned = null;

  document.body.addEventListener("nudge:lobby", () => {
    if (document.hidden) return;
    planned ??= setTimeout(() => {
      [planned, fetchedAt] = [null, performance.now()];
      document.body.dispatchEvent(new Event("lobby:stale"));
    }, fetchedAt + REST - performance.now());
  });
})();
