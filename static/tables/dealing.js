// Cards that fly between fields and piles. Cards have no ids, which would give hidden ones away. Instead each
// place says what it holds (`data-holds="OWNER COUNT KIND"`), and one place's gain is paired with another's loss.
(() => {
  const FLIGHT = { duration: 450, easing: "cubic-bezier(.3, .7, .3, 1)" };
  const leaving = new Set(); // Copies of cards that are on their way to a pile.
  let before = null;

  function centreOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return width ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : null;
  }

  function survey() {
    const places = [...document.querySelectorAll("#board [data-holds]")].map((element) => {
      const [owner, count, kind] = element.dataset.holds.split(" ");
      return { element, owner, count: Number(count), kind };
    });
    return new Map(places.map((place) => [place.element.id, place]));
  }

  const surplus = (these, those) =>
    [...these].flatMap(([id, place]) => Array(Math.max(place.count - (those.get(id)?.count ?? 0), 0)).fill(place));
  const shift = (from, to) => `translate(${to.x - from.x}px, ${to.y - from.y}px)`;

  // Cards of one kind first. A face-down card or a whole pile has no kind, and pairs with any.
  function pairs(losses, gains) {
    const found = [];
    for (const fit of [(a, b) => a.kind && a.kind === b.kind, (a, b) => !a.kind || !b.kind]) {
      gains = gains.filter((gain) => {
        const index = losses.findIndex((loss) => loss.owner === gain.owner && fit(loss, gain));
        if (index >= 0) found.push([losses.splice(index, 1)[0], gain]);
        return index < 0;
      });
    }
    return found;
  }

  function fly(card, keyframes) {
    card.parentNode.animate({ zIndex: [3, 3] }, FLIGHT);
    return card.animate(keyframes, FLIGHT);
  }

  function deal(from, to, goal) {
    const card = to.element.firstElementChild;
    if (card && to.count === 1) return fly(card, { transform: [shift(goal, from.centre), "none"] });
    if (!from.card || !from.element.isConnected) return;
    from.element.insertAdjacentHTML("beforeend", from.card);
    const copy = from.element.lastElementChild;
    leaving.add(copy);
    const flight = fly(copy, { transform: ["none", `${shift(from.centre, goal)} scale(.3)`], opacity: [1, 1, 0] });
    flight.onfinish = () => copy.remove();
  }

  // It captures, so that it measures the page as painted, before another script changes it and forces a layout.
  addEventListener("board:drawing", () => {
    if (!before && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      // A pending move shows its card at its goal already.
      const reached = document.querySelector("#board .is-pending[data-landing]");
      before = { places: survey(), reached };
      for (const place of before.places.values()) {
        place.centre = centreOf(place.element);
        place.card = place.element.firstElementChild?.outerHTML; // The update rewrites it.
      }
    }
    for (const copy of leaving) copy.remove();
    leaving.clear();
  }, true);

  // It waits for the frame, when every other script has made its changes and one layout serves all.
  document.addEventListener("board:drawn", () =>
    requestAnimationFrame(() => {
      if (!before) return;
      const [{ places, reached }, after] = [before, survey()];
      before = null;
      const flights = pairs(surplus(places, after), surplus(after, places))
        .filter(([from, to]) => from.centre && to.element !== reached)
        .map(([from, to]) => [from, to, centreOf(to.element)]);
      for (const [from, to, goal] of flights) if (goal) deal(from, to, goal);
    }),
  );
})();
