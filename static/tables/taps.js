// Turning taps into moves. Each legal move comes with the paths of taps that make it;
// this script lights up what can continue a path, and plays the move when one is complete.
(() => {
  const NEAR_PX = 22; // How far a tap may miss a lit place.
  const NEAR_ON_TIP_PX = 6; // The same, for a tap on something that has a tip of its own to show.
  const DOUBLE_TAP_MS = 700;
  const DOUBLE_TAP_PX = 24;

  const form = document.getElementById("play");
  const words = document.getElementById("words").dataset;
  const all = (selector) => [...form.querySelectorAll(selector)];
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const say = (text, urgent) => fire("board:say", { text, urgent });
  const table = () => document.getElementById("table");
  const isSending = () => form.classList.contains("is-sending");
  const write = (element, text) => element.textContent !== text && (element.textContent = text);

  let paths = []; // Each is { keys, legal }.
  let taps = [];
  let hint = null; // Or { move, keys }.
  let version;
  let tapCount = 0;

  const from = (keys) => paths.filter((path) => keys.every((key, index) => path.keys[index] === key));
  const completedBy = (keys) => [...new Set(from(keys).filter((path) => path.keys.length === keys.length).map((path) => path.legal))];

  // The move that these taps make at once: they complete it, and can lead to no other.
  function settledBy(keys) {
    const [legal] = completedBy(keys);
    return legal && from(keys).every((path) => path.legal === legal) ? legal : null;
  }

  function readBoard() {
    paths = legalMoves().flatMap((legal) => legal.paths.map((keys) => ({ keys, legal })));
    const now = `${table().dataset.seat} ${table().dataset.version}`;
    if (now !== version || !from(taps).length) taps = [];
    if (now !== version) hint = null;
    version = now;
    paint();
  }

  function paint() {
    const open = isSending() ? [] : from(taps);
    const offered = new Set(open.map((path) => path.keys[taps.length]));
    const previews = new Map(
      open.filter((path) => path.keys.length === taps.length + 1).map((path) => [path.keys.at(-1), path.legal.preview]),
    );
    for (const target of all("[data-tap]")) {
      const key = target.dataset.tap;
      const picked = taps.includes(key);
      const tabIndex = offered.has(key) || picked ? "0" : "-1";
      target.classList.toggle("is-offered", offered.has(key));
      target.classList.toggle("is-picked", picked);
      target.classList.toggle("is-hinted", Boolean(hint?.keys.includes(key)));
      // The focused element keeps its place in the tab order, since changing that would force a layout.
      const staysInOrder = target === document.activeElement && tabIndex === "-1";
      if (target.getAttribute("tabindex") !== tabIndex && !staysInOrder) target.setAttribute("tabindex", tabIndex);
      if (picked) target.setAttribute("aria-pressed", "true");
      else target.removeAttribute("aria-pressed");
    }
    // While a move is sent, pending.css hides the previews, which spares the layout that emptying them would cost.
    for (const slot of isSending() ? [] : all("[data-tap] [data-preview]")) write(slot, previews.get(slot.closest("[data-tap]").dataset.tap) ?? "");
    for (const part of all("[data-when]")) part.classList.toggle("is-shown", taps.includes(part.dataset.when));
    for (const button of all(".bar-move")) button.classList.toggle("is-hinted", hint?.move === button.value);
    const isPicking = taps.length > 0;
    if (!isSending()) document.getElementById("board")?.classList.toggle("is-picking", isPicking);
    for (const part of [form, document.getElementById("bar")]) part.classList.toggle("is-picking", isPicking && !isSending());

    const candidates = isPicking && !isSending() ? completedBy(taps).filter(({ label }) => label).map(candidate) : [];
    document.getElementById("candidates").replaceChildren(...candidates);
    write(document.getElementById("next-tap"), isPicking && !isSending() ? nextTap() : "");
    fire("board:lit", {
      state: `${version} ${taps} ${hint?.move}`,
      hinted: hint?.keys[taps.length],
      isPicking,
      isSending: isSending(),
      byKeyboard: "keyboard" in form.dataset,
    });
  }

  function candidate({ move, label, final }) {
    const button = Object.assign(document.createElement("button"), { name: "move", value: move, textContent: label });
    button.className = hint?.move === move ? "button is-hinted" : "button";
    button.dataset.taps = taps.join(" ");
    button.toggleAttribute("data-final", final);
    return button;
  }

  // What is left to do on a path, in the board's own nouns for whatever is lit.
  function nextTap() {
    const nouns = new Set(all("#board .is-offered").map((target) => target.closest("[data-noun]")?.dataset.noun ?? words.place));
    if (!nouns.size) return words.choose;
    const thing = nouns.size > 1 ? new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(nouns) : [...nouns][0];
    return (form.querySelector("#candidates button, #bar .is-offered") ? words.tapOrChoose : words.tapLit).replace("{thing}", thing);
  }

  async function refuse(key) {
    const { seat, myTurn, over } = table().dataset;
    if (seat === undefined || over !== undefined) return; // Who only watches gets the tip alone.
    if (myTurn === undefined && !paths.length) return say(`${words.notMyTurn} ${document.getElementById("status").textContent}`, true);
    const [asked, otherwise] = [`${version} ${tapCount}`, taps.length ? words.misfit : ""];
    const query = new URLSearchParams({ seat, taps: [...taps, key].join(" ") });
    const headers = { "Page-Language": document.documentElement.lang };
    const response = await fetch(`${form.dataset.why}${form.dataset.why.includes("?") ? "&" : "?"}${query}`, { headers }).catch(() => null);
    const why = (response?.ok && (await response.text().catch(() => ""))) || otherwise;
    // On a slow line the answer can come after the next tap, about which it would be wrong.
    if (why && asked === `${version} ${tapCount}`) say(why, true);
  }

  const aimsOf = (key) => all("[data-tap][data-aims]").find((target) => target.dataset.tap === key)?.dataset.aims;

  // Whether a tap that does not continue the path may begin another. It must be on a piece, not on a place that
  // makes a move by itself. And a power that awaits its target (`data-aims`) gives way only to another of its kind.
  function switchesTo(key) {
    const isPiece = from([key]).some((path) => path.keys.length > 1) && !settledBy([key]);
    return isPiece && taps.map(aimsOf).every((aims) => aims === undefined || aims === aimsOf(key));
  }

  // A thing that was picked by a move (`data-held`) is let go by Undo. A tap on another of its group is then repeated.
  let afterUndo = null;
  function letsGoOfHeld(key, event) {
    const [held, undo] = [form.querySelector("[data-held]"), form.querySelector("#undo:enabled")];
    if (!held || !undo || aimsOf(key) !== held.dataset.aims) return false;
    undo.click();
    afterUndo = key === held.dataset.tap ? null : { key, event, version, tapCount };
    return true;
  }
  function repeatTap() {
    if (!afterUndo || isSending() || afterUndo.version === version) return;
    const { key, event, tapCount: then } = afterUndo;
    afterUndo = null;
    if (then === tapCount) tap(key, event);
  }

  function tap(key, event) {
    if (from([...taps, key]).length) taps.push(key);
    else if (taps.includes(key)) return letGo(taps.indexOf(key));
    else if (switchesTo(key)) taps = [key];
    else return letsGoOfHeld(key, event) || refuse(key);

    const legal = settledBy(taps);
    if (legal && isDoubleTap(event, legal.final)) taps.pop();
    else if (legal) {
      say();
      return playMove(legal.move, taps);
    }
    paint();
    if (!event.detail) focusNext();
  }

  function letGo(keep = 0) {
    taps = taps.slice(0, keep);
    paint();
  }

  function focusNext() {
    const drawn = all("#candidates button, .is-offered, .has-lit > .panel-open").filter((target) => target.getClientRects().length);
    const inOpenPanel = drawn.find((target) => target.closest(".panel-body:popover-open"));
    (inOpenPanel ?? drawn.find((target) => !target.closest(".has-lit")) ?? drawn[0] ?? form.querySelector(".bar-move"))?.focus();
  }

  // The lit place that a finger has just missed, if any. One that is shrunk or covered cannot have been meant.
  function nearestLit({ target, clientX: x, clientY: y }) {
    if (!target.closest("#board") || target.closest("a, button, summary, label, input, .panel-head")) return null;
    const tip = target.closest("[data-tip]");
    const near = all("#board .is-offered").flatMap((place) => {
      const box = place.getBoundingClientRect();
      const distance = Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
      if (distance > (tip && !tip.contains(place) ? NEAR_ON_TIP_PX : NEAR_PX)) return [];
      const [middleX, middleY] = [box.x + box.width / 2, box.y + box.height / 2];
      const isOnTop = place.contains(document.elementFromPoint(middleX, middleY));
      return isOnTop ? [{ place, distance: distance + Math.hypot(middleX - x, middleY - y) / 100 }] : [];
    });
    return near.sort((a, b) => a.distance - b.distance)[0]?.place;
  }

  // A quick second tap on the same spot, even across a page load, never makes a move that cannot be undone.
  let previousTap = null;
  function rememberTap(event) {
    tapCount += 1;
    if (!event.detail) return; // Not from a pointer.
    previousTap = JSON.parse(sessionStorage.getItem("last-tap"));
    const isOnMove = Boolean(event.target.closest("#bar [name=move]"));
    const isOnChoice = Boolean(event.target.closest("#bar [data-choice]"));
    sessionStorage.setItem("last-tap", JSON.stringify({ x: event.clientX, y: event.clientY, at: Date.now(), isOnMove, isOnChoice }));
    // A choice that makes a move goes, and Undo, another move or the log's button takes its place under the finger.
    const isOnNewcomer = event.target.closest("#undo, .bar-move, .bar .tool, .corner");
    if (isOnNewcomer && isDoubleTap(event, previousTap?.isOnChoice)) event.preventDefault();
  }
  function isDoubleTap(event, isGuarded) {
    if (!event.detail || !previousTap || !isGuarded) return false;
    const { x, y, at } = previousTap;
    return Date.now() - at < DOUBLE_TAP_MS && Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP_PX;
  }

  // A tap beside an open sheet closes it. It is no move, unless the sheet is the board's own and the tap squarely on a place.
  let closing = null;
  document.addEventListener("pointerdown", ({ target }) => {
    delete form.dataset.keyboard;
    const open = document.querySelector(":popover-open:not(.note)");
    closing = open?.contains(target) ? null : open;
  });

  document.addEventListener("click", rememberTap, true);
  form.addEventListener("click", (event) => {
    // When a move's button goes, Undo or a link takes its place under the finger.
    if (event.target.closest("#undo, #bar a") && isDoubleTap(event, previousTap?.isOnMove)) return event.preventDefault();
    const closed = event.detail && event.target.closest("#board") && closing;
    if (closed && !closed.closest("#board")) return closed.togglePopover(false);
    const target = event.target.closest("[data-tap], [name=move], #let-go") ?? (event.detail && !closed && nearestLit(event));
    if (!target) return;
    if (target.id === "let-go") letGo();
    else if (target.name === "move") isDoubleTap(event, "final" in target.dataset) && event.preventDefault();
    else if (!isSending()) tap(target.dataset.tap, event);
  });
  document.addEventListener("keydown", () => (form.dataset.keyboard = ""), true);
  form.addEventListener("keydown", (event) => {
    const allMoves = event.target.closest("#all-moves[open]");
    if (event.key === "Escape" && allMoves) {
      allMoves.open = false;
      allMoves.querySelector("summary").focus();
    } else if (event.key === "Escape" && taps.length) {
      letGo();
      focusNext();
    }
    if (["Enter", " "].includes(event.key) && event.target.matches("[data-tap]:not(button)")) {
      event.preventDefault();
      tapCount += 1;
      if (!isSending()) tap(event.target.dataset.tap, event);
    }
  });

  let focusedFor; // The version for which the keyboard's focus has been placed.
  function followWithFocus() {
    if (isSending() || version === focusedFor) return;
    focusedFor = version;
    const isFree = !document.activeElement.closest("input, textarea, select, #all-moves, #undo:enabled, .sheet, #site-menu");
    if ("keyboard" in form.dataset && isFree) focusNext();
  }

  document.addEventListener("board:sending", paint);
  document.addEventListener("board:sent", () => {
    letGo();
    followWithFocus();
    repeatTap();
  });
  document.addEventListener("board:drawn", () => {
    readBoard();
    followWithFocus();
    repeatTap();
  });
  document.addEventListener("board:hint", ({ detail }) => {
    const legal = legalMoves().find(({ move }) => move === detail.move);
    if (!legal) return;
    hint = { move: legal.move, keys: legal.paths[0] ?? [] };
    letGo();
    say(detail.text);
  });
  readBoard();
  focusedFor = version;
})();
