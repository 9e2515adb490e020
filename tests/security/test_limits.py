"""The limits in docs/limits.md that no app's own tests try at their real size."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.limits import TooFast, throttle
from config import settings as real
from games.apps.history.models import Upload
from games.apps.tables import frames, seating
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Seat, Table
from games.core.engine import records
from games.infra.jobs import heartbeat
from tests import playing

pytestmark = pytest.mark.django_db


@pytest.fixture
def record(ada, ben):
    return records.write(frames.record_of(playing.play_out(playing.start(ada, ben, options={"ice": "6"}))))


def upload(client, content):
    return client.post("/records/", {"record": SimpleUploadedFile("game.json", content)})


@pytest.mark.parametrize(("size", "status"), [(1_000_000, 302), (1_000_001, 422), (3_000_000, 413)])
def test_an_upload_has_at_most_a_megabyte(client, record, size, status):
    answer = upload(client, record.ljust(size))
    assert answer.status_code == status
    assert Upload.objects.exists() if status == 302 else "limit of 1 MB" in answer.text


@pytest.mark.parametrize("path", ["/accounts/signup/", "/decks/", "/tables/new/", "/api/v1/tables"])
def test_so_has_any_other_request(client, path):
    answer = client.post(path, "x" * 1_000_001, content_type="application/x-www-form-urlencoded")
    assert (answer.status_code, "limit of 1 MB" in answer.text) == (413, True)


@pytest.mark.parametrize("depth", [400, 900, 100_000])
@pytest.mark.parametrize("field", [b'"unknown": %s', b'"start": {"state_format": 1, "state": %s}'])
@pytest.mark.parametrize("rules", [b'"rules":1', b'"rules":99'])
def test_deeply_nested_json_in_a_record_is_no_server_error(client, record, depth, field, rules):
    nested = field % (b"[" * depth + b"]" * depth)
    answer = upload(client, b"{" + nested + b"," + record[1:].replace(b'"rules":1', rules))
    if depth == 100_000 and b"start" in field:  # Python 3.14 can skip an unknown field of any depth.
        assert "nested too deeply" in answer.text
    elif answer.status_code == 302:
        assert client.get(answer.url).status_code == 200
    else:
        assert answer.status_code == 422


def test_an_account_has_at_most_200_unfinished_tables(ada, ben):
    tables = Table.objects.bulk_create(Table(game="comet", size=2) for _ in range(199))
    Seat.objects.bulk_create(Seat(table=table, number=0, user=ada) for table in tables)
    seating.open_table(ada, "comet", 2)
    with pytest.raises(Refused, match="200 unfinished tables"):
        seating.open_table(ada, "comet", 2)
    with pytest.raises(Refused, match="200 unfinished tables"):
        seating.join(seating.open_table(ben, "comet", 2).code, ada)


def test_an_account_makes_at_most_50_moves_a_second(client, ada, ben, settings, clock):
    settings.MOVES_PER_SECOND = real.MOVES_PER_SECOND
    table = playing.start(ada, ben)
    client.force_login(ada)
    stale = {"seat": 0, "version": -1, "move": "rest"}
    answers = [client.post(f"/tables/{table.code}/moves/", stale, HTTP_HX_REQUEST="true") for _ in range(51)]
    assert [answer.status_code for answer in answers] == [409] * 50 + [429]
    assert "50 in 1 second" in answers[-1]["HX-Trigger"]


def test_an_account_sends_at_most_60_invitations_an_hour(client, ada, ben, clock):
    table = seating.open_table(ada, "comet", 2)
    for _ in range(60):
        seating.invite(table.code, ada, "ben")
    client.force_login(ada)
    answer = client.post(f"/tables/{table.code}/invite/", {"name": "ben"})
    assert (answer.status_code, "60 in 60 minutes" in answer.text) == (429, True)


@pytest.mark.parametrize(
    ("path", "form", "limit"),
    [
        pytest.param("/accounts/signup/", {"username": "!"}, 60, id="sign-up"),
        pytest.param("/accounts/login/", {}, 60, id="sign-in"),
        pytest.param(
            "/accounts/login/", {"login": "ada", "password": "a guess"}, 5, id="one name's password"
        ),
        pytest.param("/accounts/password/reset/", {"email": "ada@example.org"}, 5, id="one address's reset"),
    ],
)
def test_the_entrance_is_rate_limited(client, settings, clock, path, form, limit):
    settings.ACCOUNT_RATE_LIMITS = real.ACCOUNT_RATE_LIMITS
    answers = [client.post(path, form, HTTP_X_FORWARDED_FOR=f"10.0.0.{n}") for n in range(limit + 1)]
    stopped = [answer.status_code == 429 or "Too many wrong" in answer.text for answer in answers]
    assert stopped == [False] * limit + [True]


def test_a_limit_does_not_stick_when_the_clock_goes_back(clock):
    for _ in range(4):
        throttle("steady", 1, 1)
        clock.shift(timedelta(seconds=1))
    clock.shift(timedelta(hours=-1))
    for _ in range(8):
        throttle("steady", 1, 1)
        with pytest.raises(TooFast):
            throttle("steady", 1, 1)
        clock.shift(timedelta(seconds=1))


def test_wrong_passwords_are_not_counted_for_longer_when_the_clock_goes_back(client, settings, clock):
    settings.ACCOUNT_RATE_LIMITS = real.ACCOUNT_RATE_LIMITS
    heartbeat.record()
    for _ in range(60):
        client.post("/accounts/login/")
    clock.shift(timedelta(hours=-1))
    heartbeat.record()
    clock.shift(timedelta(minutes=2))
    assert client.post("/accounts/login/").status_code == 200
