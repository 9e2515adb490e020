// Changing one drawn board into the next, keeping scroll, focus and open folds, with pieces that travel
// (`data-travel`) and figures that jump when they change (`data-tally`).
window.morphBoard = (element, html) => {
  const travellers = () => [...element.querySelectorAll("[data-travel][id]")];
  const place = (piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return width ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : null;
  };
  const before = new Map(travellers().map((piece) => [piece.id, place(piece)]));
  const tallies = [...element.querySelectorAll("[data-tally], .player-score")].map((tally) => [tally, tally.textContent]);

  Idiomorph.morph(element, html, {
    callbacks: {
      beforeAttributeUpdated: (name, node) => !(["open", "checked"].includes(name) && "keep" in node.dataset),
    },
  });
  document.dispatchEvent(new CustomEvent("board:drawn"));

  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [tally, was] of tallies) {
    if (tally.textContent !== was) tally.animate({ scale: [1, 1.45, 1] }, { duration: 380, easing: "ease-out" });
  }
  for (const [piece, to] of travellers().map((piece) => [piece, place(piece)])) {
    const from = before.get(piece.id);
    if (!from || !to || Math.hypot(from.x - to.x, from.y - to.y) < 4) continue;
    const scale = piece.parentNode.getScreenCTM?.()?.a || 1; // SVG units are not pixels.
    const translate = [`${(from.x - to.x) / scale}px ${(from.y - to.y) / scale}px`, "0 0"];
    piece.animate({ translate }, { duration: 380, easing: "cubic-bezier(.3, .8, .3, 1)" });
  }
};
