// Chat and the private note: saying that they were saved, keeping what was not, and marking chat as read
// once it is in sight.
(() => {
  for (const form of document.querySelectorAll("[data-talk]")) {
    const field = form.querySelector("textarea, input:not([type=hidden])");
    const stored = form.querySelector("[name^=initial-]"); // The note that this page last knew to be stored.
    const conflict = form.querySelector("[data-conflict]");
    const output = form.querySelector("output");
    let shownConflict;

    form.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig, successful } }) => {
      if (!successful) return;
      const sent = requestConfig.formData.get(field.name);
      output.textContent = xhr.responseText;
      conflict?.replaceChildren();
      if (stored) stored.value = sent;
      else if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
    });
    form.addEventListener("htmx:responseError", (event) => {
      if (!conflict || event.detail.xhr.status !== 409) return;
      event.preventDefault(); // This says more than `failures.js` would.
      output.textContent = "";
      // Each automatic save meets the same conflict, and must not take its button from under a finger.
      const { responseText } = event.detail.xhr;
      if (!conflict.firstChild || responseText !== shownConflict) conflict.innerHTML = shownConflict = responseText;
    });

    // Unsent words outlast a reload or a detour through signing in, within this tab.
    const key = `unsent ${form.dataset.talk} ${form.getAttribute("action")}`;
    addEventListener("pagehide", () => {
      if (field.value === (stored?.value ?? "")) return;
      sessionStorage.setItem(key, JSON.stringify({ text: field.value, stored: stored?.value }));
    });
    const unsent = JSON.parse(sessionStorage.getItem(key));
    sessionStorage.removeItem(key);
    if (unsent && unsent.text !== field.value) {
      field.value = unsent.text;
      if (!stored) continue;
      stored.value = unsent.stored;
      form.closest("details").open = true;
      output.textContent = form.dataset.unsaved;
    }
  }

  const lines = document.getElementById("chat-lines");
  if (!lines) return;
  let inSight = false;

  function markRead() {
    const unread = document.getElementById("unread");
    const isRead = inSight && !document.hidden;
    document.getElementById("unread-count").textContent = unread && !isRead ? unread.dataset.count : "";
    if (!unread || !isRead) return;
    htmx.ajax("POST", unread.dataset.read, { swap: "none" });
    unread.remove();
  }

  new IntersectionObserver(([entry]) => {
    inSight = entry.isIntersecting;
    markRead();
  }, { threshold: 0.6 }).observe(lines);
  lines.addEventListener("htmx:afterSettle", markRead);
  document.addEventListener("visibilitychange", markRead);
})();
