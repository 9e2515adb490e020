// Plays the steps from here to now, and then goes back to the game. Any tap or key takes over the stepping.
(() => {
  const PAUSE_MS = 700;
  const MS_PER_LETTER = 18; // Time to read what happened.
  const LONGEST_MS = 6000;
  const link = (id) => document.getElementById(id);
  let timer;
  let stopped = false;

  function wait() {
    const reading = link("status").textContent.length * MS_PER_LETTER;
    if (!stopped) timer = setTimeout(next, Math.min(PAUSE_MS + reading, LONGEST_MS));
  }

  function next() {
    if (link("step-on").hasAttribute("aria-disabled")) location.replace(link("to-game").href);
    else link("step-on").click();
  }

  for (const name of ["pointerdown", "keydown"]) {
    document.addEventListener(name, () => {
      stopped = true;
      clearTimeout(timer);
    }, true);
  }
  document.addEventListener("board:drawn", wait);
  timer = setTimeout(next, PAUSE_MS);
})();
