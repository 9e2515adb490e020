"""Scores by section, and places."""

from typing import NamedTuple

from games.core.engine import Standing, rank
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS
from games.titles.moon.rules.marks import Majority
from games.titles.moon.rules.state import Public


def majority_counts(majority: Majority, public: Public) -> list[int]:
    """Each seat's count, then ASTRA's in a solo game."""
    seating = ADVENTURES[public.adventure].seating
    counts = [sum(map(majority.count, seating.sides(public, seat))) for seat in public.seats]
    if public.solo:
        cards = sum(CARDS[card].action is majority.astra_action for card in public.astra)
        counts.append(cards // majority.astra_cards)
    return counts


def sections(public: Public) -> list[dict[str, int]]:
    """Each seat's score by section, over all its sheets, if the game ended now."""
    adventure, scores = ADVENTURES[public.adventure], []
    for seat in public.seats:
        score, *others = map(adventure.sections, adventure.seating.sides(public, seat))
        for other in others:
            score = {label: points + other[label] for label, points in score.items()}
        scores.append(score)
    if majority := adventure.majority:
        counts = majority_counts(majority, public)
        for seat, score in enumerate(scores):  # ASTRA competes for the majority, but gets no points.
            home = adventure.seating.sides(public, seat)[0]
            score[majority.label] = majority.points(home, counts[seat], counts)
    return scores


def totals(public: Public) -> list[int]:
    """By seat, then ASTRA's in a solo game."""
    scores = [sum(score.values()) for score in sections(public)]
    if public.solo:
        scores.append(ADVENTURES[public.adventure].astra_score(public.level, public.astra))
    return scores


class TieBreak(NamedTuple):
    """What settles equal scores, in this order."""

    own: int  # The adventure's own count. The most wins.
    errors: int  # The fewest win.


def tie_breaks(public: Public) -> list[TieBreak]:
    """By seat, then ASTRA's in a solo game."""
    adventure = ADVENTURES[public.adventure]
    found = []
    for seat in public.seats:
        sides = adventure.seating.sides(public, seat)
        errors = 0 if public.solo else sum(side.errors for side in sides)  # They settle no tie with ASTRA.
        found.append(TieBreak(sum(map(adventure.tie_break, sides)), errors))
    return found + [TieBreak(0, 0)] * public.solo


def standing(public: Public) -> Standing:
    scores, ties = totals(public), tie_breaks(public)
    places = rank([(score, tie.own, -tie.errors) for score, tie in zip(scores, ties, strict=True)])
    return Standing(scores, places, over=public.phase == "over")
