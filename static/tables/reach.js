// A board is taller than a phone. If the places that a tap lights up fit on one screen, the page glides just
// far enough to show them all. If not, it goes to the nearest when none is in sight, and the bar offers the rest.
// Before any tap the page stays put, and the bar only points to what is lit out of sight.
(() => {
  const form = document.getElementById("play");
  const more = Object.assign(document.createElement("button"), { type: "button", id: "more", className: "button" });
  const middle = (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const isDrawn = (target) => target.getClientRects().length;
  const floats = (part) => ["sticky", "fixed"].includes(getComputedStyle(part).position);
  const scrolls = (part) => !part || (!floats(part) && scrolls(part.parentElement));
  const lit = () => [...form.querySelectorAll("#board .is-offered")].filter(isDrawn);
  const distance = (target) => Math.abs(middle(target).y - innerHeight / 2);
  const nearest = (targets) => targets.toSorted((a, b) => distance(a) - distance(b))[0];

  function isOutOfSight(target) {
    let cover = document.elementFromPoint(middle(target).x, middle(target).y);
    if (!cover) return true;
    for (; !cover.contains(target); cover = cover.parentElement) {
      if (floats(cover)) return true;
    }
    return false;
  }

  const behavior = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth");
  const glideTo = (target) => target.scrollIntoView({ block: "center", behavior: behavior() });

  // The least scroll that brings every target and its scroll margin clear of the bars, or 0 if none can.
  function scrollToShow(targets) {
    const page = getComputedStyle(document.documentElement);
    let [least, most] = [-Infinity, Infinity];
    for (const target of targets) {
      const [{ top, bottom }, style] = [target.getBoundingClientRect(), getComputedStyle(target)];
      least = Math.max(least, bottom + parseFloat(style.scrollMarginBottom) + parseFloat(page.scrollPaddingBottom) - innerHeight);
      most = Math.min(most, top - parseFloat(style.scrollMarginTop) - parseFloat(page.scrollPaddingTop));
    }
    return least > most ? 0 : Math.max(least, Math.min(most, 0));
  }

  function bringIntoSight() {
    if (form.querySelector("#bar:not(.is-picking) .bar-move[data-final]")) return; // The turn may be done.
    const targets = lit();
    const hidden = targets.filter(isOutOfSight);
    const top = hidden.length && form.querySelector("#bar.is-picking") ? scrollToShow(targets) : 0;
    if (top) scrollBy({ top, behavior: behavior() });
    else if (hidden.length && hidden.length === targets.length) glideTo(nearest(hidden));
    return Boolean(top);
  }

  function offerTheRest() {
    const [targets, isPicking] = [lit(), form.querySelector("#bar.is-picking")];
    const hidden = targets.filter(isOutOfSight);
    if (!hidden.length) return more.remove();
    const way = middle(nearest(hidden)).y < innerHeight / 2 ? "above" : "below";
    more.textContent = `${hidden.length} ${isPicking && hidden.length < targets.length ? "more" : "lit"} ${way}`;
    more.onclick = () => glideTo(nearest(hidden));
    // Before a tap the bar is full of buttons, so this one joins the prompt.
    const home = form.querySelector(isPicking ? ".bar-actions" : ".bar-status");
    if (more.parentElement !== home) home.insertBefore(more, home.querySelector("#let-go"));
  }

  // All of a hint's taps clear of its caption or, if they lie too far apart, the first.
  function showHint({ detail }) {
    const targets = detail.targets.filter(isDrawn).filter(scrolls);
    const boxes = targets.map((target) => target.getBoundingClientRect());
    const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    const floor = document.getElementById("note").getBoundingClientRect().top;
    const ceiling = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (bottom <= floor && !targets.some(isOutOfSight)) return;
    if (bottom - top > floor - ceiling) glideTo(targets[0]);
    else scrollBy({ top: (top + bottom - ceiling - floor) / 2, behavior: behavior() });
  }

  document.addEventListener("board:lit", ({ detail }) => {
    const willShowAll = detail.byMe && bringIntoSight();
    if (willShowAll) more.remove();
    else offerTheRest();
  });
  document.addEventListener("board:hinted", showHint);
  addEventListener("load", offerTheRest);
  document.addEventListener("onscrollend" in window ? "scrollend" : "scroll", offerTheRest, { passive: true });
})();
