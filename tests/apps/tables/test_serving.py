"""Races and sockets, against a running `serve` with a database file."""

import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from random import Random

import pytest
from websockets import ConnectionClosed, InvalidStatus

from games.titles.registry import BOARDS
from tests.site import Site
from tests.visitor import Board, Visitor, catch_up, next_board, play

NUMBERS = count()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


def players(site, how_many):
    return [Visitor(site.url).sign_up(f"player{next(NUMBERS)}") for _ in range(how_many)]


def seated(site, game="comet", seats=2, **fields):
    """A running table's path, and its players in seat order."""
    host, *others = everyone = players(site, seats)
    path = host.open_table(game, seats, **fields)
    for other in others:
        other.post(f"{path}join/")
    return path, sorted(everyone, key=lambda player: player.board(path).seat)


def at_once(calls):
    line = threading.Barrier(len(calls))

    def go(call):
        line.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(go, calls))


def test_many_tabs_sending_one_move_make_it_once(site):
    path, (first, _) = seated(site)
    answers = at_once([partial(first.move, path, first.board(path), "take 1")] * 8)
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 7}
    assert all("29 ice" in answer.text for answer in answers)


def test_many_people_taking_the_last_seat_fill_it_once(site):
    host, *others = players(site, 6)
    path = host.open_table("comet")
    at_once([partial(other.post, f"{path}join/") for other in others])
    boards = [other.board(path) for other in others]
    assert sum(board.seat is not None for board in boards) == 1
    assert sum("took the last seat" in board.text for board in boards) == 4


def test_a_last_move_and_a_resignation_give_one_result(site):
    path, (first, second) = seated(site, option_ice="6")
    for text in ("take 2", "take 2", "rest"):
        first.move(path, first.board(path), text)
    at_once([partial(second.move, path, second.board(path), "rest"), partial(first.post, f"{path}resign/")])
    assert first.board(path).over
    assert second.http.get(f"{path}log/").text.count("forfeits") <= 1


@pytest.mark.slow
def test_six_players_submitting_in_the_same_instant_lose_no_move(site):
    path, six = seated(site, "moon", 6)
    rng, rounds = Random(1), 0
    boards = {player: player.board(path) for player in six}
    while rounds < 40 and not boards[six[0]].over:
        movers = [player for player in six if boards[player].moves]
        answers = at_once(
            [partial(one.move, path, boards[one], rng.choice(boards[one].moves)) for one in movers]
        )
        assert {answer.status_code for answer in answers} == {200}
        for player, answer in zip(movers, answers, strict=True):
            assert Board(answer.text).version > boards[player].version
            boards[player] = Board(answer.text)
        if not any(board.moves for board in boards.values()):
            boards = {player: player.board(path) for player in six}
            rounds += 1
    assert rounds > 5


def test_each_socket_gets_its_own_view_and_nothing_of_a_private_move(site):
    path, (first, second) = seated(site)
    watcher = Visitor(site.url)
    with first.socket(path) as own, second.socket(path) as rival, watcher.socket(path) as watching:
        revision = second.board(path).revision
        assert [catch_up(socket, revision) for socket in (own, rival, watching)] == [[], [], []]

        first.move(path, first.board(path), "bet 1")
        assert "You bet on" in next_board(own).text
        assert catch_up(rival, revision) == catch_up(watching, revision) == []

        first.move(path, first.board(path), "rest")
        boards = [next_board(socket) for socket in (own, rival, watching)]
    assert [(board.seat, bool(board.moves)) for board in boards] == [(0, False), (1, True), (None, False)]
    assert ["bet on" in board.text for board in boards] == [True, False, False]
    assert boards[1].revision == revision + 1


def test_a_page_that_has_just_moved_hears_nothing_of_a_private_move(site):
    path, (first, second) = seated(site)
    with first.socket(f"{path}?page=mine") as socket:
        board = first.board(path)
        catch_up(socket, board.revision)
        answer = first.post(
            f"{path}moves/", htmx=True, seat=0, version=board.version, move="rest", page="mine"
        )
        second.move(path, second.board(path), "bet 0")
        assert catch_up(socket, Board(answer.text).revision) == []
        assert len(catch_up(socket, board.revision)) == 1  # As if the answer had been lost.


def test_a_move_on_the_socket_is_made_once_and_can_be_undone(site):
    path, (first, second) = seated(site)
    version = first.board(path).version
    with first.socket(path) as own, second.socket(path) as rival:
        assert "28 ice" in play(own, 0, version, move="take 2")["html"]
        assert "28 ice" in next_board(rival).text
        assert catch_up(own, -1) == []  # The answer was its only board.
        assert play(own, 0, version, move="take 2")["type"] == "refused"
        assert "30 ice" in play(own, 0, version + 1, undo=True)["html"]
        assert "30 ice" in next_board(rival).text


def test_a_socket_makes_no_move_but_its_own_players_legal_ones(site):
    path, (first, second) = seated(site)
    board = first.board(path)
    for who, move in [
        (first, "take 99"),
        (second, "rest"),
        (*players(site, 1), "rest"),
        (Visitor(site.url), "rest"),
    ]:
        with who.socket(path) as socket:
            assert play(socket, 0, board.version, move=move) == {"type": "refused", "answers": board.version}
    assert first.board(path).revision == board.revision


def test_a_socket_makes_no_move_once_the_password_has_changed(site):
    path, (first, _) = seated(site)
    version = first.board(path).version
    with first.socket(path) as socket:
        new = dict.fromkeys(["password1", "password2"], "another horse 10")
        assert (
            first.post("/accounts/password/change/", oldpassword="correct horse 9", **new).status_code == 302
        )
        with suppress(ConnectionClosed):  # If the news of the change has reached the socket first.
            assert play(socket, 0, version, move="rest")["type"] == "refused"
    assert first.board(path).version == version


@pytest.mark.parametrize("game", BOARDS)
def test_a_whole_board_fits_through_a_socket(site, game):
    path, (first, _) = seated(site, game)
    with first.socket(path) as socket:
        assert [Board(message["html"]).moves for message in catch_up(socket, -1)] == [first.board(path).moves]


def without_transport(html):
    """A table's HTML, less what differs between an update and a whole drawing."""
    return re.sub(r' (hx-swap-oob|data-base|data-answers)="[^"]*"', "", html)


@pytest.mark.parametrize("game", BOARDS)
def test_every_viewers_patches_add_up_to_their_whole_board(site, game):
    path, seats = seated(site, game)
    viewers, rng = [*seats, Visitor(site.url)], Random(1)
    with ExitStack() as stack:
        sockets = [stack.enter_context(viewer.socket(path)) for viewer in viewers]
        boards = [Board(catch_up(socket, -1)[0]["html"]) for socket in sockets]
        for _ in range(10):
            mover = next(number for number, board in enumerate(boards) if board.moves)
            board = boards[mover]
            seats[mover].move(path, board, rng.choice(board.moves)).raise_for_status()
            for number, (viewer, socket) in enumerate(zip(viewers, sockets, strict=True)):
                earlier, whole = boards[number], Board(viewer.http.get(f"{path}board/").text)
                sent = catch_up(socket, earlier.revision, earlier.drawing)
                assert len(sent) == (whole.revision > earlier.revision)
                for message in sent:
                    assert f'data-base="{earlier.drawing}"' in message["update"]
                    boards[number] = Board(message["html"])
                assert without_transport(boards[number].text) == without_transport(whole.text)


def test_a_post_or_poll_is_answered_with_patches_only_for_a_drawing_of_ones_own(site):
    path, (first, second) = seated(site)
    board = first.board(path)
    headers = {"HX-Request": "true", "Shown-Drawing": board.drawing}
    fields = {"seat": 0, "version": board.version, "move": "take 2"}
    for answer in (
        first.http.post(f"{path}moves/", data=fields, headers=headers),
        first.http.get(f"{path}board/", params={"revision": board.revision}, headers=headers),
    ):
        assert ("28 ice" in answer.text, "Your purse" in answer.text) == (True, False)
    assert "Your purse" in second.http.get(f"{path}board/", headers=headers).text


def test_a_socket_that_missed_moves_catches_up(site):
    path, (first, second) = seated(site)
    revision = second.board(path).revision
    first.move(path, first.board(path), "take 2")
    with second.socket(path) as socket:
        assert ["28 ice" in message["html"] for message in catch_up(socket, revision)] == [True]


def test_heartbeats_cannot_have_one_board_drawn_again_and_again(site):
    path, _ = seated(site)
    with Visitor(site.url).socket(path) as socket:
        assert [len(catch_up(socket, -1)) for _ in range(3)] == [1, 0, 0]


def test_a_socket_stops_when_its_player_signs_out(site):
    path, (first, second) = seated(site)
    with second.socket(path) as socket:
        catch_up(socket, second.board(path).revision)
        second.post("/accounts/logout/")
        first.move(path, first.board(path), "rest")
        with pytest.raises(ConnectionClosed, match="4401"):
            next_board(socket)


def test_sockets_that_are_refused(site):
    path, (first, _) = seated(site)
    for address, origin in [
        (path, "http://localhost:1"),
        (path, "https://127.0.0.1"),
        ("/tables/nosuchtable/", None),
        ("/x", None),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            first.socket(address, origin)


def test_a_socket_that_talks_nonsense_is_closed(site):
    with Visitor(site.url).socket("/nudges/") as socket:
        socket.send("[" * 1000)
        with pytest.raises(ConnectionClosed, match="4400"):
            socket.recv(60)
