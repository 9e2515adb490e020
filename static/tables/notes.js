// What a board says for itself: tips on tap, hover and focus, refusals, and close-ups.
// Other scripts speak through the event "board:say", with { text, urgent, announced }:
// what a screen reader has been told already is only shown.
(() => {
  const note = document.getElementById("note");
  const peek = document.getElementById("peek");
  let fading;

  function say(text, urgent = false, announced = false) {
    clearTimeout(fading);
    (peek.open ? peek : document.body).append(note);
    note.setAttribute("aria-hidden", announced);
    note.textContent = text ?? "";
    note.classList.toggle("is-urgent", urgent);
    if (text) fading = setTimeout(say, 4000 + 40 * text.length);
  }

  const tipOf = (event) => event.target.closest?.("[data-tip]")?.dataset.tip;
  const isUrgent = () => note.classList.contains("is-urgent");

  document.addEventListener("board:say", ({ detail }) => say(detail.text, detail.urgent, detail.announced));
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse" && !isUrgent()) say(tipOf(event));
  });
  document.addEventListener("focusin", (event) => {
    if (event.target.matches(":focus-visible") && tipOf(event)) say(tipOf(event));
  });
  // Capturing, so that whatever the tap itself has to say comes later and wins.
  document.addEventListener("click", (event) => event.isTrusted && say(tipOf(event)), true);

  document.addEventListener("click", async (event) => {
    if (event.target === peek) return peek.close();
    const link = event.target.closest("[data-peek]");
    if (!link) return;
    event.preventDefault();
    await htmx.ajax("GET", link.getAttribute("href"), { target: "#peek-body", swap: "innerHTML" });
    if (!peek.open) peek.showModal();
  });
  peek.addEventListener("close", () => say());
})();
