// The form proposes a clock only where strangers may sit down. A clock that the person has chosen stays.
(() => {
  const form = document.querySelector(".new-table");
  const { clock, access } = form.elements;
  const proposed = form.dataset.proposedClock;
  if (!proposed) return;
  let chosen = false;

  form.addEventListener("change", ({ target }) => {
    chosen ||= target === clock;
    if (chosen) return;
    const size = Number(form.querySelector("[name=seats]:checked")?.value);
    const others = [...form.querySelectorAll("[name^=player_]")].slice(0, size - 1);
    const isListed = access.value === "public" && others.some(({ value }) => !value);
    clock.value = isListed ? proposed : "none";
  });
})();
