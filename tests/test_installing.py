"""The project as someone else gets it: installed in a new venv, far from this checkout."""

import re
import subprocess
import sys
import venv

import pytest

from tests.site import ROOT, Site
from tests.visitor import Visitor

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


class InstalledSite(Site):
    def __enter__(self):
        return self.start()  # It makes its own database.

    def launch(self):
        env = {name: self.env[name] for name in ("PATH", "PORT", "DATA_DIR")}
        with self.log.open("a") as log:
            arguments = [self.folder / "venv/bin/slow-orbit", "serve"]
            self.process = subprocess.Popen(arguments, cwd=self.folder, env=env, stdout=log, stderr=log)
        return self


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_site_is_styled_and_playable(source, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path)], check=True)

    with InstalledSite(tmp_path) as site:
        player = Visitor(site.url)
        for game in re.findall(r'action="/play/([\w-]+)/"', player.http.get("/").text) or pytest.fail(
            "No games"
        ):
            path = player.open_table(game, player_2="me")
            boards = [player.board(path, seat) for seat in (0, 1)]
            board = next(board for board in boards if board.moves)
            assert player.move(path, board, board.moves[0]).status_code == 200
            files = re.findall(r'(?:href|src)="(/static/[^"#]+)', board.text)
            assert any(name.endswith(".css") for name in files)
            assert {player.http.get(name).status_code for name in set(files)} == {200}
    assert f"Slow Orbit is at {site.url}/" in site.log.read_text()
