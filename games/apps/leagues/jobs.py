from games.apps.leagues import announcing, entering, fixtures, news, seasons
from games.apps.leagues.locking import locked_league
from games.apps.leagues.models import Group, League, Season
from games.apps.tables.topics import seat_forfeited
from games.infra.jobs.registry import Lane, job


@job("leagues.calendar", Lane.LONG, vital=True)
def follow_calendar(league_id: str) -> None:
    seasons.advance(int(league_id))


@job("leagues.pause", Lane.LONG, vital=True)
def set_clocks(league_id: str) -> None:
    seasons.set_clocks(int(league_id))


@job("leagues.substitute", Lane.LONG)
def fill_in_for_absentees(league_id: str) -> None:
    with locked_league(int(league_id)) as league:
        entering.fill_in_for_absentees(league.season)


@job("leagues.forfeit", Lane.LONG, on=seat_forfeited, vital=True)
def follow_forfeit(seat_id: str) -> None:
    group = Group.objects.filter(fixtures__table__seats=int(seat_id)).select_related("season").first()
    if group is not None:
        with locked_league(group.season.league_id) as league:
            entering.fill_in_for_absentees(league.season)
            fixtures.forfeit_for_the_withdrawn(group)


@job("leagues.announce", Lane.LONG)
def deliver_announcement(announcement_id: str) -> None:
    announcing.deliver(int(announcement_id))


@job("leagues.invite", Lane.LONG)
def send_invitations(league_id: str) -> None:
    for league in League.objects.filter(pk=league_id):
        news.send_invitations(league)


@job("leagues.first-call", Lane.LONG)
def first_call(season_id: str) -> None:
    for season in Season.objects.filter(pk=season_id, status=Season.Status.SIGNUP, league__paused_at=None):
        news.call_to_confirm(season, last=False)


@job("leagues.last-call", Lane.LONG)
def last_call(season_id: str) -> None:
    for season in Season.objects.filter(pk=season_id, status=Season.Status.SIGNUP, league__paused_at=None):
        news.call_to_confirm(season, last=True)


@job("leagues.final-places", Lane.LONG)
def tell_final_places(season_id: str) -> None:
    seasons.tell_final_places(Season.objects.get(pk=season_id))
