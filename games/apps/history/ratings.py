"""Skill by game, from OpenSkill's Plackett-Luce model."""

from collections.abc import Iterable, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from accounts.models import User
from games.apps.history.models import FormerSkill, Rating, points
from games.apps.tables.models import Seat, Table

MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(MODEL.mu, MODEL.sigma)


def for_users(users: Iterable[User | int], game: str) -> dict[int, float]:
    """Each one's rating by user id, as players see it but not rounded. A newcomer has 1500."""
    ids = [user.pk if isinstance(user, User) else user for user in users]
    known = dict(Rating.objects.filter(game=game, user__in=ids).values_list("user", "mu"))
    return {pk: points(known.get(pk, NEWCOMER.mu)) for pk in ids}


def rated_seats(table: Table) -> list[Seat]:
    """The seats of a finished table that are rated against each other. A no-show is left out."""
    present = [seat for seat in table.seated if not seat.no_show]
    return present if table.rated and table.result["places"] and len(present) > 1 else []


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills after a game that ended in these places.

    A tie counts as the mean of all the orders in which the tied players could have finished. The model's own
    handling of ties can give a worse place the larger gain.

    >>> [round(points(skill.mu)) for skill in skills_after([NEWCOMER, NEWCOMER], [2, 1])]
    [1447, 1553]
    """
    ties = [[seat for seat, own in enumerate(places) if own == place] for place in sorted(set(places))]
    mus: list[list[float]] = [[] for _ in skills]
    sigmas: list[list[float]] = [[] for _ in skills]
    for orders in product(*map(permutations, ties)):
        order = [*chain(*orders)]
        rated = MODEL.rate([[MODEL.rating(*skills[seat])] for seat in order])
        for seat, [player] in zip(order, rated, strict=True):
            mus[seat].append(player.mu)
            sigmas[seat].append(player.sigma)
    return [Skill(fmean(mu), fmean(sigma)) for mu, sigma in zip(mus, sigmas, strict=True)]


def keep_former_skills(user: User) -> None:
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
