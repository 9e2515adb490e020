// Making the bar's prompt and buttons fit its fixed height: smaller words first, then without the buttons
// that can wait, and only then with a second row.
(() => {
  let frame;

  function fit() {
    const bar = document.getElementById("bar");
    const [status, actions] = [".bar-status", ".bar-actions"].map((part) => bar.querySelector(part));
    bar.classList.remove("is-tight", "is-crowded", "is-wordy");
    const box = (element) => element.getBoundingClientRect();
    const left = box(actions).left + parseFloat(getComputedStyle(actions).paddingLeft);
    const isTooBig = (button) =>
      box(button).left < left - 1 || box(button).bottom > innerHeight || button.offsetHeight > 45 || button.scrollWidth > button.clientWidth + 1;
    const overflows = () => [...actions.querySelectorAll(".button")].some((button) => button.offsetWidth && isTooBig(button));
    if (overflows()) bar.classList.add("is-tight");
    if (overflows()) return bar.classList.add("is-crowded");
    const prompt = [...status.querySelectorAll("#status, #next-tap")].map((part) => box(part).bottom);
    if (Math.max(...prompt) > box(status).bottom + 3) bar.classList.add("is-wordy");
  }

  function fitSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  }

  for (const name of ["board:lit", "board:drawn"]) document.addEventListener(name, fitSoon);
  addEventListener("resize", fitSoon);
  document.fonts.ready.then(fitSoon);
})();
