"""Someone using a running site's pages and sockets without a browser."""

import html
import json
import re
import ssl

import httpx
from websockets.sync.client import connect

from games.core.simulated_page import apply_update

TRUST = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Tests add the certificates that they make.


class Visitor:
    """`http` keeps cookies and passes the CSRF check, as a browser would."""

    def __init__(self, url, session=""):
        self.url = url
        self.http = httpx.Client(
            base_url=url, timeout=180, trust_env=False, verify=TRUST, event_hooks={"request": [self._vouch]}
        )
        # Django asks only that the cookie and the header agree.
        for name, value in {"csrftoken": "c" * 32, "sessionid": session}.items():
            self.http.cookies.set(name, value, domain=self.http.base_url.host)

    def _vouch(self, request):
        request.headers.update({"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.url})

    def post(self, path, htmx=False, **fields):
        return self.http.post(path, data=fields, headers={"HX-Request": "true"} if htmx else {})

    def sign_up(self, name):
        self.post(
            "/accounts/signup/", username=name, password1="correct horse 9", password2="correct horse 9"
        )
        return self

    def open_table(self, game, seats=2, **fields):
        """Returns the table's path."""
        return self.post("/tables/new/", game=game, seats=seats, **fields).headers["Location"]

    def board(self, path, seat=""):
        return Board(self.http.get(path, params={"seat": seat}).raise_for_status().text)

    def move(self, path, board, move):
        return self.post(f"{path}moves/", htmx=True, seat=board.seat, version=board.version, move=move)

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{self.url.replace('http', 'ws', 1)}/ws{path}",
            origin=origin or self.url,
            additional_headers={"Cookie": cookies},
            ssl=TRUST if self.url.startswith("https") else None,
            proxy=None,
            max_queue=None,
            open_timeout=60,
        )


class Board:
    """What a table's HTML tells its player."""

    def __init__(self, text):
        self.text = text
        tag = re.search(r'<div id="table"[^>]*>', text)[0]
        numbers = {
            name: int(value) for name, value in re.findall(r'data-(revision|version|seat)="(\d+)"', tag)
        }
        self.revision, self.version, self.seat = numbers["revision"], numbers["version"], numbers.get("seat")
        self.over = "data-over" in tag
        self.drawing = re.search(r'data-drawing="(\w+)"', tag)[1]
        self.moves = moves_in(text)


def moves_in(text):
    """The legal moves that this HTML lists, or None if it is an update that leaves them as they were."""
    found = re.search(r'<div id="moves"[^>]*>([^<]*)', text)
    return found and [line.split("\t")[0] for line in html.unescape(found[1]).splitlines()]


def receive(socket):
    """The next message. An update comes as a "board", whose `html` is the page once it is swapped in."""
    text = socket.recv(60)
    if not text.startswith("<"):
        return json.loads(text)
    socket.page = apply_update(getattr(socket, "page", ""), text)
    answers = re.match(r'[^>]* data-answers="(\d+)"', text)
    return {"type": "board", "html": socket.page, "update": text, "answers": answers and int(answers[1])}


def catch_up(socket, revision, drawing=""):
    """Send a heartbeat. Returns all that came up to its answer."""
    socket.send(json.dumps({"revision": revision, "drawing": drawing}))
    heard = []
    while (message := receive(socket))["type"] != "alive":
        heard.append(message)
    return heard


def hear(socket, kind, **facts):
    """The next message of this kind, with these facts."""
    while True:
        message = receive(socket)
        if message.items() >= {"type": kind, **facts}.items():
            return message


def next_board(socket):
    return Board(hear(socket, "board")["html"])


def play(socket, seat, version, **fields):
    """Send a move on the socket. Returns its answer."""
    socket.send(json.dumps({"play": {"seat": seat, "version": version, **fields}}))
    while (message := receive(socket)).get("answers") != version:
        pass
    return message
