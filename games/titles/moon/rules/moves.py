"""One seat's moves within a phase. They change only its draft, so it cannot matter who moves first.

write 7 water F3.2     write 7 water F3.2 leaving 3 (solo)     error
wild planning          shift 9 (an astronaut's number)         skip
x F7.1, wall 4-5…      the adventure's own tasks               cross KEY (an effect card)
give 3, withhold 3     solo: the card that is left over        claim A1
confirm
"""

from functools import lru_cache

from games.core.engine import Move
from games.titles.moon.rules import deal, zones
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, Action
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Pair, Public, Sheet

WILDS_SPENT = Track("wilds-spent", 99)


def pairs_for(public: Public, draft: Draft) -> list[Pair]:
    """The combinations as this seat may use them, which a spent wild changes."""
    pairs = deal.pairs(public)
    return [Pair(pair.number, draft.wild, pair.spare) for pair in pairs] if draft.wild else pairs


def numbers_of(adventure: Adventure, pair: Pair) -> range:
    reach = adventure.shift if pair.action is Action.ASTRONAUT else 0
    return range(pair.number - reach, pair.number + reach + 1)


def windows(adventure: Adventure, sheet: Sheet) -> list[range]:
    return zones.windows(adventure.zones(sheet), sheet.spaces)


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
    return zones.overlap(numbers_of(adventure, draft.pair), windows(adventure, draft.sheet)[draft.space])


def wilds_left(adventure: Adventure, sheet: Sheet) -> int:
    return adventure.wilds(sheet) - WILDS_SPENT.count(sheet)


def solo_bonuses(public: Public, draft: Draft) -> int:
    earned = ADVENTURES[public.adventure].solo_bonuses * [*draft.sheet.rewards.values()].count("first")
    return earned - len(public.removed) - draft.withheld


def mission_reward(public: Public, key: str) -> int:
    mission = ADVENTURES[public.adventure].missions[key]
    return mission.later if key in public.lowered else mission.first


def claimable(public: Public, sheet: Sheet) -> list[str]:
    missions = ADVENTURES[public.adventure].missions
    return [key for key in public.missions if key not in sheet.missions and missions[key].is_met(sheet)]


def write_move(adventure: Adventure, pair: Pair, space: int) -> Move:
    leaving = "" if pair.spare is None else f" leaving {pair.spare + 1}"
    return f"write {pair.number} {pair.action} {adventure.spaces[space]}{leaving}"


@lru_cache(maxsize=20_000)
def read_write_move(adventure: Adventure, move: Move) -> tuple[Pair, int]:
    _, number, action, space, *leaving = move.split()
    spare = int(leaving[1]) - 1 if leaving else None
    return Pair(int(number), Action(action), spare), adventure.spaces.index(space)


def legal_moves(public: Public, draft: Draft) -> list[Move]:
    if draft.done:
        return []
    if public.phase == "claim":
        return ["confirm", *(f"claim {key}" for key in claimable(public, draft.sheet))]
    if not draft.steps:
        return ["confirm"]
    moves = _step_moves(public, draft)
    return [*moves, "skip"] if draft.steps[-1].optional else moves


def _step_moves(public: Public, draft: Draft) -> list[Move]:
    adventure = ADVENTURES[public.adventure]
    match verb := draft.steps[-1].verb:
        case "write":
            return _opening_moves(adventure, public, draft)
        case "shift":
            return [f"shift {number}" for number in shifts(adventure, draft)]
        case "cross":
            return [f"cross {reward.key}" for reward in adventure.rewards if reward.is_open(draft.sheet)]
        case "give":
            cards = range(3) if draft.gift is None else [draft.gift]  # After an error, any of the three.
            fates = ("give", "withhold") if solo_bonuses(public, draft) else ("give",)
            return [f"{fate} {card + 1}" for fate in fates for card in cards]
    task = adventure.tasks[verb]
    return [f"{verb} {task.names[target]}" for target in task.targets(draft)]


def _opening_moves(adventure: Adventure, public: Public, draft: Draft) -> list[Move]:
    allowed, pairs = windows(adventure, draft.sheet), dict.fromkeys(pairs_for(public, draft))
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


def play(public: Public, draft: Draft, move: Move) -> None:
    """Make a legal move, then every move after it that leaves nothing to decide."""
    adventure = ADVENTURES[public.adventure]
    if move == "confirm":
        draft.done = True
    elif move.startswith("claim"):
        key = move.removeprefix("claim ")
        amount = draft.sheet.missions[key] = mission_reward(public, key)
        draft.note(
            "claim",
            mission=key[0],
            text=adventure.missions[key].text,
            count=amount,
            unit=adventure.mission_unit,
        )
        adventure.pay_mission(draft, amount)
    else:
        _take_step(adventure, public, draft, move)
        while forced := _forced_move(adventure, public, draft):
            _take_step(adventure, public, draft, forced)


def _forced_move(adventure: Adventure, public: Public, draft: Draft) -> Move | None:
    if not draft.steps or (step := draft.steps[-1]).verb == "write":
        return None
    moves = _step_moves(public, draft)
    if not moves:
        return "skip"  # A bonus or an action with no target is lost.
    if len(moves) == 1 and (not step.optional or adventure.tasks[step.verb].free):
        return moves[0]
    return None


def _take_step(adventure: Adventure, public: Public, draft: Draft, move: Move) -> None:
    draft.steps.pop()
    verb, _, name = move.partition(" ")
    match verb:
        case "skip":
            pass
        case "wild":
            draft.wild = Action(name)
            WILDS_SPENT.mark(draft.sheet)
            draft.note("wild", action=name)
            draft.ask("write")
        case "write":
            draft.pair, draft.space = read_write_move(adventure, move)
            draft.gift = draft.pair.spare
            if len(numbers_of(adventure, draft.pair)) > 1:
                draft.ask("shift")
            else:
                _write(adventure, draft, draft.pair.number)
        case "shift":
            _write(adventure, draft, int(name))
        case "error":
            adventure.mark_error(draft.sheet)
            draft.note("error")
            adventure.after_error(draft)
        case "cross":
            draft.sheet.rewards[name] = "crossed"
            draft.note("cross", reward=next(each.label for each in adventure.rewards if each.key == name))
        case "give" | "withhold":
            draft.gift, draft.withheld = int(name) - 1, verb == "withhold"
            card = CARDS[public.showing[draft.gift]]
            draft.note(verb, number=card.number, action=card.action.value)
        case _:
            task = adventure.tasks[verb]
            task.do(draft, task.names.index(name))
    adventure.update(draft)


def _write(adventure: Adventure, draft: Draft, number: int) -> None:
    assert draft.pair is not None
    draft.sheet.spaces[draft.space] = number
    draft.note("write", number=number, action=draft.pair.action.value, space=adventure.spaces[draft.space])
    adventure.act(draft, draft.pair.action)
