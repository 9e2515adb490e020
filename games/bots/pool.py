"""Thinking in child processes, at a low priority, so that it never slows a person's move."""

import logging
import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from games.bots import BOTS
from games.engine.game import AnyGame, Move, Seat

logger = logging.getLogger(__name__)


def _settle_in(niceness: int) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    os.nice(niceness)
    threading.Thread(target=end_with_parent, daemon=True).start()


class Pool:
    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.executor: ProcessPoolExecutor | None = None

    def choose(self, level: str, game: AnyGame, view: Any, seat: Seat) -> Move:
        if self.executor is None:
            context = multiprocessing.get_context("spawn")
            self.executor = ProcessPoolExecutor(1, context, _settle_in, (self.niceness,))
        try:
            return self.executor.submit(BOTS[level], game, view, seat, Random()).result(timeout=10)
        except Exception:
            logger.exception("The %s bot failed in %s, so a simpler one moves.", level, game.slug)
            self.executor = None
            return BOTS["random"](game, view, seat, Random())
