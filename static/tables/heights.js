// The bar and the players' strip float over the page, so what is near them needs their heights.
for (const part of document.querySelectorAll("#bar, #players")) {
  const measure = () => document.documentElement.style.setProperty(`--${part.id}-height`, `${part.offsetHeight}px`);
  new ResizeObserver(measure).observe(part);
}
