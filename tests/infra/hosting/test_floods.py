"""Too much, too fast and half sent, against a running `serve` that the test has started on loopback."""

import json
import resource
import socket
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.site import Site, wait_for
from tests.visitor import Visitor, catch_up

pytestmark = pytest.mark.slow
ADDRESSES = (f"192.0.2.{number}" for number in count(1))
only_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits a running process.")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "real_rates.py").write_text("from tests.settings import *\nMOVES_PER_SECOND = 50\n")
    with Site(folder, PROXIES="1", PYTHONPATH=str(folder), DJANGO_SETTINGS_MODULE="real_rates") as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


@pytest.fixture
def few_files(site):
    before = resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE, (200, before[1]))
    yield
    resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE, before)


def open_socket(site, address=None, path="/ws/nudges/", **options):
    headers = {"X-Forwarded-For": address or next(ADDRESSES)}
    url = site.url.replace("http", "ws") + path
    options.setdefault("max_queue", None)
    return connect(url, origin=site.url, additional_headers=headers, proxy=None, **options)


def heartbeat(length):
    return json.dumps({"revision": 0}).ljust(length)


def answers_until_closed(page, messages):
    """How many of the messages were answered, and the code that the socket was closed with, if any."""
    answered = 0
    with suppress(ConnectionClosed):
        for message in messages:
            page.send(message)
    try:
        for _ in messages:
            page.recv(60)
            answered += 1
    except ConnectionClosed as closed:
        return answered, closed.rcvd.code if closed.rcvd else "dropped"
    return answered, None


@pytest.mark.parametrize("compression", ["deflate", None])
def test_a_socket_that_sends_too_much_is_closed(site, compression):
    outcomes = []
    for length in (1_000, 1_001, 1_000_000):
        with open_socket(site, compression=compression) as page:
            outcomes.append(answers_until_closed(page, [heartbeat(length)]))
    assert outcomes[:2] == [(1, None), (0, 4413)]
    assert outcomes[2] in [(0, 4429), (0, "dropped")]


def test_a_socket_that_sends_too_fast_is_closed_and_its_neighbour_is_not(site):
    address = next(ADDRESSES)
    with open_socket(site, address) as flood, open_socket(site, address) as neighbour:
        assert answers_until_closed(flood, ["{}"] * 5_000)[1] in (4429, "dropped")
        assert catch_up(neighbour, 0) == []


def test_two_seconds_worth_of_moves_may_arrive_at_once(site):
    move = json.dumps({"play": {"seat": 0, "version": 1234, "move": "x" * 60, "undo": False}})
    with open_socket(site, compression=None) as page:
        assert answers_until_closed(page, [move] * 100) == (100, None)


def test_a_socket_that_pings_too_fast_is_closed(site):
    with open_socket(site) as page, pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(500):
            assert page.ping(ack_on_close=True).wait(60)


def test_a_socket_that_never_reads_is_dropped(new_site):
    site = new_site().start(
        "shell", "--no-imports", "-c", "from tests.infra.hosting import talker; talker.serve()"
    )
    with open_socket(site, compression=None, max_queue=1, close_timeout=0):
        wait_for(lambda: "The socket" in site.log.read_text(), what="the sending to end")
    assert "The socket was dropped." in site.log.read_text()


def test_a_sender_cannot_disguise_a_route_by_naming_a_root_path(site):
    answer = Visitor(site.url).http.get("/x/healthz", headers={"Daphne-Root-Path": "/x"})
    assert answer.status_code == 404


def test_a_visitor_who_is_closed_again_and_again_is_not_let_back_at_once(site):
    address = next(ADDRESSES)
    with pytest.raises(InvalidStatus, match="403"):  # noqa: PT012
        for _ in range(100):
            with open_socket(site, address) as page:
                answers_until_closed(page, [heartbeat(100_000)])


@only_linux
def test_one_address_cannot_have_every_socket(site, few_files):
    address = next(ADDRESSES)
    with ExitStack() as sockets:
        with pytest.raises(InvalidStatus, match="403"):  # noqa: PT012
            for _ in range(100):
                sockets.enter_context(open_socket(site, address))
        assert catch_up(sockets.enter_context(open_socket(site)), 0) == []


@only_linux
@pytest.mark.parametrize(
    "half",
    [b"GET / HTTP/1.1\r\nHost: local", b"POST / HTTP/1.1\r\nContent-Length: 500000\r\n\r\nx"],
    ids=["head", "body"],
)
def test_half_sent_requests_shut_nobody_out_and_are_logged(site, few_files, half):
    with ExitStack() as connections:
        for _ in range(230):
            with suppress(OSError):
                connections.enter_context(socket.create_connection(("127.0.0.1", site.port))).send(half)
        wait_for(site.answers, 30, "the site to answer")  # Such a request times out after a minute.
        assert Visitor(site.url).http.get("/lobby/").status_code == 200
    assert "ulimit -n" in site.log.read_text()
