// Sending a move. The socket is the quick way. If it is closed, silent or turns the move down, the move is
// posted, and that answer has any refusal in words. While the site cannot be reached the move waits, even over a
// reload. Sent twice or late, a move does no harm: it names the version that it was made for.
(() => {
  const form = document.getElementById("play");
  const source = document.getElementById("sender");
  const words = source.dataset;
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const REPLY_TIMEOUT_MS = 2_000;
  const POST_TIMEOUT_MS = 15_000;
  const RETRY_MS = 5_000;
  const UNREACHABLE = [0, 502, 503, 504];
  // The site's own 503, such as for a full disk, comes with its reason.
  const reasonIn = (request) => JSON.parse(request.getResponseHeader("HX-Trigger") ?? "{}").refused?.why;
  const STORED = `unsent-move ${location.pathname}`;

  // Resolves to whether the move is known to be made.
  function bySocket({ seat, version, move, undo }) {
    const play = { seat: Number(seat), version: Number(version), move, undo: Boolean(undo) };
    if (!document.body.dispatchEvent(new CustomEvent("live:send", { detail: { play }, cancelable: true }))) return false;
    const waiting = new AbortController();
    return new Promise((resolve) => {
      const listen = (target, name, listener) => target.addEventListener(name, listener, { signal: waiting.signal });
      listen(document, "board:arriving", ({ detail }) => detail.root.answers === version && resolve(detail.fits));
      listen(document.body, "live:made", ({ detail }) => detail.answers === play.version && resolve(true));
      listen(document.body, "live:refused", ({ detail }) => detail.answers === play.version && resolve(false));
      setTimeout(resolve, REPLY_TIMEOUT_MS, false);
    }).finally(() => waiting.abort());
  }

  // Resolves to the finished request. Its failure is worded here, and not by forms/failures.js.
  async function byPost(values) {
    let request;
    source.addEventListener("htmx:beforeSend", ({ detail }) => (request = Object.assign(detail.xhr, { timeout: POST_TIMEOUT_MS })), { once: true });
    await htmx.ajax("POST", form.getAttribute("action"), { source, values, swap: "none" }).catch(() => {});
    return request;
  }
  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    source.addEventListener(name, (event) => event.preventDefault());
  }

  function nextChance() {
    const waiting = new AbortController();
    return new Promise((resolve) => {
      document.body.addEventListener("live:back", resolve, { signal: waiting.signal });
      addEventListener("online", resolve, { signal: waiting.signal });
      setTimeout(resolve, RETRY_MS);
    }).finally(() => waiting.abort());
  }

  async function postUntilAnswered(values) {
    let [request, waited] = [await byPost(values), false];
    while (UNREACHABLE.includes(request.status) && !reasonIn(request)) {
      fire("board:say", { text: words.waiting, urgent: true });
      waited = true;
      await nextChance();
      request = await byPost(values);
    }
    document.body.dispatchEvent(new CustomEvent("live:beat"));
    if (request.status < 300) return waited && fire("board:say", { text: words.sent });
    if ([404, 409].includes(request.status)) fire("board:doubt");
    const why = reasonIn(request);
    fire("board:say", { text: why ?? (request.status === 403 ? words.signedOut : words.unconfirmed), urgent: true });
  }

  async function send({ values, taps }, trySocket) {
    const answered = trySocket && bySocket(values);
    const { seat, version } = document.getElementById("table").dataset;
    fire("board:sending", values.seat === seat && values.version === version ? { move: values.move, taps } : {});
    sessionStorage.setItem(STORED, JSON.stringify({ values, taps }));
    if (!(await answered)) await postUntilAnswered(values);
    sessionStorage.removeItem(STORED);
    fire("board:sent");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.classList.contains("is-sending")) return;
    const { seat, version, page } = Object.fromEntries(new FormData(form));
    const { name, value, dataset } = event.submitter;
    send({ values: { seat, version, page, [name]: value }, taps: dataset.taps?.split(" ") }, true);
  });

  addEventListener("DOMContentLoaded", () => {
    const unsent = JSON.parse(sessionStorage.getItem(STORED));
    if (unsent) send(unsent, false);
  });
})();
