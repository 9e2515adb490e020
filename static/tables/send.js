// Sending a move. The socket is the quick way. If it is closed, silent or turns the move down, the form is
// posted, and that answer has any refusal in words. Sent twice, a move is made once: it names its version.
(() => {
  const form = document.getElementById("play");
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const PATIENCE = 2_000;

  // Resolves to "made", "unmade" or "unknown".
  function bySocket(fields) {
    const { seat, version, move, undo } = Object.fromEntries(fields);
    const play = { seat: Number(seat), version: Number(version), move, undo: Boolean(undo) };
    if (!document.body.dispatchEvent(new CustomEvent("live:send", { detail: { play }, cancelable: true }))) return "unmade";
    const waiting = new AbortController();
    return new Promise((resolve) => {
      const hear = ({ detail }) => detail.answers === play.version && resolve(detail.type === "board" ? "made" : "unmade");
      for (const name of ["live:board", "live:unmade"]) document.body.addEventListener(name, hear, { signal: waiting.signal });
      setTimeout(resolve, PATIENCE, "unknown");
    }).finally(() => waiting.abort());
  }

  async function byPost(fields, mayBeMade) {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } };
    const response = await fetch(form.getAttribute("action"), request).catch(() => null);
    fire("board:answer", { html: (await response?.text().catch(() => "")) ?? "" });
    if (response?.ok || (mayBeMade && response?.status === 409)) return;
    const why = JSON.parse(response?.headers.get("HX-Trigger") ?? "{}").refused?.why;
    const otherwise =
      response?.status === 403
        ? "Your sign-in has changed, so the move was not made. Reload the page."
        : "That move was not confirmed. Check the board, and try again if it is missing.";
    fire("board:say", { text: why ?? otherwise, urgent: true });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.classList.contains("is-sending")) return;
    form.classList.add("is-sending");
    const fields = new FormData(form);
    fields.set(event.submitter.name, event.submitter.value);
    const outcome = await bySocket(fields);
    if (outcome !== "made") {
      await byPost(fields, outcome === "unknown");
      document.body.dispatchEvent(new CustomEvent("live:beat"));
    }
    form.classList.remove("is-sending");
    fire("board:sent");
  });
})();
