"""What tuning has found, kept as JSON in each game's `bot/` folder."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from games.core.forecasts import Values
from games.core.heuristics import AnyHeuristics, Weights

Item = TypeVar("Item")


class DataFile(Generic[Item]):
    """A JSON object of items by name, read when first needed. A game that was never tuned has no file."""

    def __init__(self, path: Path, shape: type[dict[str, Item]]) -> None:
        self.path = path
        self.shape = shape

    @cached_property
    def by_name(self) -> dict[str, Item]:
        return self._read()

    def _read(self) -> dict[str, Item]:
        return msgspec.json.decode(self.path.read_bytes(), type=self.shape) if self.path.is_file() else {}

    def save(self, items: dict[str, Item]) -> None:
        self.by_name = self._read() | items  # Read again, or this would undo a run that has saved meanwhile.
        self.path.write_bytes(msgspec.json.format(msgspec.json.encode(self.by_name, order="sorted")) + b"\n")


@cache
def data_file(folder: Path, name: str, shape: Any) -> DataFile[Any]:
    """One object for each file, so that a process reads it once."""
    return DataFile(folder / name, shape)


def weights_file(heuristics: AnyHeuristics) -> DataFile[float]:
    return data_file(heuristics.data_folder, "weights.json", dict[str, float])


def values_file(heuristics: AnyHeuristics) -> DataFile[Values]:
    """By the kind of prospect."""
    return data_file(heuristics.data_folder, "values.json", dict[str, dict[str, list[float]]])


def tuned_values(heuristics: AnyHeuristics) -> dict[str, Values]:
    """By the kind of prospect: the learned values, with the game's own for any that has not been learned."""
    own, learned = heuristics.values, values_file(heuristics).by_name
    return {kind: {**own.get(kind, {}), **learned.get(kind, {})} for kind in {**own, **learned}}


def tuned_weights(heuristics: AnyHeuristics) -> Weights:
    """The tuned weights, with the game's own for any that has not been tuned."""
    tuned = weights_file(heuristics).by_name
    return {name: tuned.get(name, own) for name, own in heuristics.weights.items()}
