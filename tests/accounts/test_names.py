"""Which names may be taken, and finding an account by its name."""

from importlib import import_module
from types import SimpleNamespace
from unicodedata import normalize
from urllib.parse import quote

import pytest
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError, connection
from django.template import Context, Template
from django.utils import translation

from accounts import naming
from accounts.models import NameKey, User
from config import settings as site_settings
from games.apps.leagues.power_forms import NamesField, PlayerField
from games.apps.tables import seating
from games.apps.tables.bot_names import SEAT_NAMES
from games.apps.tables.models import Seat
from games.core.bidi import END, START
from games.infra.messages import Name
from tests.accounts.test_authentication import sign_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Jürgen", "J. R. O’Neil", "Ада Л.Б", "李小龍", "प्रिया", "ကျော်", "שרה 2", "Nguyễn", "my-bot_"]
)
def test_a_name_signs_up_and_has_a_profile(client, signed_in, name):
    sign_up(client, name)
    assert signed_in().username == name
    assert f"<bdi>{name}</bdi>" in client.get(signed_in().get_absolute_url()).text
    download = client.get(f"{signed_in().get_absolute_url()}games.csv")
    assert quote(name) in download["Content-Disposition"]


def test_spaces_and_normal_form_are_tidied(client, signed_in):
    sign_up(client, " Ju\u0308rgen \xa0 Ｍ ")
    assert signed_in().username == "Jürgen M"


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        *[(f"ad{blank}a", "invisible") for blank in "\u200b\u200d\u202e\u2068\xad\u3164\ufe0f\u034f\0"],
        ("Ada.", "inside a name"),
        ("O''Neil", "inside a name"),
        ("'Ada", "starts with"),
        ("\u0308Ada", "starts with"),
        ("Ada \u0308", "accent"),
        ("Jü\u0308rgen", "accent"),
        ("Zx\u0300\u0301\u0302\u0303\u0304\u0305", "accent"),
        ("Ada🚀", "cannot hold “🚀”"),
        ("a@b.org", "cannot hold “@”"),
        ("Ada, Ben", "cannot hold “,”"),
        ("ﷺﷺ", "2 to 20"),
        *[(name, "reserved") for name in ["Аdmin", "ADMlN", "h0st", "ASTRA 2", "Slow Orbit", "Hard bot 2"]],
        *[(name, "reserved") for name in ["CalmComet7", "calmcomet10", "СalmComet7"]],
    ],
)
def test_a_name_is_refused_with_its_reason(name, complaint):
    with pytest.raises(ValidationError, match=complaint):
        naming.clean(name)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_nobody_can_be_called_what_a_bot_or_a_deleted_player_is(language):
    with translation.override(language):
        stand_ins = [str(Name()), *(Seat(bot=level).name for level in ["", *SEAT_NAMES])]
    for name in stand_ins:
        with pytest.raises(ValidationError, match=r"reserved|2 to 20"):
            naming.clean(name)


@pytest.mark.parametrize(
    ("stored", "wanted"),
    [
        ("Jürgen", "JU\u0308RGEN"),
        ("Weiß", "WEISS"),
        ("Işık", "işik"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("O'Neil", "O’Neil"),
        ("O'Neil", "OʼNeil"),
        ("bill", "BiII"),
        ("Alice", "ALlCE"),
        ("bob", "B0B"),
        ("bob", "ВОВ"),
        ("anna", "ΑΝΝΑ"),
        ("Eva", "Eνa"),
        ("Mia", "Mi\u0307a"),
        ("Zoë", "Zoё"),
        ("علي", "علی"),
    ],
)
def test_names_that_count_as_one(make_user, stored, wanted):
    make_user(stored)
    with pytest.raises(ValidationError, match="taken"):
        naming.clean(wanted)
    with pytest.raises(IntegrityError):
        make_user(wanted)
    assert User.objects.count() == 1


def test_names_that_differ(make_user):
    different = [
        "Jürgen",
        "Jurgen",
        "Juergen",
        "Neil",
        "Nell",
        "Søren",
        "Soren",
        "Ada Lee",
        "AdaLee",
        "Анна",
        "Anna",
    ]
    assert [make_user(naming.clean(name)).username for name in different] == different


@pytest.mark.parametrize("typed", ["JÜRGEN O’NEIL", normalize("NFD", "jürgen  o'neil ")])
def test_an_account_is_found_wherever_its_name_is_typed(client, as_user, signed_in, make_user, ada, typed):
    jurgen = make_user("Jürgen O'Neil")
    sign_in(client, typed)
    assert signed_in() == jurgen
    assert client.get(f"/players/{quote(typed)}/").context["player"] == jurgen
    assert (
        client.get("/players/ada/", {"opponent": typed}).context["filters"].cleaned_data["opponent"] == jurgen
    )
    assert seating.invite(seating.open_table(ada, "comet", 2).code, ada, typed) == jurgen
    assert PlayerField("Player").clean(typed) == jurgen
    assert [*User.objects.all_named(NamesField().clean(f"{typed}, Jürgen O'Neil")).values()] == [jurgen]
    as_user(ada).post("/settings/block/", {"name": typed})
    assert ada.blocks.get().whom == jurgen
    assert call_command("suspend", typed) == "Jürgen O'Neil is suspended."


def test_wrong_passwords_count_together_however_the_name_is_typed(client, make_user, settings, clock):
    settings.ACCOUNT_RATE_LIMITS = site_settings.ACCOUNT_RATE_LIMITS
    make_user("Jürgen")
    for typed in ["Jürgen", "JÜRGEN", "Ju\u0308rgen", "Ｊürgen", "Jür\u200bgen"]:
        sign_in(client, typed, "a guess")
    assert "Too many wrong passwords" in sign_in(client, "jürgen").text


def test_stored_accounts_that_now_collide_keep_their_names(client, signed_in, ada):
    stored = User.objects.bulk_create(
        User(username=name, password=ada.password) for name in ["Bill", "BiII", "easy-bot"]
    )
    NameKey.objects.all().delete()
    User.objects.update(folded_name="")
    migration = import_module("accounts.migrations.0005_key_stored_names")
    migration.key_stored_names(apps, SimpleNamespace(connection=connection))
    for user in stored:
        client.logout()
        sign_in(client, user.username.upper())
        assert signed_in() == user == client.get(user.get_absolute_url()).context["player"]
        assert client.post("/settings/", {"time_zone": "Europe/Oslo"}).status_code == 302
    stored[0].delete()
    with pytest.raises(ValidationError, match="taken"):
        naming.clean("Bi11")


def test_a_right_to_left_name_is_isolated_in_a_sentence(make_user):
    sara = make_user("שרה")
    in_page = Template("{{ user }}").render(Context({"user": sara}))
    assert {in_page, str(Name(sara.username)), Seat(user=sara).name} == {f"{START}שרה{END}"}
    assert User.objects.named(in_page) == sara  # As copied from a page.
