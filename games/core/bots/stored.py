"""What self-play has found out, kept as JSON beside the code."""

from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from games.core.engine.game import AnyGame, Weights

Finding = TypeVar("Finding")
Values = dict[str, list[float]]  # What each feature of a prospect is worth, at each stage of a game.


class Findings(Generic[Finding]):
    """A file of findings by name, read when first needed."""

    def __init__(self, path: Path, shape: type[dict[str, Finding]]) -> None:
        self.path = path
        self.shape = shape

    @cached_property
    def by_name(self) -> dict[str, Finding]:
        return self._read()

    def _read(self) -> dict[str, Finding]:
        return msgspec.json.decode(self.path.read_bytes(), type=self.shape)

    def save(self, name: str, finding: Finding) -> None:
        self.by_name = self._read() | {name: finding}  # A run for another game may have saved meanwhile.
        self.path.write_bytes(msgspec.json.format(msgspec.json.encode(self.by_name, order="sorted")) + b"\n")


TUNED = Findings(Path(__file__).with_name("weights.json"), dict[str, dict[str, float]])
LEARNED = Findings(Path(__file__).with_name("values.json"), dict[str, Values])


def tuned_weights(game: AnyGame) -> Weights:
    """The tuned weights, with the game's own for any that has not been tuned."""
    tuned = TUNED.by_name.get(game.slug, {})
    return {name: tuned.get(name, own) for name, own in game.weights.items()}
