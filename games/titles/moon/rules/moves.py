"""One seat's moves within a step. They change only its draft, so it cannot matter who moves first.

write 7 water F3.2     write 7 water F3.2 leaving 3 (solo)     error
wild planning          shift 9 (an astronaut's number)         skip
x F7.1, wall 4-5…      the adventure's own questions           cross KEY (an effect card)
give 3, withhold 3     solo: the card that is left over        claim A1
confirm
"""

from functools import lru_cache

from games.core.engine import Move
from games.core.wording import gettext_noop
from games.titles.moon.rules import deal, zones
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, Action
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Pair, Public, Sheet
from games.titles.moon.rules.step import Question

WILDS_SPENT = Track("wilds-spent", 99)


def pairs_for(public: Public, draft: Draft) -> list[Pair]:
    """The combinations as this seat may use them, which a spent wild changes."""
    pairs = deal.pairs(public)
    return [Pair(pair.number, draft.wild, pair.spare) for pair in pairs] if draft.wild else pairs


def numbers_of(adventure: Adventure, pair: Pair) -> range:
    reach = adventure.shift if pair.action is Action.ASTRONAUT else 0
    return range(pair.number - reach, pair.number + reach + 1)


def fitting_spaces(adventure: Adventure, allowed: list[range], pair: Pair) -> list[int]:
    numbers = numbers_of(adventure, pair)
    return [
        space
        for space in adventure.spaces_for(pair.action)
        if (window := allowed[space]) and window.start < numbers.stop and numbers.start < window.stop
    ]


def shifts(adventure: Adventure, draft: Draft) -> range:
    """The numbers that the chosen pair can put in the chosen space."""
    assert draft.pair is not None
    return zones.overlap(numbers_of(adventure, draft.pair), adventure.windows(draft.sheet)[draft.space])


def wilds_left(adventure: Adventure, sheet: Sheet) -> int:
    return adventure.wilds(sheet) - WILDS_SPENT.count(sheet)


def solo_bonuses(public: Public, draft: Draft) -> int:
    adventure = ADVENTURES[public.adventure]
    sides = adventure.seating.sides(public, 0)
    sides[draft.side] = draft.sheet
    return adventure.earned_solo_bonuses(sides) - len(public.removed) - draft.withheld


def write_move(adventure: Adventure, pair: Pair, space: int) -> Move:
    return pair.move("write", adventure.spaces[space])


@lru_cache(maxsize=20_000)
def read_write_move(adventure: Adventure, move: Move) -> tuple[Pair, int]:
    pair, space = Pair.read(move)
    return pair, adventure.spaces.index(space)


class WriteNumber(Question):
    prompt = gettext_noop("Pick a pair, then a space for its number.")

    def is_always_asked(self, public: Public) -> bool:
        return True  # Everyone takes part in this step, or a round could pass and end the game unseen.

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        adventure = ADVENTURES[public.adventure]
        allowed, pairs = adventure.windows(draft.sheet), dict.fromkeys(pairs_for(public, draft))
        moves = [
            write_move(adventure, pair, space)
            for pair in pairs
            for space in fitting_spaces(adventure, allowed, pair)
        ] or ["error"]  # Even if a wild would make room: nobody has to spend one.
        if not draft.wild and wilds_left(adventure, draft.sheet):
            moves += [
                f"wild {action}"
                for action in Action
                if any(fitting_spaces(adventure, allowed, Pair(pair.number, action)) for pair in pairs)
            ]
        return moves

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        adventure = ADVENTURES[public.adventure]
        match move.split():
            case ["wild", action]:
                draft.wild = Action(action)
                WILDS_SPENT.mark(draft.sheet)
                draft.note("wild", action=action)
                draft.ask("write")
            case ["error"]:
                adventure.mark_error(draft.sheet)
                draft.note("error")
                adventure.after_error(draft)
            case _:
                draft.pair, draft.space = read_write_move(adventure, move)
                draft.gift = draft.pair.spare
                if len(numbers_of(adventure, draft.pair)) > 1:
                    draft.ask("shift")
                else:
                    _write(adventure, draft, draft.pair.number)


class ShiftNumber(Question):
    prompt = gettext_noop("Choose the number that your astronaut writes.")

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        return [f"shift {number}" for number in shifts(ADVENTURES[public.adventure], draft)]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        _write(ADVENTURES[public.adventure], draft, int(move.removeprefix("shift ")))


class CrossOutReward(Question):
    prompt = gettext_noop("An effect card strikes: cross out one bonus that you have not reached.")

    def is_always_asked(self, public: Public) -> bool:
        return public.crosses_by_hand

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        rewards = ADVENTURES[public.adventure].rewards
        return [f"cross {reward.key}" for reward in rewards if reward.is_open(draft.sheet)]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        reward = ADVENTURES[public.adventure].reward(move.removeprefix("cross "))
        draft.sheet.rewards[reward.key] = "crossed"
        draft.note("cross", reward=reward.key)


class GiveCard(Question):
    prompt = gettext_noop("Decide what becomes of the card that is left for ASTRA.")

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        cards = range(3) if draft.gift is None else [draft.gift]  # After an error, any of the three.
        verbs = ("give", "withhold") if solo_bonuses(public, draft) else ("give",)
        return [f"{verb} {card + 1}" for verb in verbs for card in cards]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        verb, place = move.split()
        draft.gift, draft.withheld = int(place) - 1, verb == "withhold"
        card = CARDS[public.showing[draft.gift]]
        draft.note(verb, number=card.number, action=card.action.value)


QUESTIONS = {"write": WriteNumber(), "shift": ShiftNumber(), "cross": CrossOutReward(), "give": GiveCard()}


def question(public: Public, draft: Draft) -> Question:
    """What the draft's next decision asks. An adventure's own question replaces a common one."""
    verb = draft.decisions[-1].verb
    return ADVENTURES[public.adventure].questions.get(verb) or QUESTIONS[verb]


def answers(public: Public, draft: Draft) -> list[Move]:
    moves = question(public, draft).moves(public, draft)
    return [*moves, "skip"] if draft.decisions[-1].optional else moves


def answer(public: Public, draft: Draft, move: Move) -> None:
    """Make a legal move, then every move after it that leaves nothing to decide."""
    _decide(public, draft, move)
    make_forced_moves(public, draft)


def make_forced_moves(public: Public, draft: Draft) -> None:
    while draft.decisions and not (asked := question(public, draft)).is_always_asked(public):
        moves = asked.moves(public, draft)
        if not moves:
            _decide(public, draft, "skip")  # A bonus or an action with no target is lost.
        elif len(moves) == 1 and (asked.harmless or not draft.decisions[-1].optional):
            _decide(public, draft, moves[0])
        else:
            return


def _decide(public: Public, draft: Draft, move: Move) -> None:
    asked = question(public, draft)
    draft.decisions.pop()
    if move != "skip":
        asked.play(public, draft, move)
    ADVENTURES[public.adventure].update(draft)


def _write(adventure: Adventure, draft: Draft, number: int) -> None:
    assert draft.pair is not None
    draft.sheet.spaces[draft.space] = number
    draft.note("write", number=number, action=draft.pair.action.value, space=adventure.spaces[draft.space])
    adventure.act(draft, draft.pair.action)
