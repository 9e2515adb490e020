from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.hooks import deleting, locking_for_deletion
from accounts.models import User
from games.apps.tables import hooks
from games.apps.tables.events import VoyageGame
from games.apps.tables.fragments import render_fragment
from games.apps.tables.models import Seat, Table
from games.apps.tables.seat_view import SeatView
from games.apps.voyages import jobs, services
from games.apps.voyages.models import Leg, Voyage
from games.core.wording import listed

locking_for_deletion.connect(services.lock_voyages_of)
deleting.connect(services.remove_player)
hooks.begin_voyage.connect(services.begin)


@hooks.table_started.connect
def enrol_members(table: Table) -> None:
    if isinstance(table.event, VoyageGame) and table.event.number == 1:
        services.enrol(table)


@hooks.table_finished.connect
@hooks.table_closing.connect
def advance(table: Table) -> None:
    if isinstance(table.event, VoyageGame):
        jobs.ADVANCE.schedule(Leg.objects.get(table=table).voyage_id)


@hooks.reserved_seat_given_up.connect
def leave_voyage(seat: Seat) -> None:
    seat.voyage_members.update(has_left=True)


@hooks.forfeit_costs.connect
def warn_of_lost_points(seat: Seat) -> list[str]:
    if not isinstance(event := seat.table.event, VoyageGame):
        return []
    costs = [_("You get no voyage points for this game.")]
    if event.following and seat.voyage_members.filter(has_left=False).exists():
        costs.append(_("You stay on the voyage. You can leave it from its standings."))
    return costs


@hooks.next_in_series.connect
def offer_next_game(seat_view: SeatView) -> str:
    table = seat_view.table
    option = table.rules.voyage_option
    if not (seat_view.seat and option and isinstance(table.event, VoyageGame) and table.event.following):
        return ""
    following = _(option.values.get(table.event.following, table.event.following))
    rules_url = Voyage(game=table.game, option=option.name).rules_url(table.event.following)
    return render_fragment("voyages/in_result.jinja", seat_view, following=following, rules_url=rules_url)


@hooks.while_waiting.connect
def offer_to_start_without(table: Table, user: User) -> str:
    if not (isinstance(table.event, VoyageGame) and (absent := services.may_start_without(table, user))):
        return ""
    names = listed(dict.fromkeys(seat.name for seat in absent))
    return render_to_string("voyages/_start_without.html", {"leg": table.leg, "names": names})
