// Keeps the page in step with the line that is being tried out.
(() => {
  const form = document.getElementById("play");
  const tools = () => document.getElementById("sandbox-tools");
  const followLine = () => (form.dataset.why = document.getElementById("table").dataset.why);

  document.addEventListener("board:drawn", () => {
    followLine();
    history.replaceState(null, "", document.getElementById("table").dataset.address); // So a reload keeps the line.
    document.getElementById("announcer").textContent = document.getElementById("status").textContent;
  });
  // Not on "submit": closing the sheet moves the focus, and htmx would then forget which button was pressed.
  form.addEventListener("htmx:beforeSend", () => tools().togglePopover(false));
  followLine();
})();
