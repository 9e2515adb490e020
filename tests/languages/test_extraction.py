"""A marked sentence reaches its catalogue, and its translation reaches the page."""

import pytest
from babel import Locale
from babel.messages import pofile
from django.template import engines
from django.utils import translation

from games.core.wording import ngettext
from games.infra import catalogues

BOARD = """{% trans count=lumps %}{{ name }} has
  a lump{% pluralize %}{{ name }} has {{ count }} lumps{% endtrans %}"""
PAGE = """{% load i18n %}<p title="it's">
      {% translate "Your turn" %}
  {% blocktranslate trimmed %}Pass to
     {{ name }}{% endblocktranslate %}</p>"""
RULES = 'ngettext("%(count)d die", "%(count)d dice", count)'
GERMAN = {
    "%(name)s has a lump": ("%(name)s hat einen Brocken", "%(name)s hat %(count)s Brocken"),
    "Your turn": "Du bist dran",
    "Pass to %(name)s": "Weiter an %(name)s",
    "%(count)d die": ("ein Würfel", "%(count)d Würfel"),
}


@pytest.fixture
def in_german(tmp_path, settings):
    for name, source in {"board.jinja": BOARD, "page.html": PAGE, "rules.py": RULES}.items():
        (tmp_path / name).write_text(source)
    locale, template = tmp_path / "locale", catalogues.messages_in(tmp_path)
    catalogues.update(locale, template, [Locale("de")])
    path = locale / "de/LC_MESSAGES/django.po"
    with path.open("rb") as file:
        catalog = pofile.read_po(file)
    assert len(catalog) == len(GERMAN)
    for english, german in GERMAN.items():
        catalog[english].string = german
    with path.open("wb") as file:
        pofile.write_po(file, catalog)
    catalogues.update(locale, template)
    settings.LOCALE_PATHS = [locale]
    with translation.override("de"):
        yield


def test_a_board_is_translated_and_a_name_stays_text(in_german):
    board = engines["jinja2"].from_string(BOARD)
    assert board.render({"name": "<b>", "lumps": 1}) == "&lt;b&gt; hat einen Brocken"
    assert board.render({"name": "ada", "lumps": 3}) == "ada hat 3 Brocken"
    with translation.override("en"):
        assert board.render({"name": "ada", "lumps": 3}) == "ada has 3 lumps"


def test_a_page_is_translated(in_german):
    page = engines["django"].from_string(PAGE).render({"name": "ada"})
    assert "Du bist dran" in page
    assert "Weiter an ada" in page


def test_code_without_django_is_translated(in_german):
    assert ngettext("%(count)d die", "%(count)d dice", 2) % {"count": 2} == "2 Würfel"
