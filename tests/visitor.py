"""Someone using a running site's pages and sockets without a browser."""

import html
import json
import re

import httpx
from websockets.sync.client import connect


class Visitor:
    def __init__(self, site):
        self.site = site
        self.http = httpx.Client(base_url=site.url, trust_env=False, timeout=60)
        self.http.get("/tables/new/")

    def post(self, path, htmx=False, **fields):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], **({"HX-Request": "true"} if htmx else {})}
        return self.http.post(path, data=fields, headers=headers)

    def sign_up(self, name):
        self.post(
            "/accounts/signup/", username=name, password1="correct horse 9", password2="correct horse 9"
        )
        return self

    def open_table(self, game, seats=2, **fields):
        """Returns the table's path."""
        return self.post("/tables/new/", game=game, seats=seats, **fields).headers["Location"]

    def board(self, path, seat=""):
        return Board(self.http.get(path, params={"seat": seat}).text)

    def move(self, path, board, move):
        return self.post(f"{path}moves/", htmx=True, seat=board.seat, version=board.version, move=move)

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = f"ws://127.0.0.1:{self.site.port}/ws{path}"
        return connect(
            address, origin=origin or self.site.url, additional_headers={"Cookie": cookies}, proxy=None
        )


class Board:
    """What a table's HTML tells its player."""

    def __init__(self, text):
        self.text = text
        tag = re.search(r'<div id="table"[^>]*>', text)[0]
        numbers = {name: int(value) for name, value in re.findall(r'data-(\w+)="(\d+)"', tag)}
        self.revision, self.version, self.seat = numbers["revision"], numbers["version"], numbers.get("seat")
        self.over = "data-over" in tag
        self.moves = [
            html.unescape(move) for move in re.findall(r'name="move" value="([^"]*)" data-paths', text)
        ]


def catch_up(socket, revision):
    """Send a heartbeat. Returns all that came up to its answer."""
    socket.send(json.dumps({"revision": revision}))
    heard = []
    while (message := json.loads(socket.recv(60)))["type"] != "alive":
        heard.append(message)
    return heard


def next_board(socket):
    while (message := json.loads(socket.recv(60)))["type"] != "board":
        pass
    return Board(message["html"])
