// Changing one drawn board into the next, keeping scroll, focus and open folds, with pieces that travel
// (`data-travel`) or drop in (`data-drop`), and figures that jump when they change (`data-tally`).
window.morphBoard = (element, html) => {
  const travellers = () => [...element.querySelectorAll("[data-travel][id]")];
  const place = (piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return width ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : null;
  };
  const before = new Map(travellers().map((piece) => [piece.id, place(piece)]));
  const kinds = new Map(travellers().map((piece) => [piece.id, piece.dataset.travel]));
  const picked = travellers().filter((piece) => piece.dataset.travel && piece.matches(".is-picked")).map(({ id }) => id);
  const droppers = () => [...element.querySelectorAll("[data-drop][id]")];
  const landed = new Set(droppers().map(({ id }) => id));
  document.dispatchEvent(new CustomEvent("board:drawing"));
  const tallies = [...element.querySelectorAll("[data-tally], .player-score")].map((tally) => [tally, tally.textContent]);

  Idiomorph.morph(element, html, {
    callbacks: {
      // The drawn board holds only an empty place for what the page has fetched since (`data-fetched`).
      beforeNodeMorphed: (node) => node.dataset?.fetched === undefined,
      beforeAttributeUpdated: (name, node) => !(["open", "checked"].includes(name) && "keep" in node.dataset),
    },
  });
  document.dispatchEvent(new CustomEvent("board:drawn"));

  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [tally, was] of tallies) {
    if (tally.textContent !== was) tally.animate({ scale: [1, 1.45, 1] }, { duration: 380, easing: "ease-out" });
  }
  for (const piece of droppers().filter(({ id }) => !landed.has(id))) {
    piece.animate({ translate: ["0 -60px", "0 0"], opacity: [0, 1] }, { duration: 600, easing: "ease-out" });
  }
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
  for (const [piece, to] of travellers().map((piece) => [piece, place(piece)])) {
    const from = before.get(piece.id);
    if (!from || !to || Math.hypot(from.x - to.x, from.y - to.y) < 4) continue;
    const scale = piece.parentNode.getScreenCTM?.()?.a || 1; // SVG units are not pixels.
    const translate = [`${(from.x - to.x) / scale}px ${(from.y - to.y) / scale}px`, "0 0"];
    piece.animate({ translate }, { duration: 380, easing: "cubic-bezier(.3, .8, .3, 1)" });
  }
};
