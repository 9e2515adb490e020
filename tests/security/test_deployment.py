import re

from tests.site import ROOT, Site


def test_the_deployment_check_is_clean_under_https(tmp_path):
    site = Site(tmp_path, SITE_URL="https://orbit.example.org", DJANGO_SETTINGS_MODULE="config.settings")
    # The two ask for HSTS beyond this host.
    assert site.manage("check", "--deploy") == "System check identified no issues (2 silenced)."
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o777 == 0o600


def test_the_manual_lists_every_setting():
    source = "".join(
        path.read_text() for app in ("accounts", "config", "games") for path in (ROOT / app).rglob("*.py")
    )
    read = set(re.findall(r'(?:env\.\w+|environ\.get)\("([A-Z_]+)"', source))
    manual = (ROOT / "docs/hosting.md").read_text().split("## Settings")[1].split("## ")[0]
    assert read == set(re.findall(r"`([A-Z_]+)`(?=[,|]| \|)", manual))
