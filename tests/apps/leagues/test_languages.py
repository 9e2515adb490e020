"""A league reads in each reader's language, whoever acted in it, and takes names in any script."""

import re

import pytest
from django.utils import translation

from games.apps.leagues.models import League
from tests.apps.leagues.steps import DAY, found, games, news_of, started, text, use, wait

HOME, ORGANISE = "/leagues/ice-cup/", "/leagues/ice-cup/organise/"
GERMAN = {"Accept-Language": "de"}


def test_what_a_german_organiser_does_reads_in_each_language(client, ada, ben):
    found(ada)
    client.force_login(ada)
    assert "Neue Mitspieler" in client.get(ORGANISE, headers=GERMAN).text
    client.post(ORGANISE, {"power": "invite", "names": "ben", "reason": "Neue Mitspieler"}, headers=GERMAN)
    with translation.override("de"):
        use(League.objects.get(), ada, "change", {"play_days": 30}, reason="Kürzer")
    client.logout()
    english, german = (text(client.get(f"{HOME}log/", headers=headers)) for headers in ({}, GERMAN))
    assert "ada invited 1 player. New players" in english
    assert "ada changed “Days of play” to 30. Kürzer" in english
    assert "ada hat 1 Person eingeladen. Neue Mitspieler" in german
    assert "ada hat „Spielzeit in Tagen“ auf „30“ geändert. Kürzer" in german


def test_points_places_and_dates_are_written_the_german_way(client, time_machine, ada, ben, cleo):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    league = started(ada, [ben, cleo], points=[3, 0])
    use(league, ada, "override", games(league)[0], [1, 1])
    page = text(client.get(HOME, headers=GERMAN))
    assert "1,5 1.*" in page
    assert "bis 12. März 2030, 12:00 UTC" in page
    wait(time_machine, 70 * DAY)
    assert "1,5 Punkte · 2 Mitglieder" in text(client.get(f"{HOME}seasons/", headers=GERMAN))
    with translation.override("de"):
        assert "Du hast in Gruppe 1A den 2. Platz belegt." in " ".join(news_of(ben) + news_of(cleo))


def test_a_ruling_is_not_stale_for_a_change_of_language(client, ada, ben, cleo):
    [game] = games(started(ada, [ben, cleo]))
    client.force_login(ada)
    address = f"{ORGANISE}?game={game.pk}"
    seen = re.search(
        r'value="void">\s*<input type="hidden" name="seen" value="(\w+)"', client.get(address).text
    )
    client.post(address, {"power": "void", "seen": seen[1], "reason": "Fehlstart"}, headers=GERMAN)
    game.refresh_from_db()
    assert game.void


def test_names_with_spaces_and_in_any_script_can_be_invited_and_named(client, ada, make_user):
    users = [make_user(name) for name in ("Jürgen O’Neil", "J. R. Ewing", "Мария")]
    league = found(ada)
    client.force_login(ada)
    names = "JÜRGEN O'NEIL, j. r. ewing\nмария\nJürgen Nobody"
    response = client.post(ORGANISE, {"power": "invite", "names": names, "reason": "Hi"}, follow=True)
    assert {member.user for member in league.members.filter(status="invited")} == set(users)
    assert "send them the link: Jürgen Nobody" in text(response)
    client.post(ORGANISE, {"power": "name-deputy", "user": "„МАРИЯ“", "reason": "Hi"})
    assert League.objects.get().deputy == users[2]


@pytest.mark.parametrize(("name", "slug"), [("Große Würfel", "grosse-wuerfel"), ("Лига", "liga")])
def test_a_name_in_any_script_gives_an_address(client, ada, name, slug):
    found(ada, name=name)
    assert name in text(client.get(f"/leagues/{slug}/"))
