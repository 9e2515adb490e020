// The legal moves: reading them from #moves, playing one, and fetching "All moves" when it is opened.
(() => {
  const form = document.getElementById("play");
  const button = form.appendChild(Object.assign(document.createElement("button"), { name: "move", hidden: true }));

  // games/apps/tables/moves.py writes these lines.
  window.legalMoves = () =>
    document.getElementById("moves").textContent.split("\n").filter(Boolean).map((line) => {
      const [move, paths = "", preview = "", final, label = ""] = line.split("\t");
      return { move, paths: paths.split("|").filter(Boolean).map((path) => path.split(" ")), preview, final: Boolean(final), label };
    });

  window.playMove = (move, taps) => {
    button.value = move;
    button.dataset.taps = taps.join(" ");
    button.click();
  };

  // Every new version empties the list, so that no button outlives the position that it was worded for.
  function fetchAllMoves() {
    const list = document.querySelector("#all-moves[open] [data-url]");
    if (!list || list.querySelector("button")) return;
    htmx.ajax("GET", list.dataset.url, { source: list, target: list, swap: "innerHTML settle:0s" }).catch(() => {});
  }
  form.addEventListener("toggle", fetchAllMoves, true);
  document.addEventListener("board:drawn", fetchAllMoves);
  document.body.addEventListener("live:back", fetchAllMoves);
})();
