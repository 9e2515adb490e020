// Close-ups: what a board draws only when it is asked for. An open one follows the game.
(() => {
  const peek = document.getElementById("peek");
  const body = document.getElementById("peek-body");
  const links = () => [...document.querySelectorAll("#board [data-peek]")];
  const isOpen = () => peek.matches(":popover-open");
  const keyOf = (link) => link.getAttribute("href").split("=").at(-1);
  let shown;

  async function load(link) {
    const response = await fetch(link.href, { headers: { "HX-Request": "true" } }).catch(() => null);
    const html = response?.ok && (await response.text().catch(() => ""));
    if (html && keyOf(link) === shown) body.innerHTML = html;
    return Boolean(html);
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-peek]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    shown = keyOf(link);
    if (!(await load(link))) {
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
