"""What the templates draw."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.core.board import Context, Scene, ScoreRow
from games.core.engine import Event, SeatNumber
from games.titles.moon.board import log, offers
from games.titles.moon.board.pad import Pad
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import deal, moves, rounds, scoring
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import (
    CARDS,
    EFFECT_CARDS,
    HIGHEST,
    LEVELS,
    LOWEST,
    SOLO_ROUNDS,
    Action,
    Card,
)
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.view import View


class PairCard(NamedTuple):
    number: int
    action: Action
    tip: str
    then: Action  # The stack's next action or, solo, that of the card left for ASTRA.
    worth: int  # Of that card, to ASTRA.
    playable: bool


class MissionCard(NamedTuple):
    letter: str
    text: str
    first: int
    later: int
    lowered: bool
    progress: int
    goal: int
    won: int | None
    claimed_by: tuple[SeatNumber, ...]


class CardTable(NamedTuple):
    numbers: range
    rows: tuple[tuple[Action, tuple[int, ...]], ...]  # Each action's copies of each number.
    totals: tuple[int, ...]


class Section(NamedTuple):
    label: str
    points: int
    change: int  # By the move that is not revealed yet.


def draw(scene: Scene[View]) -> Context:
    view = scene.view
    public, draft, seat = view.public, view.draft, view.seat or 0
    pad = _pad(scene, seat) if draft is None else _own_pad(scene, seat, draft)
    return {
        **_summary(scene, pad, seat),
        "pairs": _pairs(scene),
        "shifts": [move for move in pad.targets if move.startswith("shift")],
        "wilds": [move for move in pad.targets if move.startswith("wild")],
        "wilds_left": moves.wilds_left(pad.adventure, pad.sheet),
        "deeds": [log.phrase(note) for note in draft.notes] if draft else [],
        "drawn": [CARDS[card] for card in public.showing],
        "effect": EFFECT_CARDS[public.used[0][-1]] if public.phase == "effect" else "",
        "astra": _astra(view) if public.solo else None,
        "unseen": _unseen(view) if public.assisted and public.phase != "over" else None,
        "last_round": SOLO_ROUNDS if public.solo else None,
    }


def peek(scene: Scene[View], key: str) -> Context | None:
    """A seat's sheet as everyone sees it."""
    seats = {f"sheet-{seat}": seat for seat in range(len(scene.view.public.sheets))}
    return _summary(scene, _pad(scene, seats[key]), seats[key]) if key in seats else None


def _pad(scene: Scene[View], seat: SeatNumber) -> Pad:
    public = scene.view.public
    sheet = public.sheets[seat]
    return Pad(public.adventure, sheet, sheet, public.assisted, news=_news(scene.news, seat))


def _own_pad(scene: Scene[View], seat: SeatNumber, draft: Draft) -> Pad:
    public = scene.view.public
    one_tap = (move for move in scene.moves if not move.startswith(("write ", "x ")))
    return Pad(
        public.adventure,
        draft.sheet,
        public.sheets[seat],
        public.assisted,
        mine=True,
        targets={move: offers.offer(scene.view, move).label for move in one_tap},
        news=_news(scene.news, seat),
        chosen=draft.space if draft.decisions and draft.decisions[-1].verb == "shift" else None,
    )


def _news(events: Sequence[Event], seat: SeatNumber) -> set[str]:
    news = set()
    for event in events:
        if event.kind == "crossed":
            news.add(event.facts["key"])
        elif event.kind == "struck" and event.seat == seat:
            news.add("errors")
        elif event.kind == "reveal" and event.seat == seat:
            news |= {note["space"] for note in event.facts["notes"] if "space" in note}
    return news


def _summary(scene: Scene[View], pad: Pad, seat: SeatNumber) -> Context:
    """A sheet with its missions and its running score."""
    public = scene.view.public
    drafted = rounds.preview(public, seat, Draft(pad.sheet))
    now, before = scoring.sections(drafted)[seat], scoring.sections(public)[seat]
    majority = pad.adventure.majority
    return {
        "pad": pad,
        "owner": seat,
        "names": tuple(scene.names),
        "majority_label": majority.label if majority else "",
        "missions": tuple(_mission(public, pad.sheet, key) for key in public.missions),
        "sections": tuple(Section(label, points, points - before[label]) for label, points in now.items()),
        "total": Section("Score", sum(now.values()), sum(now.values()) - sum(before.values())),
        "majority": tuple(scoring.majority_counts(majority, drafted)) if majority else (),
    }


def _mission(public: Public, sheet: Sheet, key: str) -> MissionCard:
    mission = ADVENTURES[public.adventure].missions[key]
    return MissionCard(
        key[0],
        mission.text,
        mission.first,
        mission.later,
        lowered=key in public.lowered,
        progress=min(mission.progress(sheet), mission.goal),
        goal=mission.goal,
        won=sheet.missions.get(key),
        claimed_by=tuple(seat for seat, other in enumerate(public.sheets) if key in other.missions),
    )


def _pairs(scene: Scene[View]) -> list[PairCard]:
    public, draft = scene.view.public, scene.view.draft
    adventure, cards = ADVENTURES[public.adventure], []
    allowed = moves.windows(adventure, draft.sheet) if draft and scene.moves else None
    for stack, pair in enumerate(moves.pairs_for(public, draft) if draft else deal.pairs(public)):
        then = CARDS[public.showing[stack if pair.spare is None else pair.spare]].action
        worth = LEVELS[public.level].worths[then]
        after = f" ASTRA gets {worth}." if public.solo else ""
        tip = f"{pair.action.title()}. {DESIGNS[public.adventure].actions[pair.action]}{after}"
        playable = allowed is None or bool(moves.fitting_spaces(adventure, allowed, pair))
        cards.append(PairCard(pair.number, pair.action, tip, then, worth, playable))
    return cards


def _astra(view: View) -> Context:
    public = view.public
    level, held = LEVELS[public.level], Counter(CARDS[card].action for card in public.astra)
    return {
        "name": level.name,
        "level": public.level,
        "score": scoring.totals(public)[-1],
        "cards": [(action, held[action], worth) for action, worth in level.worths.items()],
        "race": ADVENTURES[public.adventure].astra_race(public.level, public.astra),
        "bonuses": moves.solo_bonuses(public, view.draft or Draft(public.sheets[0])),
    }


def _unseen(view: View) -> Context:
    cards = [card for pool in view.unseen for card in pool]
    starships = tuple(CARDS[card] for card in cards if card not in EFFECT_CARDS)
    effects = [EFFECT_CARDS[card] for card in cards if card in EFFECT_CARDS]
    return {"cards": _card_table(starships), "effects": effects}


@lru_cache(maxsize=256)
def _card_table(cards: tuple[Card, ...]) -> CardTable:
    counts, numbers = Counter(cards), range(LOWEST, HIGHEST + 1)
    rows = {action: tuple(counts[Card(number, action)] for number in numbers) for action in Action}
    return CardTable(numbers, tuple(rows.items()), tuple(map(sum, zip(*rows.values(), strict=True))))


def score_sheet(view: View) -> list[ScoreRow]:
    public = view.public
    adventure, sections = ADVENTURES[public.adventure], scoring.sections(public)
    astra = [""] * public.solo
    rows = [ScoreRow(label, [*(score[label] for score in sections), *astra]) for label in sections[0]]
    if public.solo:
        rows.append(ScoreRow("ASTRA's cards", ["", scoring.totals(public)[-1]]))
    if adventure.tie_break_label:
        counts = [str(adventure.tie_break(sheet)) for sheet in public.sheets]
        rows.append(ScoreRow(f"{adventure.tie_break_label} (tie-break)", counts + astra))
    if not public.solo:
        rows.append(ScoreRow("Errors (tie-break)", [str(sheet.errors) for sheet in public.sheets]))
    return rows


def rules() -> Context:
    blanks = {key: adventure.blank_sheet() for key, adventure in ADVENTURES.items()}
    example = blanks["4"].copy()
    example.spaces[:7] = [2, None, "X", 7, None, 8, None]
    return {
        "pads": [Pad(key, sheet, sheet) for key, sheet in blanks.items()],
        "example": Pad("4", example, example, assisted=True),
        "example_pairs": [
            PairCard(5, Action.ROBOT, "", Action.PLANT, 0, True),
            PairCard(11, Action.WATER, "", Action.ENERGY, 0, True),
            PairCard(8, Action.PLANNING, "", Action.ROBOT, 0, True),
        ],
        "deck": _card_table(CARDS),
        "levels": LEVELS,
    }
