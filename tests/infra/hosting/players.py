"""People at a real site, who use it as a table page does."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

import httpx
from websockets import WebSocketException

from tests.infra.hosting import inside
from tests.visitor import Board, Visitor, catch_up, next_board, play


def why_refused(response):
    return json.loads(response.headers["HX-Trigger"])["refused"]["why"]


class Player:
    """A visitor in one seat, who remembers which of their moves the site has confirmed."""

    def __init__(self, url, code, seat, keys):
        self.url, self.code, self.seat, self.keys = url, code, seat, keys
        self.visitor, self.path = Visitor(url, keys["session"]), f"/tables/{code}/"
        self.http = self.visitor.http
        self.made = []
        self.unsure = None  # The move and version of one that got no answer.

    def at(self, url):
        return Player(url, self.code, self.seat, self.keys)

    def board(self):
        return self.visitor.board(self.path)

    def send(self, move, version):
        return self.visitor.post(f"{self.path}moves/", htmx=True, seat=self.seat, version=version, move=move)

    def send_by_api(self, move, version):
        headers = {"Authorization": f"Bearer {self.keys['token']}"}
        body = {"move": move, "version": version}
        return self.http.post(f"/api/v1/tables/{self.code}/moves", json=body, headers=headers)

    def move(self, move, board=None):
        board = Board(self.send(move, (board or self.board()).version).raise_for_status().text)
        self.made.append(move)
        return board

    def play_on(self, rng):
        """Make a move if one is due. One whose answer was lost is sent again, and must not count twice."""
        is_repeat = self.unsure is not None
        if not is_repeat:
            board = self.board()
            if not board.moves:
                return board
            self.unsure = rng.choice(board.moves), board.version
        html = None
        if not is_repeat and len(self.made) % 2 == 0:  # Every other move tries the socket first.
            html, is_repeat = self.send_on_socket(*self.unsure), True
        if html is None:
            answer = self.send(*self.unsure)
            if not (is_repeat and answer.status_code == 409):  # It was stored the first time.
                answer.raise_for_status()
            html = answer.text
        self.made.append(self.unsure[0])
        self.unsure = None
        return Board(html)

    def send_on_socket(self, move, version):
        """The new board, if the move is confirmed."""
        with suppress(OSError, EOFError, WebSocketException), self.visitor.socket(self.path) as socket:
            return play(socket, self.seat, version, move=move).get("html")

    @contextmanager
    def socket(self):
        """An open page's socket, once it has caught up."""
        with self.visitor.socket(self.path) as socket:
            catch_up(socket, self.board().revision)
            yield socket


def board_from(socket, wanted=lambda board: board.moves):
    """The next pushed board that is wanted: by default, one on which it is this page's turn."""
    while not wanted(board := next_board(socket)):
        pass
    return board


def seat_players(site, *games, url=None):
    """The people at new tables, each given as `[game, name or "easy", …]`."""
    return [
        Player(url or site.url, code, seat, keys)
        for code, seats in site.call(inside.start_games, games)
        for seat, keys in enumerate(seats)
        if keys
    ]


@contextmanager
def playing_on(players, pause=0.2, through_faults=False):
    """Everyone plays at random in the background. Any refusal fails the test, unless faults are expected."""
    stop = threading.Event()

    def keep_playing(player):
        rng = Random(player.seat)
        while not stop.wait(pause) or player.unsure:
            try:
                board = player.play_on(rng)
                if board.over:
                    return
                if not board.moves:
                    stop.wait(5 * pause)
            except httpx.HTTPError as error:
                is_fault = isinstance(error, httpx.TransportError) or error.response.status_code == 503
                if not (through_faults and is_fault) or give_up.is_set():
                    raise
                give_up.wait(0.2)

    give_up = threading.Event()
    with ThreadPoolExecutor(len(players)) as pool:
        games = [pool.submit(keep_playing, player) for player in players]
        try:
            yield
            stop.set()
            for game in games:
                game.result(120)
        finally:
            stop.set()
            give_up.set()


def assert_exactly_the_confirmed_moves_are_stored(site, players):
    stored = site.call(inside.stored_moves)
    assert [stored[player.code][player.seat] for player in players] == [player.made for player in players]
