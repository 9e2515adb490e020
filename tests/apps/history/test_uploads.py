import json
from datetime import timedelta
from html import unescape
from io import StringIO
from random import Random

import msgspec
import pytest
from django.core.management import CommandError, call_command

from games.apps.history import uploads
from games.apps.history.models import Outcome, Upload
from games.apps.history.views.records import UPLOADS_PER_HOUR
from games.apps.tables.models import Table
from games.core.bots import BOTS
from games.core.bots.selfplay import play_game
from games.core.engine import records
from games.infra.jobs.running import run_all_due
from games.titles.registry import GAMES, TITLES
from tests.apps.history.games import upload

pytestmark = pytest.mark.django_db

RECORD = {
    "format": 1,
    "game": "comet",
    "rules": 1,
    "options": {"ice": "6"},
    "players": ["ada", "<b>Zoë</b>"],
    "kits": ["", ""],
    "seed": "seed",
    "entries": [{"seat": 0, "move": "take 2"}, {"seat": 0, "move": "take 1"}, {"kind": "forfeit", "seat": 1}],
    "result": {"scores": [3, 0], "places": [1, 2], "ending": "forfeit"},
    "log": ["ada takes <i>two</i>."],
}
START = {"ice": 9, "hauls": [0, 0], "bets": [None, None]}


def file(**changes):
    return json.dumps(RECORD | changes, ensure_ascii=False).encode()


def starting_from(**state):
    return file(start={"state_format": 1, "state": START | state})


@pytest.fixture
def replay(tmp_path):
    def run(data, *options):
        (tmp_path / "game.json").write_bytes(data)
        call_command(
            "replay", tmp_path / "game.json", *options, stdout=(out := StringIO()), stderr=StringIO()
        )
        return out.getvalue()

    return run


def test_an_uploaded_record_is_replayed_but_is_nobodys_game(client, ada):
    client.force_login(ada)
    response = upload(client, file())
    assert "&lt;b&gt;Zoë" in response.text
    assert "<b>Zoë" not in response.text
    assert "ada wins." in client.get(response.request["PATH_INFO"], {"at": 3}).text
    run_all_due()
    assert not Table.objects.exists()
    assert not Outcome.objects.exists()


def test_an_upload_can_be_played_on_unless_its_start_came_from_the_file(client):
    checked, made_up = (upload(client, data).request["PATH_INFO"] for data in (file(), starting_from()))
    assert client.post(f"{made_up}fork/", {"at": 1, "seat": 0}).status_code == 403
    assert client.post(f"{checked}fork/", {"at": 1, "seat": 0}).url == Table.objects.get().get_absolute_url()


def test_an_upload_expires(client, clock):
    address = upload(client, file()).request["PATH_INFO"]
    clock.shift(timedelta(days=7, seconds=1))
    assert client.get(address).status_code == 404
    run_all_due()
    assert not Upload.objects.exists()


def test_uploads_are_rate_limited(client, clock):
    answers = [upload(client, b"{}").status_code for _ in range(UPLOADS_PER_HOUR + 1)]
    assert answers[-2:] == [422, 429]


def test_a_check_that_takes_too_long_is_stopped(client, monkeypatch):
    monkeypatch.setattr(uploads, "CHECK_TIMEOUT", 0)
    uploads._pool.close()  # A new process cannot answer in no time.
    assert "could not be checked in the limit" in upload(client, file()).text
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: "\ufeff" + text, id="a byte order mark"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="Windows line ends"),
        pytest.param(lambda text: text.replace("  ", "\t"), id="tabs"),
        pytest.param(lambda text: "\n" + text.replace("\n", "\n\n") + "\n\n", id="blank lines"),
    ],
)
def test_a_record_reads_the_same_however_it_is_saved(client, replay, save):
    data = save(json.dumps(RECORD, indent=2, ensure_ascii=False)).encode()
    assert replay(data) == "Comet, 2 moves\n 1st  ada: 3\n 2nd  <b>Zoë</b>: 0\n"
    upload(client, data)
    upload(client, file())
    assert len({bytes(kept.record) for kept in Upload.objects.all()}) == 1 < Upload.objects.count()


BROKEN = {
    "Move 2 ('take 9') is refused. That is not a move here.": file(
        entries=[{"seat": 0, "move": "take 1"}, {"seat": 0, "move": "take 9"}]
    ),
    "Move 1 ('rest') is refused. It is not your turn.": file(entries=[{"seat": 1, "move": "rest"}]),
    "Only a move or a forfeit": file(entries=[{"kind": "draw", "seat": 9}], result=None),
    "do not lead to the result": file(result={"scores": [3, 9], "places": [2, 1], "ending": "forfeit"}),
    "not a game record": file()[:-20],
    "not UTF-8": file().decode().encode("utf-16"),
    "this site reads format 1": file(format=2),
    "a game that this site does not have": file(game="chess"),
    "for 2 to 4 players": file(kits=[""]),
    "limit of 1 MB": file(log=["x" * 1_000_000]),
    "limit of 20,000 moves": file(entries=[{}] * 20_001),
    "not one for its 2 players": file(rules=0, result={"scores": [3, 0], "places": [1], "ending": "played"}),
    "not a real one": starting_from(ice=-1),
    "not one for 2 players": starting_from(hauls=[0, 0, 0]),
    "a number past the limit": starting_from(ice=10**12),
    "limit of 50 kB": starting_from(bets=[None] * 20_000),
    "Move 1 leads to an impossible position": starting_from(bets=[]),
}


@pytest.mark.parametrize("why", BROKEN)
def test_a_broken_record_is_refused_with_the_reason(client, replay, why):
    response = upload(client, BROKEN[why])
    assert response.status_code == 422
    assert why in unescape(response.text)
    assert not Upload.objects.exists()
    with pytest.raises(CommandError) as refusal:
        replay(BROKEN[why])
    assert why in str(refusal.value)


def test_a_record_from_older_rules_still_shows_its_log_and_result(client, replay):
    data = file(rules=0, entries=[{"seat": 0, "move": "take 3"}])
    response = upload(client, data)
    assert "ada takes &lt;i&gt;two" in response.text
    assert response.context["standings"] == [("ada", (3, 1)), ("<b>Zoë</b>", (0, 2))]
    assert replay(data).startswith("ada takes <i>two</i>.\nComet, 1 move\n 1st  ada: 3\n")
    assert json.loads(replay(data, "--json"))["checked"] is False


def test_the_command_gives_json_and_reads_an_unfinished_game(replay):
    assert json.loads(replay(file(), "--json")) == {
        "game": "comet",
        "moves": 2,
        "places": [1, 2],
        "scores": [3, 0],
        "ending": "forfeit",
        "checked": True,
    }
    assert replay(file(entries=[], result=None, players=["\x1b[2J"])) == (
        "Comet, 0 moves, not finished\n 1st   [2J: 0\n 1st  Player 2: 0\n"
    )
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("replay", "no-such-file.json")


def places_in(data):
    """Every list or object in this JSON, once with each of its keys."""
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, key
        yield from places_in(data[key])


@pytest.mark.parametrize("rounds", [12, pytest.param(400, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_tampered_starting_position_is_shown_or_refused_but_never_crashes(
    client, monkeypatch, game, rounds
):
    monkeypatch.setattr("games.apps.history.views.records.UPLOADS_PER_HOUR", rounds)
    record, rng = play_game(TITLES[game.slug].heuristics, [BOTS["random"]] * 2, "tamper"), Random(1)
    record.entries, record.result = record.entries[: min(len(record.entries) // 2, 60)], None
    state = game.encode(records.replay(game, record).state)
    record.entries = []
    for _ in range(rounds):
        record.start = records.Position(game.state_format, msgspec.json.decode(state))
        holder, key = rng.choice([*places_in(record.start.state)])
        spoilt = {int: [-1, 7, 20_000], str: ["", "<i>"], list: [[], holder[key] and [holder[key]]]}
        holder[key] = rng.choice(spoilt.get(type(holder[key]), [None, 99, True]))
        response = upload(client, record)
        assert response.status_code in (200, 422)
        assert "<i>" not in response.text.replace("<i></i>", "")
