// Bringing a small panel forward when a move needs it, and putting it back. Opening one by hand needs no script.
(() => {
  const board = () => document.getElementById("board");
  const within = (root, selector) => [...root.querySelectorAll(selector)];
  const isDrawn = (element) => element.getClientRects().length > 0;
  const isSmall = (panel) => isDrawn(panel.querySelector(".panel-open")); // A board hides the opener where it has room.
  const bodyOf = (panel) => panel.querySelector(".panel-body");
  const isOpen = (panel) => bodyOf(panel).matches(":popover-open");
  const setOpen = (panel, open) => isOpen(panel) !== open && bodyOf(panel).togglePopover(open);

  let lit; // The latest detail of "board:lit".
  let arrangedFor; // A panel that the player has put back stays back until the next tap or move.
  let served = new Set(); // The panels that were part of the last choice. One that is open only to be read stays open.
  let frame;

  function arrange() {
    cancelAnimationFrame(frame);
    if (!board() || lit.isSending) return;
    const panels = within(board(), ".panel");
    const small = panels.filter(isSmall);
    const offered = within(board(), ".is-offered");
    const inReach = offered.filter((place) => !small.includes(place.closest(".panel")) && isDrawn(place));
    const keysInReach = new Set(inReach.map((place) => place.dataset.tap));
    const shutAway = offered.filter((place) => !keysInReach.has(place.dataset.tap));
    const holding = small.filter((panel) => shutAway.some((place) => panel.contains(place)));
    const hinted = shutAway.find((place) => place.dataset.tap === lit.hinted)?.closest(".panel");
    const isTheOnlyWay = holding.length === 1 && !inReach.length && !document.querySelector("#bar .bar-move");
    const needed = hinted ?? (lit.isPicking || isTheOnlyWay ? holding[0] : null);

    if (lit.state !== arrangedFor) {
      for (const panel of panels) if (panel !== needed && served.has(panel.id)) setOpen(panel, false);
      const isTyping = document.activeElement.matches("input, textarea");
      if (needed && !isTyping) setOpen(needed, true);
    }
    arrangedFor = lit.state;
    served = new Set(small.filter((panel) => panel.querySelector(".is-offered, .is-picked")).map(({ id }) => id));
    for (const panel of panels) {
      if (!small.includes(panel)) setOpen(panel, false);
      panel.classList.toggle("has-lit", holding.includes(panel));
    }
    document.dispatchEvent(new CustomEvent("board:arranged"));
  }

  document.addEventListener("board:lit", ({ detail }) => {
    lit = detail;
    cancelAnimationFrame(frame);
    if (detail.byKeyboard) arrange(); // The focus is about to move, perhaps into a panel.
    else frame = requestAnimationFrame(arrange);
  });
  addEventListener("resize", () => {
    arrangedFor = undefined;
    if (lit) arrange();
  });

  // The keyboard's focus is never on something that is shrunk, or under a panel.
  document.addEventListener("focusin", ({ target }) => {
    if (!board()?.contains(target) || !target.matches(":focus-visible")) return;
    for (const panel of within(board(), ".panel").filter(isSmall)) {
      if (bodyOf(panel).contains(target)) setOpen(panel, true);
      else if (!panel.contains(target)) setOpen(panel, false);
    }
  });
})();
