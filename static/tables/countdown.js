// Counts down every element with data-seconds-left, from when that value arrived: the device's own time may be wrong.
(() => {
  const UNITS = [[86400, Infinity], [3600, 24], [60, 60], [1, 60]];
  const WORDS = document.currentScript.dataset.units.split("|"); // For each unit, with # for the number.
  const deadlines = new WeakMap();

  function inWords(seconds) {
    const parts = UNITS.map(([size, limit], unit) => [Math.floor(seconds / size) % limit, WORDS[unit]]);
    const first = parts.findIndex(([count]) => count);
    const shown = first < 0 ? parts.slice(-1) : parts.slice(first, first + 2).filter(([count]) => count);
    return shown.map(([count, words]) => words.replace("#", count)).join(" ");
  }

  function tick() {
    for (const clock of document.querySelectorAll("[data-seconds-left]")) {
      const given = clock.dataset.secondsLeft;
      if (deadlines.get(clock)?.given !== given) deadlines.set(clock, { given, at: Date.now() + 1000 * given });
      const seconds = Math.max(0, Math.round((deadlines.get(clock).at - Date.now()) / 1000));
      clock.textContent = inWords(seconds);
      clock.classList.toggle("is-low", seconds < 30);
    }
  }

  document.addEventListener("board:drawn", () => {
    for (const clock of document.querySelectorAll("[data-seconds-left]")) deadlines.delete(clock);
    tick();
  });
  setInterval(tick, 1000);
  tick();
})();
