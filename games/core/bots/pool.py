"""Running bots in child processes, at a low priority, so that they never slow a person's move."""

import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from multiprocessing.connection import Connection
from random import Random
from time import monotonic
from typing import Any, NamedTuple, TypeVar, cast

from games.core import wording
from games.core.bots import BOTS
from games.core.bots.memory import Memory, position_key
from games.core.bots.planner import Planner
from games.core.bots.selfplay import Bot
from games.core.engine.game import Move, SeatNumber
from games.core.heuristics import AnyHeuristics

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

MOVE_TIMEOUT = 10.0  # Seconds that a bot has for a move.
CHECK_SECONDS = 2.0  # Shorter work is never cut off, since a new child would cost more than it saves.

# Called that often while a caller waits for its answer. If it raises, the work is stopped.
while_waiting: ContextVar[Callable[[], None]] = ContextVar("while_waiting", default=lambda: None)


class PoolError(ChildProcessError):
    """Work crashed or overran. The message says where, but holds no value, so it can show no hidden card.

    The log prints the message of an `OSError` such as this. Of most other errors it gives only the type.
    """


class Pool:
    """Up to `size` children, started when first needed. Any thread may use it."""

    def __init__(self, niceness: int, size: int = 2, move_timeout: float = MOVE_TIMEOUT) -> None:
        self.niceness = niceness
        self.move_timeout = move_timeout
        self._slots = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[_Child] = []

    def run(self, function: Callable[..., Answer], *args: Any, timeout: float) -> Answer:
        """Call a picklable function in a child, or raise `PoolError`. The timeout includes any queueing.

        What the function words, such as a refusal, is in the caller's language.
        """
        deadline = monotonic() + timeout
        if not self._slots.acquire(timeout=timeout):
            raise PoolError(f"No process was free within {timeout:g} s.")
        try:
            child = self._take_child()
            try:
                answer, failure = child.call(function, args, deadline)
            except BaseException:
                child.stop()
                raise
            with self._lock:
                self._idle.append(child)
        finally:
            self._slots.release()
        if failure:
            raise PoolError(failure)
        return cast(Answer, answer)

    def choose(
        self,
        level: str,
        heuristics: AnyHeuristics,
        view: Any,
        seat: SeatNumber,
        memory: Memory | None = None,
        seed: str = "",
    ) -> Move:
        """This level's move or, if it fails, `easy`'s, or else any legal one. It updates the seat's memory.

        A child keeps nothing between calls, so the same arguments give the same move.
        """
        game = heuristics.game
        memory, seed = memory or Memory(), f"{seed}:{position_key(heuristics, view)}"
        for name in dict.fromkeys((level, "easy")) if level != "random" else ():
            try:
                move, after = self.run(
                    _choose, BOTS[name], heuristics, view, seat, memory, seed, timeout=self.move_timeout
                )
            except PoolError as error:
                logger.error("The %s bot failed in %s, so a simpler one moves. %s", name, game.slug, error)
            else:
                memory.turn, memory.plans_made, memory.moves = after.turn, after.plans_made, after.moves
                return move
        return BOTS["random"](heuristics, view, seat, Random(seed))

    def close(self) -> None:
        """Stop the idle children. The pool starts new ones if it is used again."""
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def _take_child(self) -> "_Child":
        with self._lock:
            while self._idle:
                child = self._idle.pop()  # The latest, whose caches are warmest.
                if child.process.is_alive():
                    return child
                child.stop()
        try:
            return _Child(self.niceness)
        except OSError as error:
            raise PoolError(f"No process could be started: {error}") from None


class _Child:
    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would copy the server's threads' locks.
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, niceness), daemon=True)
        with far_end:
            self.process.start()

    def call(self, function: Callable[..., Any], args: tuple[Any, ...], deadline: float) -> tuple[Any, str]:
        try:
            self.pipe.send((function, args))
            while self._answers_by(deadline):
                if not isinstance(reply := self.pipe.recv(), _LookUp):
                    return cast(tuple[Any, str], reply)
                self.pipe.send(getattr(wording, reply.function)(*reply.args))
        except (EOFError, OSError):
            raise PoolError("Its process died.") from None
        raise PoolError("It ran out of time, and was stopped.")

    def _answers_by(self, deadline: float) -> bool:
        while deadline - monotonic() > CHECK_SECONDS:
            if self.pipe.poll(CHECK_SECONDS):
                return True
            while_waiting.get()()
        return self.pipe.poll(max(deadline - monotonic(), 0))

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _LookUp(NamedTuple):
    """A call of one of `wording`'s functions, which a child asks its caller to make."""

    function: str
    args: tuple[str | int, ...]


class _CallerTranslations:
    """A child has no catalogues and no reader, so it asks the thread that waits for it."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._known: dict[_LookUp, str] = {}

    def gettext(self, message: str) -> str:
        return self._ask("gettext", message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self._ask("ngettext", singular, plural, count)

    def pgettext(self, context: str, message: str) -> str:
        return self._ask("pgettext", context, message)

    def _ask(self, function: str, *args: str | int) -> str:
        if (look_up := _LookUp(function, args)) not in self._known:
            self._pipe.send(look_up)
            self._known[look_up] = self._pipe.recv()
        return self._known[look_up]


def _serve(pipe: Connection, niceness: int) -> None:
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            function, args = pipe.recv()
        except EOFError:
            return
        wording.install(_CallerTranslations(pipe))  # Anew, since the next caller may read another language.
        try:
            pipe.send((function(*args), ""))
        except Exception as error:  # Its message could name a hidden card, so only its type is sent.
            pipe.send(
                (None, f"{type(error).__name__} in:\n{''.join(traceback.format_tb(error.__traceback__))}")
            )


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _choose(
    bot: Bot, heuristics: AnyHeuristics, view: Any, seat: SeatNumber, memory: Memory, seed: str
) -> tuple[Move, Memory]:
    game, rng = heuristics.game, Random(seed)
    move = (
        bot.choose(heuristics, view, seat, rng, memory)
        if isinstance(bot, Planner)
        else bot(heuristics, view, seat, rng)
    )
    if move not in game.legal_moves(game.sample(view, rng), seat):
        raise ValueError("The bot chose an illegal move.")
    return move, memory
