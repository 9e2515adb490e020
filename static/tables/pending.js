// Showing a move from its last tap until the server answers. No rule is needed: the last place tapped keeps the
// move's preview, and each `data-piece` tapped before it is copied to a `data-landing` of that place.
// "board:sending" begins this, with { move, taps }, and "board:sent" ends it.
(() => {
  const form = document.getElementById("play");
  const all = (attribute, key) => [...form.querySelectorAll(`[${attribute}="${CSS.escape(key)}"]`)];
  const version = () => document.getElementById("table").dataset.version;
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  let pending = null;

  function pieceAt(key) {
    const pieces = all("data-tap", key).map((place) => (place.matches("[data-piece]") ? place : place.querySelector("[data-piece]")));
    return pieces.find(Boolean) ?? [];
  }

  function copyOf(piece) {
    const copy = piece.cloneNode(true);
    for (const part of [copy, ...copy.querySelectorAll("*")]) {
      for (const name of ["id", "data-tap", "data-piece", "data-holds", "data-landing"]) part.removeAttribute(name);
    }
    copy.classList.remove("is-picked", "is-offered", "is-hinted");
    copy.classList.add("is-arriving");
    copy.setAttribute("inert", "");
    return copy;
  }

  function show() {
    const goal = pending.taps.at(-1);
    if (!goal) return;
    const landings = all("data-landing", goal);
    const pieces = landings.length ? pending.taps.slice(0, -1).flatMap(pieceAt) : [];
    pieces.forEach((piece, index) => {
      (landings[index] ?? landings.at(-1)).append(copyOf(piece));
      piece.classList.add("is-leaving");
    });
    for (const place of all("data-tap", goal)) place.classList.add("is-pending");
    showPreview();
  }

  function showPreview() {
    for (const slot of form.querySelectorAll(".is-pending [data-preview]")) {
      if (slot.textContent !== pending.preview) slot.textContent = pending.preview;
    }
  }

  function clear() {
    for (const copy of form.querySelectorAll(".is-arriving")) copy.remove();
    for (const part of form.querySelectorAll(".is-leaving, .is-pending")) part.classList.remove("is-leaving", "is-pending");
  }

  document.addEventListener("board:sending", ({ detail: { move, taps = [] } }) => {
    // A short path, such as one die of a pair, leaves out pieces that the move's longest path names.
    const { paths = [], preview = "" } = legalMoves().find((legal) => legal.move === move) ?? {};
    const fitting = paths.filter((path) => taps.every((key) => path.includes(key)));
    pending = { taps: fitting.toSorted((a, b) => b.length - a.length)[0] ?? [], preview, version: version() };
    form.classList.add("is-sending");
    show();
  });
  // In simultaneous play a rival's move can come first.
  document.addEventListener("board:drawing", clear);
  document.addEventListener("board:drawn", () => pending?.version === version() && show());
  document.addEventListener("board:sent", () => {
    pending = null;
    form.classList.remove("is-sending");
    clear();
  }, true);

  // A page whose form posts by htmx, with no socket, gets the same.
  if (!form.hasAttribute("hx-post")) return;
  form.addEventListener("htmx:beforeSend", ({ target, detail: { requestConfig } }) => {
    if (target !== form) return;
    const taps = requestConfig.triggeringEvent?.submitter?.dataset.taps?.split(" ");
    fire("board:sending", { move: requestConfig.parameters.move, taps });
  });
  form.addEventListener("htmx:afterRequest", ({ target }) => target === form && fire("board:sent"));
})();
