// Stepping through a game without loading the page. Every control is also a plain link or form.
(() => {
  const table = document.getElementById("table");
  const slider = document.getElementById("slider");
  // A running game grows while one looks back.
  const turns = () => table.dataset.turns.split(" ").map(Number);
  const last = () => turns().at(-1);

  // What is wanted runs ahead of what is shown, so that quick steps add up and only the last is fetched.
  let { view } = table.dataset;
  let at = Number(table.dataset.at);
  let loading = false;

  const steps = {
    start: () => 0,
    "turn-back": () => turns().findLast((turn) => turn < at) ?? 0,
    back: () => Math.max(at - 1, 0),
    on: () => Math.min(at + 1, last()),
    "turn-on": () => turns().find((turn) => turn > at) ?? last(),
    end: last,
  };

  async function show(position) {
    slider.value = at = position;
    if (loading) return;
    loading = true;
    while (at !== Number(table.dataset.at) || view !== table.dataset.view) {
      const before = table.dataset.drawing;
      await htmx.ajax("GET", `${location.pathname}?at=${at}&seat=${view}`, { source: table, swap: "none" }).catch(() => {});
      if (table.dataset.drawing === before) {
        const text = slider.form.dataset.failed;
        document.dispatchEvent(new CustomEvent("board:say", { detail: { text, urgent: true } }));
        view = table.dataset.view;
        slider.value = at = Number(table.dataset.at);
        break;
      }
      slider.value = at = Math.min(at, last());
    }
    loading = false;
    history.replaceState(null, "", `?at=${at}&seat=${view}`);
  }

  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    table.addEventListener(name, (event) => event.target === table && event.preventDefault()); // `show` says so.
  }
  table.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step], a[data-view]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view = link.dataset.view ?? view;
    show(link.dataset.step ? steps[link.dataset.step]() : at);
  });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const by = event.shiftKey ? "turn-" : "";
    const step = { ArrowLeft: `${by}back`, ArrowRight: `${by}on`, Home: "start", End: "end" }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("#peek, #site-menu")) return;
    event.preventDefault();
    show(steps[step]());
  });
})();
