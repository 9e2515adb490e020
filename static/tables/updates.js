// Showing each newer board, whether it answers my move or comes over the socket, and never an older one.
// If the server's board is older, as after a restore, the page reloads.
(() => {
  const table = () => document.getElementById("table");
  const isMyTurn = () => "myTurn" in table().dataset;
  const logLines = (root = document) => [...root.querySelectorAll("#log li")].map((line) => line.textContent);
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const catchUp = () => document.body.dispatchEvent(new CustomEvent("live:beat"));
  const source = document.getElementById("poller");
  const title = document.title;
  let earlier; // What the page showed before the update that is being swapped in.
  let doubted = false;

  function shown() {
    const { revision, seat, drawing } = table().dataset;
    return { revision: Number(revision), seat: seat === undefined ? null : Number(seat), drawing };
  }

  // With no revision, the server always sends the whole board.
  function fetchBoard(revision) {
    const values = { revision: revision ?? "", seat: shown().seat ?? "" };
    const headers = revision === undefined ? { "Shown-Drawing": "" } : {};
    return htmx.ajax("GET", source.dataset.url, { source, values, headers, swap: "none" }).catch(() => {});
  }
  source.addEventListener("htmx:afterRequest", ({ detail }) => [205, 404].includes(detail.xhr.status) && location.reload());
  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    source.addEventListener(name, (event) => event.preventDefault()); // socket.js says when the site is out of reach.
  }

  const poll = () => fetchBoard(shown().revision);

  // A restored game can reach this page's revision again by other moves, which only the log gives away.
  source.addEventListener("htmx:beforeSend", ({ detail }) => (doubted = detail.requestConfig.parameters.revision === "" && shown()));
  source.addEventListener("htmx:beforeSwap", ({ detail: { serverResponse: html } }) => {
    const revision = Number(/data-revision="(\d+)"/.exec(html)?.[1]);
    if (!doubted || !(revision <= shown().revision)) return;
    const lines = () => logLines(new DOMParser().parseFromString(html, "text/html"));
    if (revision < doubted.revision || (revision === shown().revision && String(lines()) !== String(logLines()))) location.reload();
  });
  const verify = () => fetchBoard();

  document.addEventListener("board:arriving", (event) => {
    const { root, fits } = event.detail;
    if (!(Number(root.revision) > shown().revision)) event.preventDefault();
    else if (!fits) poll().then(catchUp); // The heartbeat tells the socket which drawing to go on from.
  });
  document.addEventListener("board:drawing", () => (earlier = { seat: table().dataset.seat, wasMyTurn: isMyTurn() }));
  document.addEventListener("board:drawn", () => {
    const { seat, wasMyTurn } = earlier;
    if (table().dataset.seat !== seat) {
      history.replaceState(null, "", location.pathname); // A reload must not show the last player's view.
      catchUp();
    }
    if (isMyTurn() && !wasMyTurn) fire("board:my-turn");
    showTitle();
  });

  function showTitle() {
    document.title = isMyTurn() ? `${source.dataset.myTurnTitle} · ${title}` : title;
  }

  document.body.addEventListener("live:html", ({ detail }) => fire("board:update", detail));
  document.body.addEventListener("live:heartbeat", ({ detail }) => Object.assign(detail, shown()));
  document.body.addEventListener("live:poll", poll);
  // The socket's word is checked first: one that a proxy stripped of its cookies would reload the page for ever.
  document.body.addEventListener("live:ahead", poll);
  document.body.addEventListener("live:back", verify);
  document.addEventListener("board:doubt", verify);

  showTitle();
})();
