"""What an adventure can change about a round and its seats, shown by two made-up ones."""

from random import Random

import pytest
from msgspec.structs import replace

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventure import Adventure, ChooseTarget, Mission, write_x
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.seating import Seating
from games.titles.moon.rules.state import X
from games.titles.moon.rules.step import PlayerStep, Step

SPACES = list("abcdefgh")
WRITTEN = Track("written", 8)


class Tiny(Adventure):
    """Any number fits any empty space, and scores a point."""

    title = "Tiny"
    spaces = SPACES
    questions = {}
    missions = {
        letter + digit: Mission("Write on one sheet", 10, 5, goal, WRITTEN.count)
        for letter, goal in zip("ABC", (2, 9, 9), strict=True)
        for digit in "12"
    }
    rewards = ()
    shift = 0

    def zones(self, sheet):
        return []

    def act(self, draft, action):
        WRITTEN.mark(draft.sheet)

    def gains(self, sheet):
        return {"Numbers": WRITTEN.count(sheet)}

    def prospects(self, sheet, outlook):
        return 0


def start(monkeypatch, adventure, seats):
    monkeypatch.setitem(ADVENTURES, "test", adventure)
    options = {"adventure": "test", "level": "1", "help": "no"}
    return Match.start(GAME, [""] * seats, options, SeededChance("steps"))


def play(match, seat, *moves):
    return [event for move in moves for event in match.apply(Entry(seat=seat, move=move))]


def write(match, spaces):
    """Each seat in turn writes in one of these spaces, and confirms."""
    events = []
    for seat, space in enumerate(spaces):
        move = next(move for move in match.legal_moves(seat) if move.split()[3] == space)
        events += play(match, seat, move, "confirm")
    return events


class FirstX(PlayerStep):
    name = "first-x"

    def is_due(self, public):
        return public.round == 0

    def verbs(self, public, seat):
        return ["x"]


class Leak(PlayerStep):
    """Everyone loses one of the first three spaces."""

    name = "leak"

    def verbs(self, public, seat):
        return ["leak"]


class LeakAgain(Step):
    """After a claim, the leak and the claims are repeated."""

    name = "leak-again"

    def go_to(self, public):
        return (
            "leak"
            if any(sheet.missions and sheet.spaces[:3].count(None) for sheet in public.sheets)
            else None
        )


class Leaky(Tiny):
    questions = {
        "x": write_x(SPACES),
        "leak": ChooseTarget(
            "Choose the space that leaks.",
            SPACES,
            lambda draft: [space for space in draft.sheet.empty_spaces() if space < 3],
            write_x(SPACES).do,
        ),
    }

    def steps(self, common):
        claim = [step.name for step in common].index("claim")
        return [FirstX(), *common[:claim], Leak(), common[claim], LeakAgain(), *common[claim + 1 :]]


def leaky_table(monkeypatch, first_xs):
    match = start(monkeypatch, Leaky(), len(first_xs))
    assert (match.state.public.round, match.state.public.phase) == (0, "first-x")
    for seat, space in enumerate(first_xs):
        play(match, seat, f"x {space}", "confirm")
    return match


def test_an_added_step_asks_only_those_with_a_real_choice_and_reveals_all_together(monkeypatch):
    match = leaky_table(monkeypatch, "ha")
    write(match, "gb")
    match.state = GAME.decode(GAME.encode(match.state), GAME.state_format)
    assert match.to_move == (0,)
    assert match.legal_moves(0) == ["leak a", "leak b", "leak c"]
    assert "Choose the space that leaks." in GAME.why_not(GAME.view(match.state, 0), "confirm")
    assert [GAME.turn(match.state, seat) for seat in (0, 1)] == [3, 2]
    assert match.state.public.sheets[1].spaces[2] is None

    events = play(match, 0, "leak b", "confirm")
    assert [(event.kind, event.seat) for event in events] == [("reveal", 0), ("reveal", 1), ("round", None)]
    assert [sheet.spaces[2] for sheet in match.state.public.sheets] == [None, X]


def test_a_step_that_asks_nobody_does_not_stop_the_round(monkeypatch):
    match = leaky_table(monkeypatch, "aa")
    write(match, "bb")
    assert (match.state.public.round, match.state.public.phase) == (2, "write")
    assert [sheet.spaces[2] for sheet in match.state.public.sheets] == [X, X]


def test_steps_can_be_repeated_within_a_round(monkeypatch):
    match = leaky_table(monkeypatch, "hh")
    for spaces, leak in (("gg", "leak a"), ("ff", "leak b")):
        write(match, spaces)
        for seat in (0, 1):
            play(match, seat, leak, "confirm")
    play(match, 0, match.legal_moves(0)[1], "confirm")
    play(match, 1, "confirm")
    public = match.state.public
    assert (public.round, public.phase, match.to_move) == (2, "claim", (1,))
    assert public.sheets[1].spaces[2] == X
    play(match, 1, match.legal_moves(1)[1], "confirm")
    assert [sum(sheet.missions.values()) for sheet in public.sheets] == [10, 10]


class Ring(Seating):
    """Sheet k lies between seat k and the next. They share its spaces, and each has a track of its own."""

    def sheet_count(self, seats):
        return max(seats, 2)

    def sheets_of(self, public, seat):
        return seat, (seat - 1) % len(public.sheets)

    def active_sheet(self, public, seat):
        return self.sheets_of(public, seat)[(public.round + 1) % 2]

    def side(self, public, number, seat):
        sheet = public.sheets[number]
        tracks = {WRITTEN.name: sheet.tracks.get(str(seat), 0)}
        return replace(sheet, tracks=tracks, missions=sheet.missions if number == seat else {})

    def store(self, public, number, seat, side):
        sheet = public.sheets[number]
        tracks = {**sheet.tracks, str(seat): WRITTEN.count(side)}
        missions = side.missions if number == seat else sheet.missions
        public.sheets[number] = replace(side, tracks=tracks, missions=missions)


class Shared(Tiny):
    seating = Ring()


def test_neighbours_take_turns_on_a_sheet_and_score_their_own_sides(monkeypatch):
    match = start(monkeypatch, Shared(), 3)
    public = match.state.public
    write(match, "abc")
    assert "c" not in {move.split()[3] for move in match.legal_moves(0)}
    write(match, "def")
    filled = [{*SPACES} - {SPACES[space] for space in sheet.empty_spaces()} for sheet in public.sheets]
    assert filled == [{*"ae"}, {*"bf"}, {*"cd"}]
    assert (public.round, GAME.standing(match.state).scores) == (3, [2, 2, 2])  # Two sides meet no mission.

    write(match, "ggg")
    claim = match.legal_moves(0)[1]
    play(match, 0, claim, "confirm")
    play(match, 1, "confirm")
    play(match, 2, "confirm")
    write(match, "hhh")
    assert match.to_move == (1, 2)
    play(match, 1, claim, "confirm")
    play(match, 2, "confirm")
    assert GAME.standing(match.state).scores == [14, 9, 4]


@pytest.mark.parametrize("seats", [1, 2, 4])
@pytest.mark.parametrize("adventure", [Leaky, Shared])
def test_such_an_adventure_plays_to_its_end_and_can_be_sampled(monkeypatch, adventure, seats):
    match, rng = start(monkeypatch, adventure(), seats), Random(seats)
    while match.to_move:
        GAME.check(match.state)
        seat = rng.choice(match.to_move)
        view = GAME.view(match.state, seat)
        assert GAME.view(GAME.sample(view, rng), seat) == view
        play(match, seat, rng.choice(match.legal_moves(seat)))
    assert len(match.result().scores) == max(seats, 2)
