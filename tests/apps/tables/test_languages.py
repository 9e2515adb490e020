"""What a table stores and caches is no one language's."""

from datetime import date
from importlib import import_module

import pytest
from django.utils import translation

from games.apps.tables import frames, play, seating
from games.apps.tables.clocks import DAY, HOUR, PRESETS, in_words
from games.apps.tables.events import DailyChallenge, LeagueGroup
from games.apps.tables.forms import KitForm
from games.apps.tables.log import log_from, whole_log
from games.apps.tables.messages import GameName, Invited, YourTurn
from games.apps.tables.models import Table
from games.core.bidi import isolated
from games.infra.messages import Message, Name
from games.titles.registry import BOARDS
from tests.playing import fresh, start

stored_events = import_module("games.apps.tables.migrations.0010_read_stored_events")


def in_both(words):
    with translation.override("de"):
        german = words()
    return words(), german


@pytest.mark.parametrize(
    ("english", "url", "german"),
    [
        ("Ice Cup, season 2, group 1A", "/leagues/ice/seasons/2/1A/", "Ice Cup, Saison 2, Gruppe 1A"),
        ("A, season 1, season 3, group 2B", "/leagues/a/seasons/3/2B/", "A, season 1, Saison 3, Gruppe 2B"),
        ("Daily challenge, 5 March 2026", "/daily/2026-03-05/", "Tagesaufgabe vom 5. März 2026"),
        ("The final", "", "The final"),
    ],
)
def test_an_event_stored_as_english_reads_in_either_language(english, url, german):
    facts = stored_events.facts_of(english, url)
    assert in_both(lambda: str(Message.load(facts))) == (english, german)
    assert stored_events.words_of(facts) == english


@pytest.mark.parametrize("event", [LeagueGroup("Ice Cup", 2, "1A"), DailyChallenge(date(2026, 3, 5)), None])
def test_an_event_comes_with_the_tables_row(ada, event, django_assert_num_queries):
    start(ada, "easy", event=event)
    with django_assert_num_queries(1):
        assert Table.objects.get().event == event


def test_clocks_are_in_the_readers_units():
    assert in_both(lambda: in_words(DAY + 2 * HOUR)) == ("1 d 2 h", "1 Tg 2 h")
    assert in_both(lambda: str(PRESETS["live-quick"]))[1] == "Live: 3 min + 30 s pro Zug"


def test_the_log_follows_the_reader_and_the_record_stays_english(ada):
    table = start("easy", ada)
    with translation.override("de"):
        play.resign(table.code, ada, 1)
    table = fresh(table)
    assert in_both(lambda: table.names) == (["Easy bot", "ada"], ["Bot Leicht", "ada"])
    assert in_both(lambda: whole_log(table, None)[-1]) == (
        "ada forfeits the game.",
        "ada scheidet aus und verliert die Partie.",
    )
    english, german = in_both(lambda: frames.record_of(table))
    assert english == german
    assert (german.players, german.log[-1]) == (["Easy bot", "ada"], "ada forfeits the game.")


def test_a_former_player_is_in_the_right_case():
    with translation.override("de"):
        assert "mit ben und einem Ex-Spieler" in str(YourTurn(GameName("moon", [Name("ben"), Name()])))
        assert str(Invited(Name(), GameName("moon"))).startswith("Ein Ex-Spieler lädt dich")


def test_a_switch_of_language_does_not_hold_up_a_resignation(ada, ben, as_user):
    table, browser = start(ada, ben), as_user(ada)
    url = f"{table.get_absolute_url()}resign/"
    shown = browser.get(url).context["shown"]
    browser.post(url, {"shown": shown}, headers={"Accept-Language": "de"})
    assert fresh(table).seated[0].forfeited


def test_a_kit_is_posted_by_the_same_name_in_any_language(ada):
    board = BOARDS["planetoria"]
    english, german = in_both(
        lambda: dict(KitForm(board, board.game.settle(2, {}), ada).fields["kit"].choices)
    )
    assert english.keys() == german.keys() == board.game.kits.keys()
    assert english != german


def test_a_player_is_invited_by_their_name_in_any_case(ada, make_user):
    invitee, table = make_user("Jürgen"), seating.open_table(ada, "comet", 2)
    assert seating.invite(table.code, ada, " JÜRGEN") == invitee


def test_a_numbered_seat_does_not_take_another_players_name(ada, make_user):
    assert start(ada, ada, make_user("ada 2"), game="moon").names == ["ada", "ada 3", "ada 2"]


def test_a_right_to_left_name_is_isolated_for_people_and_plain_for_programs(ada, make_user):
    sara = make_user("שרה")
    table = start(sara, ada)
    play.resign(table.code, sara, 0)
    table = fresh(table)
    assert whole_log(table, None)[-1] == f"{isolated('שרה')} forfeits the game."
    record = frames.record_of(table)
    assert record.players == ["שרה", "ada"]
    assert record.log[-1] == log_from(table, None, 0)[-1] == "שרה forfeits the game."
