"""Where a voyage's players stand. Scores differ in scale from game to game, so only places are added up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Prefetch
from django.utils.translation import gettext

from accounts.models import User
from games.apps.tables.models import WITH_SEATS, Seat, Table
from games.apps.tables.seat_view import view_for
from games.apps.voyages.models import Voyage
from games.core.engine import rank


def points_for(place: int, places: Sequence[int]) -> int:
    """Two for each rival behind, and one for each who shares the place.

    >>> [points_for(place, [1, 2, 2, 4]) for place in (1, 2, 4)]
    [6, 3, 0]
    """
    return 2 * sum(other > place for other in places) + places.count(place) - 1


@dataclass(frozen=True)
class Result:
    """One player in one game. While it runs, and if it was abandoned, there is no place."""

    score: int
    place: int = 0
    points: int = 0
    forfeited: bool = False
    is_win: bool = False


@dataclass
class Row:
    """A member, or a built-in rival."""

    name: str
    user: User | None = None
    has_left: bool = False
    is_numbered: bool = False  # As in "ada 2", for a second seat on one device.
    results: dict[int, Result] = field(default_factory=dict)  # By the game's number.
    place: int = 0

    @property
    def points(self) -> int:
        return sum(result.points for result in self.results.values())

    @property
    def wins(self) -> int:
        return sum(result.is_win for result in self.results.values())


@dataclass(frozen=True)
class Stage:
    """One game of the route, whether it has a table yet or not."""

    number: int
    name: str
    rules_url: str
    table: Table | None
    results: list[tuple[Row, Result]]  # The best first.


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # The best first. There are none until the first game begins.
    stages: list[Stage]

    @property
    def played(self) -> int:
        return sum(stage.table is not None and stage.table.result is not None for stage in self.stages)

    @property
    def is_complete(self) -> bool:
        return self.played == len(self.stages)

    @property
    def current(self) -> Stage | None:
        return next((stage for stage in self.stages if stage.table and stage.table.result is None), None)


def standings_of(voyage: Voyage) -> Standings:
    found = Table.objects.filter(leg__voyage=voyage).select_related("leg").prefetch_related(WITH_SEATS)
    tables = {table.leg.number: table for table in found}
    if 1 not in tables:
        return Standings([], [])
    first = tables[1]
    by_seat = _members_by_seat(voyage, first)
    rivals = [Row(name) for name in first.rules.rivals(first.size)]
    rows = [by_seat[seat.pk] for seat in first.seated] + rivals if by_seat else []
    for number, table in tables.items():
        if table.status != Table.Status.OPEN and rows:
            players = [by_seat[seat.pk] for seat in table.seated] + rivals
            for row, result in zip(players, _results(table), strict=False):
                row.results[number] = result
    for row, place in zip(rows, rank([(row.points, row.wins) for row in rows]), strict=True):
        row.place = place
    rows.sort(key=lambda row: row.place)

    labels = next((option.values for option in first.rules.options if option.name == voyage.option), {})
    stages = []
    for number, value in enumerate(voyage.route, 1):
        results = [(row, row.results[number]) for row in rows if number in row.results]
        results.sort(key=lambda pair: (pair[1].place, -pair[1].score))
        name = gettext(labels.get(value, value))
        stages.append(Stage(number, name, voyage.rules_url(value), tables.get(number), results))
    return Standings(rows, stages)


def _members_by_seat(voyage: Voyage, first: Table) -> dict[int, Row]:
    """Each member's row, under the id of every seat that they have had."""
    seats: Prefetch[str] = Prefetch("seats", Seat.objects.only("table", "number"))
    names = first.names
    by_seat: dict[int, Row] = {}
    for member in voyage.members.select_related("user").prefetch_related(seats):
        number = next(seat.number for seat in member.seats.all() if seat.table_id == first.pk)
        row = Row(names[number], member.user, member.has_left, is_numbered=names[number] != str(member))
        by_seat |= {seat.pk: row for seat in member.seats.all()}
    return by_seat


def _results(table: Table) -> list[Result]:
    """By seat, then any built-in rivals. A running game's scores are those that a spectator sees."""
    scores = table.result["scores"] if table.result else view_for(table, None).standing.scores
    if not (places := table.places):
        return [Result(score) for score in scores]
    forfeits = {seat.number for seat in table.seated if seat.forfeited}
    return [
        Result(score, place, forfeited=True)
        if number in forfeits
        else Result(score, place, points_for(place, places), is_win=place == 1 and places.count(1) == 1)
        for number, (score, place) in enumerate(zip(scores, places, strict=True))
    ]
