// Counts down every element with data-seconds-left, from when that value arrived: the device's own time may be wrong.
(() => {
  const UNITS = [[86400, Infinity, "d"], [3600, 24, "h"], [60, 60, "min"], [1, 60, "s"]];
  const deadlines = new WeakMap();

  function inWords(seconds) {
    const parts = UNITS.map(([size, limit, unit]) => [Math.floor(seconds / size) % limit, unit]);
    const first = parts.findIndex(([count]) => count);
    return first < 0 ? "0 s" : parts.slice(first, first + 2).filter(([count]) => count).flat().join(" ");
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
