"""Comet as a host and its author get it: a wheel, installed beside ours. For `test_installing.py`."""

import shutil
import subprocess

from tests.site import ROOT, wait_for
from tests.visitor import Visitor

PROJECT = ROOT / "tests/comet"


def play_comet(site):
    """A whole game against a bot, which plays in a child process, and then the pages that follow it."""
    player = Visitor(site.url).sign_up("halley")
    path = player.open_table("comet", player_2="normal", option_ice="6")

    def our_turn_or_the_end():
        board = player.board(path)
        return board if board.moves or board.over else None

    while not (board := wait_for(our_turn_or_the_end, what="the bot")).over:
        assert not player.move(path, board, board.moves[0]).is_error
    assert "Normal bot" in player.http.get(f"{path}replay/").text
    wait_for(lambda: path in player.http.get("/players/halley/").text, what="the game in the history")
    assert "Take ice up to twice" in player.http.get("/rules/comet/").text
    assert (
        "Nimm bis zu zweimal Eis" in player.http.get("/rules/comet/", headers={"Accept-Language": "de"}).text
    )
    assert 'name="option_ice"' in player.http.get("/leagues/new/?game=comet").text


def run_comets_own_tests(python, folder):
    """In a copy of its project without the source, so that they test what the wheel holds."""
    copy = shutil.copytree(
        PROJECT, folder / "comet", ignore=shutil.ignore_patterns("slow_orbit_comet", "__pycache__")
    )
    subprocess.run([python, "-m", "pytest", "--quiet"], cwd=copy, env={}, check=True)
