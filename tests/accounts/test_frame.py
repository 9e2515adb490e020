"""What every page shares: the error pages, the header, names and the pager."""

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client
from django.views import defaults

from accounts.models import User
from games.infra.hosting.views import bad_request


@pytest.mark.django_db
def test_error_pages_are_ours(client, rf):
    pages = [
        (413, "limit of 1 MB", client.post("/accounts/login/", {"login": "x" * 1_100_000})),
        (400, "could not read", bad_request(rf.get("/"), BadRequest())),
        (400, "SITE_URL", client.get("/", headers={"Host": "elsewhere.example"})),
        (403, "out of date", Client(enforce_csrf_checks=True).post("/accounts/login/")),
        (403, "Not your seat.", defaults.permission_denied(rf.get("/"), PermissionDenied("Not your seat."))),
        (404, "Lost in space", client.get("/nowhere/")),
    ]
    for status, words, page in pages:
        assert page.status_code == status
        assert words in page.text
        assert "site/frame.css" in page.text


def test_the_500_page_needs_no_database(rf):
    assert "Something went wrong" in defaults.server_error(rf.get("/")).text


def test_only_a_signed_in_page_opens_a_socket(client, ada):
    assert 'data-socket=""' in client.get("/nowhere/").text
    client.force_login(ada)
    assert 'data-socket="/ws/nudges/"' in client.get("/nowhere/").text


@pytest.mark.django_db
def test_signing_in_comes_back_to_the_page(client):
    assert "/accounts/login/?next=%2Fnowhere%2F%3Fa%3D1" in client.get("/nowhere/?a=1").text


@pytest.mark.parametrize(
    ("user", "shown"),
    [
        (User(username="ada"), '<a href="/players/ada/">ada</a></bdi></span>'),
        (User(username="<b>"), ">&lt;b&gt;</a>"),
        (User(username="ada", is_guest=True), ">guest<"),
        (User(username="ada", is_program=True), ">program<"),
        (User(username="ada", bot="easy"), ">bot<"),
        (None, "A former player"),
    ],
)
def test_a_name_carries_its_label(user, shown):
    assert shown in Template("{% load accounts %}{% player user %}").render(Context({"user": user}))


def test_the_pager_keeps_the_filters(rf):
    context = {"page_obj": Paginator(range(30), 10).page(2)}
    pager = render_to_string("_pager.html", context, rf.get("/?game=moon&page=2"))
    assert "?game=moon&amp;page=1" in pager
    assert "?game=moon&amp;page=3" in pager
