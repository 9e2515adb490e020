"""What a league tells its players. A notice with a key is sent once, however often its job runs."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.leagues.models import Entry, Group, League, Member, Season
from games.leagues.rules.promotion import Fate
from games.leagues.standings import Standings
from games.notices.models import Kind
from games.notices.services import notify, retract, withdraw
from games.words import Verbatim

BATCH = 10  # Notices in one transaction.
FATES = {Fate.UP: " You go up a tier.", Fate.DOWN: " You go down a tier."}


def tell(user: User | None, text: str, url: str, key: str = "") -> None:
    if user is not None:
        notify(user, Kind.LEAGUE, Verbatim(text), url, key=key)


def tell_group(group: Group, text: str, lots: Iterable[int] | None = None) -> None:
    entries = group.entries.all() if lots is None else group.entries.filter(lot__in=lots)
    for entry in entries.select_related("user"):
        tell(entry.user, text, group.get_absolute_url())


def tell_organisers(league: League, text: str, key: str) -> None:
    for user in (league.organiser, league.deputy):
        tell(user, text, reverse("leagues:organise", args=[league.slug]), f"league:{league.pk}:{key}")


def _key(season: Season, what: str) -> str:
    return f"season:{season.pk}:{what}"


def _when(moment: datetime, user: User) -> str:
    local = moment.astimezone(ZoneInfo(user.time_zone))
    return f"{local.day} {local:%B}, {local:%H:%M}"


def call_to_confirm(season: Season, *, last: bool) -> None:
    """Ask the members who have not confirmed."""
    members = season.league.members.filter(status=Member.Status.JOINED, user__bot="")
    undecided = iter(members.exclude(user__entries__season=season).select_related("user"))
    opening = "Last call for" if last else "Sign-up is open for"
    key = _key(season, f"confirm:{'last' if last else 'first'}")
    while batch := list(islice(undecided, BATCH)):
        with transaction.atomic():
            for member in batch:
                text = f"{opening} {season}. To play, confirm by {_when(season.starts_at, member.user)}."
                tell(member.user, text, season.league.get_absolute_url(), key)


def stop_calling(season: Season, user: User) -> None:
    withdraw(user, _key(season, "confirm:"))
    withdraw(user, f"league:{season.league_id}:invitation")


def send_invitations(league: League) -> None:
    owed = league.members.filter(invitation_owed=True)
    text = f"You are invited to {league}, a league for {league.rules.title}."
    while batch := list(owed.select_related("user")[:BATCH]):
        with transaction.atomic():
            for member in batch:
                key = f"league:{league.pk}:invitation"
                notify(member.user, Kind.INVITATION, Verbatim(text), league.get_absolute_url(), key=key)
            owed.filter(pk__in=[member.pk for member in batch]).update(invitation_owed=False)


def begun(season: Season, group: Group) -> None:
    for entry in group.entries.select_related("user"):
        if entry.user is not None:
            until = _when(season.ends_at, entry.user)
            text = f"{season} has begun. You are in group {group.name}, and your games run until {until}."
            tell(entry.user, text, group.get_absolute_url(), _key(season, "begun"))


def postponed(season: Season, why: str) -> None:
    text = f"{season} could not start, as {why}. Sign-up stays open."
    league = season.league
    for user in (league.organiser, league.deputy, *(entry.user for entry in season.entrants)):
        tell(user, text, league.get_absolute_url(), _key(season, "postponed"))


def deleted(league: League, why: str) -> None:
    retract([league.get_absolute_url(), reverse("leagues:organise", args=[league.slug])])
    for entry in league.season.entrants.exclude(user=league.organiser).select_related("user"):
        tell(entry.user, f"{league} was deleted before its first season: {why}", reverse("leagues:index"))


def withdrawn(entry: Entry) -> None:
    season = entry.season
    text = f"You are withdrawn from {season}. You can play again next season, from the bottom tier."
    if not entry.withdrawn:  # Who left or was removed knows already.
        tell(entry.user, text, season.get_absolute_url(), _key(season, "withdrawn"))


@transaction.atomic
def final_places(standings: Standings) -> None:
    group, season = standings.group, standings.group.season
    for line in standings.lines:
        if line.row.withdrawn or line.fate is None:
            continue
        outcome = f"You came {ordinal(line.row.place)} in group {group.name}.{FATES.get(line.fate, '')}"
        if group.tier == 1 and line is standings.winner:
            outcome = "You are the champion!"
        tell(line.entry.user, f"{season} is over. {outcome}", group.get_absolute_url(), _key(season, "over"))
