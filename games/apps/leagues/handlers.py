from games.apps.leagues import announcing, entering, fixtures, jobs, news, seasons
from games.apps.leagues.locking import locked_league
from games.apps.leagues.models import Group, League, Season


@jobs.CALENDAR.handler
def follow_calendar(league_id: int) -> None:
    seasons.advance(league_id)


@jobs.PAUSE.handler
def set_clocks(league_id: int) -> None:
    seasons.set_clocks(league_id)


@jobs.SUBSTITUTE.handler
def fill_in_for_absentees(league_id: int) -> None:
    with locked_league(league_id) as league:
        entering.fill_in_for_absentees(league.season)


@jobs.FORFEIT.handler
def follow_forfeit(seat_id: int) -> None:
    group = Group.objects.filter(fixtures__table__seats=seat_id).select_related("season").first()
    if group is not None:
        with locked_league(group.season.league_id) as league:
            entering.fill_in_for_absentees(league.season)
            fixtures.forfeit_for_the_withdrawn(group)


@jobs.ANNOUNCE.handler
def deliver_announcement(announcement_id: int) -> None:
    announcing.deliver(announcement_id)


@jobs.INVITE.handler
def send_invitations(league_id: int) -> None:
    for league in League.objects.filter(pk=league_id):
        news.send_invitations(league)


@jobs.FIRST_CALL.handler
def first_call(season_id: int) -> None:
    for season in Season.objects.filter(pk=season_id, status=Season.Status.SIGNUP, league__paused_at=None):
        news.call_to_confirm(season, last=False)


@jobs.LAST_CALL.handler
def last_call(season_id: int) -> None:
    for season in Season.objects.filter(pk=season_id, status=Season.Status.SIGNUP, league__paused_at=None):
        news.call_to_confirm(season, last=True)


@jobs.FINAL_PLACES.handler
def tell_final_places(season_id: int) -> None:
    seasons.tell_final_places(Season.objects.get(pk=season_id))
