"""Adding one player's outcomes up again, after some were changed. The caller holds `counting.editing`."""

from typing import Any

from django.db.models import Count, F, Max, OuterRef, Q, Subquery, Sum

from accounts.models import User
from games.apps.history.models import Best, Outcome, Rivalry, Tally, Verdict


def recount(player: User, game: str) -> None:
    _recount_tallies(player, game)
    _recount_bests(player, game)
    _recount_rivalries(player, game)


def _recount_tallies(player: User, game: str) -> None:
    player.tallies.filter(game=game).delete()
    kinds = player.outcomes.filter(game=game).order_by().values("verdict", "place")
    shown = F("score") + F("score_offset")
    best = Max(shown, filter=Q(aided=False))
    sums = kinds.annotate(games=Count("pk"), total_score=Sum(shown), best_score=best)
    Tally.objects.bulk_create(Tally(user=player, game=game, **fields) for fields in sums)


def _recount_bests(player: User, game: str) -> None:
    player.bests.filter(game=game).delete()
    variants = player.outcomes.filter(game=game).exclude(variant="").order_by().values_list("variant")
    bests = variants.annotate(best=Max(F("score") + F("score_offset")), hardest=Max("level_beaten"))
    Best.objects.bulk_create(
        Best(user=player, game=game, variant=variant, score=score, level_beaten=level)
        for variant, score, level in bests
    )


def _recount_rivalries(player: User, game: str) -> None:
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
