import pytest

from games.apps.notices.models import Kind
from games.apps.tables import bot_turns, frames, play
from games.apps.tables.actors import SeatBot
from games.apps.tables.exceptions import Illegal, NotYours, Refused, Stale
from games.apps.tables.log import whole_log
from games.core.engine import records
from games.infra.jobs.models import Task
from games.infra.jobs.running import run_all_due
from games.infra.messages import Verbatim
from tests.playing import draw_table, fresh, move, play_out, seat_view, start, undo


@pytest.fixture
def table(ada, ben):
    return start(ada, ben)


def test_a_repeated_move_is_made_once(table, ada):
    version = seat_view(table, 0).version
    play.submit_move(table.code, ada, 0, "take 1", version)
    with pytest.raises(Stale):
        play.submit_move(table.code, ada, 0, "take 1", version)
    assert seat_view(table, 0).view.hauls == [1, 0]


@pytest.mark.parametrize(
    ("who", "seat", "text", "refusal", "why"),
    [
        ("ada", 0, "take 9", Illegal, "not a move here"),
        ("ben", 1, "take 1", Illegal, "not your turn"),
        ("ben", 0, "take 1", NotYours, "not yours"),
        ("ada", 7, "take 1", NotYours, "not yours"),
    ],
)
def test_a_refused_move_changes_nothing(table, request, who, seat, text, refusal, why):
    with pytest.raises(refusal, match=why):
        play.submit_move(table.code, request.getfixturevalue(who), seat, text, 0)
    assert bytes(fresh(table).snapshot) == table.snapshot


def test_a_bot_cannot_move_for_a_person(table):
    with pytest.raises(Stale):
        play.submit_move(table.code, SeatBot(), 0, "rest", 0)


def test_a_table_can_vanish_while_its_bot_thinks(ada, monkeypatch):
    table = start("easy", ada)
    monkeypatch.setattr(bot_turns.pool, "choose", lambda *_: table.delete() and "rest")
    run_all_due()
    assert not Task.objects.filter(job="tables.bots").exists()


def test_undo_goes_back_one_by_one_and_the_version_never_falls(table):
    move(table, 0, "take 1", "take 2")
    seen = []
    for _ in range(2):
        undo(table, 0)
        seen.append((seat_view(table, 0).view.hauls[0], seat_view(table, 0).version))
    assert seen == [(1, 3), (0, 4)]
    assert seat_view(table, 1).recent == []
    assert whole_log(fresh(table), None) == []
    with pytest.raises(Illegal, match="nothing"):
        undo(table, 0)


def test_the_whole_log_follows_the_game_and_reads_each_move_once(table, django_assert_num_queries):
    move(table, 0, "take 1")
    earlier = fresh(table).preload()
    [first] = whole_log(earlier, None)
    move(table, 0, "take 2")
    assert len(whole_log(fresh(table), None)) == 2
    with django_assert_num_queries(0):
        assert whole_log(earlier, None) == [first]
    before_undo = fresh(table).preload()
    undo(table, 0)
    assert whole_log(fresh(table), None) == [first]
    assert len(whole_log(before_undo, None)) == 2


def test_moving_and_undoing_cannot_fill_the_disk(table, monkeypatch):
    monkeypatch.setattr(records, "MAX_ENTRIES", 3)
    move(table, 0, "take 1")
    undo(table, 0)
    move(table, 0, "take 1")
    with pytest.raises(Illegal, match="limit"):
        undo(table, 0)
    assert play_out(table).result["ending"] == "played"


def test_chance_closes_undo(table):
    move(table, 0, "take 1", "rest")
    assert not seat_view(table, 0).can_undo


def test_a_private_move_and_its_undo_change_nothing_for_others(table, ada, ben, cleo):
    def pages():
        return [draw_table(fresh(table), viewer) for viewer in (ben, cleo)]

    before = pages()
    move(table, 0, "bet 1")
    assert "bets on ben" in draw_table(fresh(table), ada)
    assert pages() == before
    assert whole_log(fresh(table), table.seated[1]) == []
    undo(table, 0)
    assert pages() == before


def test_news_is_what_others_did_since_my_last_turn(table):
    move(table, 0, "take 1", "rest")
    move(table, 1, "take 2", "bet 0", "rest")
    assert [(event.kind, event.seat) for event in seat_view(table, 0).news] == [("take", 1), ("rest", 1)]


def test_a_finished_game_is_packed_and_its_record_replays(table):
    move(table, 0, "take 2", "bet 0")
    undo(table, 0)
    table = play_out(table)
    assert not table.moves.exists()
    record = records.read(records.write(frames.record_of(table)))
    assert records.replay(table.rules, record).state == frames.frames_of(table)[-1].position(table.rules)
    assert [seat.place for seat in table.seated] == record.result.places


def test_a_running_game_gives_no_record(table):
    with pytest.raises(Refused):
        frames.record_of(table)


def test_resigning_at_two_seats_ends_the_game_and_tells_both(table, ada, ben):
    move(table, 0, "take 2")
    play.resign(table.code, ada, 0)
    run_all_due()
    assert fresh(table).result == {"scores": [2, 0], "places": [2, 1], "ending": "forfeit"}
    assert ben.notices.get(kind=Kind.RESULT).text == "Comet with ada is over: you won."
    with pytest.raises(Stale, match="over"):
        play.resign(table.code, ben, 1)


def test_with_more_seats_a_bot_plays_on_and_the_seat_comes_last(ada, ben, cleo):
    table = start(ada, ben, cleo)
    play.resign(table.code, ada, 0)
    with pytest.raises(NotYours, match="forfeited"):
        move(table, 0, "rest")
    table = play_out(table)
    assert (table.result["ending"], table.result["places"][0]) == ("played", 3)
    hers = [entry for entry in frames.record_of(table).entries if entry.seat == 0 and entry.move]
    assert {entry.stand_in for entry in hers} == {True}


@pytest.mark.parametrize(("ending", "places"), [("draw", [1, 1]), ("abandon", [])])
def test_players_can_agree_an_ending(table, ada, ben, ending, places):
    play.propose(table.code, ada, ending)
    play.propose(table.code, ben, "")
    play.propose(table.code, ben, ending)
    assert fresh(table).result is None
    play.propose(table.code, ada, ending)
    assert fresh(table).result["places"] == places


def test_a_proposal_cannot_be_kept_for_later(table, ada, ben):
    play.propose(table.code, ada, "draw")
    move(table, 0, "rest")
    assert "ada proposes" in draw_table(fresh(table), ben)
    move(table, 1, "rest")
    play.propose(table.code, ben, "draw")
    assert fresh(table).result is None


def test_a_bots_turn_leaves_a_proposal_standing_and_a_forfeit_does_not(ada, ben, cleo):
    table = start("easy", ada, ben, cleo)
    for user in (ada, ben):
        play.propose(table.code, user, "abandon")
    run_all_due()
    assert [seat.proposes for seat in fresh(table).seated] == ["", "abandon", "abandon", ""]
    play.resign(table.code, cleo, 3)
    assert not any(seat.proposes for seat in fresh(table).seated)


def test_a_league_game_cannot_be_abandoned(ada, ben):
    with pytest.raises(Refused):
        play.propose(start(ada, ben, event=Verbatim("A league")).code, ada, "abandon")


def test_which_games_are_rated(ada, ben, make_user):
    guest, robot, other_robot = (
        make_user("g", is_guest=True),
        make_user("r", bot="easy"),
        make_user("s", bot="easy"),
    )
    tables = [(ada, ben), (robot, other_robot), (ada, "easy"), (ada, ada), (ada, guest), (ada, robot)]
    assert [start(*who).rated for who in tables] == [True, True, False, False, False, False]
