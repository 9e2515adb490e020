// Making the bar's prompt and buttons fit its fixed height: smaller words first, then a second row of buttons.
(() => {
  let frame;

  function fit() {
    const bar = document.getElementById("bar");
    const [status, actions] = [".bar-status", ".bar-actions"].map((part) => bar.querySelector(part));
    bar.classList.remove("is-crowded", "is-wordy");
    const box = (element) => element.getBoundingClientRect();
    const buttons = [...actions.querySelectorAll(".button")].filter((button) => button.offsetWidth);
    const left = box(actions).left + parseFloat(getComputedStyle(actions).paddingLeft);
    const isTooBig = (button) =>
      box(button).left < left - 1 || box(button).bottom > innerHeight || button.offsetHeight > 45 || button.scrollWidth > button.clientWidth + 1;
    const prompt = [...status.querySelectorAll("#status, #next-tap")].map((part) => box(part).bottom);
    if (buttons.some(isTooBig)) bar.classList.add("is-crowded");
    else if (Math.max(...prompt) > box(status).bottom + 3) bar.classList.add("is-wordy");
  }

  function fitSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  }

  for (const name of ["board:lit", "board:drawn"]) document.addEventListener(name, fitSoon);
  addEventListener("resize", fitSoon);
  document.fonts.ready.then(fitSoon);
})();
