from django.db import transaction

from games.apps.notices.models import Kind, Notice
from games.apps.notices.services import notify, retract
from games.infra.messages import Verbatim


def test_a_key_is_told_once_to_each_person(ada, ben):
    for user in (ada, ada, ben):
        notify(user, Kind.TURN, Verbatim("It is your turn."), "/", key="turn:1")
    assert (ada.notices.count(), ben.notices.count()) == (1, 1)


def test_notices_without_a_key_all_count(ada):
    notify(ada, Kind.LEAGUE, Verbatim("Hello."), "/")
    notify(ada, Kind.LEAGUE, Verbatim("Hello."), "/")
    retract(ada, "")
    assert ada.notices.count() == 2


def test_withdrawing_takes_one_persons_keys_that_start_exactly_so(ada, ben):
    for key in ("turn:a_:1", "turn:a_:2", "turn:A_:1", "turn:ab:1"):
        notify(ada, Kind.TURN, Verbatim("It is your turn."), "/", key=key)
    notify(ben, Kind.TURN, Verbatim("It is your turn."), "/", key="turn:a_:1")
    retract(ada, "turn:a_:")
    assert {notice.key for notice in ada.notices.all()} == {"turn:A_:1", "turn:ab:1"}
    assert ben.notices.count() == 1


def test_a_bot_is_told_nothing(make_user):
    notify(make_user("robot", bot="easy"), Kind.TURN, Verbatim("It is your turn."), "/")
    assert not Notice.objects.exists()


def test_a_notice_falls_with_its_transaction(ada):
    with transaction.atomic():
        notify(ada, Kind.TURN, Verbatim("It is your turn."), "/")
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_a_move_pays_few_queries(ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        retract(ada, "turn:")
    with django_assert_num_queries(2):
        notify(ada, Kind.TURN, Verbatim("It is your turn."), "/", key="turn:1")
    with django_assert_num_queries(3):
        retract(ada, "turn:")
