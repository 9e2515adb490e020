"""Scores by section, and places."""

from collections.abc import Sequence

from games.core.engine import Standing, rank
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS
from games.titles.moon.rules.marks import Majority, majority_points
from games.titles.moon.rules.state import Public, Sheet


def majority_counts(majority: Majority, public: Public, sheets: Sequence[Sheet]) -> list[int]:
    """Each sheet's count, then ASTRA's in a solo game."""
    counts = [majority.count(sheet) for sheet in sheets]
    if public.solo:
        cards = sum(CARDS[card].action is majority.astra_action for card in public.astra)
        counts.append(cards // majority.astra_cards)
    return counts


def sections(public: Public, sheets: Sequence[Sheet]) -> list[dict[str, int]]:
    """Each sheet's score by section, if the game ended with these sheets."""
    adventure = ADVENTURES[public.adventure]
    scores = [adventure.sections(sheet) for sheet in sheets]
    if majority := adventure.majority:
        points = majority_points(majority_counts(majority, public, sheets))
        for seat, score in enumerate(scores):  # ASTRA competes for the majority, but gets no points.
            score[majority.label] = points[seat]
    return scores


def totals(public: Public, sheets: Sequence[Sheet]) -> list[int]:
    """By seat, then ASTRA's in a solo game."""
    scores = [sum(score.values()) for score in sections(public, sheets)]
    if public.solo:
        scores.append(ADVENTURES[public.adventure].astra_score(public.level, public.astra))
    return scores


def standing(public: Public) -> Standing:
    adventure, scores = ADVENTURES[public.adventure], totals(public, public.sheets)
    if public.solo:  # Errors settle no tie with ASTRA, which has none.
        ties = [(adventure.tie_break(public.sheets[0]), 0), (0, 0)]
    else:
        ties = [(adventure.tie_break(sheet), -sheet.errors) for sheet in public.sheets]
    places = rank([(score, *tie) for score, tie in zip(scores, ties, strict=True)])
    return Standing(scores, places, over=public.phase == "over")
