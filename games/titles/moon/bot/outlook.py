"""What a player can know of the rest of the game: how long it lasts, and which cards it will bring."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from games.titles.moon.bot.supply import Supply
from games.titles.moon.rules.components import CARDS, Action
from games.titles.moon.rules.state import Public
from games.titles.moon.rules.zones import ANY_NUMBER

Pool = Mapping[int, float]  # Cards, each with how likely it is to come, relative to the others.

OFFERED = 3  # Cards a round.
SHIFT = 2
DISCARDED = 2 / 3  # The chance that a solo card escapes ASTRA, and so comes again in the second pass.
DECK: Pool = dict.fromkeys(range(len(CARDS)), 1.0)


@dataclass(frozen=True, eq=False)  # Caches know an outlook by its identity.
class Outlook:
    rounds_left: int
    time_left: float  # The share of the game that is still to come.
    solo: bool
    plain: Supply  # The numbers of the rest of the game,
    shifted: Supply  # and the same with what astronauts can make of them.
    cards: Mapping[Action, float]  # How many cards of the rest of the game have each action.
    next_numbers: Supply
    next_cards: Mapping[Action, float]  # The same for the next round. With a preview they are certain.


def action_shares(pool: Pool) -> dict[Action, float]:
    shares, total = dict.fromkeys(Action, 0.0), sum(pool.values())
    for card, weight in pool.items():
        shares[CARDS[card].action] += weight / total
    return shares


def supply_of(pool: Pool) -> Supply:
    shares, total = [0.0] * len(ANY_NUMBER), sum(pool.values())
    for card, weight in pool.items():
        shares[CARDS[card].number] += weight / total
    return Supply(shares)


ACTION_SHARES = action_shares(DECK)
PLAIN = supply_of(DECK)
SHIFTED = PLAIN.shifted(ACTION_SHARES[Action.ASTRONAUT], SHIFT)


@cache
def uncounted(rounds_left: int, rounds: int, solo: bool) -> Outlook:
    """For a player who expects every round to bring any card of the deck."""
    next_cards = {action: OFFERED * share for action, share in ACTION_SHARES.items()}
    cards = {action: rounds_left * count for action, count in next_cards.items()}
    return Outlook(rounds_left, rounds_left / rounds, solo, PLAIN, SHIFTED, cards, PLAIN, next_cards)


def counted(public: Public, rounds_left: int, rounds: int, *, written: bool) -> Outlook:
    """For a player who counts the cards and reads the preview.

    Until a seat has written, this round's numbers count as unseen. So a forecast means the same before a
    round as it did after the last.
    """
    unseen, pool = pools(public, rounds_left, written=written)
    shares, plain = action_shares(pool), supply_of(pool)
    previewed = public.showing if written else [used[-1] for used in public.used if used]
    actions = unseen if public.solo or not previewed else dict.fromkeys(previewed, 1.0)
    next_cards = {action: OFFERED * share for action, share in action_shares(actions).items()}
    later = OFFERED * max(rounds_left - 1, 0)
    cards = {action: next_cards[action] * (rounds_left > 0) + later * shares[action] for action in Action}
    shifted = plain.shifted(shares[Action.ASTRONAUT], SHIFT)
    return Outlook(
        rounds_left, rounds_left / rounds, public.solo, plain, shifted, cards, supply_of(unseen), next_cards
    )


def pools(public: Public, rounds_left: int, *, written: bool) -> tuple[Pool, Pool]:
    """The cards that the next round may bring, and those of the rest of the game."""
    used = {card for pile in public.used for card in pile}
    gone = {*public.astra, *public.removed}
    seen = {*used, *gone, *(public.showing if written else ())}
    unseen = {card: 1.0 for card in DECK if card not in seen}
    again = DECK
    if public.solo:
        again = {card: 1.0 if card in used else DISCARDED for card in DECK if card not in gone}
    if not unseen:
        return again, again
    if (more := OFFERED * rounds_left - len(unseen)) <= 0:
        return unseen, unseen
    each = more / sum(again.values())
    return unseen, {card: unseen.get(card, 0.0) + each * weight for card, weight in again.items()}
