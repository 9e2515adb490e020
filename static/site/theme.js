// Changing the theme in place once the choice is stored, so that a reload loses nothing that was typed.
document.getElementById("theme-switch")?.addEventListener("htmx:afterRequest", ({ currentTarget: form, detail }) => {
  if (!detail.successful) return;
  const chosen = form.querySelector(`[value=${detail.requestConfig.formData.get("theme")}]`);
  for (const button of form.querySelectorAll("button")) button.setAttribute("aria-pressed", button === chosen);
  for (const element of document.querySelectorAll("[data-light]")) element.setAttribute("media", chosen.dataset.media);
});
