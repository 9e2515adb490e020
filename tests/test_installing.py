"""The project as someone else gets it: installed in a new venv, far from this checkout."""

import json
import re
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from games.infra.hosting.platforms import NEWEST_PYTHON
from tests.infra.hosting.services import Postgres, Redis, program
from tests.packaged_game import PROJECT as COMET
from tests.packaged_game import play_comet, run_comets_own_tests
from tests.site import ROOT, Site, wait_for
from tests.visitor import Board, Visitor, play

A_DRAW = (
    "from games.apps.history.ratings import *;"
    "print({points(one.mu) for one in skills_after([NEWCOMER] * 2, [1, 1])})"
)


class InstalledSite(Site):
    def __init__(self, folder, venv, **env):
        super().__init__(folder, BOT_PACE="0", **env)
        self.env = {name: self.env[name] for name in ("PATH", "PORT", "DATA_DIR", "BOT_PACE", *env)}
        self.program, self.cwd = [venv / "bin/slow-orbit"], self.folder
        # At their usual priority, bots would run out of time while other tests keep every core busy.
        (self.folder / "eager_bots.py").write_text("from config.settings import *\nBOT_NICENESS = 0\n")
        self.env |= {"PYTHONPATH": str(self.folder), "DJANGO_SETTINGS_MODULE": "eager_bots"}

    def __enter__(self):
        return self.launch().wait_until_ready()  # It makes its own database.


class MakeRunSite(InstalledSite):
    """This checkout, in the .venv that `make` has installed."""

    def __init__(self, folder):
        super().__init__(folder, ROOT / ".venv")
        self.program, self.cwd = [ROOT / ".venv/bin/python", "manage.py"], ROOT

    def launch(self):
        command = ["make", "--assume-old=.venv/installed", "run"]  # A test must not change that .venv.
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, env=self.env, stdout=log, stderr=log)
        return self


def serve_and_play(site, with_comet=False):
    with site:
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
        site.manage("backup", site.folder / "orbit.zip")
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


def uv(*arguments):
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def new_venv(folder, python=sys.executable):
    uv("venv", "--no-project", "--no-python-downloads", "--python", python, folder)
    return folder


def install_with_the_pins(venv, *sources):
    """Afterwards it holds these and what they need, and nothing else."""
    only_these = ["--exact", "--reinstall-package", "slow-orbit"]
    uv("pip", "install", "--python", venv, *only_these, "-c", ROOT / "requirements.txt", *sources)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Shared, since most of an install's time goes to compiling the same libraries."""
    return new_venv(tmp_path_factory.mktemp("installed") / "venv")


@pytest.mark.slow
def test_make_run_serves_a_playable_site(tmp_path):
    serve_and_play(MakeRunSite(tmp_path))


@pytest.mark.long
def test_a_git_url_installs_a_playable_site(venv, tmp_path):
    install_with_the_pins(venv, f"git+{ROOT.as_uri()}")
    serve_and_play(InstalledSite(tmp_path, venv))


@pytest.mark.slow
def test_the_wheel_and_a_games_wheel_install_a_playable_site(venv, tmp_path):
    for project in (ROOT, COMET):
        uv("build", "--wheel", "--out-dir", tmp_path, project)
    tracked = ["git", "ls-files", "accounts", "config", "games", "static", "templates"]
    with ZipFile(next(tmp_path.glob("slow_orbit-*.whl"))) as wheel:  # Play would not miss a catalogue.
        assert set(subprocess.check_output(tracked, cwd=ROOT, text=True).splitlines()) <= {*wheel.namelist()}
    install_with_the_pins(venv, *tmp_path.glob("*.whl"), "pytest")
    serve_and_play(InstalledSite(tmp_path, venv), with_comet=True)
    run_comets_own_tests(venv / "bin/python", tmp_path)


@pytest.mark.long
def test_pip_installs_a_playable_site_on_the_newest_python(tmp_path):
    python, venv = program("python{}.{}".format(*NEWEST_PYTHON)), tmp_path / "venv"
    subprocess.run([python, "-m", "venv", venv], check=True)
    subprocess.run(
        [venv / "bin/pip", "install", "--quiet", "-c", ROOT / "requirements.txt", ROOT], check=True
    )
    serve_and_play(InstalledSite(tmp_path, venv))


@pytest.mark.long
def test_the_site_plays_with_the_lowest_versions_allowed(tmp_path):
    venv = new_venv(tmp_path / "venv")
    uv("pip", "install", "--python", venv, "--resolution", "lowest-direct", f"{ROOT}[postgres,redis]")

    # A bound that another package pushes up would be one that nothing has tested.
    listed = json.loads(uv("pip", "list", "--python", venv, "--format", "json"))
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

    serve_and_play(InstalledSite(tmp_path, venv))
    with Postgres() as postgres, Redis() as redis:
        url = postgres.empty_database()
        serve_and_play(InstalledSite(tmp_path / "shared", venv, DATABASE_URL=url, REDIS_URL=redis.url))
