// Sending a move. The socket is the quick way. If it is closed, silent or turns the move down, the form is
// posted, and that answer has any refusal in words. Sent twice, a move is made once: it names its version.
(() => {
  const form = document.getElementById("play");
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const REPLY_TIMEOUT_MS = 2_000;

  // Resolves to whether the move is known to be made.
  function bySocket(fields) {
    const { seat, version, move, undo } = Object.fromEntries(fields);
    const play = { seat: Number(seat), version: Number(version), move, undo: Boolean(undo) };
    if (!document.body.dispatchEvent(new CustomEvent("live:send", { detail: { play }, cancelable: true }))) return false;
    const waiting = new AbortController();
    return new Promise((resolve) => {
      const hear = ({ detail }) => detail.answers === play.version && resolve(detail.type === "board");
      for (const name of ["live:board", "live:unmade"]) document.body.addEventListener(name, hear, { signal: waiting.signal });
      setTimeout(resolve, REPLY_TIMEOUT_MS, false);
    }).finally(() => waiting.abort());
  }

  async function byPost(fields) {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } };
    const response = await fetch(form.getAttribute("action"), request).catch(() => null);
    fire("board:answer", { html: (await response?.text().catch(() => "")) ?? "" });
    if (response?.ok) return;
    if ([404, 409].includes(response?.status)) fire("board:doubt");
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
    if (!(await bySocket(fields))) {
      await byPost(fields);
      document.body.dispatchEvent(new CustomEvent("live:beat"));
    }
    form.classList.remove("is-sending");
    fire("board:sent");
  });
})();
