from random import Random

import msgspec
import pytest

from games.apps.tables import frames, log, snapshot
from games.apps.tables.snapshot import Snapshot
from tests.playing import fresh, move, play_out, seat_view, start, undo


@pytest.fixture(autouse=True)
def few_recent_events(monkeypatch):
    monkeypatch.setattr(snapshot, "RECENT_EVENTS", 3)


def test_every_answer_with_a_table_can_leave_out_the_start_of_its_log(as_ada, ada, ben):
    table = move(start(ada, ben), 0, "take 1", "take 1")
    route = f"tables/{table.code}"
    seen = as_ada.get(f"{route}?log_from=1").json()
    assert seen["log"] == ["ada takes 1 ice."]
    assert as_ada.get("me/tables?log_from=1").json()[0]["log"] == seen["log"]
    undone = as_ada.post(f"{route}/undo?log_from=1", version=seen["version"]).json()
    assert undone["log"] == []
    made = as_ada.post(f"{route}/moves?log_from=1", move="take 2", version=undone["version"]).json()
    assert made["log"] == ["ada takes 2 ice."]
    assert as_ada.get(f"{route}?log_from={10**30}").json()["log"] == []


@pytest.mark.parametrize("wrong", ["-1", "x", "1.5"])
def test_a_wrong_start_is_refused_and_makes_no_move(as_ada, ada, ben, wrong):
    table = start(ada, ben)
    answer = as_ada.post(f"tables/{table.code}/moves?log_from={wrong}", move="rest", version=0)
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("log_from: ")
    assert seat_view(table, 0).moves


def test_it_is_the_end_of_the_whole_log_for_every_viewer(ada, ben):
    table, rng = start(ada, ben), Random(1)
    while (table := fresh(table)).result is None:
        seen = seat_view(table, seat_view(table, None).to_move[0])
        taking_back = seen.can_undo and rng.random() < 0.3
        table = undo(table, seen.number) if taking_back else move(table, seen.number, rng.choice(seen.moves))
        for seat in (*table.seated, None):
            whole = log.whole_log(table, seat)
            for first in range(max(len(whole) - 6, 0), len(whole) + 2):
                assert log.log_from(table, seat, first) == whole[first:]


def test_the_latest_lines_are_given_without_unpacking_a_position(as_ada, ada, ben, monkeypatch):
    table = play_out(start(ada, ben), moves=12)
    whole = log.whole_log(table, table.seated[0])
    monkeypatch.delattr(log, "whole_log")
    monkeypatch.delattr(frames, "logged_from")
    assert as_ada.get(f"tables/{table.code}?log_from={len(whole) - 2}").json()["log"] == whole[-2:]


def test_a_table_stored_before_lines_were_counted_gives_the_same(as_ada, ada, ben):
    table = play_out(start(ada, ben), moves=12)
    table.snapshot = msgspec.json.encode(
        msgspec.structs.replace(Snapshot.from_table(table), older_lines=None)
    )
    table.save()
    whole = as_ada.get(f"tables/{table.code}").json()["log"]
    assert as_ada.get(f"tables/{table.code}?log_from=5").json()["log"] == whole[5:]
