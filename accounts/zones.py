"""Time zones: which there are, and which one the browser says it is in."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest


@cache
def known_zones() -> frozenset[str]:
    return frozenset(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def browser_zone(request: HttpRequest) -> str:
    """The zone that static/accounts/zone.js left in a cookie, or else UTC."""
    zone = request.COOKIES.get("zone")
    return zone if zone and zone in known_zones() else "UTC"


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ").replace("/", " / ")) for zone in sorted(known_zones())]
