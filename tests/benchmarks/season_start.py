"""How long do moves at other tables take while a large season starts?

    python -m tests.benchmarks.season_start [--entrants 2000] [--game SLUG] [--seats 4]

It runs a real `serve` with production settings on a scratch site. Four players outside the league each
make a random move every quarter of a second, timed from the request to the whole redrawn board.
"""

import argparse
import os
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import django
import httpx

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # For this process, which only imports the steps.
django.setup()

from games.titles.registry import GAMES  # noqa: E402
from tests.apps.leagues import inside  # noqa: E402
from tests.site import Site  # noqa: E402
from tests.visitor import Board, Visitor  # noqa: E402

PLAYERS, TABLES_EACH, THINKING, CALM = 4, 20, 0.25, 10
TARGET = 0.25  # Seconds, at the 95th percentile.


def board_to_move(client, code):
    """A player holds both seats. None once the game is over."""
    pages = (client.get(f"/tables/{code}/", params={"seat": seat}) for seat in (0, 1))
    return next((board for page in pages if (board := Board(page.raise_for_status().text)).moves), None)


def keep_moving(site, session, codes, stop):
    """Returns when each move was sent, and how long it took."""
    rng, timings = Random(session), []
    with Visitor(site.url, session).http as client:
        for code in codes:
            board = board_to_move(client, code)
            while board:
                if stop.wait(THINKING):
                    return timings
                form = {"seat": board.seat, "version": board.version, "move": rng.choice(board.moves)}
                sent = time.monotonic()
                answer = client.post(f"/tables/{code}/moves/", data=form, headers={"HX-Request": "true"})
                timings.append((sent, time.monotonic() - sent))
                if not (board := Board(answer.raise_for_status().text)).moves:
                    board = board_to_move(client, code)
    raise RuntimeError("A player ran out of tables before the season had started.")


def has_standings(site):
    page = httpx.get(f"{site.url}/leagues/ice-cup/", timeout=60, trust_env=False).raise_for_status()
    return 'id="standings"' in page.text


def report(label, seconds):
    p95 = quantiles(seconds, n=20)[-1]
    figures = f"median {1000 * median(seconds):.0f} ms, p95 {1000 * p95:.0f} ms"
    print(f"{label}: {len(seconds)} moves, {figures}, slowest {1000 * max(seconds):.0f} ms")
    return p95


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entrants", type=int, default=2000)
    parser.add_argument(
        "--game", choices=[slug for slug in GAMES if slug != "comet"], default=next(iter(GAMES))
    )
    parser.add_argument(
        "--seats", type=int, choices=[2, 3, 4], help="the most that the game has, if left out"
    )
    asked = parser.parse_args()
    seats = asked.seats or min(4, GAMES[asked.game].seat_counts[-1])

    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, DJANGO_SETTINGS_MODULE="config.settings")
        site.call(inside.prepare, asked.entrants, asked.game, seats)
        players = site.call(inside.bystanders, PLAYERS, asked.game, TABLES_EACH)
        stop = threading.Event()
        with site, ThreadPoolExecutor(PLAYERS) as threads:
            runs = [threads.submit(keep_moving, site, *player, stop) for player in players]
            try:
                time.sleep(CALM)
                calm_until = time.monotonic()
                began = site.call(inside.close_signup)
                while not has_standings(site):
                    time.sleep(1)
                ended = time.monotonic()
            finally:
                stop.set()
            timings = [timing for run in runs for timing in run.result()]
        census = site.call(inside.census)

    tables = census["fixtures"]
    print(f"{asked.entrants:,} entrants at {asked.game}: {tables:,} tables started in {ended - began:.0f} s")
    report("Before the start", [took for sent, took in timings if sent < calm_until])
    p95 = report("During the start", [took for sent, took in timings if began <= sent < ended])
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    raise SystemExit(0 if p95 < TARGET else f"The target of {1000 * TARGET:.0f} ms at p95 is missed.")


if __name__ == "__main__":
    main()
