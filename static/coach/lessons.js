// Shows the first lesson that this game has not yet taught on this device.
(() => {
  const key = `lessons ${location.pathname}`;
  const learned = new Set(JSON.parse(localStorage.getItem(key)));

  function showNext() {
    const lessons = [...document.querySelectorAll("[data-lesson]")];
    const [next, ...later] = lessons.filter((lesson) => !learned.has(lesson.dataset.lesson));
    for (const lesson of lessons) lesson.classList.toggle("is-current", lesson === next);
    if (next) next.querySelector("button").textContent = later.length ? "Next" : "Got it";
    document.documentElement.style.setProperty("--lessons-height", `${next?.parentNode.offsetHeight ?? 0}px`);
    return next;
  }

  document.addEventListener("click", (event) => {
    const lesson = event.target.closest("[data-lesson] button")?.closest("[data-lesson]");
    if (!lesson) return;
    learned.add(lesson.dataset.lesson);
    localStorage.setItem(key, JSON.stringify([...learned]));
    showNext()?.querySelector("button").focus({ preventScroll: true });
  });
  document.addEventListener("board:drawn", showNext);
  showNext();
})();
