"""A guest's results and uploads move to the account that they sign in to. None of its games is rated."""

from typing import Any

from django.db.models import Count, F, Max, OuterRef, Q, Subquery, Sum
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import about_to_merge, merged
from games.history import counting
from games.history.models import Outcome, Rivalry, Tally, Upload, Verdict


@receiver(about_to_merge)
def lock_ledgers(guest: User, **kwargs: Any) -> None:
    """Counting holds a ledger while it waits for a table, so the other order could deadlock."""
    for game in sorted(set(guest.seats.values_list("table__game", flat=True))):
        with counting.locked_ledger(game):
            pass


@receiver(merged)
def bring_history(guest: User, user: User, **kwargs: Any) -> None:
    Upload.objects.filter(by=guest).update(by=user)
    coming = guest.outcomes.exclude(table__in=guest.seats.values("table"))
    for game in sorted(set(coming.values_list("game", flat=True))):
        with counting.editing(game):
            coming.filter(game=game).update(user=user)
            for player in (guest, user):
                _add_up_tallies(player, game)
                _add_up_rivalries(player, game)


def _add_up_tallies(player: User, game: str) -> None:
    player.tallies.filter(game=game).delete()
    kinds = player.outcomes.filter(game=game).order_by().values("verdict", "place")
    sums = kinds.annotate(games=Count("pk"), total_score=Sum("score"), best_score=Max("score"))
    Tally.objects.bulk_create(Tally(user=player, game=game, **fields) for fields in sums)


def _add_up_rivalries(player: User, game: str) -> None:
    Rivalry.objects.filter(Q(user=player) | Q(opponent=player), game=game).delete()
    contested = Outcome.objects.filter(game=game, place__gt=0).exclude(verdict=Verdict.PRACTICE)
    mine = contested.filter(user=player)
    theirs = contested.filter(table__in=mine.values("table")).exclude(user=player)
    placed = theirs.alias(my_place=Subquery(mine.filter(table=OuterRef("table")).values("place")))
    sums = (
        placed.order_by()
        .values_list("user")
        .annotate(
            games=Count("pk"),
            ahead=Count("pk", filter=Q(place__gt=F("my_place"))),
            behind=Count("pk", filter=Q(place__lt=F("my_place"))),
        )
    )
    rows = []
    for opponent, games, ahead, behind in sums:
        both: dict[str, Any] = {"game": game, "games": games}
        rows.append(Rivalry(user=player, opponent_id=opponent, ahead=ahead, behind=behind, **both))
        rows.append(Rivalry(user_id=opponent, opponent=player, ahead=behind, behind=ahead, **both))
    Rivalry.objects.bulk_create(rows)
