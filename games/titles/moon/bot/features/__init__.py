"""What `normal` and `hard` see in a position: for each sheet, features that predict its final score."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from math import tanh

import msgspec

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Prospect
from games.titles.moon.bot import evaluation
from games.titles.moon.bot.estimates import ESTIMATORS
from games.titles.moon.bot.features.colony import ColonyReader
from games.titles.moon.bot.features.journey import JourneyReader
from games.titles.moon.bot.features.launch import LaunchReader
from games.titles.moon.bot.features.mine import MineReader
from games.titles.moon.bot.features.odds import Features
from games.titles.moon.bot.features.reader import Reader
from games.titles.moon.rules import claims, moves, rounds, scoring, steps
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, LEVELS
from games.titles.moon.rules.marks import majority_points
from games.titles.moon.rules.state import Draft, Public, Sheet, State

READERS: dict[str, Reader] = {
    "1": LaunchReader(ADVENTURES["1"]),
    "2": JourneyReader(ADVENTURES["2"]),
    "3": ColonyReader(ADVENTURES["3"]),
    "4": MineReader(ADVENTURES["4"]),
}
KEPT_CARD = 1.1  # In average cards. A solo bonus is saved for a valuable one.
LAST_MOVE_POINTS = 4.0  # What a rival is expected to make of the round in which the game ends.


def prospects(state: State, seat: SeatNumber) -> list[Prospect]:
    public, draft = state.public, state.drafts[seat]
    reader, kind = READERS[public.adventure], f"moon {public.adventure}"
    adventure, sheets = reader.adventure, _revealed(public, draft, seat)
    ended = public.phase == "over" or any(map(adventure.ends_game, sheets))
    revealed = msgspec.structs.replace(public, sheets=sheets)
    counts = scoring.majority_counts(adventure.majority, revealed) if adventure.majority else []
    offers = tuple((key, claims.mission_reward(public, key)) for key in public.missions)

    found = []
    for number, sheet in enumerate(sheets):
        to_write = public.phase in ("effect", "write") and not (number == seat and _has_written(draft))
        played = public.round - to_write
        points, features = _read(public.adventure, msgspec.msgpack.encode(sheet), played, offers)
        if number == seat and _has_written(draft):
            points += reader.step_points * sum(each.verb != "give" for each in draft.decisions)
        if ended:
            points += LAST_MOVE_POINTS * to_write + (majority_points(counts)[number] if counts else 0)
            features = {}
        elif counts:
            features = features | _majority(counts, number)
        found.append(Prospect(kind, points, min(played / reader.rounds, 1), features))
    if public.solo:
        found.append(Prospect(kind, _astra(reader, public, draft, ended), 1, {}))
    return found


def _has_written(draft: Draft) -> bool:
    return any(note["kind"] in ("write", "error") for note in draft.notes)


def _revealed(public: Public, draft: Draft, seat: SeatNumber) -> list[Sheet]:
    """The sheets once this draft has had its effect on the others, and has claimed what it safely can."""
    sheets = [*public.sheets]
    before, sheets[seat] = sheets[seat], draft.sheet
    if public.phase == "write" and draft.sheet.rewards != before.rewards:
        sheets = [sheet.copy() for sheet in sheets]
        steps.incidents(ADVENTURES[public.adventure], public.sheets, sheets)
    if public.phase != "over":
        for key in claims.claimable(public, seat, sheets[seat])[: max(2 - len(draft.sheet.missions), 0)]:
            claim = Draft(sheets[seat].copy())
            claims.claim(public, claim, key)
            sheets[seat] = claim.sheet
    return sheets


@lru_cache(maxsize=2_000)
def _read(
    key: str, encoded: bytes, played: int, offers: tuple[tuple[str, int], ...]
) -> tuple[float, Features]:
    """A search meets the same sheets again and again, so they come encoded, as keys for the cache."""
    reader, sheet = READERS[key], msgspec.msgpack.decode(encoded, type=Sheet)
    features, nearness = reader.read(sheet, reader.rounds - played)
    features["base"], features["errors"] = 1, sheet.errors
    features["wilds"] = moves.wilds_left(reader.adventure, sheet)
    for name, reward in offers:
        if name not in sheet.missions:
            mission = reader.adventure.missions[name]
            near = nearness[name] if name in nearness else min(mission.progress(sheet) / mission.goal, 1) ** 2
            features[f"mission {name}"] = reward * near
    return reader.points(sheet), features


def _majority(counts: list[int], seat: SeatNumber) -> Features:
    lead = counts[seat] - max(counts[:seat] + counts[seat + 1 :])
    return {"majority count": counts[seat], "majority entered": counts[seat] > 0, "majority": tanh(lead / 2)}


def _astra(reader: Reader, public: Public, draft: Draft, ended: bool) -> float:
    """ASTRA's final score, if the cards that it has yet to get are of average worth."""
    adventure, level = reader.adventure, LEVELS[public.level]
    if public.phase == "over":
        return adventure.astra_score(public.level, public.astra)
    worth: float = level.worth(public.astra)
    if draft.gift is not None and not draft.withheld:
        worth += level.worth([public.showing[draft.gift]])
    if not ended:
        to_come = reader.rounds - len(public.astra) - len(public.removed) - (draft.gift is not None)
        kept_back = min(moves.solo_bonuses(public, draft), max(to_come, 0))
        average = level.worth(range(len(CARDS))) / len(CARDS)
        worth += average * (max(to_come, 0) - KEPT_CARD * kept_back)
    return reader.astra_start(public.level) + ESTIMATORS[public.adventure].astra_rate * worth


def worth_planning(state: State, seat: SeatNumber) -> list[Move]:
    public, draft = state.public, state.drafts[seat]
    if public.phase != "write":
        return evaluation.worth_trying(state, seat)
    reader, legal = READERS[public.adventure], rounds.legal_moves(public, seat, draft)
    dropped = {*_poor_writes(reader, draft.sheet, legal), *_repeated_xs(reader, draft.sheet, legal)}
    return [move for move in legal if move not in dropped]


def _poor_writes(reader: Reader, sheet: Sheet, legal: list[Move]) -> Iterator[Move]:
    """All but the few places for each pair that leave most room."""
    if writes := [move for move in legal if move.startswith("write")]:
        room, tried = evaluation.room_gained(reader.adventure, sheet, writes), Counter[Hashable]()
        enough = max(room.values()) - reader.waste
        for move in sorted(writes, key=room.__getitem__, reverse=True):
            pair, space = moves.read_write_move(reader.adventure, move)
            kind = pair, reader.purpose(pair.action, space)
            tried[kind] += 1
            if room[move] < enough or tried[kind] > reader.places:
                yield move


def _repeated_xs(reader: Reader, sheet: Sheet, legal: list[Move]) -> Iterator[Move]:
    """An X limits no number, so the spaces of one gap differ only in what else they are good for."""
    if xs := [move for move in legal if move.startswith("x ")]:
        allowed, seen = moves.windows(reader.adventure, sheet), set()
        for move, space in zip(xs, sheet.empty_spaces(), strict=True):
            if (kind := (allowed[space], reader.part(sheet, space))) in seen:
                yield move
            seen.add(kind)
