"""Skill by game, from OpenSkill's Plackett-Luce model."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from accounts.models import User
from games.history.models import FormerSkill, Rating, points

MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(MODEL.mu, MODEL.sigma)


def of(users: Iterable[User | int], game: str) -> dict[int, float]:
    """Each one's rating by user id, as players see it but not rounded. A newcomer has 1500."""
    ids = [user.pk if isinstance(user, User) else user for user in users]
    known = dict(Rating.objects.filter(game=game, user__in=ids).values_list("user", "mu"))
    return {pk: points(known.get(pk, NEWCOMER.mu)) for pk in ids}


def after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills after a game that ended in these places.

    >>> [round(points(skill.mu)) for skill in after([NEWCOMER, NEWCOMER], [2, 1])]
    [1447, 1553]
    """
    rated = MODEL.rate([[MODEL.rating(*skill)] for skill in skills], ranks=[*places])
    return [Skill(player.mu, player.sigma) for [player] in rated]


def leave_behind(user: User) -> None:
    """Keep what an account brought to each rated game, so that deleting it changes nobody's rating."""
    held = {rating.game: Skill(rating.mu, rating.sigma) for rating in user.ratings.all()}
    counted = user.outcomes.values_list("table", "mu_before", "sigma_before")
    brought = {
        table: Skill(mu, sigma) for table, mu, sigma in counted if mu is not None and sigma is not None
    }
    skills = []
    for seat, table, game in user.seats.filter(table__rated=True).values_list("pk", "table", "table__game"):
        mu, sigma = brought.get(table) or held.get(game, NEWCOMER)
        skills.append(FormerSkill(seat_id=seat, mu=mu, sigma=sigma))
    FormerSkill.objects.bulk_create(skills, ignore_conflicts=True)
