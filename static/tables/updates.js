// Showing each newer board, whether it answers my move or comes over the socket, and never an older one.
(() => {
  const table = () => document.getElementById("table");
  const isMyTurn = () => "myTurn" in table().dataset;
  const logLines = () => [...document.querySelectorAll("#log li")].map((line) => line.textContent);
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const catchUp = () => document.body.dispatchEvent(new CustomEvent("live:beat"));
  const title = document.title;

  function show(html) {
    const revision = Number(/data-revision="(\d+)"/.exec(html)?.[1]);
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
  document.body.addEventListener("live:heartbeat", ({ detail }) => {
    const { revision, seat } = table().dataset;
    Object.assign(detail, { revision: Number(revision), seat: seat === undefined ? null : Number(seat) });
  });

  showTitle();
})();
