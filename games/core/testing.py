"""What every game and board must hold to, checked along one random game."""

from random import Random

import msgspec

from games.core.board import Scene
from games.core.engine import Event, records
from games.core.engine.chance import SampledChance, SeededChance
from games.core.engine.match import Entry, Match
from games.core.engine.outcome import visible

NONSENSE = ["", " ", "0", "no such move", "² -1 99999999999999999999", "<b>\x00"]


def check_random_game(board, seats, seed, options=None, kits=None):
    game, rng = board.game, Random(seed)
    options = game.settle(seats, options or {})
    kits = kits or [rng.choice([*game.kits.values()] or [""]) for _ in range(seats)]
    kits = [game.check_kit(kit, options) for kit in kits]
    names = [*(f"Seat {seat}" for seat in range(seats)), *game.rivals(seats)]
    match = Match.start(game, kits, options, SeededChance(str(seed)))
    entries = []
    while match.to_move:
        assert len(entries) < records.MAX_ENTRIES, "the game ends"
        seat = rng.choice(match.to_move)
        check_position(game, match, seat, rng)
        check_wording(board, match, seat, names, rng)
        entries.append(Entry(seat=seat, move=rng.choice(match.legal_moves(seat))))
        for event in check_move(game, match, entries[-1], rng):
            assert msgspec.json.decode(msgspec.json.encode(event), type=Event) == event
            assert isinstance(board.describe(event, names), str)

    game.check(match.state)
    assert game.standing(match.state).over
    assert len(match.result().places) == len(names)
    assert all(len(row.values) == len(names) for row in board.score_sheet(game.open_view(match.state)))
    record = records.Record(
        format=records.FORMAT,
        game=game.slug,
        rules=game.rules_version,
        options=options,
        kits=kits,
        seed=str(seed),
        entries=entries,
        result=match.result(),
    )
    assert records.replay(game, records.read(records.write(record))).state == match.state


def check_position(game, match, seat, rng):
    state = match.state
    game.check(state)
    assert game.decode(game.encode(state), game.state_format) == state == game.copy(state)
    assert not game.standing(state).over
    assert game.simultaneous or len(match.to_move) == 1
    for other in range(match.seats):
        assert bool(game.legal_moves(state, other)) == (other in match.to_move)

    view, moves = game.view(state, seat), game.legal_moves(state, seat)
    assert len(set(moves)) == len(moves)
    assert set() < set(game.worth_trying(state, seat)) <= set(moves)
    assert set() < set(game.worth_planning(state, seat)) <= set(moves)
    world = game.sample(view, rng)
    assert game.view(world, seat) == view
    assert game.legal_moves(world, seat) == moves
    assert game.prospects(world, seat) == game.prospects(state, seat), "prospects show nothing hidden"
    assert game.standing(world) == game.standing(state), "a standing comes from public facts"


def check_wording(board, match, seat, names, rng):
    view, moves = match.game.view(match.state, seat), match.legal_moves(seat)
    assert board.prompt(view)
    offers = [board.offer(view, move) for move in moves]
    assert len({offer.label for offer in offers}) == len(moves), "each move has words of its own"
    taps = [tap for offer in offers for path in offer.paths for tap in path]
    assert not any(" " in tap or "|" in tap for tap in taps)
    assert isinstance(board.explain(view, rng.choices(taps + NONSENSE, k=rng.randint(1, 3))), str)
    assert all(lesson.text for lesson in board.lessons(Scene(view, seat, names, moves)))

    words = rng.choice(moves).split()
    words[rng.randrange(len(words))] = rng.choice(NONSENSE + rng.choice(moves).split())
    for wrong in (" ".join(words), " ".join(words[:-1]), rng.choice(NONSENSE)):
        assert wrong in moves or match.game.why_not(view, wrong)


def check_move(game, match, entry, rng):
    seat, viewers = entry.seat, [*range(match.seats), None]
    before, used, waiting = game.copy(match.state), match.chance.used, match.to_move
    views = {viewer: game.view(match.state, viewer) for viewer in viewers}
    world = game.sample(views[seat], rng)

    events = match.apply(entry)

    after = match.state
    assert all(views[viewer] == game.view(before, viewer) for viewer in viewers), "a view is a snapshot"
    turns = [game.turn(after, other) - game.turn(before, other) for other in range(match.seats)]
    assert min(turns) >= 0
    if match.to_move == waiting and not visible(events, None):
        for viewer in viewers:
            if viewer != seat and not visible(events, viewer):
                assert game.view(after, viewer) == views[viewer], "a move with no public event is private"
    if not game.is_final(views[seat], entry.move):
        assert match.to_move, "a move that ends the game is final"
        assert match.chance.used == used, "a move that draws chance is final"
        assert not any(turns), "a move that begins a turn is final"
        assert game.simultaneous or match.to_move == waiting, "a move that hands over is final"
        imagined = game.play(world, seat, entry.move, SampledChance(rng))
        assert game.view(world, seat) == game.view(after, seat), "a move that can be undone shows no secret"
        assert visible(imagined, seat) == visible(events, seat)
        assert game.take_back(game.copy(after), game.copy(before), seat) == before
    return events
