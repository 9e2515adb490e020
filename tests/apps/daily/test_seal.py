"""Until midnight a try is its player's alone, and its seed is nobody's. Every route of the site is asked."""

import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.urls import URLResolver, get_resolver

from accounts import tokens
from config.routing import sockets
from games.apps.daily import challenges
from games.apps.tables.models import Table
from tests.playing import play_out


def routes(patterns, prefix="/"):
    for one in patterns:
        route = prefix + str(one.pattern)
        yield from routes(one.url_patterns, route) if isinstance(one, URLResolver) else [route]


def addresses(table):
    """Every route whose blanks can be filled with something of this table's."""
    known = {"code": table.code, "game": table.game, "name": "ada", "day": "2030-03-01", "line_id": "1"}
    filled = (
        re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: known.get(blank[1], "<"), route)
        for route in routes(get_resolver().url_patterns)
    )
    return [address for address in filled if not set(address) & set("<^(")]


def answers(user, table):
    """What each address gives this person: to a GET, and to a POST if it is the table's."""
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"} if user else {}
    client = Client(headers=headers)
    if user:
        client.force_login(user)
    for address in addresses(table):
        yield address, client.get(address, {"seat": 0})
        if table.code in address and not address.endswith("/resign/"):
            yield address, client.post(address, {"seat": 0, "at": 0, "version": 0, "move": "rest"})
    for route, body in {"join": {}, "undo": {"version": 0}, "moves": {"version": 0, "move": "rest"}}.items():
        address = f"/api/v1/tables/{table.code}/{route}"
        yield address, client.post(address, body, "application/json")


@pytest.fixture(params=[1, 1000], ids=["playing", "finished"])
def table(request, comet_alone, ada):
    return play_out(challenges.begin(challenges.todays_challenge(), ada), moves=request.param)


@pytest.mark.slow
@pytest.mark.parametrize("signed_in", [False, True], ids=["visitor", "rival"])
def test_nobody_else_is_given_the_table_or_its_code(table, ben, signed_in):
    if signed_in:
        play_out(challenges.begin(challenges.todays_challenge(), ben))
    for address, answer in answers(ben if signed_in else None, table):
        text = answer.getvalue().decode("latin-1")
        assert table.seed not in text, address
        if table.code in address:
            assert answer.status_code >= 300, address
            assert " ice" not in text, address
        else:
            assert table.code not in text, address
    assert Table.objects.count() == 1 + signed_in


@pytest.mark.slow
def test_its_player_gets_no_seed_record_or_copy_until_midnight(table, ada, clock):
    def showing_the_seed():
        return [
            address for address, answer in answers(ada, table) if table.seed.encode() in answer.getvalue()
        ]

    assert showing_the_seed() == []
    assert not Table.objects.filter(position__isnull=False).exists()
    assert Table.objects.filter(seed=table.seed).count() == 1
    play_out(table)
    clock.shift(timedelta(hours=12))
    assert f"/api/v1/tables/{table.code}/record" in showing_the_seed()


@pytest.mark.django_db(transaction=True)
def test_only_its_players_socket_is_admitted(table, ada, ben):
    @async_to_sync
    async def admits(user):
        headers = [(b"host", b"testserver"), (b"origin", b"http://testserver")]
        socket = WebsocketCommunicator(URLRouter(sockets), f"/ws/tables/{table.code}/", headers)
        socket.scope["user"] = user
        connected, _ = await socket.connect(timeout=20)
        await socket.disconnect(timeout=20)
        return connected

    assert [admits(user) for user in (ada, ben, AnonymousUser())] == [True, False, False]
