// What a board says for itself: a tip on tap, hover and focus, and a caption, such as the reason for a refusal.
// Other scripts speak through the event "board:say", with { text, urgent, announced, ms }. No text clears both notes.
// What a screen reader has been told already (`announced`) is only shown.
(() => {
  const tip = document.getElementById("tip");
  const caption = document.getElementById("caption");
  const spoken = document.getElementById("spoken");
  const fading = new Map();
  let tipped; // What the tip is about.
  let frame;

  function write(note, text = "", ms = 4000 + 40 * text.length) {
    clearTimeout(fading.get(note));
    if (text) fading.set(note, setTimeout(write, ms, note));
    if (note.textContent === text) return;
    note.textContent = text;
    placeSoon();
  }

  function placeSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(place);
  }

  function place() {
    for (const note of [tip, caption]) {
      if (note.matches(":popover-open")) note.hidePopover(); // Shown again, it lies over any panel opened since.
      if (!note.textContent) continue;
      note.classList.remove("in-bar", "is-tight");
      note.style.cssText = "";
      note.showPopover();
      if (note === caption && takePrompt()) continue;
      float(note, note === tip && tipped.isConnected ? tipped : null);
    }
  }

  // Whether the caption now has the prompt's place. A reason is never cut short.
  function takePrompt() {
    const box = document.querySelector("#bar:not(.is-crowded) .bar-status")?.getBoundingClientRect();
    if (!box) return false;
    caption.classList.add("in-bar");
    Object.assign(caption.style, { translate: `${box.x}px ${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    caption.style.background = getComputedStyle(document.getElementById("bar")).backgroundColor;
    if (caption.scrollHeight <= Math.ceil(box.height) + 1) return true;
    caption.classList.remove("in-bar");
    caption.style.cssText = "";
    return false;
  }

  function float(note, near) {
    if (placeClear(note, near)) return;
    note.classList.add("is-tight");
    if (placeClear(note, near)) return;
    // No band is high enough, so it is cut to the scores' height.
    note.style.maxHeight = "44px";
    if (!placeClear(note, near)) note.hidePopover();
  }

  function showTip(element) {
    tipped = element?.closest?.("[data-tip]");
    write(tip, tipped?.dataset.tip);
    if (tipped) placeSoon();
  }

  document.addEventListener("board:say", ({ detail: { text, urgent = false, announced, ms } }) => {
    if (!text) write(tip);
    caption.classList.toggle("is-urgent", urgent);
    write(caption, text, ms);
    if (!announced) spoken.textContent = text ?? "";
  });
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse" && event.target.closest("[data-tip]") !== tipped) showTip(event.target);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible") || !target.closest("[data-tip]")) return;
    showTip(target);
    spoken.textContent = tip.textContent;
  });
  // Capturing, so that whatever the tap itself has to say comes later and wins.
  document.addEventListener(
    "click",
    (event) => {
      if (event.target.hidden) return; // The button by which a script sends a move.
      write(caption);
      showTip(event.target);
      spoken.textContent = tip.textContent;
      document.querySelector(".at-table .messages")?.remove();
    },
    true,
  );
  // What is lit has changed, and may now be under a note.
  document.addEventListener("board:arranged", () => (tip.textContent || caption.textContent) && place());
  addEventListener("resize", placeSoon);
})();
