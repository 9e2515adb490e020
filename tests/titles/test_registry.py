import ast
import os
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from importlib.metadata import distributions, entry_points

import pytest

from games.core.bots.pool import Pool
from games.core.testing import check_title, table_kinds
from games.titles import registry
from games.titles.registry import ENTRY_POINT_GROUP, TITLES, PackageError
from tests.site import ROOT

PUBLIC = set(
    re.findall(r"^\| `(games\.core\.\w+)` \|", (ROOT / "docs/adding-a-game.md").read_text(), re.MULTILINE)
)
COPY_OF_COMET = """
from dataclasses import replace
from slow_orbit_comet import TITLE

rules, board, heuristics = (type(part)() for part in (TITLE.rules, TITLE.board, TITLE.heuristics))
TITLE = replace(TITLE, rules=rules, board=board, heuristics=heuristics)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a package `meteor` with this source on the path. Returns its entry points."""

    def install(source):
        (tmp_path / "meteor.py").write_text(source)
        (info := tmp_path / "meteor-2.0.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: meteor\nVersion: 2.0\n")
        (info / "entry_points.txt").write_text(f"[{ENTRY_POINT_GROUP}]\nmeteor = meteor:TITLE\n")
        monkeypatch.syspath_prepend(tmp_path)
        [package] = distributions(path=[str(tmp_path)])
        return [*package.entry_points]

    yield install
    sys.modules.pop("meteor", None)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import no_such_library", "No module named 'no_such_library'"),
        ("def (", "SyntaxError"),
        ("", "has no attribute 'TITLE'"),
        ("TITLE = 7", "meteor:TITLE is not a games.core.title.Title"),
        (COPY_OF_COMET + "rules.slug = 'Big Meteor'", "the slug 'Big Meteor' is not"),
        (COPY_OF_COMET + "board.folder = 'meteor'", "templates/meteor is missing"),
        (COPY_OF_COMET + "rules.slug = 'moon'", "Slow Orbit itself already has a game 'moon'"),
        (COPY_OF_COMET, "the package slow-orbit-comet 1.0 already has a game 'comet'"),
        (COPY_OF_COMET + "rules.slug = 'meteor'", "slow-orbit-comet 1.0 already has a board folder 'comet'"),
    ],
    ids=[
        "import",
        "syntax",
        "no title",
        "wrong type",
        "slug",
        "templates",
        "built in",
        "installed",
        "folder",
    ],
)
def test_a_package_that_cannot_be_used_is_named_with_the_reason(install, source, reason):
    comet = entry_points(group=ENTRY_POINT_GROUP, name="comet")
    with pytest.raises(PackageError, match=r"'meteor' from the package meteor 2\.0: ") as refusal:
        registry.load([*install(source), *comet])
    assert reason in str(refusal.value)


def test_a_broken_package_stops_a_command_without_a_traceback(install, tmp_path):
    install("raise RuntimeError('Out of order.')")
    env = os.environ | {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, "manage.py", "selfplay", "moon"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "Cannot load the game 'meteor' from the package meteor 2.0: RuntimeError: Out of order. "
        "Upgrade or uninstall that package.\n",
    )


def test_the_built_in_games_need_no_entry_point():
    assert [*registry.load([])] == ["alien-frontiers", "moon", "planetoria"]


def test_a_child_process_finds_a_packaged_game():
    pool = Pool(niceness=0)
    assert TITLES["comet"].folder / "static" in pool.run(registry.folders, "static", timeout=120)
    pool.close()


def test_the_tests_entry_point_is_the_one_that_comet_declares():
    project = tomllib.loads((ROOT / "tests/comet/pyproject.toml").read_text())["project"]
    [entry] = entry_points(group=ENTRY_POINT_GROUP, name="comet")
    assert project["entry-points"] == {ENTRY_POINT_GROUP: {entry.name: entry.value}}


def test_comet_uses_only_the_imports_that_the_manual_names():
    imported = set()
    for path in (ROOT / "tests/comet").glob("[st]*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    ours = {name for name in imported if name.split(".")[0] in ("accounts", "config", "games", "tests")}
    assert set() < ours <= PUBLIC


def test_a_title_refuses_another_games_board():
    with pytest.raises(ValueError, match="'comet' must have its rules"):
        replace(TITLES["comet"], board=TITLES["moon"].board)


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_the_contract_test_covers_every_option_and_number_of_seats(title):
    game, kinds = title.rules, [*table_kinds(title.rules)]
    assert {seats for seats, _ in kinds} == set(game.seat_counts)
    played = {pair for kind in kinds for pair in game.settle(*kind).items()}
    assert played == {(option.name, value) for option in game.options for value in option.values}


def test_the_contract_test_says_how_to_repeat_a_failure(monkeypatch):
    comet = TITLES["comet"]
    monkeypatch.setattr(type(comet.rules), "is_final", lambda *_: False)
    with pytest.raises(AssertionError, match="is final") as failure:
        check_title(comet)
    assert failure.value.__notes__ == ["To repeat: check_random_game(TITLE, 2, 1, {})"]
