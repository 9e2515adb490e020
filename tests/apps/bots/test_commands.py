import json
import shlex
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.core.bots.chances import MODELS
from games.core.bots.stored import LEARNED, TUNED, Findings, tuned_weights
from games.core.bots.tuning import tune
from games.core.engine import records
from games.titles.registry import GAMES
from tests.core.bots.wager import Wager


def run(line):
    out = StringIO()
    call_command(*shlex.split(line), stdout=out)
    return out.getvalue()


@pytest.fixture
def scratch_findings(monkeypatch, tmp_path):
    for findings in (TUNED, LEARNED, MODELS):
        monkeypatch.setattr(findings, "by_name", {**findings.by_name})
        monkeypatch.setattr(findings, "path", tmp_path / findings.path.name)
        findings.path.write_text("{}")


def test_selfplay_gives_its_totals_as_json_and_repeats():
    first, second = (json.loads(run("selfplay comet --seats 3 --games 5 --seed 7 --json")) for _ in range(2))
    assert first.keys() == {"games", "moves", "seconds", "wins"}
    assert (first["games"], first["wins"]) == (5, {"random": pytest.approx(5)})
    assert (
        first["moves"]
        == second["moves"]
        != json.loads(run("selfplay comet --seats 3 --games 5 --json"))["moves"]
    )


def test_selfplay_rotates_the_bots_and_writes_records_that_replay(tmp_path):
    line = f"selfplay comet --games 4 --bots easy,random --option ice=6 --records {tmp_path}/new --json"
    totals = json.loads(run(line))
    kept = [records.read(path.read_bytes()) for path in sorted(tmp_path.glob("new/*.json"))]
    assert [record.players[0] for record in kept] == ["easy", "random", "easy", "random"]
    assert sum(record.moves for record in kept) == totals["moves"]
    assert sum(totals["wins"].values()) == 4
    for record in kept:
        assert record.options == {"ice": "6"}
        assert records.replay(GAMES["comet"], record).result() == record.result


def test_selfplay_tells_its_totals_in_words():
    assert "random: 2 won (100%)" in run("selfplay comet --games 2")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("selfplay chess", "invalid choice: 'chess'"),
        ("selfplay comet --seats 9", "Comet is for 2 to 4 players, not 9"),
        ("selfplay comet --seats 99999999999999", "Comet is for 2 to 4 players"),
        ("selfplay comet --games 0", "not a whole number of 1 or more"),
        ("selfplay comet --games many", "not a whole number of 1 or more"),
        ("selfplay comet --bots easy,wizard", "There is no bot 'wizard'. Choose: random, easy"),
        ("selfplay comet --seats 3 --bots easy,random", "one bot a seat"),
        ("selfplay comet --option ice", "as KEY=VALUE"),
        ("selfplay comet --option fire=6", "There is no option 'fire'"),
        ("selfplay comet --option ice=7", "cannot be '7'"),
        ("selfplay comet --option ice=6 --option ice=30", "both '6' and '30'"),
        (f"selfplay comet --records {__file__}", "Cannot write records"),
        ("duel comet --bots easy", "takes two bots"),
        ("fitchances comet --games 2", "at least 3 games"),
        ("fitchances comet --seats 9 2", "not 9"),
    ],
)
def test_a_bad_argument_is_explained(line, message):
    with pytest.raises(CommandError, match=message):
        run(line)


def test_a_duel_counts_the_same_wins_as_selfplay():
    games = "comet --games 10 --seed 1 --bots random,easy"
    wins = json.loads(run(f"selfplay {games} --json"))["wins"]["random"]
    assert f"random won {wins:g} of 10 against easy" in run(f"duel {games}")


class Squanderer(Wager):
    """Its weights make it love to invest, though that can only lose a coin here."""

    weights = {"coin": 1.0, "folly": 1.2, "unread": 5.0}

    def setup(self, kits, options, chance):
        return self.state_type([0, 0], stake=0, prize_box=None)

    def legal_moves(self, state, seat):
        return ["end"] if state.invested else ["invest", "end"]

    def evaluate(self, state, seat, weights):
        return weights["coin"] * state.purses[seat] - weights["folly"] * state.purses[seat]


def test_tuning_corrects_a_weight_that_loses_games():
    game = Squanderer()
    *_, tuned = tune(game, game.weights, 100, "seed", {})
    assert tuned["folly"] < tuned["coin"]
    assert tuned["unread"] == 5


@pytest.mark.usefixtures("scratch_findings")
def test_tuned_weights_are_stored_only_on_request():
    assert "haul: 1 -> " in run("tune comet --games 12")
    assert TUNED.path.read_text() == "{}"
    run("tune comet --games 12 --save")
    stored = Findings(TUNED.path, TUNED.shape).by_name["comet"]
    assert stored == tuned_weights(GAMES["comet"]) != GAMES["comet"].weights


@pytest.mark.usefixtures("scratch_findings")
def test_fitted_chances_are_checked_and_stored():
    told = run("fitchances comet --games 12 --seats 2 3 --bots random --option ice=6 --save")
    assert "comet 6: fitted on 8 games, checked on 4." in told
    assert Findings(MODELS.path, MODELS.shape).by_name["comet 6"] == MODELS.by_name["comet 6"]


@pytest.mark.usefixtures("scratch_findings")
@pytest.mark.parametrize(
    ("line", "findings"), [("tune comet", TUNED), ("tune moon", LEARNED), ("fitchances comet", MODELS)]
)
def test_a_run_that_could_not_be_saved_is_refused_before_it_starts(line, findings):
    findings.path.unlink()
    findings.path.mkdir()  # Not even root can write this as a file.
    with pytest.raises(CommandError, match="Cannot save to"):
        run(f"{line} --games 1000000 --save")


@pytest.mark.usefixtures("scratch_findings")
def test_saving_keeps_what_another_run_has_saved_meanwhile():
    Findings(TUNED.path, TUNED.shape).save("other", {"ore": 2.0})
    TUNED.save("comet", {"haul": 3.0})
    assert json.loads(TUNED.path.read_text()) == {"comet": {"haul": 3}, "other": {"ore": 2}}


@pytest.mark.usefixtures("scratch_findings")
def test_a_game_with_prospects_is_tuned_by_learning_their_values():
    before = LEARNED.by_name["moon 3"]
    assert "tunnels: [" in run("tune moon --games 1 --option adventure=3 --save")
    [(kind, stored)] = Findings(LEARNED.path, LEARNED.shape).by_name.items()
    assert (kind, stored.keys()) == ("moon 3", before.keys())
    assert stored != before
    assert TUNED.path.read_text() == "{}"
