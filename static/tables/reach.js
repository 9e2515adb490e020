// A board is taller than a phone. When all that is lit after a tap is out of sight, the page glides to the
// nearest; when only some is, the page keeps still under the finger and the bar offers the way there.
(() => {
  const form = document.getElementById("play");
  const more = Object.assign(document.createElement("button"), { type: "button", id: "more", className: "button" });
  const middle = (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const lit = () => [...form.querySelectorAll("#board .is-offered")].filter((target) => target.getClientRects().length);
  const distance = (target) => Math.abs(middle(target).y - innerHeight / 2);
  const nearest = (targets) => targets.toSorted((a, b) => distance(a) - distance(b))[0];

  function isOutOfSight(target) {
    let cover = document.elementFromPoint(middle(target).x, middle(target).y);
    if (!cover) return true;
    for (; !cover.contains(target); cover = cover.parentElement) {
      if (["sticky", "fixed"].includes(getComputedStyle(cover).position)) return true;
    }
    return false;
  }

  function glideTo(target) {
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    target.scrollIntoView({ block: "center", behavior });
  }

  function offerTheRest() {
    const hidden = form.querySelector("#bar.is-picking") ? lit().filter(isOutOfSight) : [];
    if (!hidden.length) return more.remove();
    more.textContent = `${hidden.length} more ${middle(nearest(hidden)).y < innerHeight / 2 ? "above" : "below"}`;
    more.onclick = () => glideTo(nearest(hidden));
    if (!more.isConnected) document.getElementById("let-go").before(more);
  }

  document.addEventListener("board:lit", ({ detail }) => {
    const targets = lit();
    const mayBeDone = form.querySelector("#bar:not(.is-picking) .bar-move[data-final]");
    if (detail.byMe && !mayBeDone && targets.length && targets.every(isOutOfSight)) glideTo(nearest(targets));
    offerTheRest();
  });
  document.addEventListener("scroll", offerTheRest, { passive: true });
})();
