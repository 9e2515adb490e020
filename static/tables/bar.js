// Making the bar's prompt and buttons fit its fixed height: first without the tools' names, then with smaller
// words and without the buttons that can wait, and only then with a second row.
(() => {
  let frame;

  function touchesItsRim(button) {
    if (!button.matches(".bar-move")) return false;
    const words = document.createRange();
    words.selectNodeContents(button);
    return words.getBoundingClientRect().right > button.getBoundingClientRect().right - 4;
  }

  function fit() {
    const bar = document.getElementById("bar");
    const [status, actions] = [".bar-status", ".bar-actions"].map((part) => bar.querySelector(part));
    bar.classList.remove("is-terse", "is-tight", "is-crowded", "is-wordy");
    const box = (element) => element.getBoundingClientRect();
    const left = box(actions).left + parseFloat(getComputedStyle(actions).paddingLeft);
    const isTooBig = (button) =>
      box(button).left < left - 1 || box(button).bottom > innerHeight || button.offsetHeight > 45 || button.scrollWidth > button.clientWidth + 1;
    const buttons = () => [...actions.querySelectorAll(".button")].filter((button) => button.offsetWidth);
    for (const step of ["is-terse", "is-tight", "is-crowded"]) {
      if (!buttons().some((button) => isTooBig(button) || (step !== "is-crowded" && touchesItsRim(button)))) break;
      bar.classList.add(step);
    }
    if (bar.classList.contains("is-crowded")) return;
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
