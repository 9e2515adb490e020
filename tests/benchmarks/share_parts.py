"""The parts of the benchmark of fair shares. Each prepares its data, and says what the visitor is to do."""

import asyncio
import multiprocessing
import resource
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from statistics import median
from typing import NamedTuple

import httpx
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import tokens
from accounts.models import User
from games.apps.tables import frames, play, turns
from games.apps.tables.clocks import PRESETS
from games.apps.tables.models import Archive, LoggedMove, Seat, Table, new_code
from games.infra.jobs.models import Task
from games.infra.jobs.owners import Owner, acting_for
from games.infra.jobs.registry import JOBS
from tests import playing
from tests.benchmarks import heavy_visitor, ours
from tests.benchmarks.long_games import lengthen
from tests.benchmarks.parts import lone_median, memory, say

GAME = "alien-frontiers"
MEMORY_CAP = 2**30
MOVES = 80


class Load(NamedTuple):
    action: str = ""  # A method of `HeavyVisitor`.
    arguments: tuple = ()
    user: User | None = None
    head_start: float = 4  # Seconds, in which the visitor uses up what they may take at once.
    files: int | None = None  # The server's `ulimit -n`.
    begin: object = None  # Called in place of a visitor's action.


@transaction.atomic
def copies(table, lineups):
    """The table again for each list of users, with its seats, its log and any archive."""

    def copy(row, **changes):
        values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
        return type(row)(**values | {"id": None} | changes)

    table = playing.fresh(table)
    tables = Table.objects.bulk_create(copy(table, code=new_code()) for _ in lineups)
    seats, moves = list(table.seats.all()), list(table.moves.all())
    Seat.objects.bulk_create(
        copy(seat, table_id=new.pk, user_id=user.pk)
        for new, users in zip(tables, lineups, strict=True)
        for seat, user in zip(seats, users, strict=True)
    )
    LoggedMove.objects.bulk_create(copy(move, table_id=new.pk) for new in tables for move in moves)
    for packed in Archive.objects.filter(table=table).values_list("frames", flat=True):
        Archive.objects.bulk_create(Archive(table=new, frames=packed) for new in tables)
    return tables


def played(users, moves=20_000):
    with transaction.atomic():
        table = playing.start(*users, game=GAME, public=False)
        for seat, move, _ in ours.script(GAME, table.seed, "easy", moves):
            version = playing.seat_view(table, seat).version
            play.submit_move(table.code, users[seat], seat, move, version)
    return playing.fresh(table)


def finished_games(user, how_many):
    pair = [user, ours.new_user()]
    frames.pack(table := played(pair))
    return [table, *copies(table, [pair] * (how_many - 1))]


def league_tables(how_many):
    """Running slow games, six for each player, with their deadlines and notices planned."""
    people = User.objects.bulk_create(User(username=f"entrant{n}") for n in range(how_many // 3 + 2))
    first = playing.start(*people[:2], game=GAME, clock=PRESETS["slow"], public=False)
    tables = [first, *copies(first, [people[n // 3 : n // 3 + 2] for n in range(1, how_many)])]
    planned = list(Task.objects.filter(key=first.code))
    with transaction.atomic(), acting_for(Owner("league:1")):
        for table in tables:
            for task in planned:
                JOBS[task.job].schedule(table.code, task.due_at)
    return tables


def padded(size):
    return Load("padded")


def rapid(size):
    return Load("rapid")


def sockets(size):
    table = playing.start(ours.new_user(), ours.new_user(), game=GAME)
    return Load("sockets", (f"/ws{table.get_absolute_url()}", size(1_100)), head_start=8)


def exports(size):
    finished_games(user := ours.new_user(), size(1_000))
    return Load("exports", user=user)


def records(size):
    with transaction.atomic():
        table = lengthen(playing.start(user := ours.new_user(), ours.new_user(), game=GAME), size(20_000))
    play.resign(table.code, user, 0)
    frames.pack(table)
    return Load("downloads", (f"{table.get_absolute_url()}record/",))


def bots(size):
    return Load("bots", (GAME, size(400)), ours.new_user(), head_start=10)


def reviews(size):
    tables = finished_games(user := ours.new_user(), 20)
    return Load("reviews", ([f"{table.get_absolute_url()}review/" for table in tables],), user)


def notices(size):
    league_tables(size(5_994))

    @transaction.atomic
    def make_due():
        earlier = timedelta(hours=1)
        Seat.objects.filter(table__pace="slow").update(waiting_since=F("waiting_since") - earlier)
        Task.objects.filter(job="tables.alert", group="league:1").update(due_at=timezone.now())

    return Load(begin=make_due)


def polling(size):
    pair = [ours.new_user(), ours.new_user()]
    tables = copies(played(pair, 150), [pair] * size(199))
    return Load("polling", ([f"/api/v1/tables/{table.code}" for table in tables],), pair[0], head_start=8)


def half_sent(size):
    return Load("half_sent", (1_030,), files=1_024)


LOADS = {
    load.__name__.replace("_", "-"): load
    for load in (padded, rapid, sockets, exports, records, bots, reviews, notices, polling, half_sent)
}


def cap(site, files=None):
    resource.prlimit(site.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    if files:
        resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE, (files, files))


@contextmanager
def under(site, load):
    """Yields a dict, which afterwards has the tally of what the site did with the visitor."""
    tally = {}
    if load.begin:
        load.begin()
        yield tally
        tally["notices still to write"] = Task.objects.filter(group="league:1", state="ready").count()
        return
    headers = {}
    if load.user:
        headers = ours.headers_for(load.user, site)
        headers["Authorization"] = f"Bearer {tokens.issue(load.user, 'benchmark')}"
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    arguments = (site.port, headers, load.action, load.arguments, far_end)
    visitor = context.Process(target=heavy_visitor.run, args=arguments)
    visitor.start()
    far_end.close()
    try:
        pipe.recv()
        yield tally
        pipe.send("stop")
        tally |= pipe.recv()
    finally:
        visitor.kill()
        visitor.join()


async def a_bots_first_move(site):
    """Seconds from asking for a table against a `hard` bot that is to begin until it has moved."""
    headers = {"Authorization": f"Bearer {tokens.issue(ours.new_user(), 'benchmark')}"}
    async with httpx.AsyncClient(base_url=site.url, headers=headers, trust_env=False, timeout=60) as http:
        for _ in range(40):
            began = time.perf_counter()
            answer = await http.post("/api/v1/tables", json={"game": GAME, "seats": 2, "bots": ["hard"]})
            if not (table := answer.raise_for_status().json())["legal_moves"]:
                break
    log = LoggedMove.objects.filter(table__code=table["code"])
    while log.count() < 2 and time.perf_counter() - began < 60:
        await asyncio.sleep(0.02)
    took = time.perf_counter() - began
    Table.objects.filter(code=table["code"]).delete()
    return took


async def a_move(site, moves=MOVES):
    return await lone_median(ours.Table(site, GAME, "shares", "easy", 250), moves)


async def measure(site, name, size):
    """The same moves on a quiet site and under the load. The site is not running yet."""
    load, peak = LOADS[name](size), 0

    async def watch_memory():
        nonlocal peak
        for _ in range(1_000):
            with suppress(OSError, TypeError):  # A thread or a child has just ended.
                peak = max(peak, await asyncio.to_thread(memory, site))
            await asyncio.sleep(0.5)

    with site:
        cap(site, load.files)
        await a_bots_first_move(site)  # To warm up, and to start a bot's process.
        await a_move(site, 20)
        quiet, at_rest = await a_move(site), memory(site)
        watching = asyncio.create_task(watch_memory())
        with under(site, load) as tally:
            await asyncio.sleep(load.head_start)
            loaded, bot = await a_move(site), await a_bots_first_move(site)
        watching.cancel()
    figures = f"a move {loaded:.1f} ms against {quiet:.1f} ms ({loaded / quiet:.2f}×)"
    say(name, f"{figures}, {(peak - at_rest) / 1e6:+.0f} MB, a bot's first move {bot:.1f} s")
    say("", ", ".join(f"{count:,} {what}" for what, count in sorted(tally.items())))


def restart_once(site, code):
    """Seconds from the signal until the site answers again, and seconds that a running clock lost."""

    def time_left():
        seat = next(seat for seat in Table.objects.get(code=code).seated if seat.to_move)
        return turns.time_left(seat, timezone.now()).total_seconds()

    before, began = time_left(), time.perf_counter()
    site.stop()
    site.start()
    took, after = time.perf_counter() - began, time_left()
    cap(site)
    return took, before - after


def restart(site, size):
    """Each round also restarts an empty site, so that drift in the machine hits both alike."""
    empty = type(site)(site.folder / "empty", DJANGO_SETTINGS_MODULE="config.settings")
    league_tables(size(6_000))
    Task.objects.filter(job="tables.alert").update(due_at=timezone.now() + timedelta(days=1))
    full_times, empty_times, losses = [], [], []
    with empty, site:
        live = playing.start(ours.new_user(), ours.new_user(), game=GAME, clock=PRESETS["live-easy"])
        for _ in range(3):
            began = time.perf_counter()
            empty.stop()
            empty.start()
            empty_times.append(time.perf_counter() - began)
            took, lost = restart_once(site, live.code)
            full_times.append(took)
            losses.append(lost)
    full, none = median(full_times), median(empty_times)
    figures = f"{full:.1f} s with {size(6_000):,} games against {none:.1f} s ({full / none:.2f}×)"
    say("restart", f"{figures}, a live clock lost at most {max(*losses, 0):.2f} s")
