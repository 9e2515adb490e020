"""The board's regions, its close-ups, and the figures of the rules page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from games.core.board import Context, Scene
from games.core.engine import Event, SeatNumber
from games.core.regions import Region
from games.titles.moon.board import hand
from games.titles.moon.board.sheet_view import SheetView, Space
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import claims, moves, rounds, scoring
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS, HIGHEST, LOWEST, Action, Card
from games.titles.moon.rules.state import Draft, Mark, Public
from games.titles.moon.rules.view import View

# For the rules page: what each space holds, and which numbers fit it.
EXAMPLE_ZONE: Sequence[tuple[Mark, tuple[int, int] | None]] = (
    (2, None),
    (None, (3, 6)),
    ("X", None),
    (7, None),
    (None, None),
    (8, None),
    (None, (9, 17)),
)


class CardTable(NamedTuple):
    numbers: tuple[int, ...]
    rows: dict[Action, list[int]]  # Each action's copies of each number.
    totals: list[int]


def draw(scene: Scene[View]) -> Context:
    """The sheet at full size is the one being watched, else the viewer's, else the first seat's."""
    view = scene.view
    public, draft, seat = view.public, view.draft, view.seat or 0
    if scene.focus not in (None, view.seat):
        draft, seat = None, scene.focus or 0
    drafted = rounds.preview(public, seat, draft) if draft else public
    seating = ADVENTURES[public.adventure].seating
    is_moving = draft and (scene.moves or draft.notes)
    number = seating.active_sheet(public, seat) if is_moving else _last_played_sheet(scene, seat)
    sheet = _sheet_view(scene, drafted, seat, number)
    for other in seating.sheets_of(public, seat):
        if other != number:
            sheet = replace(sheet, other=_sheet_view(scene, drafted, seat, other))
    if draft:
        chosen = draft.space if draft.verb == "shift" else None
        sheet = replace(sheet, tappable=True, legal={*scene.moves}, chosen=chosen)
    return {
        "hand": hand.draw(scene),
        "round": Region(
            "moon-round",
            "moon/panels.jinja:round",
            adventure=public.adventure,
            number=public.round,
            solo=public.solo,
            url=scene.peek_url,
        ),
        "rivals": [_rival(scene, other) for other in public.seats if other != seat],
        "astra": _astra(view) if public.solo else None,
        "astra_races": sheet.adventure.astra_race(public.level, ()) is not None,
        "owner": None if draft else (seat, scene.names[seat]),
        "sheet": DESIGNS[public.adventure].draw(sheet),
        **_missions_and_score(scene, seat, drafted),
    }


def peek(scene: Scene[View], key: str) -> Context | None:
    """`sheet-N` is a seat's sheets as everyone sees them, and `sheet-N-K` only the table's sheet K.

    `cards` has the actions and the unseen cards.
    """
    view, public = scene.view, scene.view.public
    if key == "cards":
        cards = [card for pool in view.unseen for card in pool]
        counting = public.assisted and public.phase != "over"
        return {
            "adventure": public.adventure,
            "unseen": _card_table(CARDS[card] for card in cards if card not in EFFECT_CARDS)
            if counting
            else None,
            "effects": [EFFECT_CARDS[card] for card in cards if card in EFFECT_CARDS],
        }
    seating, design = ADVENTURES[public.adventure].seating, DESIGNS[public.adventure]
    for seat in public.seats:
        numbers = [
            number
            for number in seating.sheets_of(public, seat)
            if key in (f"sheet-{seat}", f"sheet-{seat}-{number}")
        ]
        if numbers:
            # Each in a region of its own, since the sheets' own regions have the same ids.
            frames = [
                Region(
                    f"moon-frame{number}",
                    "moon/panels.jinja:frame",
                    sheet=design.draw(_sheet_view(scene, public, seat, number)),
                )
                for number in numbers
            ]
            owner = seat, scene.names[seat]
            return {"owner": owner, "frames": frames, **_missions_and_score(scene, seat, public)}
    return None


def _sheet_view(scene: Scene[View], drafted: Public, seat: SeatNumber, number: int) -> SheetView:
    """The seat's side of a sheet. `drafted` has the move that is not revealed yet."""
    public = scene.view.public
    adventure = ADVENTURES[public.adventure]
    seating = adventure.seating
    return SheetView(
        adventure,
        seating.side(drafted, number, seat),
        seating.side(public, number, seat),
        public.assisted,
        news=_news(scene, seat, number),
        players=[(each, scene.names[each]) for each in seating.players(public, number, seat)],
        solo=public.solo,
        url=f"{scene.peek_url}sheet-{seat}-{number}",
    )


def _sheet_of(public: Public, reveal: Event) -> int:
    """The number of the sheet on which a revealed move was made."""
    assert reveal.seat is not None
    then = structs.replace(public, round=reveal.facts.get("round", public.round))
    return ADVENTURES[public.adventure].seating.active_sheet(then, 0 if public.solo else reveal.seat)


def _last_played_sheet(scene: Scene[View], seat: SeatNumber) -> int:
    """A move is revealed as the next round begins, and by then the seat may have turned to another sheet."""
    public = scene.view.public
    for event in reversed(scene.news):
        if event.kind == "reveal" and event.seat == seat:
            return _sheet_of(public, event)
    return ADVENTURES[public.adventure].seating.active_sheet(public, seat)


def _news(scene: Scene[View], seat: SeatNumber, number: int) -> set[str]:
    news = set()
    for event in scene.news:
        if event.kind == "crossed":
            news.add(event.facts["key"])
        elif event.kind == "struck" and event.seat == seat:
            news.add("errors")
        elif event.kind == "reveal" and _sheet_of(scene.view.public, event) == number:
            news |= {note["space"] for note in event.facts["notes"] if "space" in note}
            news |= {space for note in event.facts["notes"] for space in note.get("spaces", ())}
            news |= {note["reward"] for note in event.facts["notes"] if note["kind"] == "cross"}
    return news


def _missions_and_score(scene: Scene[View], seat: SeatNumber, drafted: Public) -> Context:
    public = scene.view.public
    majority = ADVENTURES[public.adventure].majority
    now = scoring.sections(drafted)[seat]
    before = now if drafted.sheets == public.sheets else scoring.sections(public)[seat]
    counts = scoring.majority_counts(majority, drafted) if majority else []
    return {
        "missions": [_mission(scene, drafted, seat, key) for key in public.missions],
        "score": Region(
            "moon-score",
            "moon/panels.jinja:score",
            sections=[(label, points, points - before[label]) for label, points in now.items()],
            majority=majority.label if majority else "",
            counts=list(zip(scene.names, counts, strict=False)),
            solo=public.solo,
        ),
    }


def _mission(scene: Scene[View], drafted: Public, seat: SeatNumber, key: str) -> Region:
    public = scene.view.public
    adventure = ADVENTURES[public.adventure]
    sides, mission = adventure.seating.sides, adventure.missions[key]
    home = sides(drafted, seat)[0]
    return Region(
        f"moon-mission-{key[0]}",
        "moon/panels.jinja:mission",
        adventure=public.adventure,
        key=key,
        lowered=key in public.lowered,
        progress=min(claims.progress(drafted, seat, key), mission.goal),
        won=home.missions.get(key),
        worths=[adventure.mission_worth(home, amount) for amount in (mission.first, mission.later)],
        claimed_by=[
            (each, scene.names[each]) for each in public.seats if key in sides(public, each)[0].missions
        ],
    )


def _rival(scene: Scene[View], seat: SeatNumber) -> Region:
    public = scene.view.public
    return Region(
        f"moon-rival{seat}",
        "moon/panels.jinja:rival",
        adventure=public.adventure,
        seat=seat,
        name=scene.names[seat],
        empty=ADVENTURES[public.adventure].seating.active_side(public, seat).empty_spaces(),
        url=scene.peek_url,
    )


def _astra(view: View) -> Region:
    public = view.public
    adventure = ADVENTURES[public.adventure]
    return Region(
        "moon-astra",
        "moon/panels.jinja:astra",
        level=public.level,
        held=dict(Counter(CARDS[card].action for card in public.astra)),
        sections=adventure.astra_sections(public.level, public.astra),
        race=adventure.astra_race(public.level, public.astra),
        bonuses=moves.solo_bonuses(public, view.draft or Draft(public.sheets[0])),
    )


def _card_table(cards: Iterable[Card]) -> CardTable:
    counts, numbers = Counter(cards), tuple(range(LOWEST, HIGHEST + 1))
    rows = {action: [counts[Card(number, action)] for number in numbers] for action in Action}
    return CardTable(numbers, rows, [*map(sum, zip(*rows.values(), strict=True))])


def rules() -> Context:
    blanks = {key: adventure.blank_sheet() for key, adventure in ADVENTURES.items()}
    return {
        "sheets": {
            key: DESIGNS[key].draw(SheetView(ADVENTURES[key], sheet, sheet)) for key, sheet in blanks.items()
        },
        "example": [
            Space(str(number), mark, fits, "filled" if mark else "" if fits else "only-x", tappable=False)
            for number, (mark, fits) in enumerate(EXAMPLE_ZONE, 1)
        ],
        "example_pairs": [
            hand.PairCard(5, Action.ROBOT, Action.PLANT),
            hand.PairCard(11, Action.WATER, Action.ENERGY),
            hand.PairCard(8, Action.PLANNING, Action.ROBOT),
        ],
        "deck": _card_table(CARDS),
    }
