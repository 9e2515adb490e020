"""Work that goes wrong. It is in a module of its own so that a pool's child can import it."""

import os
import time

from games.core.bots.pool import Pool

SECRET = "the-hidden-card"


def crash(*args):
    raise KeyError(SECRET)


def stall(*args):
    time.sleep(600)


def die(*args):
    os._exit(1)


def cheat(*args):
    return "take 99"


def rest(*args):
    return "rest"


def meet(folder, name, other):
    """Returns only if the other call is running at the same time."""
    (folder / name).touch()
    while not (folder / other).exists():
        time.sleep(0.01)
    return name


def announce_and_stall():
    print("thinking", flush=True)
    stall()


def be_a_parent():
    Pool(niceness=0).run(announce_and_stall, timeout=600)
