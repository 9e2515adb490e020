// Swapping an update's regions into the page, keeping scroll, focus and open folds. An update is a row of htmx
// out-of-band swaps, the root's first. It comes as the answer to any htmx request, or in the event "board:update".
// "board:arriving" can cancel it; "board:drawing" comes just before the swaps and "board:drawn" just after.
(() => {
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
  const shown = () => document.querySelector("[data-drawing]")?.dataset.drawing;
  // What an update leaves alone on an element with this marker. taps.js manages `tabindex`, whose removal from the
  // focused element would force a layout in mid-swap.
  const KEPT_ATTRIBUTES = { open: "data-keep", checked: "data-keep", tabindex: "data-tap" };
  const kept = new WeakSet();
  let regions = [];

  // The root's data attributes, or null if this is no update.
  function rootOf(html) {
    const tag = /^<[^>]* hx-swap-oob="morph" data-drawing=[^>]*>/.exec(html)?.[0];
    return tag ? Object.fromEntries([...tag.matchAll(/ data-(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value])) : null;
  }

  function show(html) {
    const root = rootOf(html);
    if (!root) return;
    const fits = !root.base || root.base === shown();
    if (!fire("board:arriving", { root, fits, html }) || !fits) return;
    fire("board:drawing");
    regions = [];
    htmx.swap(document.querySelector("[data-drawing]").parentNode, html, { swapStyle: "none", settleDelay: 0 });
    fire("board:drawn", { regions });
  }

  // A placeholder names regions that stay as they are. Idiomorph gets an empty twin of each, which it leaves alone.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    regions.push(detail.target);
    for (const placeholder of detail.fragment.querySelectorAll("[data-regions]")) {
      const twins = placeholder.dataset.regions.split(" ").map((id) => document.getElementById(id).cloneNode(false));
      for (const twin of twins) kept.add(twin);
      placeholder.replaceWith(...twins);
    }
  });
  Object.assign(Idiomorph.defaults.callbacks, {
    // An update holds only an empty place for what the page has fetched since (`data-fetched`).
    beforeNodeMorphed: (node, next) => !kept.has(next) && !node.hasAttribute?.("data-fetched"),
    beforeAttributeUpdated: (name, node) => !(KEPT_ATTRIBUTES[name] && node.hasAttribute(KEPT_ATTRIBUTES[name])),
  });

  document.addEventListener("board:update", ({ detail }) => show(detail.html));
  document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["Shown-Drawing"] ??= shown()));
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!rootOf(detail.serverResponse)) return;
    detail.shouldSwap = false; // It is swapped here, even if it comes with a refusal's status.
    show(detail.serverResponse);
  });
})();
