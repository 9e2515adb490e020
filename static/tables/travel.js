// After an update, pieces travel (`data-travel`) or drop in (`data-drop`), and figures that changed jump (`data-tally`).
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const travellers = () => all("#board [data-travel][id]");
  const droppers = () => all("#board [data-drop][id]");
  let earlier = null;

  function place(piece) {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return width ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : null;
  }

  function survey() {
    const pieces = travellers();
    return {
      // A piece that is leaving has been shown at its goal already.
      before: new Map(pieces.map((piece) => [piece.id, piece.closest(".is-leaving") ? null : place(piece)])),
      kinds: new Map(pieces.map((piece) => [piece.id, piece.dataset.travel])),
      picked: pieces.filter((piece) => piece.dataset.travel && piece.matches(".is-picked")).map(({ id }) => id),
      landed: new Set(droppers().map(({ id }) => id)),
      tallies: all("#table [data-tally], .player-score").map((tally) => [tally, tally.textContent]),
    };
  }

  function animate({ before, kinds, picked, landed, tallies }) {
    // A move does not say which of two equal pieces it takes, so the one that went sets out from the tapped place.
    const stayed = (id) => document.getElementById(id)?.dataset.travel === kinds.get(id);
    const went = [...kinds.keys()].filter((id) => kinds.get(id) && !picked.includes(id) && !stayed(id));
    for (const id of picked.filter(stayed)) {
      const index = went.findIndex((other) => kinds.get(other) === kinds.get(id));
      if (index < 0) continue;
      const [twin] = went.splice(index, 1);
      const tapped = before.get(id);
      before.set(id, before.get(twin)).set(twin, tapped);
    }
    // Everything is measured before anything is animated, or each piece would cost a layout of its own.
    const journeys = travellers().flatMap((piece) => {
      const [from, to] = [before.get(piece.id), place(piece)];
      if (!from || !to || Math.hypot(from.x - to.x, from.y - to.y) < 4) return [];
      const scale = piece.parentNode.getScreenCTM?.()?.a || 1; // SVG units are not pixels.
      return [[piece, `${(from.x - to.x) / scale}px ${(from.y - to.y) / scale}px`]];
    });
    for (const [piece, start] of journeys) {
      piece.animate({ translate: [start, "0 0"] }, { duration: 380, easing: "cubic-bezier(.3, .8, .3, 1)" });
    }
    for (const [tally, was] of tallies) {
      if (tally.textContent !== was) tally.animate({ scale: [1, 1.45, 1] }, { duration: 380, easing: "ease-out" });
    }
    for (const piece of droppers().filter(({ id }) => !landed.has(id))) {
      piece.animate({ translate: ["0 -60px", "0 0"], opacity: [0, 1] }, { duration: 600, easing: "ease-out" });
    }
  }

  document.addEventListener("board:drawing", () => {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) earlier ??= survey();
  });
  // It waits for the frame, when every other script has made its changes and one layout serves all.
  document.addEventListener("board:drawn", () =>
    requestAnimationFrame(() => {
      if (earlier) animate(earlier);
      earlier = null;
    }),
  );
})();
