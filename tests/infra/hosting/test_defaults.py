"""What a host gets without asking for it is safe."""

import re
import subprocess
from types import SimpleNamespace

import pytest
from django.test import Client

from config.environment import Environment
from games.apps.notices.addresses import to_ascii
from tests.infra.hosting.services import from_the_manual
from tests.site import Site

WRONG_TOO_OFTEN = "Too many wrong passwords"


def visits(*requests):
    """Runs in a site. The status, headers and page for each `[path, headers, form]`."""
    answers = [
        Client().post(path, form, headers=headers) if form else Client().get(path, headers=headers)
        for path, headers, form in requests
    ]
    return [[answer.status_code, dict(answer.headers), answer.text] for answer in answers]


def through_a_proxy(forwarded_for, login):
    headers = {"Host": "orbit.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": forwarded_for}
    return ["/accounts/login/", headers, {"login": login, "password": "wrong"}]


def https_site(folder, **env):
    return Site(folder, SITE_URL="https://orbit.example.org", RATE_LIMITS="1", **env).with_database()


def test_https_implies_one_proxy_whose_visitors_are_limited_apart(tmp_path):
    forger = [through_a_proxy(f"10.0.0.{n}, 192.0.2.1", f"name{n}") for n in range(11)]
    answers = https_site(tmp_path).call(visits, *forger, through_a_proxy("192.0.2.2", "ada"))
    assert [WRONG_TOO_OFTEN in page for _, _, page in answers] == [False] * 10 + [True, False]


def test_too_high_a_count_of_proxies_still_tells_visitors_apart(tmp_path):
    guesser = [through_a_proxy("192.0.2.1", f"name{n}") for n in range(11)]
    others = [through_a_proxy(address, "ada") for address in ("192.0.2.2:4711", "unknown")]
    answers = https_site(tmp_path, PROXIES="3").call(visits, *guesser, *others)
    assert {status for status, _, _ in answers} == {200}
    assert [WRONG_TOO_OFTEN in page for _, _, page in answers] == [False] * 10 + [True, False, False]


def test_hsts_binds_this_host_alone_and_no_proxy_causes_a_loop(tmp_path):
    proxied = {"Host": "orbit.example.org", "X-Forwarded-For": "192.0.2.1"}
    schemes = [{"X-Forwarded-Proto": "https"}, {}, {"X-Forwarded-Proto": "http"}]
    answers = https_site(tmp_path).call(visits, *[["/", proxied | scheme, None] for scheme in schemes])
    assert answers[0][1]["Strict-Transport-Security"] == "max-age=31536000"
    assert [status for status, _, _ in answers] == [200, 200, 301]


def test_a_site_on_a_home_network_answers_to_addresses_but_to_no_strangers_name(tmp_path):
    hosts = {"192.168.1.7:8000": 200, "[fd00::7]:8000": 200, "localhost": 200, "stranger.example": 400}
    site = Site(tmp_path, HOST="0.0.0.0").with_database()
    answers = site.call(visits, *[["/", {"Host": host}, None] for host in hosts])
    assert [status for status, _, _ in answers] == list(hosts.values())


@pytest.mark.parametrize(
    ("addresses", "url"),
    [
        (["127.0.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.7"], "http://192.168.1.7:8000"),
        (["127.0.0.1"], "http://localhost:8000"),
    ],
)
def test_a_site_on_a_home_network_gives_an_address_that_others_can_open(monkeypatch, addresses, url):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert Environment({}).site_url("SITE_URL", "0.0.0.0", 8000) == url


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://me:sesame@mail.example.org", 25, ["TLS"]),
        ("smtp://me:sesame@192.168.1.7:587", 587, ["TLS"]),
        ("smtp://me:sesame@localhost", 25, []),
        ("smtp://me:sesame@[::1]:2525", 2525, []),
        ("smtp://relay.example.org", 25, []),
        ("smtp+tls://me:sesame@mail.example.org", 587, ["TLS"]),
        ("smtp+ssl://me:sesame@mail.example.org", 465, ["SSL"]),
    ],
)
def test_mail_takes_its_schemes_port_and_never_sends_a_password_away_in_clear(url, port, encryption):
    mail = Environment({"EMAIL_URL": url}).mailer("EMAIL_URL")["OPTIONS"]
    assert mail["port"] == port
    assert [kind for kind in ("TLS", "SSL") if mail[f"use_{kind.lower()}"]] == encryption


@pytest.mark.parametrize(
    ("reader", "url"),
    [
        ("mailer", "smtp+tls://o:12?x@h"),
        ("mailer", "smtp+tls://o:12/a?x=y@h"),
        ("database", "postgres://o:12?x=y@h/orbit"),
        ("database", "postgres://o:12/a?x@h/orbit"),
        ("redis", "redis://o:12?x@h/0"),
    ],
)
def test_a_question_mark_in_a_password_is_not_read_as_the_end_of_the_host(reader, url):
    with pytest.raises(SystemExit, match=r"\? as %3F"):
        getattr(Environment({"URL": url}), reader)("URL")


def test_a_database_option_may_hold_an_at_sign():
    database = Environment({"URL": "postgres://localhost/orbit?user=ada@club"}).database("URL")
    assert database["OPTIONS"] == {"user": "ada@club"}


@pytest.mark.parametrize(
    "sender",
    [
        "Orbit Club, Berlin <orbit@example.org>",
        "Orbit Club",
        "orbit@",
        "Orbit <orbit@example.org",
        "Orbit orbit@example.org",
        "a@example.org, b@example.org",
        "Club: a@example.org;",
        "jörg@example.org",
        "orbit@example..org",
        "orbit@example.org\nBcc: eve@example.org",
    ],
)
def test_a_sender_that_no_mail_could_carry_is_refused(sender):
    with pytest.raises(SystemExit, match=r"^EMAIL_FROM must be one address"):
        Environment({"EMAIL_FROM": sender}).sender("EMAIL_FROM", "http://localhost")


@pytest.mark.parametrize(
    ("sender", "address"),
    [
        ('"Orbit Club, Berlin" <orbit@example.org>', "<orbit@example.org>"),
        ("St. Jörg <orbit@bücher.example>", "<orbit@xn--bcher-kva.example>"),
        ("orbit@example.org", "orbit@example.org"),
        ("", "<orbit@localhost>"),
    ],
)
def test_a_sender_that_is_accepted_can_be_mailed_from(sender, address):
    accepted = Environment({"EMAIL_FROM": sender}).sender("EMAIL_FROM", "http://[::1]:8000")
    assert to_ascii(accepted).endswith(address)


def test_a_bad_sender_stops_the_start(new_site):
    assert "EMAIL_FROM" in new_site(EMAIL_FROM="Orbit Club, Berlin <orbit@example.org>").refusal("check")


def test_the_manuals_settings_reach_a_shell_whole(tmp_path):
    password = "a|b (c) $d"
    (file := tmp_path / "env").write_text(from_the_manual("dotenv").replace("password", password))
    shell = subprocess.run(["sh", "-ac", f". {file}; printenv EMAIL_URL"], capture_output=True, text=True)
    assert f":{password}@" in shell.stdout


def test_the_manuals_nginx_listens_on_ipv6_too():
    listens = re.findall(r"listen (\S+?)[ ;]", from_the_manual("nginx"))
    assert listens == ["80", "[::]:80", "443", "[::]:443"]
