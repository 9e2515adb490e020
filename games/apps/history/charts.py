"""Line charts, drawn on the server. A page that shows one links `history/charts.css`."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


class Line(NamedTuple):
    name: str
    values: Sequence[float]  # Evenly spaced from left to right.
    seat: int | None = None  # Gives it that seat's colour and shape.


def line_chart(
    title: str,
    lines: Sequence[Line],
    *,
    ticks: Sequence[int] = (),
    label: Callable[[int], str] = str,
    ends: tuple[str, str] = ("", ""),
    marker: int | None = None,
) -> SafeString:
    """A chart as wide as its container. `label` words a value, and `ends` name its left and right.

    `marker` is an index to point at.
    """
    values = [value for line in lines for value in line.values]
    ticks = ticks or round_ticks(min(values), max(values))
    last = max(max(len(line.values) for line in lines) - 1, 1)

    def height(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    def corners(values: Sequence[float]) -> str:
        return " ".join(
            f"{100 * index / last:.2f},{height(value)}"
            for index, value in enumerate(values)
            if not (0 < index < len(values) - 1 and values[index - 1] == value == values[index + 1])
        )

    context = {
        "title": title,
        "label": label,
        "ends": ends,
        "ticks": [(tick, height(tick)) for tick in ticks],
        "lines": [(line, corners(line.values), height(line.values[-1])) for line in lines],
        "marker": None if marker is None else round(100 * marker / last, 2),
    }
    return SafeString(render_to_string("history/chart.jinja", context, using="jinja2"))


def round_ticks(low: float, high: float) -> list[int]:
    """A few round numbers that span these.

    >>> round_ticks(0, 9), round_ticks(1395, 1642), round_ticks(-20, -20)
    ([0, 5, 10], [1300, 1400, 1500, 1600, 1700], [-20, -19])
    """
    least = max((high - low) / 4, 1)
    power = int(10 ** math.floor(math.log10(least)))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
