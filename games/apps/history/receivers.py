from accounts.hooks import deleting
from accounts.models import User
from games.apps.history import jobs, ratings
from games.apps.notices.services import forget_name
from games.apps.tables import hooks
from games.apps.tables.fragments import render_fragment
from games.apps.tables.models import Table
from games.apps.tables.seat_view import SeatView


@deleting.connect
def keep_opponents_ratings(user: User) -> None:
    ratings.keep_former_skills(user)


@deleting.connect
def take_name_out_of_notices(user: User) -> None:
    forget_name(user.username)


@hooks.table_finished.connect
def count_result(table: Table) -> None:
    jobs.COUNT.schedule(table.pk)


@hooks.result_changed.connect
def apply_ruling(table: Table) -> None:
    jobs.APPLY_RULING.schedule(table.pk)


@hooks.result_actions.connect
def offer_replay(seat_view: SeatView) -> str:
    return render_fragment("history/in_result.jinja", seat_view)
