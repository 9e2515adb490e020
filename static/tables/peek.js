// Close-ups: what a board draws only when it is asked for. An open one follows the game.
(() => {
  const peek = document.getElementById("peek");
  const body = document.getElementById("peek-body");
  const links = () => [...document.querySelectorAll("#board [data-peek]")];
  const isOpen = () => peek.matches(":popover-open");
  const keyOf = (link) => link.getAttribute("href").split("=").at(-1);
  let shown;

  // Resolves to whether it is shown. A later request takes the place of one that is under way.
  let loaded;
  async function load(link) {
    loaded = false;
    await htmx.ajax("GET", link.getAttribute("href"), { source: body, target: body, swap: "innerHTML settle:0s" }).catch(() => {});
    return loaded;
  }
  body.addEventListener("htmx:afterSwap", () => (loaded = true));
  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    body.addEventListener(name, (event) => event.preventDefault()); // The caption says so.
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-peek]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    shown = keyOf(link);
    if (!(await load(link))) {
      if (body.matches(".htmx-request")) return; // Another has taken its place.
      return document.dispatchEvent(new CustomEvent("board:say", { detail: { text: peek.dataset.failed, urgent: true } }));
    }
    if (!isOpen()) peek.showPopover();
    peek.scrollTop = 0;
  });
  document.addEventListener("board:drawn", () => {
    if (!isOpen()) return;
    const link = links().find((link) => keyOf(link) === shown);
    if (link) load(link);
    else peek.hidePopover();
  });
})();
