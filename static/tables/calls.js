// When a live game calls for me, the tab says so and chimes, since I may be looking at another window.
(() => {
  let shown = "";

  function update() {
    const call = document.querySelector("[data-call]");
    const prefix = call ? `${call.dataset.call} · ` : "";
    if (prefix && !shown) document.dispatchEvent(new CustomEvent("table:call"));
    document.title = prefix + (document.title.startsWith(shown) ? document.title.slice(shown.length) : document.title);
    shown = prefix;
  }

  document.body.addEventListener("htmx:afterSettle", update);
  update();
})();
