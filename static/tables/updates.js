// Showing each newer board, whether it answers my move or comes over the socket, and never an older one.
(() => {
  const form = document.getElementById("play");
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

  form.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    if (target !== form) return;
    show(xhr.responseText);
    if (xhr.status === 200 || xhr.getResponseHeader("HX-Trigger")) return;
    const text =
      xhr.status === 403
        ? "Your sign-in has changed, so the move was not made. Reload the page."
        : "That move was not confirmed. Check the board, and try again if it is missing.";
    fire("board:say", { text, urgent: true });
    catchUp();
  });
  form.addEventListener("refused", ({ detail }) => fire("board:say", { text: detail.why, urgent: true }));
  document.body.addEventListener("live:board", ({ detail }) => show(detail.html));
  document.body.addEventListener("live:heartbeat", ({ detail }) => {
    const { revision, seat } = table().dataset;
    Object.assign(detail, { revision: Number(revision), seat: seat === undefined ? null : Number(seat) });
  });

  showTitle();
})();
