// Shows the first lesson that this game has not yet taught on this device, clear of what is lit.
(() => {
  const key = `lessons ${location.pathname}`;
  const learned = new Set(JSON.parse(localStorage.getItem(key)));
  let unfolded; // The lesson that the player has asked to read, whatever it covers.

  function showNext() {
    const lessons = [...document.querySelectorAll("[data-lesson]")];
    const [next, ...later] = lessons.filter((lesson) => !learned.has(lesson.dataset.lesson));
    for (const lesson of lessons) lesson.classList.toggle("is-current", lesson === next);
    if (!next) return null;
    const button = next.querySelector("[data-learn]");
    button.textContent = later.length ? button.dataset.next : button.dataset.learn;
    next.classList.remove("is-folded");
    next.style.translate = "";
    if (getComputedStyle(next).position === "fixed" && !placeClear(next) && unfolded !== next.id) {
      next.classList.add("is-folded");
      placeClear(next);
    }
    return next;
  }

  document.addEventListener("click", ({ target }) => {
    const lesson = target.closest("[data-lesson]");
    unfolded = target.closest("[data-read]") && lesson?.id;
    if (!lesson || !target.closest("button")) return;
    if (!unfolded) learned.add(lesson.dataset.lesson);
    localStorage.setItem(key, JSON.stringify([...learned]));
    showNext()?.querySelector("[data-learn]").focus();
  });
  document.addEventListener("board:arranged", showNext);
  showNext(); // The board may have been arranged before this script arrived.
})();
