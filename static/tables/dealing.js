// Cards that fly between fields and piles. Cards have no ids, which would give hidden ones away. Instead each
// place says what it holds (`data-holds="OWNER COUNT KIND"`), and one place's gain is paired with another's loss.
(() => {
  const FLIGHT = { duration: 450, easing: "cubic-bezier(.3, .7, .3, 1)" };
  const leaving = new Set(); // Copies of cards that are on their way to a pile.
  let before = new Map();

  function survey() {
    const places = [...document.querySelectorAll("#board [data-holds]")].map((place) => {
      const [owner, count, kind] = place.dataset.holds.split(" ");
      const { x, y, width, height } = place.getBoundingClientRect();
      const centre = width ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : null;
      const reached = Boolean(place.querySelector(".is-arriving")); // A pending move shows its card there already.
      return { id: place.id, owner, count: Number(count), kind, centre, card: place.firstElementChild, reached };
    });
    return new Map(places.map((place) => [place.id, place]));
  }

  const surplus = (these, those) =>
    [...these.values()].flatMap((place) => Array(Math.max(place.count - (those.get(place.id)?.count ?? 0), 0)).fill(place));
  const shift = (from, to) => `translate(${to.centre.x - from.centre.x}px, ${to.centre.y - from.centre.y}px)`;

  function fly(card, keyframes) {
    card.parentNode.animate({ zIndex: [3, 3] }, FLIGHT);
    return card.animate(keyframes, FLIGHT);
  }

  function deal(from, to) {
    if (!from.centre || !to.centre || before.get(to.id)?.reached) return;
    if (to.card && to.count === 1) return fly(to.card, { transform: [shift(to, from), "none"] });
    const origin = document.getElementById(from.id);
    if (!from.card || !origin) return;
    const copy = origin.appendChild(from.card.cloneNode(true));
    leaving.add(copy);
    const flight = fly(copy, { transform: ["none", `${shift(from, to)} scale(.3)`], opacity: [1, 1, 0] });
    flight.onfinish = () => copy.remove();
  }

  document.addEventListener("board:drawing", () => {
    for (const copy of leaving) copy.remove();
    leaving.clear();
    before = matchMedia("(prefers-reduced-motion: reduce)").matches ? new Map() : survey();
    for (const place of before.values()) place.card = place.card?.cloneNode(true); // The update rewrites it.
  });
  document.addEventListener("board:drawn", () => {
    if (!before.size) return;
    const after = survey();
    const losses = surplus(before, after);
    let gains = surplus(after, before);
    // Cards of one kind first. A face-down card or a whole pile has no kind, and pairs with any.
    for (const fit of [(a, b) => a.kind && a.kind === b.kind, (a, b) => !a.kind || !b.kind]) {
      gains = gains.filter((gain) => {
        const index = losses.findIndex((loss) => loss.owner === gain.owner && fit(loss, gain));
        if (index >= 0) deal(losses.splice(index, 1)[0], gain);
        return index < 0;
      });
    }
  });
})();
