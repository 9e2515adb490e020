// What fit.py and test_taps.py do inside the page. No move is ever sent.
window.fit = (() => {
  const LEAST_PX = 27.5; // 28, less a grid's rounding.
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect();
  const isDrawn = (element) => boxOf(element).width > 0 && getComputedStyle(element).visibility === "visible";
  const placesOf = (key) => all(`[data-tap="${CSS.escape(key)}"]`);

  // Waiting for real frames would take most of the test's time, so `settle` runs what they would.
  const frames = new Map();
  let lastFrame = 1e6;
  const realFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => (frames.set(++lastFrame, callback), realFrame(settle), lastFrame);
  window.cancelAnimationFrame = (id) => frames.delete(id);
  function settle() {
    for (const [id, callback] of frames) if (frames.delete(id)) callback();
  }

  const sent = [];
  const holdBack = (event) => (event.preventDefault(), event.stopImmediatePropagation(), sent.push(event.submitter.value));
  addEventListener("submit", holdBack, true);

  function click(element) {
    sessionStorage.clear();
    element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: -99, clientY: -99 }));
    settle();
  }

  function show(html) {
    document.dispatchEvent(new CustomEvent("board:update", { detail: { html } }));
    if (!html.includes(`data-drawing="${document.getElementById("table").dataset.drawing}"`)) throw new Error("The page refused a position.");
    begin([]);
  }

  function begin(keys) {
    click(document.getElementById("let-go"));
    for (const key of keys) {
      const places = placesOf(key);
      const panel = places.every(faultOf) && places.map((place) => place.closest(".has-lit")).find(Boolean);
      if (panel) panel.querySelector(".panel-body").togglePopover(true);
      if (places.length) click(places.find((place) => !faultOf(place)) ?? places[0]);
    }
  }

  const paths = () => legalMoves().flatMap(({ move, paths }) => paths.map((keys) => ({ move, keys })));
  const from = (known, keys) => known.filter((path) => keys.every((key, index) => path.keys[index] === key));

  // Every way to have begun a move without making it.
  function beginnings() {
    const known = paths();
    const starts = new Set(known.flatMap(({ keys }) => keys.map((_, index) => keys.slice(0, index + 1).join(" "))));
    return [...starts].map((start) => start.split(" ")).filter((keys) => {
      const open = from(known, keys);
      return open.some((path) => path.move !== open[0].move) || open.every((path) => path.keys.length > keys.length);
    });
  }

  function nameOf(element) {
    return element ? `${element.localName}${element.id && `#${element.id}`}.${element.classList[0] ?? ""}` : "nothing";
  }

  function faultOf(place) {
    const { x, y, width, height, right, bottom } = boxOf(place);
    if (!isDrawn(place)) return "is not drawn";
    if (x < -1 || y < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return "is off the screen";
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!place.contains(top) && !(place.dataset.tap && top?.closest("[data-tap]")?.dataset.tap === place.dataset.tap)) {
      return `is covered by ${nameOf(top)}`;
    }
    if (Math.min(width, height) < LEAST_PX) return `is ${Math.floor(width)} x ${Math.floor(height)} px`;
    const overlaps = (box) => Math.min(right, box.right) - Math.max(x, box.x) > 1 && Math.min(bottom, box.bottom) - Math.max(y, box.y) > 1;
    const note = all(".note:popover-open, .lesson.is-current").find((note) => overlaps(boxOf(note)));
    return note ? `is under ${nameOf(note)}` : "";
  }

  // Before the first tap, a place may wait in a small panel that glows.
  function faultOfKey(key, isBegun) {
    const places = placesOf(key).filter((place) => place.matches(".is-offered"));
    if (!places.length) return "has no lit place";
    const faults = places.map(faultOf);
    if (faults.includes("")) return "";
    const panel = places.map((place) => place.closest(".has-lit")).find(Boolean);
    const body = panel?.querySelector(".panel-body");
    if (isBegun || !panel || body.matches(":popover-open")) return faults.find((fault) => fault !== "is not drawn") ?? faults[0];
    const opener = faultOf(panel.querySelector(".panel-open"));
    if (opener) return `is in a panel that ${opener}`;
    body.showPopover();
    settle();
    const fault = faultOfKey(key, true);
    body.hidePopover();
    return fault && `${fault}, with its panel open`;
  }

  function faultsAfter(keys) {
    begin(keys);
    const faults = [];
    const note = (what, fault) => fault && faults.push({ keys, what, fault });
    const next = new Set(from(paths(), keys).flatMap((path) => path.keys[keys.length] ?? []));
    for (const key of next) note(key, faultOfKey(key, keys.length > 0));
    for (const button of all("#bar .button:not(:disabled)").filter(isDrawn)) note(`the button "${button.textContent.trim()}"`, faultOf(button));
    for (const [what, element] of [["the page", document.documentElement], ["the board", document.getElementById("board")]]) {
      const [across, down] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
      note(what, Math.max(across, down) > 1 && `scrolls by ${across} x ${down} px`);
    }
    const prompt = document.querySelector(keys.length ? "#next-tap" : "#status");
    const isCut = boxOf(prompt).bottom > boxOf(prompt.parentNode).bottom + 3;
    // On the narrowest screens, and once the buttons are the question, they may take its place.
    if (prompt.closest(".is-crowded")) note("the prompt", !keys.length && innerWidth >= 390 && `gives way to buttons: ${prompt.textContent}`);
    else note("the prompt", isCut && `is cut short: ${prompt.textContent}`);
    for (const score of all(".player-score")) note("a score", boxOf(score).right > boxOf(score.parentNode).right + 1 && "is cut short");
    return faults;
  }

  // With no tap, and then after at most so many beginnings, spread evenly over those that light up different places.
  function faults(most) {
    const known = paths();
    const lightsUp = (keys) => `${keys.length} ${[...new Set(from(known, keys).map((path) => path.keys[keys.length]))]}`;
    const different = [...new Map(beginnings().map((keys) => [lightsUp(keys), keys])).values()];
    const step = Math.max(different.length / most, 1);
    const chosen = different.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
    return [[], ...chosen].flatMap(faultsAfter);
  }

  return { all, show, begin, beginnings, faults, click, placesOf, paths, sent };
})();
