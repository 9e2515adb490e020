// Showing each newer board, whether it answers my move or comes over the socket, and never an older one.
// If the server's board is older, as after a restore, the page reloads.
(() => {
  const table = () => document.getElementById("table");
  const isMyTurn = () => "myTurn" in table().dataset;
  const logLines = (root = document) => [...root.querySelectorAll("#log li")].map((line) => line.textContent);
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const catchUp = () => document.body.dispatchEvent(new CustomEvent("live:beat"));
  const title = document.title;
  const revisionOf = (html) => Number(/data-revision="(\d+)"/.exec(html)?.[1]);

  function shown() {
    const { revision, seat } = table().dataset;
    return { revision: Number(revision), seat: seat === undefined ? null : Number(seat) };
  }

  // Resolves to the board, or to "" if there is none to show. With no revision, the server always sends it.
  async function fetchBoard({ revision, seat }) {
    const query = new URLSearchParams({ revision: revision ?? "", seat: seat ?? "" });
    const response = await fetch(`${document.getElementById("play").dataset.board}?${query}`).catch(() => null);
    if ([205, 404].includes(response?.status)) location.reload();
    return response?.status === 200 ? response.text().catch(() => "") : "";
  }

  const poll = async () => show(await fetchBoard(shown()));

  // A restored game can reach this page's revision again by other moves, which only the log gives away.
  async function verify() {
    const before = shown();
    const html = await fetchBoard({ seat: before.seat });
    if (revisionOf(html) < before.revision) return location.reload();
    if (revisionOf(html) !== shown().revision) return show(html);
    if (String(logLines(new DOMParser().parseFromString(html, "text/html"))) !== String(logLines())) location.reload();
  }

  function show(html) {
    const revision = revisionOf(html);
    const { seat, over } = table().dataset;
    if (!(revision > Number(table().dataset.revision))) return;
    const [wasMyTurn, oldLines] = [isMyTurn(), logLines()];

    morphBoard(table(), html);
    htmx.process(table());
    if (table().dataset.seat !== seat) {
      history.replaceState(null, "", location.pathname); // A reload must not show the last player's view.
      catchUp();
    }
    if (isMyTurn() && !wasMyTurn) fire("board:my-turn");
    if (over === undefined && "over" in table().dataset) showResult();
    announce(oldLines, wasMyTurn);
    showTitle();
  }

  function showResult() {
    if (!document.activeElement.matches("input, textarea")) document.getElementById("result").focus({ preventScroll: true });
    scrollTo({ top: 0 });
    fire("board:say", {}); // The caption of an earlier move would contradict the result.
  }

  function announce(oldLines, wasMyTurn) {
    const lines = logLines();
    const known = lines.findIndex((_, start) => oldLines.slice(0, 3).every((old, i) => (lines[start + i] ?? old) === old));
    const fresh = lines.slice(0, known < 0 ? undefined : known).reverse();
    const status = document.getElementById("status").textContent;
    document.getElementById("announcer").textContent = [...fresh, status].join(" ");
    // On a phone the log is far below the board, so the others' moves are captioned as they come.
    const logIsBelow = document.getElementById("log").getBoundingClientRect().top > innerHeight;
    if (logIsBelow && !wasMyTurn && fresh.length && !("over" in table().dataset)) {
      fire("board:say", { text: fresh.slice(-2).join(" "), announced: true });
    }
  }

  function showTitle() {
    document.title = isMyTurn() ? `Your turn · ${title}` : title;
  }

  document.addEventListener("board:answer", ({ detail }) => show(detail.html));
  document.body.addEventListener("live:board", ({ detail }) => show(detail.html));
  document.body.addEventListener("live:heartbeat", ({ detail }) => Object.assign(detail, shown()));
  document.body.addEventListener("live:poll", poll);
  // The socket's word is checked first: one that a proxy stripped of its cookies would reload the page for ever.
  document.body.addEventListener("live:ahead", poll);
  document.body.addEventListener("live:back", verify);
  document.addEventListener("board:doubt", verify);

  showTitle();
})();
