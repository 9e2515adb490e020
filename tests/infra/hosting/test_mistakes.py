"""What a host gets wrong, and is told."""

import os
import re

import pytest

from config import cli, environment
from config.environment import Environment
from games import VERSION
from games.infra.hosting import startup
from tests.site import ROOT

READERS = {
    "PORT": lambda env: env.number("PORT", 8000, minimum=1, maximum=65535),
    "BOT_PACE": lambda env: env.seconds("BOT_PACE", 0.8),
    "HOST": lambda env: env.site_url("SITE_URL", env.text("HOST"), 8000),
    "SITE_URL": lambda env: env.site_url("SITE_URL", "127.0.0.1", 8000),
    "GAMES_OFF": lambda env: env.words("GAMES_OFF"),
    "DATABASE_URL": lambda env: env.database("DATABASE_URL")["PASSWORD"],
    "REDIS_URL": lambda env: env.redis("REDIS_URL"),
    "EMAIL_URL": lambda env: env.mailer("EMAIL_URL")["OPTIONS"]["password"],
    "VAPID_KEY": lambda env: env.key("VAPID_KEY"),
}


def read(line):
    name, value = line.split("=", 1)
    return READERS[name](Environment({name: value}))


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("PORT=", 8000),
        ("PORT= 81\r", 81),
        ("BOT_PACE=.5", 0.5),
        ("HOST=::1", "http://[::1]:8000"),
        ("SITE_URL=https://Orbit.Example.org/", "https://orbit.example.org"),
        ("SITE_URL=https://orbit.example.org:443", "https://orbit.example.org"),
        ("SITE_URL=http://orbit.example.org:8080", "http://orbit.example.org:8080"),
        ("GAMES_OFF=Moon, planetoria,", ["moon", "planetoria"]),
        ("DATABASE_URL=postgresql://orbit:a%2Fb@localhost/orbit", "a/b"),
        ("EMAIL_URL=smtp+tls://me%40example.org:a%23b@localhost:587", "a#b"),
    ],
)
def test_a_setting_is_read_as_it_was_meant(line, value):
    assert read(line) == value


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("PORT=http", "a whole number from 1 to 65535"),
        ("PORT=99999", "a whole number from 1 to 65535"),
        ("BOT_PACE=0,5", "a number of seconds"),
        ("HOST=localhost:8000", "an address alone"),
        ("SITE_URL=orbit.example.org", "like https://"),
        ("SITE_URL=https://example.org/orbit", "no path"),
        ("SITE_URL=https://[x", "like https://"),
        ("DATABASE_URL=mysql://orbit:sesame@localhost/orbit", "begin with postgres://"),
        ("DATABASE_URL=postgres://orbit:sesame#1@localhost/orbit", "# as %23"),
        ("DATABASE_URL=postgres://orbit:12/sesame@localhost/orbit", "/ as %2F"),
        ("REDIS_URL=localhost", "begin with redis://"),
        ("EMAIL_URL=mail.example.org", "begin with smtp"),
        ("EMAIL_URL=smtp+tls://me:sesame@:587", "needs a host"),
        ("VAPID_KEY=sesame", "32 bytes"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_shown(line, why):
    with pytest.raises(SystemExit, match=f"^{line.split('=')[0]} .*{why}") as refusal:
        read(line)
    assert "sesame" not in str(refusal.value)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"pip install '\.\[redis\]'"):
        read("REDIS_URL=redis://localhost")


def test_a_misspelt_game_is_not_left_on(settings):
    settings.GAMES_OFF = ["moon", "alien_frontiers"]
    with pytest.raises(startup.CommandError, match="'alien_frontiers', which is no game"):
        startup.check_settings()


def test_a_visit_by_another_name_points_to_site_url(client, settings, caplog):
    answer = client.get("/", headers={"Host": "orbit.lan"})
    assert answer.status_code == 400
    assert f"Its SITE_URL is {settings.SITE_URL}." in answer.text
    assert not caplog.records


def test_a_data_dir_that_cannot_be_made(new_site, tmp_path):
    (tmp_path / "file").touch()
    assert "DATA_DIR must be a folder" in new_site(DATA_DIR=str(tmp_path / "file/data")).refusal("serve")


def test_a_command_in_the_wrong_folder_says_so_and_makes_no_site(new_site):
    site = new_site()
    assert "There is no site yet" in site.refusal("token", "ada", "--create")
    assert not list(site.folder.rglob("*.sqlite3"))


def test_checking_a_record_leaves_no_data_dir(new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="config.settings")
    assert "1st" in site.manage("replay", ROOT / "tests/records/moon-journey-solo.json")
    assert not (site.folder / "data").exists()


def printed(monkeypatch, capsys, *arguments):
    monkeypatch.setattr("sys.argv", ["slow-orbit", *arguments])
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("django.setup", lambda: None)  # Again, it would point the log at `capsys`.
    cli.main()
    return capsys.readouterr().out


def test_the_version_is_ours(monkeypatch, capsys):
    assert printed(monkeypatch, capsys, "--version") == f"Slow Orbit {VERSION}\n"


def test_the_help_and_the_manual_list_every_command_of_ours(monkeypatch, capsys):
    ours = {path.stem for path in ROOT.glob("[ag]*/**/management/commands/[!_]*.py")} - {
        *cli.COMMANDS.unlisted
    }
    assert set(re.findall(r"^  (\w+)", printed(monkeypatch, capsys), re.MULTILINE)) == ours
    promised = re.search(r"\| Commands \|(.*?)\. ", (ROOT / "docs/public-surface.md").read_text())[1]
    assert set(re.findall(r"`(\w+)`", promised)) == ours
