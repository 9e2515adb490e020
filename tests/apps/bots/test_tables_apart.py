"""What one table's bot or hint does owes nothing to any other table."""

import logging
from random import Random

import pytest
from msgspec.structs import replace

from games.apps.coach import hints
from games.apps.tables import bot_turns, play
from games.apps.tables.actors import SeatBot
from games.core.bots import BOTS
from games.core.bots.hints import hint
from games.core.bots.memory import position_key
from games.core.bots.pool import Pool
from games.core.bots.review import Decision, Verdict, review_turn
from games.infra.logs import RedactingFormatter
from games.titles.registry import GAMES, TITLES
from tests.core.bots import saboteurs
from tests.core.bots.positions import positions
from tests.core.bots.test_pool import AMPLE, COMET, VIEW
from tests.playing import fresh, move, seat_view, start


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch, settings):
    settings.MOVES_PER_SECOND = 10_000
    monkeypatch.setattr(bot_turns.pool, "move_timeout", AMPLE)
    monkeypatch.setattr(hints, "MOVE_TIMEOUT", AMPLE)


def first_turns(ada, clock, seeds):
    """The position after a `hard` bot's first turn at each table, when they move in rotation."""
    tables = [start("hard", ada, game="alien-frontiers", seed=seed) for seed in seeds]
    while waiting := [table for table in tables if seat_view(table, 0).moves]:
        for table in waiting:
            clock.shift(60)
            bot_turns.move_bots(table.code)
    return [seat_view(table, 0).view for table in tables]


def test_a_bot_plays_the_same_however_many_tables_run(ada, clock):
    seeds = ["a", "b", "c"]
    assert first_turns(ada, clock, seeds) == [first_turns(ada, clock, [seed])[0] for seed in seeds]


def test_a_bot_follows_its_plan_although_other_tables_move_in_between(ada, clock, monkeypatch):
    plans, plan = [], type(BOTS["hard"]).plan
    monkeypatch.setattr(
        type(BOTS["hard"]), "plan", lambda bot, simulator: plans.append(bot) or plan(bot, simulator)
    )
    monkeypatch.setattr(bot_turns.pool, "run", lambda function, *args, timeout: function(*args))
    first_turns(ada, clock, ["a"])
    alone = [bot.search_steps for bot in plans]
    plans.clear()
    first_turns(ada, clock, ["a"] * 3)
    assert sorted(bot.search_steps for bot in plans) == sorted(alone * 3)
    assert alone[0] == BOTS["hard"].search_steps


def test_a_position_has_one_hint(ada):
    table, other = (start(ada, "easy", game="planetoria") for _ in range(2))
    given = set()
    for _ in range(3):
        given.add(hints.hint(seat_view(table, 0)))
        move(other, 0, hints.hint(seat_view(other, 0)))
    assert len(given) == 1


def test_a_moon_hint_does_not_depend_on_whether_the_rival_has_confirmed():
    game = GAMES["moon"]
    for state, seat in positions(game, 12):
        view = game.view(state, seat)
        twins = [replace(view, waiting=waiting) for waiting in [(0, 1), (seat,)]]
        assert len({position_key(TITLES[game.slug].heuristics, twin) for twin in twins}) == 1
        assert len({hint(TITLES[game.slug].heuristics, twin, seat) for twin in twins}) == 1


@pytest.mark.parametrize(
    "slug", ["alien-frontiers", "moon", pytest.param("planetoria", marks=pytest.mark.long)]
)
def test_following_the_hints_is_never_a_mistake(ada, slug):
    game, table, rng = GAMES[slug], start(ada, "random", game=slug), Random(1)
    for turn in range(3):
        decisions = []
        while not seat_view(table, 0).moves:
            pass_on(table, rng)
        number = fresh(table).seated[0].turn
        while (seen := seat_view(table, 0)).moves and fresh(table).seated[0].turn == number:
            decisions.append(Decision(seen.view, hints.hint(seen)))
            move(table, 0, decisions[-1].move)
        assert (
            review_turn(
                TITLES[game.slug].heuristics, 0, decisions, table.size, table.options, Random(turn), 4_000
            )
            == Verdict()
        )


def pass_on(table, rng):
    """Make one random move for the bot."""
    seen = seat_view(table, seat_view(table, 0).to_move[0])
    play.submit_move(table.code, SeatBot(), seen.number, rng.choice(seen.moves), seen.version)


@pytest.mark.parametrize(
    ("bot", "told"), [(saboteurs.crash, "KeyError in:"), (saboteurs.die, "process died")]
)
def test_the_sites_log_gives_a_failures_reason_and_no_secret(monkeypatch, caplog, bot, told):
    monkeypatch.setitem(BOTS, "easy", bot)
    pool = Pool(niceness=0, move_timeout=AMPLE)
    pool.choose("easy", COMET, VIEW, 0)
    pool.close()
    [line] = [
        RedactingFormatter().format(record) for record in caplog.records if record.levelno == logging.ERROR
    ]
    assert told in line
    assert saboteurs.SECRET not in line
