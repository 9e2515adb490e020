"""What a profile says of a player, read from tallies and the ends of indexes, never from all their games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import formats, timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from games.apps.history.charts import Line, line_chart
from games.apps.history.models import Outcome, Rating, Rivalry, Tally, Verdict, points
from games.apps.tables.models import Seat
from games.core.board import AnyBoard
from games.core.wording import listed
from games.titles.registry import BOARDS

CHARTED_GAMES = 100
RIVALS = 6


@dataclass(frozen=True)
class Career:
    """One player at one game. Abandoned and practice games are left out."""

    board: AnyBoard
    tallies: Sequence[Tally]
    rating: Rating | None

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies)

    @property
    def wins(self) -> int:
        return sum(tally.games for tally in self.tallies if tally.verdict == Verdict.WON)

    @property
    def places(self) -> list[tuple[int, int]]:
        """Each place, with how often it was taken."""
        counts: Counter[int] = Counter()
        for tally in self.tallies:
            counts[tally.place] += tally.games
        return sorted(counts.items())

    @property
    def mean_score(self) -> float:
        return sum(tally.total_score for tally in self.tallies) / self.games

    @property
    def best_score(self) -> int | None:
        """None if every game was aided."""
        return max((tally.best_score for tally in self.tallies if tally.best_score is not None), default=None)


def careers_of(player: User, tallies: Sequence[Tally]) -> list[Career]:
    """The most played first."""
    ratings = {rating.game: rating for rating in player.ratings.all()}
    by_game = defaultdict(list)
    for tally in tallies:
        if tally.verdict not in (Verdict.ABANDONED, Verdict.VOID, Verdict.PRACTICE) and tally.game in BOARDS:
            by_game[tally.game].append(tally)
    careers = [Career(BOARDS[game], counted, ratings.get(game)) for game, counted in by_game.items()]
    return sorted(careers, key=lambda career: -career.games)


class BestRow(NamedTuple):
    """In the reader's language."""

    variant: str
    score: int | None = None
    level_beaten: str = ""
    rival: str = ""


def bests_of(player: User) -> list[tuple[AnyBoard, list[BestRow]]]:
    """For each game in which they have a best, a row for every variant."""
    bests = {(best.game, best.variant): best for best in player.bests.all()}
    found = []
    for slug, board in BOARDS.items():
        option, difficulty = board.game.voyage_option, board.game.difficulty_option
        if option and any(game == slug for game, variant in bests):
            levels = dict(enumerate(map(_, difficulty.values.values()), 1)) if difficulty else {}
            rows = [
                BestRow(_(label), best.score, levels.get(best.level_beaten, ""), listed(board.game.rivals(1)))
                if (best := bests.get((slug, variant)))
                else BestRow(_(label))
                for variant, label in option.values.items()
            ]
            found.append((board, rows))
    return found


def outcomes_of(
    player: User, game: str = "", opponent: User | None = None, result: str = ""
) -> QuerySet[Outcome]:
    """The newest first."""
    outcomes = player.outcomes.all()
    if game:
        outcomes = outcomes.filter(game=game)
    if result:
        outcomes = outcomes.filter(verdict=result)
    if opponent is not None:
        outcomes = outcomes.filter(table__in=Seat.objects.filter(user=opponent).values("table"))
    return outcomes


def rivals_of(player: User, game: str = "", opponent: User | None = None) -> list[tuple[Rivalry, str]]:
    """The longest rivalries, each with its game's title."""
    rivalries = player.rivalries.select_related("opponent").order_by("-games", "opponent_id", "game")
    rivalries = rivalries.filter(game__in=[game] if game else BOARDS)
    if opponent is not None:
        rivalries = rivalries.filter(opponent=opponent)
    return [(rivalry, BOARDS[rivalry.game].game.title) for rivalry in rivalries[:RIVALS]]


def rating_chart(player: User, board: AnyBoard) -> SafeString:
    """The rating before and after each of the player's latest rated games, of which there must be one."""
    rated = player.outcomes.filter(game=board.game.slug, mu_after__isnull=False)
    latest = list(rated.values_list("finished_at", "mu_before", "mu_after")[:CHARTED_GAMES])[::-1]
    skills = [latest[0][1], *(after for _, _, after in latest)]
    first, last = (formats.date_format(timezone.localtime(latest[end][0]), _("j M Y")) for end in (0, -1))
    line = Line(str(player), [points(mu) for mu in skills if mu is not None])
    return line_chart(_("Rating at %(game)s") % {"game": board.game.title}, [line], ends=(first, last))
