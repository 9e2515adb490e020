"""What the bots see in a position: for each contestant, its points and what predicts its further ones."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import msgpack

from games.core.engine import SeatNumber
from games.core.forecasts import Prospect, Values
from games.titles.moon.bot import outlook as outlooks
from games.titles.moon.bot.judge import Features, HandValues, Judge
from games.titles.moon.bot.judges import JUDGES
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.rules import claims, moves, rounds, scoring, steps
from games.titles.moon.rules.components import CARDS, LEVELS, STACK_SIZE
from games.titles.moon.rules.state import Draft, Public, Sheet, State

COMMON_VALUES: HandValues = {
    "wilds": (2.5, 2.0, 1.5, 1.0),
    "majority": (1.5, 6.0),
    "majority count": (1.0, 0.5),
    "majority entered": (0.0, 0.0, 1.0, 7.0),
    "last move": 4.0,
    "rounds to go": 3.0,
    "ASTRA's cards to come": 0.85,
    "cards kept from ASTRA": -1.1,  # In average cards. A solo bonus is saved for a valuable one.
}
MISSION_VALUES = (0.8, 0.8, 0.8, 0.4)  # For its reward times its nearness.
SAFE_LEAD = 8  # With this many points more than its rivals, a bot expects to end the game if it can.

_encode = msgpack.Encoder().encode
_decode_sheet, _decode_public = msgpack.Decoder(Sheet).decode, msgpack.Decoder(Public).decode


def kind_of(adventure: str, solo: bool) -> str:
    return f"moon {adventure} solo" if solo else f"moon {adventure}"


def hand_values(judge: Judge) -> Values:
    near = tuple(judge.mission_points * value for value in MISSION_VALUES)
    values = {**COMMON_VALUES, **{f"mission {key}": near for key in judge.adventure.missions}, **judge.values}
    return {name: value if isinstance(value, tuple) else (value,) for name, value in values.items()}


class Moment(NamedTuple):
    """What holds for every seat that has written this round's number, or for every seat that has not."""

    played: int  # Rounds.
    stage: float
    outlook: Outlook
    offers: tuple[tuple[str, int], ...]  # Each mission's reward.
    card_worth: float  # Solo: what ASTRA makes of an average card of those to come.


def prospects(state: State, seat: SeatNumber, counting: bool) -> list[Prospect]:
    public, draft = state.public, state.drafts[seat]
    judge, kind = JUDGES[public.adventure], kind_of(public.adventure, public.solo)
    to_write = _is_before_writing(public)
    written = not to_write or any(note["kind"] in ("write", "error") for note in draft.notes)
    if public.phase == "write" and not written:  # A wild or an astronaut is judged with its number.
        draft = Draft(judge.adventure.seating.active_side(public, seat), side=draft.side)
    table, encoded = _revealed(public, draft, seat), _encode(public)
    waits = [to_write and not (number == seat and written) for number in public.seats]
    pending = judge.pending(draft)
    if public.phase == "over" or (written and steps.is_last_round(table)):
        return _final(table, seat, waits, pending)
    if written and (ending := _third_claim(table, seat)):
        final = _final(ending, seat, waits, 0)
        lead = final[seat].points - max(each.points for each in final[:seat] + final[seat + 1 :])
        if lead > SAFE_LEAD * (not public.solo):
            return final

    majority = judge.adventure.majority
    counts = scoring.majority_counts(majority, table) if majority else []
    found = []
    for number in public.seats:
        moment, sides = (
            _moment(encoded, waits[number], counting),
            judge.adventure.seating.sides(table, number),
        )
        points, features = _read(public.adventure, tuple(map(_encode, sides)), moment.outlook, moment.offers)
        if counts:
            lead = counts[number] - max(counts[:number] + counts[number + 1 :])
            features = features | judge.majority(sides[0], lead, counts[number])
        found.append(Prospect(kind, points + pending * (number == seat), moment.stage, features))
    if public.solo:
        to_go = min(judge.solo_rounds(table) - moment.played, *map(judge.rounds_to_fill, sides))
        own = found[0]._replace(features=features | {"rounds to go": max(to_go, 0)})
        return [own, _astra(table, moves.solo_bonuses(public, draft), draft, moment, max(to_go, 0))]
    return found


def _is_before_writing(public: Public) -> bool:
    if public.solo:
        return len(public.astra) + len(public.removed) < public.round
    return public.phase == "write"


@lru_cache(maxsize=64)
def _moment(encoded: bytes, waits: bool, counting: bool) -> Moment:
    public = _decode_public(encoded)
    judge, played = JUDGES[public.adventure], public.round - waits
    sides = [side for seat in public.seats for side in judge.adventure.seating.sides(public, seat)]
    to_fill = min(map(judge.rounds_to_fill, sides)) - (_is_before_writing(public) and not waits)
    last = judge.solo_rounds(public) if public.solo else judge.rounds + 2
    left = max(round(min(last - played, to_fill)), 1)
    if counting:
        outlook = outlooks.counted(public, left, judge.rounds, written=not waits)
    else:
        outlook = outlooks.uncounted(left, judge.rounds, public.solo)
    worths = LEVELS[public.level].worths
    worth = sum(worths[action] * count for action, count in outlook.cards.items()) / (outlooks.OFFERED * left)
    offers = tuple((key, claims.mission_reward(public, key)) for key in public.missions)
    return Moment(played, min(played / judge.rounds, 1), outlook, offers, worth)


def _revealed(public: Public, draft: Draft, seat: SeatNumber) -> Public:
    """The table once this draft has had its effect on the others, and has claimed what it safely can."""
    if public.phase == "over":
        return public
    adventure, table = JUDGES[public.adventure].adventure, rounds.preview(public, seat, draft)
    seating = adventure.seating
    if public.phase == "write" and not public.solo:
        if draft.sheet.rewards != seating.active_side(public, seat).rewards:
            before = [seating.active_side(public, each) for each in public.seats]
            after = [seating.active_side(table, each).copy() for each in public.seats]
            steps.incidents(adventure, before, after)
            for each, side in enumerate(after):
                seating.store(table, seating.active_sheet(public, each), each, side)
    elif public.phase == "write" and draft.gift is not None:
        card = public.showing[draft.gift]
        if draft.withheld:
            table.removed = [*table.removed, card]
        else:
            table.astra = [*table.astra, card]
    sides = seating.sides(table, seat)
    if safe := _claimable(table, sides)[: max(2 - len(sides[0].missions), 0)]:
        _claim(table, seat, safe)
    return table


def _claimable(table: Public, sides: list[Sheet]) -> tuple[str, ...]:
    progress = _progress(table.adventure, tuple(map(_encode, sides)), tuple(table.missions))
    return tuple([name for name, share in progress.items() if share == 1])


@lru_cache(maxsize=1_000)
def _progress(key: str, encoded: tuple[bytes, ...], missions: tuple[str, ...]) -> Features:
    """From 0 to 1, for each mission that the seat has not claimed."""
    sides, found = [*map(_decode_sheet, encoded)], {}
    for name in missions:
        if name not in sides[0].missions:
            mission = JUDGES[key].adventure.missions[name]
            found[name] = min(max(map(mission.progress, sides)) / mission.goal, 1)
    return found


def _claim(table: Public, seat: SeatNumber, keys: tuple[str, ...]) -> None:
    seating = JUDGES[table.adventure].adventure.seating
    home = seating.sheets_of(table, seat)[0]
    draft = Draft(seating.side(table, home, seat).copy())
    for key in keys:
        claims.claim(table, draft, key)
    seating.store(table, home, seat, draft.sheet)


def _third_claim(table: Public, seat: SeatNumber) -> Public | None:
    """The table after the claim that would end the game, if the seat could make it."""
    sides = JUDGES[table.adventure].adventure.seating.sides(table, seat)
    if len(sides[0].missions) < 2 or not (keys := _claimable(table, sides)):
        return None
    table = table.copy()
    _claim(table, seat, keys)
    return table


def _final(table: Public, seat: SeatNumber, waits: list[bool], pending: float) -> list[Prospect]:
    """In the last round. Half a point for the first place stands for the tie-break."""
    if table.phase != "over":
        table = table.copy()
        claims.make_best_claims(table)
    kind, standing = kind_of(table.adventure, table.solo), scoring.standing(table)
    return [
        Prospect(kind, score + (place == 1) / 2 + pending * (n == seat), 1, {"last move": 1} if wait else {})
        for n, (score, place, wait) in enumerate(
            zip(standing.scores, standing.places, waits + [False] * table.solo, strict=True)
        )
    ]


@lru_cache(maxsize=1_000)
def _read(
    key: str, encoded: tuple[bytes, ...], outlook: Outlook, offers: tuple[tuple[str, int], ...]
) -> tuple[float, Features]:
    """A search meets the same sides again and again, so they come encoded, as keys for the cache."""
    judge, sides = JUDGES[key], [*map(_decode_sheet, encoded)]
    (features, nearness), *others = [judge.read(side, outlook) for side in sides]
    features = dict(features)
    for other in others:
        for name, amount in other.features.items():
            features[name] = features.get(name, 0) + amount
        nearness = nearness | {
            name: max(near, nearness.get(name, 0)) for name, near in other.nearness.items()
        }
    for side in sides:
        for track in judge.tracks:
            if count := side.tracks.get(track.name):
                name = f"{track.name} {count}"
                features[name] = features.get(name, 0) + 1
    features["base"], features["errors"] = 1, sum([side.errors for side in sides])
    if judge.adventure.wild_tracks:
        features["wilds"] = sum([moves.wilds_left(judge.adventure, side) for side in sides])
    rewards = dict(offers)
    for name, share in _progress(key, encoded, tuple(rewards)).items():
        features[f"mission {name}"] = rewards[name] * (1 if share == 1 else nearness.get(name, share**2))
        features[f"mission {name} at {round(share * judge.adventure.missions[name].goal)}"] = rewards[name]
    return sum(map(judge.points, sides)), features


def _astra(table: Public, bonuses: int, draft: Draft, moment: Moment, to_go: float) -> Prospect:
    judge, level, average = JUDGES[table.adventure], LEVELS[table.level], moment.card_worth
    worth: float = level.worth(table.astra)
    to_come = to_go * average
    if draft.gift is not None:
        gift = level.worths[CARDS[table.showing[draft.gift]].action]
        if bonuses and any(each.verb == "give" for each in draft.decisions):
            worth -= max(gift - average, 0) * 0.8  # It may yet be withheld.
        if not table.reshuffled:  # A cheap card that goes now is missed in the second pass.
            to_come += (average - gift) * max(moment.played + to_go - STACK_SIZE, 0) / (2 * STACK_SIZE)
    elif table.phase == "write" and draft.verb == "give":
        worth += average
    rate = judge.astra_rate
    features = {
        "ASTRA's cards to come": rate * to_come,
        "cards kept from ASTRA": rate * average * min(bonuses, to_go),
    }
    points = judge.astra_start(table.level) + rate * worth
    return Prospect(kind_of(table.adventure, solo=True), points, moment.stage, features)
