"""The parts of the speed benchmark. Each gets a running site, prints its figures and may return some."""

import asyncio
import re
import zlib
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urljoin

import httpx
from django.db import connection

from accounts.models import User
from games.apps.tables.models import Table
from games.titles.registry import GAMES
from tests.apps.history.games import store
from tests.apps.leagues import steps as leagues
from tests.benchmarks import baseline, load, ours, peer, taps
from tests.infra.hosting.services import Postgres
from tests.playing import start
from tests.site import Site

TABLES, CROWD_SECONDS, ROUNDS = 50, 5, 3
TIMED_TAPS = 12
PEER = "boardgame.io, PostgreSQL"
IDLE_SOCKETS = 2_000
SOAK_MOVES = 50_000


class DurablePostgres(Postgres):
    def command(self):
        return [word for word in super().command() if word != "-F"]  # The tests' server skips fsync.


def say(label, *figures):
    print(f"  {label:42}", *figures, flush=True)


async def lone_median(table, moves):
    async with table.connected():
        await load.lone(table, 10)
        return median(await load.lone(table, moves))


async def crowd_rate(tables):
    async with load.connected(tables):
        return await load.crowd(tables, CROWD_SECONDS)


async def against_the_peer(site):
    """Each of three rounds measures every contender, so that drift in the machine hits all alike."""
    lone, rate = {}, {}
    with DurablePostgres() as postgres, peer.serving(postgres.url()) as url:
        for turn in range(ROUNDS):
            rate.setdefault(PEER, []).append(await crowd_rate([peer.Table(url) for _ in range(TABLES)]))
            lone.setdefault(PEER, []).append(await lone_median(peer.Table(url), 100))
            for slug in GAMES:
                tables = [ours.Table(site, slug, f"crowd-{turn}-{n}", "random", 80) for n in range(TABLES)]
                rate.setdefault(slug, []).append(await crowd_rate(tables))
                lone.setdefault(slug, []).append(
                    await lone_median(ours.Table(site, slug, f"lone-{turn}", "easy"), 100)
                )

    lone, rate = ({name: median(values) for name, values in figures.items()} for figures in (lone, rate))
    their_lone, their_rate = lone[PEER], rate[PEER]
    for name in lone:
        alone = f"lone move {lone[name]:5.1f} ms ({lone[name] / their_lone:.2f}×)"
        say(name, f"{alone}, {rate[name]:4.0f} moves a second ({rate[name] / their_rate:.2f}×)")
    return {
        "latency_ratio": max(lone[slug] for slug in GAMES) / their_lone,
        "throughput_ratio": min(rate[slug] for slug in GAMES) / their_rate,
    }


async def against_the_baseline(site):
    """The same games on both sites: the size of their updates, and the time that a tap takes."""
    sizes, ratios = {}, {}
    with baseline.BaselineSite(site.folder / "baseline") as earlier:

        def both(slug, seed):
            return baseline.Table(earlier, slug, seed, "easy"), ours.Table(site, slug, seed, "easy")

        games = {slug: both(slug, "sizes") for slug in GAMES}
        async with load.connected([table for pair in games.values() for table in pair]) as tables:
            await asyncio.gather(*map(load.lone, tables))
        for slug, pair in games.items():
            then, sizes[slug] = (median(table.pages[0].sizes + table.pages[1].sizes) for table in pair)
            say(slug, f"median update {sizes[slug] / 1000:.1f} kB, against {then / 1000:.1f} kB")

        async with taps.chromium() as browser:
            for slug in GAMES:
                then, now = [
                    median(await taps.time_moves(browser, one, TIMED_TAPS)) for one in both(slug, "taps")
                ]
                ratios[slug] = now / then
                say(slug, f"tap to paint {now:.0f} ms, against {then:.0f} ms ({ratios[slug]:.2f}×)")
    return {"tap_ratio": max(ratios.values()), "update_bytes": max(sizes.values())}


async def early_and_late(site):
    """The first and last third of whole games; and the largest update that they sent."""
    for slug in GAMES:
        early, late, largest = [], [], 0
        for turn in range(2):
            table = ours.Table(site, slug, f"whole-{turn}", "easy")
            times = []
            async with table.connected():
                while not table.done:
                    times += await load.lone(table, 1)
                    largest = max(
                        largest,
                        *(len(zlib.compress(page.html.encode(), 1)) for page in table.pages),
                    )
            early += times[: len(times) // 3]
            late += times[-len(times) // 3 :]
        times = (
            f"{median(early):.1f} ms early, {median(late):.1f} ms late ({median(late) / median(early):.2f}×)"
        )
        say(slug, f"{times}; largest update {largest / 1000:.1f} kB")


async def first_visit(site):
    """The page and every file that it or its stylesheets name, as sent."""
    for slug in GAMES:
        table = ours.Table(site, slug, "visit", "random", 1)
        with httpx.Client(base_url=site.url, headers=table.pages[0].headers, trust_env=False) as http:
            wanted, sizes = [table.path], {}
            while wanted:
                if (path := wanted.pop()) not in sizes:
                    answer = http.get(path).raise_for_status()
                    sizes[path] = answer.num_bytes_downloaded
                    if path == table.path:
                        wanted += re.findall(r'(?:href|src)="(/static/[^"#]+)', answer.text)
                    elif path.endswith(".css"):
                        wanted += [
                            urljoin(path, name)
                            for name in re.findall(r'url\("(?!data:)([^"#]+)', answer.text)
                        ]
        say(slug, f"{sum(sizes.values()) / 1000:.0f} kB in {len(sizes)} files")


async def medians(site):
    """The same 60 moves of each game, on tables of their own."""
    return {slug: await lone_median(ours.Table(site, slug, "busy", "easy", 250), 60) for slug in GAMES}


def compare(label, before, during, after):
    for slug in GAMES:
        quiet = (before[slug] + after[slug]) / 2
        say(f"{slug}, {label}", f"{during[slug]:.1f} ms against {quiet:.1f} ms ({during[slug] / quiet:.2f}×)")


async def a_busy_site(site):
    await medians(site)  # To warm up.
    before, at_rest = await medians(site), memory(site)
    async with ours.idle_sockets(site, IDLE_SOCKETS):
        each = (memory(site) - at_rest) / IDLE_SOCKETS
        with_sockets = await medians(site)
    await asyncio.sleep(3)
    between = await medians(site)
    thinking = [start("hard", "hard", game=slug, public=False).pk for slug in GAMES for _ in range(4)]
    await asyncio.sleep(3)
    with_bots = await medians(site)
    assert Table.objects.filter(pk__in=thinking, status="playing").exists(), "the bots thought throughout"
    with_children = memory(site)
    Table.objects.filter(pk__in=thinking).delete()
    await asyncio.sleep(3)
    compare(f"{IDLE_SOCKETS:,} idle sockets", before, with_sockets, between)
    compare("bots thinking", between, with_bots, await medians(site))
    say("an idle socket", f"{each / 1000:.0f} kB")
    say("after the sockets, with the bots' processes", f"{with_children / 1e6:.0f} MB")


def memory(site):
    """Bytes resident in the server and its children, with shared pages counted once (Linux)."""
    threads = Path(f"/proc/{site.process.pid}/task").iterdir()
    pids = [
        site.process.pid,
        *(pid for thread in threads for pid in (thread / "children").read_text().split()),
    ]
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(1024 * int(re.search(r"Pss: +(\d+)", rollup)[1]) for rollup in rollups)


def use_database_of(site):
    connection.close()
    connection.settings_dict["NAME"] = site.folder / "data/slow-orbit.sqlite3"


async def stored_games(large):
    """The site is copied at 10,000 games and then filled. The two take turns, so drift hits both alike."""
    rng, slug = Random(1), next(iter(GAMES))
    crowd = User.objects.bulk_create(User(username=f"veteran{number}") for number in range(500))
    league = leagues.started(crowd[0], crowd[:14], game=slug)
    pages = {"home": "/", "profile": crowd[0].get_absolute_url(), "lobby": "/lobby/"}
    pages["standings"] = league.get_absolute_url()

    def fill(size):
        while (missing := size - Table.objects.count()) > 0:
            store([rng.sample(crowd, 2) for _ in range(min(missing, 5_000))], slug)

    fill(10_000)
    small = Site(large.folder / "small", DJANGO_SETTINGS_MODULE="config.settings")
    large.manage("backup", str(copy := large.folder / "copy.zip"))
    small.manage("restore", str(copy))
    fill(100_000)
    times = defaultdict(list)
    with small:
        for site in [small, large] * 5:
            use_database_of(site)
            for game, took in (await medians(site)).items():
                times[site, f"a move of {game}"].append(took)
            headers = ours.headers_for(crowd[0], site)
            with httpx.Client(base_url=site.url, headers=headers, trust_env=False) as http:
                for name, path in pages.items():
                    answers = [http.get(path).raise_for_status() for _ in range(30)]
                    times[site, name].append(1000 * median(each.elapsed.total_seconds() for each in answers))
    for name in dict.fromkeys(name for _, name in times):
        few, many = median(times[small, name]), median(times[large, name])
        say(name, f"{few:.1f} ms with 10,000, {many:.1f} ms with 100,000 ({many / few:.2f}×)")


async def memory_over_time(site):
    say("at rest", f"{memory(site) / 1e6:.0f} MB")
    made, seeds, users = 0, count(), [[ours.new_user(), ours.new_user()] for _ in range(TABLES)]
    for mark in range(10_000, SOAK_MOVES + 10_001, 10_000):
        while made < mark:
            slugs = [*GAMES] * TABLES
            tables = [
                ours.Table(site, slug, f"soak-{next(seeds)}", "random", 60, pair)
                for slug, pair in zip(slugs, users, strict=False)
            ]
            async with load.connected(tables):
                await asyncio.gather(*map(load.lone, tables))
            made += sum(table.made for table in tables)
            Table.objects.filter(pk__in=[table.row.pk for table in tables]).delete()
        say(f"after {made:,} moves", f"{memory(site) / 1e6:.0f} MB")


PARTS = {
    "peer": against_the_peer,
    "taps": against_the_baseline,
    "late": early_and_late,
    "visit": first_visit,
    "busy": a_busy_site,
    "stored": stored_games,
    "memory": memory_over_time,
}
