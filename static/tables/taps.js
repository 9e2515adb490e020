// Turning taps into moves. Each legal move comes with the paths of taps that make it;
// this script lights up what can continue a path, and plays the move when one is complete.
(() => {
  const form = document.getElementById("play");
  const all = (selector) => [...form.querySelectorAll(selector)];
  const say = (text, urgent) => document.dispatchEvent(new CustomEvent("board:say", { detail: { text, urgent } }));
  const table = () => document.getElementById("table");

  let paths = []; // Each is { keys, legal }.
  let taps = [];
  let hinted = [];
  let version;

  const from = (keys) => paths.filter((path) => keys.every((key, index) => path.keys[index] === key));
  const completedBy = (keys) => [...new Set(from(keys).filter((path) => path.keys.length === keys.length).map((path) => path.legal))];

  function readBoard() {
    paths = legalMoves().flatMap((legal) => legal.paths.map((keys) => ({ keys, legal })));
    const now = `${table().dataset.seat} ${table().dataset.version}`;
    if (now !== version || !from(taps).length) taps = [];
    if (now !== version) hinted = [];
    version = now;
    paint();
  }

  // `byMe` is for what follows from the player's own tap, which alone may move the page.
  function paint(byMe = false) {
    const open = from(taps);
    const offered = new Set(open.map((path) => path.keys[taps.length]));
    const firsts = new Set(paths.map((path) => path.keys[0]));
    const previews = new Map(
      open.filter((path) => path.keys.length === taps.length + 1).map((path) => [path.keys.at(-1), path.legal.preview]),
    );
    for (const target of all("[data-tap]")) {
      const key = target.dataset.tap;
      const picked = taps.includes(key);
      target.classList.toggle("is-offered", offered.has(key));
      target.classList.toggle("is-picked", picked);
      target.classList.toggle("is-hinted", hinted.includes(key));
      target.tabIndex = offered.has(key) || picked || (!taps.length && firsts.has(key)) ? 0 : -1;
      if (picked) target.setAttribute("aria-pressed", "true");
      else target.removeAttribute("aria-pressed");
      for (const slot of target.querySelectorAll("[data-preview]")) slot.textContent = previews.get(key) ?? "";
    }
    for (const part of all("[data-when]")) part.classList.toggle("is-shown", taps.includes(part.dataset.when));
    for (const button of all(".bar-move")) button.classList.toggle("is-hinted", hinted.includes(button.value));
    for (const part of all("#board, #bar")) part.classList.toggle("is-picking", taps.length > 0);

    const candidates = taps.length ? completedBy(taps).filter(({ label }) => label).map(candidate) : [];
    document.getElementById("candidates").replaceChildren(...candidates);
    document.getElementById("next-tap").textContent = taps.length ? nextTap() : "";
    document.dispatchEvent(new CustomEvent("board:lit", { detail: { byMe } }));
  }

  function candidate({ move, label, final }) {
    const button = Object.assign(document.createElement("button"), { name: "move", value: move, textContent: label });
    button.className = hinted.includes(move) ? "button is-hinted" : "button";
    button.dataset.taps = taps.join(" ");
    button.toggleAttribute("data-final", final);
    return button;
  }

  // What is left to do on a path, in the board's own nouns for whatever is lit.
  function nextTap() {
    const nouns = new Set(all("#board .is-offered").map((target) => target.closest("[data-noun]")?.dataset.noun ?? "place"));
    if (!nouns.size) return "Now choose what to do.";
    const inBar = form.querySelector("#candidates button, #bar .is-offered");
    return `Now tap a lit ${[...nouns].join(" or ")}${inBar ? ", or choose here" : ""}.`;
  }

  async function explain(keys) {
    const query = new URLSearchParams({ seat: table().dataset.seat, taps: keys.join(" ") });
    const response = await fetch(`${form.dataset.why}?${query}`).catch(() => null);
    const why = response?.ok && (await response.text());
    if (why) say(why, true);
  }

  function tap(key, event) {
    if (from([...taps, key]).length) taps.push(key);
    else if (taps.includes(key)) return letGo(taps.indexOf(key));
    else if (from([key]).length) taps = [key];
    else return paths.length && explain([...taps, key]);

    const moves = completedBy(taps);
    if (moves.length === 1 && from(taps).every((path) => path.legal === moves[0])) {
      if (isSlip(event, moves[0].final)) taps.pop();
      else {
        say();
        playMove(moves[0].move, taps);
      }
    }
    paint(event.detail > 0);
    if (!event.detail) focusNext();
  }

  function letGo(keep = 0) {
    taps = taps.slice(0, keep);
    paint();
  }

  function focusNext() {
    const next = all("#candidates button, .is-offered").find((target) => target.getClientRects().length);
    (next ?? form.querySelector(".bar-move"))?.focus();
  }

  // A quick second tap on the same spot, even across a page load, never makes a move that cannot be undone.
  let previousTap = null;
  function rememberTap(event) {
    if (!event.detail) return; // Not from a pointer.
    previousTap = JSON.parse(sessionStorage.getItem("last-tap"));
    sessionStorage.setItem("last-tap", JSON.stringify({ x: event.clientX, y: event.clientY, at: Date.now() }));
  }
  function isSlip(event, isFinal) {
    if (!event.detail || !previousTap || !isFinal) return false;
    const { x, y, at } = previousTap;
    return Date.now() - at < 700 && Math.hypot(event.clientX - x, event.clientY - y) < 24;
  }

  document.addEventListener("click", rememberTap, true);
  form.addEventListener("click", (event) => {
    const target = event.target.closest("[data-tap], [name=move], #let-go");
    if (!target) return;
    if (target.id === "let-go") letGo();
    else if (target.name === "move") isSlip(event, "final" in target.dataset) && event.preventDefault();
    else if (!form.classList.contains("is-sending")) tap(target.dataset.tap, event);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && taps.length) {
      letGo();
      focusNext();
    }
    if (["Enter", " "].includes(event.key) && event.target.matches("[data-tap]:not(button)")) {
      event.preventDefault();
      tap(event.target.dataset.tap, event);
    }
  });
  document.addEventListener("board:sent", () => {
    taps = [];
    paint(form.dataset.keyboard === undefined);
  });

  document.addEventListener("board:hint", ({ detail }) => {
    const legal = legalMoves().find(({ move }) => move === detail.move);
    if (!legal) return;
    hinted = [legal.move, ...(legal.paths[0] ?? [])];
    letGo();
    say(detail.text);
    const targets = hinted.flatMap((key) => all("#board .is-hinted").filter((target) => target.dataset.tap === key));
    document.dispatchEvent(new CustomEvent("board:hinted", { detail: { targets } }));
  });
  document.addEventListener("board:drawn", () => {
    const byKeyboard = form.dataset.keyboard !== undefined;
    const before = version;
    readBoard();
    const focusIsFree = !document.activeElement.closest("input, textarea, select, dialog, #all-moves, #undo:enabled");
    if (byKeyboard && version !== before && focusIsFree) focusNext();
  });
  document.addEventListener("keydown", () => (form.dataset.keyboard = ""));
  document.addEventListener("pointerdown", () => delete form.dataset.keyboard);
  readBoard();
})();
