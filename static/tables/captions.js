// Saying what an update brought, to the eye in the bar and to a screen reader: others' moves, a move that was
// taken back, a proposal and its end.
(() => {
  const CAPTION_LENGTH = 110; // About what the prompt's two lines hold.
  const CAPTION_MS = 2_800;
  const words = document.getElementById("words").dataset;
  const text = (selector) => document.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const say = (text, ms) => document.dispatchEvent(new CustomEvent("board:say", { detail: { text, ms, announced: true } }));
  let before;
  let queued;

  function survey() {
    const { seat, myTurn, over } = document.getElementById("table").dataset;
    const lines = [...document.querySelectorAll("#log li[id]")].map((line) => ({
      text: line.firstElementChild.textContent,
      isMine: line.classList.contains(`seat-${seat}`),
    }));
    return { seat, lines, isMyTurn: myTurn !== undefined, isOver: over !== undefined, proposal: text("#proposal > span") };
  }

  // The lines that came and those that went, oldest first. Both logs run newest first, and end anywhere.
  function compare(old, now) {
    const enough = old.length > 5 ? 3 : 0; // Fewer lines in common could be chance.
    for (let changes = 0; changes <= old.length + now.length; changes++) {
      for (let gone = 0; gone <= Math.min(changes, old.length); gone++) {
        const [rest, kept] = [old.slice(gone), now.slice(changes - gone)];
        const common = Math.min(rest.length, kept.length);
        if (common < enough || (!common && rest.length + kept.length)) continue;
        if (rest.slice(0, common).every((line, index) => line.text === kept[index].text)) {
          return { came: now.slice(0, changes - gone).reverse(), went: old.slice(0, gone).reverse() };
        }
      }
    }
    return { came: now.toReversed(), went: [] };
  }

  function inCaptions(sentences) {
    const captions = [];
    for (const sentence of sentences) {
      if (captions.length && captions.at(-1).length + sentence.length < CAPTION_LENGTH) captions.push(`${captions.pop()} ${sentence}`);
      else captions.push(sentence);
    }
    return captions;
  }

  function show([first, ...later], lastMs) {
    clearTimeout(queued);
    say(first, later.length ? undefined : lastMs);
    if (later.length) queued = setTimeout(show, CAPTION_MS, later, lastMs);
  }

  document.addEventListener("board:drawing", () => (before = survey()));
  document.addEventListener("board:drawn", () => {
    const now = survey();
    const { came, went } = now.seat === before.seat ? compare(before.lines, now.lines) : { came: [], went: [] };
    const notices = went.length ? [words.undone.replace("{move}", () => went[0].text)] : [];
    if (now.proposal !== before.proposal && !now.isOver) notices.push(now.proposal || words.playedOn);
    const texts = came.map((line) => line.text);
    document.getElementById("announcer").textContent = [...notices, ...texts, text("#status")].join(" ");

    if (now.isOver) {
      if (before.isOver) return;
      document.getElementById("resign")?.remove();
      if (!document.activeElement.matches("input, textarea")) document.getElementById("result").focus();
      return show([]); // The caption of an earlier move would contradict the result.
    }
    // I know my own move, but not what it set off. When my turn comes, the prompt matters most.
    const start = came.findIndex((line) => !line.isMine);
    const turnCame = now.isMyTurn && !before.isMyTurn;
    const moves = start < 0 || turnCame ? [] : inCaptions(texts.slice(start));
    const captions = [...notices, ...(now.isMyTurn ? moves.slice(0, 2) : moves)];
    if (captions.length || came.length || turnCame) show(captions, now.isMyTurn && !notices.length ? CAPTION_MS : undefined);
  });
  document.addEventListener("click", () => clearTimeout(queued), true);
})();
