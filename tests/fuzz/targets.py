"""Our own parsers, each as a function of bytes that raises only if the parser has a fault."""

from contextlib import suppress
from functools import cache
from random import Random

import msgspec

from games.apps.history import checking
from games.core.engine import KitError, records
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, IllegalEntry, Match
from games.titles.planetoria.rules import decks
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.registry import BOARDS, GAMES
from tests.fuzz.mutators import swap_a_value, swap_a_word


def _setups():
    """Each game for two, once with each value of each option that self-play rotates."""
    for game in GAMES.values():
        rotated = [
            {option.name: value} for option in game.options if option.rotates for value in option.values
        ]
        for chosen in rotated or [{}]:
            options = game.settle(2, chosen)
            kits = [game.check_kit("", options)] * 2
            yield records.Record(
                format=records.FORMAT,
                game=game.slug,
                rules=game.rules_version,
                options=options,
                kits=kits,
                seed="00" * 32,
                entries=[],
            )


@cache
def _positions():
    """Every seventh position of random games: the game's set-up, the state, and the entries from there."""
    found, rng = [], Random(1)
    for setup in _setups():
        game, states, entries = GAMES[setup.game], [], []
        match = records.begin(game, setup)
        while match.to_move and len(entries) < 280:
            states.append(game.encode(match.state))
            entries.append(Entry(seat=match.to_move[0], move=rng.choice(match.legal_moves(match.to_move[0]))))
            match.apply(entries[-1])
        found += [(setup, states[at], entries[at : at + 7]) for at in range(0, len(states), 7)]
    return found


def move(data):
    """Two bytes choose a position. The rest is tried there as a move, and as the taps that make one."""
    setup, state, entries = _positions()[int.from_bytes(data[:2]) % len(_positions())]
    game, seat, text = GAMES[setup.game], entries[0].seat, data[2:].decode(errors="replace")
    match = Match(game, 2, game.decode(state, game.state_format), SeededChance(setup.seed))
    if taps := text.split():
        BOARDS[game.slug].explain(game.view(match.state, seat), taps)
    try:
        match.apply(Entry(seat=seat, move=text))
    except IllegalEntry as refusal:
        if not str(refusal) or game.encode(match.state) != state:
            raise AssertionError("A refusal must give a reason and change nothing.") from refusal


def move_samples():
    for index, (setup, state, entries) in enumerate(_positions()):
        game = GAMES[setup.game]
        view = game.view(game.decode(state, game.state_format), entries[0].seat)
        taps = [" ".join(path) for path in BOARDS[game.slug].taps(view, entries[0].move).paths[:1]]
        for text in [*(entry.move for entry in entries[:3]), *taps]:
            yield index.to_bytes(2) + text.encode()


def record(data):
    with suppress(records.RecordError):
        read = records.read(data)
        game = records.game_of(read, GAMES)
        if read.start is None:  # Then the rules themselves must hold, with no net under them.
            records.replay(game, read).result()
        checking.play_through(game, read)[0].result()


def record_samples():
    for index, (setup, state, entries) in enumerate(_positions()):
        if index == 0 or setup is not _positions()[index - 1][0]:
            yield records.write(msgspec.structs.replace(setup, entries=entries))
        elif index % 5 == 0:
            start = records.Position(GAMES[setup.game].state_format, msgspec.json.decode(state))
            yield records.write(msgspec.structs.replace(setup, start=start, entries=entries[:2]))


def deck(data):
    text = data.decode(errors="replace")
    with suppress(KitError):
        cards = decks.read_deck(text, NEWEST)
        normal = decks.checked(text, NEWEST)
        assert not cards or decks.read_deck(normal, NEWEST) == cards  # An empty kit means a starter.
        assert decks.checked(normal, NEWEST) == normal


def deck_samples():
    for starter in decks.STARTERS.values():
        yield starter.text.encode()
    yield "\ufeff# Mine\r\n3x picket\r\nDry Dock ×2\r\nLancer; 1".encode()
    yield b"My deck\nCard\tLevel\tQty\nPicket\t1\t3\nTotal\t\t3"
    yield b"[b]Ships (4)[/b]\n- Picket 3\nPlanet: Halcyon, 2 Tender (cheap)\n| 1 | Dart |"


TARGETS = {
    "moves": (move, move_samples, swap_a_word),
    "records": (record, record_samples, swap_a_value),
    "decks": (deck, deck_samples, swap_a_word),
}
