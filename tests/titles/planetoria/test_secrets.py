"""Two games that differ only in one player's secrets must reach the others as the same bytes."""

import re
from contextlib import ExitStack
from random import Random

import msgspec
import pytest

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.moves import mover
from tests.site import Site
from tests.visitor import Board, Visitor, catch_up, moves_in

SHOWN = "1 Umbra\n1 Silent Court\n4 Skiff\n"  # The rest of each deck is never shown.
DECKS = [
    SHOWN + "4 Wisp\n4 Snare\n3 Ambush\n2 Null Signal\n4 Leech\n",
    SHOWN + "4 Stalker\n4 Torpedo\n3 Regrowth\n2 Dry Dock\n4 Bulwark Buoy\n",
]
ME, THEM = 0, 1
# Each line is a seat and its moves in the two games. A move made in only one of them is a secret.
SCRIPT = [
    (ME, ["place lancer B1"] * 2),
    (ME, ["place lancer B2"] * 2),
    (ME, ["hide ion-lance L1"] * 2),
    (ME, ["end"] * 2),
    (THEM, ["place skiff B1"] * 2),
    (THEM, ["hide wisp B6", "hide stalker B6"]),
    (THEM, ["hide ambush L1", "hide torpedo L1"]),
    (THEM, ["arm L1", None]),
    (THEM, ["threshold 19", None]),
    (THEM, ["undo", None]),
    (THEM, ["threshold 20", None]),
    (THEM, ["hide null-signal B5", "hide regrowth B5"]),
    (THEM, ["disarm B5", None]),
    (THEM, ["hide leech L2", "hide bulwark-buoy L2"]),
    (THEM, ["hide snare L3", "hide dry-dock L3"]),
    (THEM, ["take-back L3"] * 2),
    (THEM, ["end"] * 2),
    (ME, ["attack B1 P"] * 2),  # Refused, as is the next.
    (ME, ["use L1 B6"] * 2),
    (ME, ["use L1 B1"] * 2),
    (ME, ["undo"] * 2),  # Refused: a hidden card might have answered.
    (ME, ["join B1 B2"] * 2),
    (ME, ["strike B1"] * 2),
    (ME, ["end"] * 2),
    (THEM, ["shift B6 B7"] * 2),
    (THEM, ["arm B5", None]),
    (THEM, ["threshold 3", None]),
    (THEM, ["end"] * 2),
    (ME, ["use plating B1"] * 2),
    (ME, ["end"] * 2),
]
START = """
from accounts.models import User
from games.apps.tables.starting import Player, start_table
me, them = (User.objects.get(username=name) for name in ("ada", "ben"))
for deck in {decks!r}:
    print(start_table("planetoria", [Player(me), Player(them, kit=deck)], public=True).code)
"""


def without_tokens(text, code):
    """Tokens are random by design: the table's code, the seed's hash, and the CSRF and page tokens."""
    return re.sub(r"\b(\w{64}|[0-9a-f]{16})\b", "TOKEN", text.replace(code, "CODE"))


def with_keys_numbered(texts):
    """A drawing's key depends on the table's code. Numbered in order, they still show when one changes."""
    numbers = {}

    def numbered(key):
        return f"KEY{numbers.setdefault(key[0], len(numbers))}"

    return [re.sub(r"\b[0-9a-f]{32}\b", numbered, text) for text in texts]


def looked_back_and_tried(path, me, watcher):
    """Every step of looking back, and a sandbox in which I play on into the opponent's made-up cards."""
    pages = []
    for visitor in (me, watcher):
        last = int(re.search(r'id="slider"[^>]* max="(\d+)"', visitor.http.get(f"{path}look-back/").text)[1])
        queries = [*(f"at={at}" for at in range(last + 1)), "watch=1", "event=5", f"seat={THEM}"]
        pages += [visitor.http.get(f"{path}look-back/?{query}").text for query in queries]
    page = me.http.get(f"{path}sandbox/", follow_redirects=True).text
    for _ in range(6):
        pages.append(page)
        line, seat = (re.search(rf'name="{name}" value="([^"]*)"', page)[1] for name in ("line", "seat"))
        # If both sides only ended their turns, the game would be over before any made-up card was played.
        move = next((move for move in moves_in(page) if move != "end" and int(seat) == THEM), "end")
        page = me.post(f"{path}sandbox/moves/", htmx=True, line=line, seat=seat, move=move).text
    assert any(f'data-seat="{THEM}"' in page for page in pages[-6:])
    # A line's signature depends on the table's code.
    return [re.sub(r"(:|%3A)[\w-]{43}", "SIGNATURE", page) for page in pages]


def everything_heard(site, code, game, me, them):
    """All that the site sends to me and to a spectator during one of the two games."""
    path, watcher, heard = f"/tables/{code}/", Visitor(site.url), []
    with ExitStack() as stack:
        sockets = [stack.enter_context(visitor.socket(path)) for visitor in (me, watcher)]
        revisions, nudges, version = [-1, -1], [[], []], None
        for seat, moves in SCRIPT:
            if move := moves[game]:
                player, action = (me, them)[seat], {"undo": 1} if move == "undo" else {"move": move}
                version = player.board(path).version if version is None else version
                answer = player.post(f"{path}moves/", htmx=True, seat=seat, version=version, **action)
                assert answer.is_success or seat == ME, (move, answer.headers.get("HX-Trigger"))
                version = None if move == "end" else Board(answer.text).version
                if seat == ME:
                    heard += [f"{answer.status_code} {answer.headers.get('HX-Trigger')}", answer.text]
            for number, socket in enumerate(sockets):
                messages = catch_up(socket, revisions[number])
                # A nudge can come before or after the heartbeat's answer, so they are compared at the end.
                nudges[number] += [message for message in messages if message["type"] == "nudge"]
                pushed = [message for message in messages if message["type"] != "nudge"]
                revisions[number] = Board(pushed[-1]["html"]).revision if pushed else revisions[number]
                heard.append(repr([*dict.fromkeys(map(repr, pushed))]))  # A heartbeat can repeat a push.
            if move == "end":
                heard += [visitor.board(path).text for visitor in (me, watcher)]
        heard += [me.http.get(f"{path}{page}").text for page in ("log/", "why/?taps=B1+enemy-L1")]
        close_ups = [visitor.http.get(f"{path}peek/?key=side-{THEM}").text for visitor in (me, watcher)]
        assert all("Skiff" in close_up for close_up in close_ups)
        heard += close_ups + looked_back_and_tried(path, me, watcher)
        for socket, revision, earlier in zip(sockets, revisions, nudges, strict=True):
            heard.append(repr(earlier + catch_up(socket, revision)))
    return with_keys_numbered([without_tokens(text, code) for text in heard])


@pytest.mark.slow
def test_swapping_the_opponents_hidden_cards_changes_no_byte_that_i_am_sent(tmp_path):
    with Site(tmp_path) as site:
        me, them = Visitor(site.url).sign_up("ada"), Visitor(site.url).sign_up("ben")
        codes = site.manage("shell", "--verbosity=0", "-c", START.format(decks=DECKS)).split()
        first, second = (everything_heard(site, code, game, me, them) for game, code in enumerate(codes))
        own_pages = [them.board(f"/tables/{code}/").text for code in codes]

    for one, other in zip(first, second, strict=True):
        assert one == other
    assert sum(text.startswith("4") for text in first) == 3, "the refusals are compared too"
    assert sum("revision" in text and text.startswith("[") for text in first) > 30, "and so are the sockets"
    assert ["Ambush" in page for page in own_pages] == [True, False], "the games do differ"


@pytest.mark.parametrize("counters", ["armed", "ask"])
def test_in_any_position_other_hidden_cards_give_me_the_same_view_moves_and_words(counters):
    rng, options = Random(counters), GAME.settle(2, {"counters": counters})
    match = Match.start(GAME, [GAME.kits["Veyl Shadows"]] * 2, options, SeededChance("secrets"))

    def put_to(seat, state):
        view, moves = GAME.view(state, seat), GAME.legal_moves(state, seat)
        return msgspec.json.encode(
            [
                view,
                moves,
                [
                    (BOARD.taps(view, m), BOARD.label(view, m, ["Ada", "Ben"]), GAME.is_final(view, m))
                    for m in moves
                ],
            ]
        )

    differences = 0
    for _ in range(120):
        seat = mover(match.state)
        swapped = GAME.sample(GAME.view(match.state, seat), rng)
        differences += swapped.sides[1 - seat].fields != match.state.sides[1 - seat].fields
        assert put_to(seat, swapped) == put_to(seat, match.state)
        match.apply(Entry(seat=seat, move=rng.choice(match.legal_moves(seat))))
    assert differences > 20
