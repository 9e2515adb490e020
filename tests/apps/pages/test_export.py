import io
import json
import zipfile
from datetime import timedelta

from django.utils import timezone

from accounts.deletion import delete_account
from games.apps.decks.models import Deck
from games.apps.leagues.models import League
from games.apps.notices.models import Kind, Notice
from games.apps.notices.services import notify
from games.apps.tables import chat, seating
from games.apps.tables.models import Holiday
from games.core.engine import records
from games.infra.jobs.running import run_all_due
from games.infra.messages import Verbatim
from tests.apps.history.games import win
from tests.playing import move, start


def download(client, user):
    client.force_login(user)
    with zipfile.ZipFile(io.BytesIO(b"".join(client.post("/settings/export/").streaming_content))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_download_is_for_the_signed_in(client, ada):
    assert client.post("/settings/export/").url.startswith("/accounts/login/")
    client.force_login(ada)
    assert "Download all my data" in client.get("/settings/export/").text


def test_the_download_has_all_that_is_mine_and_nothing_of_others(client, ada, ben):
    table = win(ada, ben)
    run_all_due()
    for user in (ada, ben):
        chat.say(table, user, f"said by {user}")
        user.seats.update(note=f"noted by {user}")
        Deck.objects.create(owner=user, name=f"built by {user}")
    Holiday.objects.create(user=ada, starts=timezone.now(), ends=timezone.now() + timedelta(days=1))
    dates = dict.fromkeys(["starts_at", "substitutes_until", "ends_at"], timezone.now())
    season = League.objects.create(slug="cup", name="Cup", game="comet", seats=2).seasons.create(
        number=1, **dates
    )
    for user in (ada, ben):
        season.entries.create(user=user, kit=f"brought by {user}")

    files = download(client, ada)
    data = {name.removesuffix(".json"): json.loads(text) for name, text in files.items()}
    assert data["account"]["name"] == "ada"
    assert [(game["code"], game["place"]) for game in data["games"]] == [(table.code, 1)]
    assert [line["text"] for line in data["chat"]] == ["said by ada"]
    assert data["notes"] == [{"code": table.code, "note": "noted by ada"}]
    assert data["decks"] == [{"name": "built by ada", "text": "", "opening": ""}]
    assert [(one["league"], one["kit"]) for one in data["leagues"]["seasons"]] == [("cup", "brought by ada")]
    assert data["ratings"][0]["rating"] == 1553
    assert len(data["holidays"]) == len(data["notices"]["inbox"]) == 1
    record = records.read(files[f"games/comet-{table.code}.json"].encode())
    assert records.replay(table.rules, record).result().places == [1, 2]
    assert not [text for text in files.values() if "by ben" in text or ada.password in text]


def test_running_and_sealed_games_are_listed_but_give_no_record(client, ada, ben):
    running = move(start(ben, ada), 0, "bet 1")
    sealed = win(ada, ben, sealed_until=timezone.now() + timedelta(hours=1))
    files = download(client, ada)
    assert [game["code"] for game in json.loads(files["games.json"])] == [running.code, sealed.code]
    assert not [name for name in files if name.startswith("games/")]
    assert not [text for text in files.values() if running.seed in text or sealed.seed in text]


def test_opponents_keep_their_games_without_the_deleted_name(client, make_user, ben, cleo):
    gone = make_user("Zebulon")
    finished, running = win(gone, ben), start(ben, gone)
    chat.say(finished, gone, "Good game")
    waiting = seating.open_table(gone, "comet", 3)
    seating.join(waiting.code, ben)
    seating.invite(waiting.code, gone, "cleo")
    run_all_due()
    assert sum("Zebulon" in notice.text for notice in Notice.objects.all()) == 2

    client.force_login(gone)
    client.post("/settings/delete/", {"password": "correct horse"})
    run_all_due()
    assert client.get("/players/Zebulon/").status_code == 404

    client.force_login(ben)
    addresses = ["/", "/players/ben/", "/players/ben/games.csv", "/leaderboards/?game=comet", "/inbox/"]
    addresses += [waiting.get_absolute_url()]
    for table in (finished, running):
        parts = ("", "log/", "replay/?at=99", "record/", "fairness/", "fork/", "ratings/")
        addresses += [table.get_absolute_url() + part for part in parts]
    for address in addresses:
        response = client.get(address)
        assert response.status_code == 200, address
        assert "Zebulon" not in response.text, address
    assert [row[1] for row in client.get("/players/ben/").context["rows"]] == ["Former player"] * 2
    assert not [text for user in (ben, cleo) for text in download(client, user).values() if "Zebulon" in text]


def test_a_deleted_name_goes_from_notices_only_as_a_whole_word(make_user, ben):
    for name in ("Zeb", "Zebulon"):
        notify(ben, Kind.LEAGUE, Verbatim(f"{name} asks to join."), "/leagues/")
    delete_account(make_user("Zeb"))
    assert sorted(notice.text for notice in ben.notices.all()) == [
        "A former player asks to join.",
        "Zebulon asks to join.",
    ]
