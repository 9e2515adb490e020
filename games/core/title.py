"""All of one game, as its package exports it."""

from dataclasses import dataclass
from pathlib import Path

from games.core.board import AnyBoard
from games.core.engine.game import AnyGame
from games.core.heuristics import AnyHeuristics


@dataclass(frozen=True)
class Title:
    rules: AnyGame
    board: AnyBoard
    heuristics: AnyHeuristics
    folder: Path  # Holds `templates/`, `static/` and, if the game is translated, `locale/`.

    def __post_init__(self) -> None:
        if not type(self.rules) is type(self.board.game) is type(self.heuristics.game):
            raise ValueError(f"The board and the heuristics of {self.slug!r} must have its rules as `game`.")

    @property
    def slug(self) -> str:
        return self.rules.slug
