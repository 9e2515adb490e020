"""A scene's legal moves as a page gets them: paths for the script, buttons for the bar, and "All moves"."""

from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

from games.apps.tables.updates import templates
from games.core.board import AnyBoard, Context, Scene
from games.core.engine import Move
from games.core.regions import Region, renderer


class MoveButton(NamedTuple):
    move: Move
    label: str
    final: bool


class Moves:
    """There can be hundreds, so a move is put into words only where its words will be shown."""

    def __init__(self, board: AnyBoard, scene: Scene[Any]) -> None:
        self.board, self.scene = board, scene
        self.taps = {move: board.taps(scene.view, move) for move in scene.moves}
        self.paths = [path for taps in self.taps.values() for path in taps.paths]

    def buttons(self) -> list[MoveButton]:
        return [self._button(move) for move in self.taps]

    def draw_buttons(self) -> str:
        """What "All moves" fetches."""
        return renderer(templates(), "tables/moves.jinja:move_buttons")(buttons=self.buttons())

    def bar_inputs(self) -> Context:
        """The moves that have no taps, and those of the board's choices that some move goes through."""
        choices = self.board.choices(self.scene.view) if self.taps else {}
        keys = {*chain.from_iterable(self.paths)} if choices else ()
        return {
            "buttons": [self._button(move) for move, taps in self.taps.items() if not taps.paths],
            "choices": {key: label for key, label in choices.items() if key in keys},
        }

    def regions(self, url: str = "", *, version: int = 0, noscript: bool = False) -> Context:
        """With a `url`, "All moves" is fetched from there when opened, and emptied by each new `version`."""
        all_moves = Region(
            "all-moves",
            "tables/moves.jinja:all_moves",
            count=len(self.taps),
            url=url,
            version=version,
            buttons=self.buttons() if noscript or not url else [],
        )
        return {
            "moves": Region("moves", "tables/moves.jinja:paths", lines=self._lines()),
            "all_moves": all_moves if self.taps else "",
        }

    def _button(self, move: Move) -> MoveButton:
        board, view = self.board, self.scene.view
        return MoveButton(move, board.label(view, move, self.scene.names), board.game.is_final(view, move))

    def _lines(self) -> str:
        """What `static/tables/moves.js` reads: a line a move, with tabs between its fields."""
        view, is_final = self.scene.view, self.board.game.is_final
        # A path that is shared, or starts a longer one, leaves a choice, which the bar puts in words.
        uses = Counter(self.paths)
        ambiguous = {path[:length] for path in uses for length in range(1, len(path))}
        ambiguous.update(path for path, count in uses.items() if count > 1)
        lines = []
        for move, (paths, preview) in self.taps.items():
            label = "" if ambiguous.isdisjoint(paths) else self.board.label(view, move, self.scene.names)
            final = "!" if is_final(view, move) else ""
            lines.append(
                f"{move}\t{'|'.join(map(' '.join, paths))}\t{preview}\t{final}\t{label}".rstrip("\t")
            )
        return "\n".join(lines)
