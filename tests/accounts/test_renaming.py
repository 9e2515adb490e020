"""Changing a name, and a guest's choice of one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection

from accounts import handlers, naming
from accounts.deletion import delete_account
from accounts.models import FormerName, NameKey, User
from games.apps.notices.models import Kind, Notice
from games.apps.notices.services import notify
from games.apps.tables import play, seating
from games.infra.messages import Message, Verbatim
from tests.accounts.test_authentication import sign_in, sign_up
from tests.playing import start

pytestmark = pytest.mark.django_db


def rename(client, name, **fields):
    return client.post("/settings/name/", {"name": name, **fields}, follow=True)


def name_of(user):
    return User.objects.get(pk=user.pk).username


def invite(by, user):
    seating.invite(seating.open_table(by, "comet", 2).code, by, user.username)


def notices_of(user):
    return " ".join(str(Message.load(notice.message)) for notice in user.notices.all())


def test_a_name_changes_once_in_90_days(client, ada, clock):
    clock.move_to("2031-01-01T12:00Z", tick=False)
    client.force_login(ada)
    assert "once in 90 days" in client.get("/settings/name/").text
    assert "Your name is now Jürgen." in rename(client, "Jürgen").text
    assert "Your name is now Jürgen." in rename(client, "Jürgen").text  # Sent again from an old tab.
    clock.shift(timedelta(days=90, seconds=-1))
    assert "next change your name on 1 April 2031, 12:00" in rename(client, "Ada").text
    assert name_of(ada) == "Jürgen"
    clock.shift(timedelta(seconds=1))
    rename(client, "Ada")
    assert name_of(ada) == "Ada"


def test_a_refused_or_unchanged_name_does_not_use_up_the_change(client, ada, ben):
    client.force_login(ada)
    assert "taken" in rename(client, "Ben").text
    assert "nothing was changed" in rename(client, "Benno", account=ben.pk).text
    rename(client, "ada")
    rename(client, "ADA")
    assert name_of(ada) == "ADA"


def test_the_old_name_leads_to_the_account_and_is_held_for_a_year(client, signed_in, ada, make_user, clock):
    naming.change(ada, "Ada L")
    assert client.get("/players/ADA/?game=comet").url == "/players/Ada%20L/?game=comet"
    assert client.get("/players/ada/games.csv").status_code == 200
    sign_in(client, "ada")
    assert signed_in() == ada
    client.logout()

    clock.shift(timedelta(days=365))
    assert "taken" in sign_up(client, "аda").text
    with pytest.raises(IntegrityError):
        make_user("ada")
    clock.shift(timedelta(days=1))
    assert client.get("/players/ada/").status_code == 302
    sign_up(client, "Ada")
    assert client.get("/players/ada/").context["player"] == signed_in() != ada


def test_a_name_taken_back_is_not_freed_with_its_old_hold(ada, clock):
    naming.change(ada, "Jürgen")
    clock.shift(timedelta(days=90))
    naming.change(ada, "ada")
    clock.shift(timedelta(days=400))
    with pytest.raises(ValidationError, match="taken"):
        naming.clean("аda")


def test_a_table_its_log_and_its_chat_show_the_new_name(as_user, make_user, ben):
    user = make_user("Zebedee")
    table = start(user, ben)
    as_user(user).post(f"{table.get_absolute_url()}chat/", {"text": "Hello"})
    play.resign(table.code, user, 0)
    reader, pages = (
        as_user(ben),
        [table.get_absolute_url() + page for page in ("", "log/", "chat/", "replay/")],
    )
    assert all("Zebedee" in reader.get(page).text for page in pages)
    naming.change(user, "Jürgen")
    assert {("Jürgen" in text, "Zebedee" in text) for text in (reader.get(page).text for page in pages)} == {
        (True, False)
    }


def test_notices_follow_a_change_and_deleting_erases_every_name(make_user, ben, clock):
    user = make_user("ada")
    invite(user, ben)
    notify(ben, Kind.TABLE, Verbatim("ada has left."), "/")
    for name in ("Jürgen", "Zoë B"):
        naming.change(user, name)
        clock.shift(timedelta(days=90))
    assert "Zoë B" in notices_of(ben)
    Notice.objects.update(url="/", key="")  # Or the invitation would go with its table.
    delete_account(user)
    assert "invite" in notices_of(ben)
    assert [name for name in ("ada", "Jürgen", "Zoë") if name in notices_of(ben)] == []
    assert not FormerName.objects.exists()
    assert not NameKey.objects.exclude(user=ben).exists()


@pytest.mark.django_db(transaction=True)
def test_of_two_who_race_for_look_alikes_one_wins(ada, ben):
    together = Barrier(2)

    def take(user, name):
        try:
            name = naming.clean(name, user)
            together.wait()
            naming.change(user, name)
        except ValidationError as error:
            return error.messages[0]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(take, [ada, ben], ["Jürgen", "Jürgеn"])) == {None, naming.TAKEN}
    assert FormerName.objects.count() == 1
    assert set(NameKey.objects.filter(held_until=None).values_list("user", flat=True)) == {ada.pk, ben.pk}


def test_a_guest_chooses_a_name_in_the_waiting_room_and_keeps_it(client, guest, signed_in):
    room = seating.open_table(guest, "comet", 2).get_absolute_url()
    assert f"/settings/name/?next={room}" in client.get(room).text
    assert rename(client, "Jürgen", next=room).redirect_chain == [(room, 302)]
    assert 'value="Jürgen"' in client.get("/accounts/signup/").text
    sign_up(client, "Jürgen")
    user = signed_in()
    assert (user, user.username, user.is_guest, naming.next_change(user)) == (guest, "Jürgen", False, None)
    assert client.get("/players/CalmComet7/").url == user.get_absolute_url()


def test_a_guest_who_signs_up_under_another_name_is_found_by_it(client, guest, ben):
    invite(guest, ben)
    sign_up(client, "Jürgen")
    assert User.objects.named("JÜRGEN") == guest
    assert "Jürgen" in notices_of(ben)
    with pytest.raises(ValidationError, match="taken"):
        naming.clean("Jürgеn")


def test_a_merged_guests_name_is_free_and_gone_from_notices(client, guest, ada, ben):
    rename(client, "Jürgen")
    invite(User.objects.get(pk=guest.pk), ben)
    sign_in(client)
    assert "ada" in notices_of(ben)
    assert naming.clean("Jürgen") == "Jürgen"


def test_a_guest_who_stays_away_loses_the_chosen_name_but_not_the_games(client, guest, make_user, clock):
    rename(client, "Jürgen")
    seating.open_table(guest, "comet", 2)
    clock.shift(timedelta(days=30))
    handlers.expire()
    assert name_of(guest) == "Jürgen"
    clock.shift(timedelta(days=2))
    handlers.expire()
    assert make_user(naming.clean("Jürgen")) == User.objects.named("Jürgen")
    rename(client, "Jürgen B")
    assert (name_of(guest), guest.seats.count()) == ("Jürgen B", 1)
