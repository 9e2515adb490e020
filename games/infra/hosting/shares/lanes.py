"""Which requests share threads. Each lane has its own, so a move never waits for a page or a download."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import Resolver404, resolve


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int  # One address can never take the last of several.
    at_once: int  # For one account.
    waiting: int  # For one account. An address may have four times as many.
    costly: bool = False  # Its work rests at a checkpoint, and stops when its client leaves.
    own_budget: bool = False  # Its requests do not wait for time that was spent in other lanes.
    head_start: int = 1  # In a budget of its own, an account starts with this many times the usual time.
    most_charged: float = float("inf")  # Seconds for one request.


MOVES = Lane("moves", threads=3, at_once=2, waiting=200, own_budget=True)
HEALTH = Lane("health checks", threads=1, at_once=1, waiting=200, own_budget=True)
PAGES = Lane("pages", threads=4, at_once=2, waiting=300)
# A first visit fetches some 25 of these, and a club that arrives together is one visitor until it signs in.
STATIC = Lane("static files", threads=1, at_once=1, waiting=500, own_budget=True, head_start=5)
HISTORY = Lane("replays and downloads", threads=3, at_once=1, waiting=20, costly=True)
EXPORTS = Lane("exports", threads=2, at_once=1, waiting=1, costly=True)
HINTS = Lane("hints", threads=1, at_once=1, waiting=5, costly=True)
UPLOADS = Lane("uploads", threads=2, at_once=1, waiting=20, costly=True)
# Hashing lets other threads run, so it is not charged. A class that signs in together is one visitor.
PASSWORDS = Lane("passwords", threads=1, at_once=1, waiting=60, own_budget=True, most_charged=0.01)

LANES = (MOVES, HEALTH, PAGES, STATIC, HISTORY, EXPORTS, HINTS, UPLOADS, PASSWORDS)
THREADS = sum(lane.threads for lane in LANES)

# By the route's name. Any other request is a page.
ANY_METHOD = {
    "hosting:health": HEALTH,
    "coach:hint": HINTS,
    "coach:review": HISTORY,
    "history:replay": HISTORY,
    "history:fork": HISTORY,
    "history:fairness": HISTORY,
    "history:record": HISTORY,
    "history:upload": HISTORY,
    "history:fork-upload": HISTORY,
    "tables:log": HISTORY,
    "api:get_a_record": HISTORY,
    "pages:profile-csv": HISTORY,
    "leagues:standings-csv": HISTORY,
    "leagues:results-csv": HISTORY,
}
POSTED = ANY_METHOD | {
    "tables:act": MOVES,
    "api:make_a_move": MOVES,
    "api:undo_a_move": MOVES,
    "pages:export": EXPORTS,
    "history:open": UPLOADS,
    "account_signup": PASSWORDS,
    "account_login": PASSWORDS,
    "account_change_password": PASSWORDS,
    "account_set_password": PASSWORDS,
    "account_reset_password_from_key": PASSWORDS,
}


def lane_for(method: str, path: str) -> Lane:
    if path.startswith(settings.STATIC_URL):
        return STATIC
    try:
        route = resolve(path).view_name
    except Resolver404:
        return PAGES
    return (POSTED if method == "POST" else ANY_METHOD).get(route, PAGES)
