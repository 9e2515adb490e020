import pytest

from games.apps.tables.models import Table
from games.core.bots import BOTS
from games.core.bots.selfplay import play_game
from games.titles.registry import TITLES
from tests.apps.history.games import upload
from tests.playing import play_out, start


def levels():
    return [seat.bot for seat in Table.objects.latest("pk").seated]


def test_each_bot_keeps_its_level(client, ada, ben):
    table = play_out(start(ada, "easy", "random", ben, options={"ice": "6"}))
    client.force_login(ada)
    form = client.get(f"/tables/{table.code}/fork/?at=0").context["form"]
    assert [field.value() for field in form.seats()] == ["normal", "easy", "random", "normal"]
    client.post(f"/tables/{table.code}/fork/", {"at": 0, "seat": 0})  # As the review's button sends it.
    assert levels() == ["", "easy", "random", "normal"]


@pytest.mark.django_db
def test_a_bot_in_an_uploaded_record_keeps_its_level(client):
    record = play_game(TITLES["comet"].heuristics, [BOTS["random"]] * 3, "levels")
    record.players = ["ada", "Easy bot", "Easy bot 2"]
    client.post(f"{upload(client, record).request['PATH_INFO']}fork/", {"at": 0, "seat": 0})
    assert levels() == ["", "easy", "easy"]
