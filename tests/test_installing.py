"""The project as someone else gets it: installed in a new venv, far from this checkout."""

import json
import re
import subprocess
import sys
import tomllib
import venv
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from games.infra.hosting.platforms import NEWEST_PYTHON
from tests.infra.hosting.services import Postgres, Redis, program
from tests.packaged_game import build_comet, play_comet, run_comets_own_tests
from tests.site import ROOT, Site, wait_for
from tests.visitor import Board, Visitor, play

A_DRAW = (
    "from games.apps.history.ratings import *;"
    "print({points(one.mu) for one in after([NEWCOMER] * 2, [1, 1])})"
)


class InstalledSite(Site):
    def __init__(self, folder, **env):
        super().__init__(folder, **env)
        self.env = {name: self.env[name] for name in ("PATH", "PORT", "DATA_DIR", *env)}
        self.program, self.cwd = [self.folder / "venv/bin/slow-orbit"], self.folder

    def __enter__(self):
        return self.launch().wait_until_ready()  # It makes its own database.


def serve_and_play(folder, with_comet=False, **env):
    with InstalledSite(folder, BOT_PACE="0", **env) as site:
        player = Visitor(site.url).sign_up("ada")
        games = re.findall(r'action="/play/([\w-]+)/"', Visitor(site.url).http.get("/").text)
        assert len(games) == 3 + with_comet
        for game in games:
            move_on_a_styled_board(player, game)
        if with_comet:
            play_comet(site)
        play_a_bot_through_the_api(player, site.manage("token", "ada"))
        assert player.http.get("/settings/").status_code == 200
        assert site.manage("shell", "--no-imports", "-c", A_DRAW) == "{1500.0}"
        site.manage("backup", folder / "orbit.zip")
    assert f"Slow Orbit is at {site.url}/" in site.log.read_text()
    assert not re.search("Traceback|ERROR|Warning", site.log.read_text())


def move_on_a_styled_board(player, game):
    path = player.open_table(game, player_2="me")

    def board_to_move():
        return next(board for seat in (0, 1) if (board := player.board(path, seat)).moves)

    board = board_to_move()
    files = re.findall(r'(?:href|src)="(/static/[^"#]+)', board.text)
    assert any(name.endswith(".css") for name in files)
    assert {player.http.get(name).status_code for name in set(files)} == {200}
    assert player.move(path, board, board.moves[0]).status_code == 200
    board = board_to_move()
    with player.socket(path) as socket:
        assert Board(play(socket, board.seat, board.version, move=board.moves[0])["html"]).revision


def play_a_bot_through_the_api(player, token):
    def call(method, path, **body):
        headers = {"Authorization": f"Bearer {token}"}
        answer = player.http.request(method, f"/api/v1/{path}", json=body or None, headers=headers)
        return answer.raise_for_status().json()

    assert call("GET", "openapi.json")["paths"]
    path = "tables/" + call("POST", "tables", game="alien-frontiers", seats=2, bots=["easy"])["code"]
    for _ in range(2):  # The bot has a turn between ours.
        table = wait_for(lambda: (table := call("GET", path))["legal_moves"] and table, what="the bot")
        while table["legal_moves"]:
            table = call("POST", f"{path}/moves", move=table["legal_moves"][-1], version=table["version"])


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    built = next(folder.glob("*.whl"))
    tracked = ["git", "ls-files", "accounts", "config", "games", "static", "templates"]
    wanted = subprocess.check_output(tracked, cwd=ROOT, text=True).splitlines()
    with ZipFile(built) as archive:  # Play would not show that a catalogue or a bot's data is missing.
        assert set(wanted) <= set(archive.namelist())
    return built


def install_with_the_pins(folder, *sources):
    command = [folder / "venv/bin/pip", "install", "--quiet", "-c", ROOT / "requirements.txt", *sources]
    subprocess.run(command, check=True)


@pytest.mark.slow
def test_the_wheel_and_a_games_wheel_make_a_styled_and_playable_site(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    install_with_the_pins(tmp_path, wheel(tmp_path), build_comet(tmp_path), "pytest")
    serve_and_play(tmp_path, with_comet=True)
    run_comets_own_tests(tmp_path / "venv/bin/python", tmp_path)


@pytest.mark.long
def test_a_git_url_makes_a_styled_and_playable_site(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    install_with_the_pins(tmp_path, f"git+{ROOT.as_uri()}")
    serve_and_play(tmp_path)


@pytest.mark.long
def test_the_site_plays_on_the_newest_python(tmp_path):
    python = program("python{}.{}".format(*NEWEST_PYTHON))
    subprocess.run([python, "-m", "venv", tmp_path / "venv"], check=True)
    install_with_the_pins(tmp_path, ROOT)
    serve_and_play(tmp_path)


@pytest.mark.long
def test_the_site_plays_with_the_lowest_versions_allowed(tmp_path):
    def uv_pip(*arguments):
        command = [sys.executable, "-m", "uv", "pip", *arguments, "--python", tmp_path / "venv/bin/python"]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout

    venv.create(tmp_path / "venv")
    uv_pip("install", "--quiet", "--resolution", "lowest-direct", f"{ROOT}[postgres,redis]")

    # A bound that another package pushes up would be one that nothing has tested.
    listed = json.loads(uv_pip("list", "--format", "json"))
    installed = {canonicalize_name(package["name"]): Version(package["version"]) for package in listed}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    bounds = {
        canonicalize_name(requirement.name): Version(bound.version)
        for requirement in map(Requirement, project["dependencies"] + extras["postgres"] + extras["redis"])
        for bound in requirement.specifier
        if bound.operator == ">="
    }
    assert {name: installed[name] for name in bounds} == bounds

    serve_and_play(tmp_path)
    with Postgres() as postgres, Redis() as redis:
        url = postgres.empty_database()
        serve_and_play(tmp_path, DATA_DIR=str(tmp_path / "shared"), DATABASE_URL=url, REDIS_URL=redis.url)
