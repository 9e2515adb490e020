// Chat and the private note: saying whether they were saved, and marking chat as read once it is in sight.
(() => {
  for (const form of document.querySelectorAll("[data-talk]")) {
    form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
      const answered = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
      if (answered && xhr.status === 200 && form.dataset.talk === "clears") form.reset();
      form.querySelector("output").textContent = answered ? xhr.responseText : "That was not saved. Try again.";
    });
  }

  const lines = document.getElementById("chat-lines");
  if (!lines) return;
  let inSight = false;

  function markRead() {
    const unread = document.getElementById("unread");
    if (!unread || !inSight || document.hidden) return;
    htmx.ajax("POST", unread.dataset.read, { swap: "none" });
    unread.remove();
  }

  new IntersectionObserver(([entry]) => {
    inSight = entry.isIntersecting;
    markRead();
  }, { threshold: 0.6 }).observe(lines);
  lines.addEventListener("htmx:afterSettle", markRead);
})();
