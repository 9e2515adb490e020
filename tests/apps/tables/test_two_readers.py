"""A German and an English reader at one table of a running site. Neither ever gets the other's words."""

import html
import json
import re
from contextlib import ExitStack
from functools import cache
from itertools import count
from random import Random

import pytest
from babel.messages import pofile
from django.conf import settings

from games.titles.registry import GAMES
from tests.languages.pseudo import PROPER_NAMES, texts_in
from tests.site import Site
from tests.visitor import Visitor, catch_up, play

NUMBERS = count()
OTHER = {"de": "en", "en": "de"}
MOVES = re.compile(r'<div id="moves"[^>]*>([^<]*)')


@cache
def words_in(text):
    return frozenset(re.findall(r"[^\W\d_]{2,}", re.sub(r"%\(\w+\)\w|\{\w*\}|<[^>]*>", " ", text).lower()))


@cache
def words_only_in(language):
    """The words that the catalogues have in this language and not in the other."""
    words = {"en": set(), "de": set()}
    for locale in settings.LOCALE_PATHS:
        with (locale / "de/LC_MESSAGES/django.po").open("rb") as file:
            for message in filter(lambda message: message.id, pofile.read_po(file)):
                for code, forms in [("en", message.id), ("de", message.string)]:
                    words[code] |= words_in(forms if isinstance(forms, str) else " ".join(forms))
    return words[language] - words[OTHER[language]] - words_in(" ".join(PROPER_NAMES))


def without_move_strings(found):
    labels = (line.split("\t")[4:] for line in html.unescape(found[1]).splitlines())
    return "<div>" + html.escape(" ".join(map("".join, labels)))


class Reader(Visitor):
    def __init__(self, site, language, name=""):
        super().__init__(site.url)
        self.language, self.name = language, name
        if name:
            self.sign_up(name)
        self.post("/settings/language/", language=language)

    def reads(self, text):
        """Check what they were sent. Returns the words in it that only their own language has."""
        texts = [text for text in texts_in(MOVES.sub(without_move_strings, text)) if "://" not in text]
        foreign = words_only_in(OTHER[self.language])
        assert {text: words_in(text) & foreign for text in texts if words_in(text) & foreign} == {}
        return words_in(" ".join(texts)) & words_only_in(self.language)

    def opens(self, *paths):
        for path in paths:
            assert self.reads(self.http.get(path, follow_redirects=True).raise_for_status().text), path

    def hears(self, socket, revision):
        """Check all that their socket has sent. Returns how many updates that was."""
        updates = [message["update"] for message in catch_up(socket, revision) if message["type"] == "board"]
        for update in updates:
            self.reads(update)
        return len(updates)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), GAMES_OFF="comet") as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


def test_a_word_of_the_other_language_is_noticed(site):
    with pytest.raises(AssertionError):
        Reader(site, "de").reads("<p>Dein Zug. <b>Waiting</b></p>")
    with pytest.raises(AssertionError):
        Reader(site, "en").reads('<p aria-label="Verlauf">Your turn.</p>')


@pytest.mark.parametrize("game", [slug for slug in GAMES if slug != "comet"])
@pytest.mark.parametrize("moves", [6, pytest.param(150, marks=pytest.mark.long)])
def test_each_reads_only_their_own_language(site, game, moves):
    players = host, guest = [Reader(site, language, f"zed{next(NUMBERS)}") for language in OTHER]
    readers = [*players, *(Reader(site, language) for language in OTHER)]  # Spectators share all regions.
    path = host.open_table(game, clock="slow")
    host.post(f"{path}invite/", name=guest.name)
    for player in players:
        player.opens(path, "/", "/inbox/")
    guest.post(f"{path}join/")

    with ExitStack() as stack:
        sockets = {reader: stack.enter_context(reader.socket(path)) for reader in readers}
        updates, rng = dict.fromkeys(readers, 0), Random(1)

        def look():
            """Poll, and empty the sockets. Returns the players' boards."""
            boards = {reader: reader.board(f"{path}board/") for reader in rng.sample(readers, len(readers))}
            for reader, board in boards.items():
                assert reader.reads(board.text)
                updates[reader] += reader.hears(sockets[reader], board.revision)
            return {player: boards[player] for player in players}

        for number in range(moves):
            if not (to_move := [(player, board) for player, board in look().items() if board.moves]):
                break
            mover, board = rng.choice(to_move)
            move = rng.choice(board.moves)
            if number % 2:
                mover.reads(mover.move(path, board, move).raise_for_status().text)
            else:
                mover.reads(play(sockets[mover], board.seat, board.version, move=move).get("update", ""))

        for player, board in look().items():
            refusal = json.loads(player.move(path, board, "?").headers["HX-Trigger"])["refused"]["why"]
            assert player.reads(html.escape(refusal))
            player.post(f"{path}chat/", text="👋")
            player.opens(path, f"{path}log/", f"{path}sandbox/", f"{path}resign/", f"{path}chat/")
            player.reads(player.http.get(f"{path}all-moves/").text)
        host.post(f"{path}propose/", ending="draw")
        look()
        guest.post(f"{path}resign/")
        assert all(board.over for board in look().values())
        assert all(updates.values())

    for reader in readers:
        reader.opens(path, f"{path}log/", f"{path}replay/")
    for player in players:
        player.opens("/", "/inbox/")
