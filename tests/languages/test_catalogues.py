"""The catalogues that ship are whole and current. `make messages` brings them up to date."""

import re
from collections import defaultdict
from functools import cache
from io import BytesIO

import pytest
from babel.messages import mofile, pofile
from django.conf import settings

from games.infra import catalogues

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
SITE = catalogues.ROOT / "games" / "locale"
GAMES = [path for path in settings.LOCALE_PATHS if path != SITE]
PLACE = re.compile(r"%\(\w+\)[-+ .\d]*[a-z]|%[sd%]|<[^>]*>")

each_catalogue = pytest.mark.parametrize("locale", [SITE, *GAMES], ids=lambda path: path.parent.name)
pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@cache
def read(locale, language):
    with (locale / language / "LC_MESSAGES/django.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def entries(catalog):
    return {(message.context, message.id): message for message in catalog if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@each_catalogue
def test_a_catalogue_has_the_marked_sentences_and_no_others(locale, language):
    source = (catalogues.ROOT, catalogues.SITE_SOURCES) if locale == SITE else (locale.parent,)
    assert entries(read(locale, language)).keys() == entries(catalogues.messages_in(*source)).keys()


@each_catalogue
def test_every_sentence_is_translated(locale, language):
    messages = entries(read(locale, language)).values()
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == []


@each_catalogue
def test_the_compiled_catalogue_is_current(locale, language):
    compiled = BytesIO()
    mofile.write_mo(compiled, read(locale, language))

    def words(data):
        return {(one.context, str(one.id)): one.string for one in mofile.read_mo(BytesIO(data)) if one.id}

    assert words((locale / language / "LC_MESSAGES/django.mo").read_bytes()) == words(compiled.getvalue())


@each_catalogue
def test_a_translation_keeps_its_places_and_cannot_break_the_markup(locale, language):
    """Templates trust a translation, so a straight quote would end an attribute. "One" may drop its count."""
    for message in entries(read(locale, language)).values():
        english, translations = forms(message.id), forms(message.string)
        places = [set(PLACE.findall(text)) for text in translations]
        assert places[-1] == set(PLACE.findall(english[-1])), message.id
        assert set().union(*places) <= set(PLACE.findall("".join(english))), message.id
        special = set('"<>&%') - set(PLACE.sub("", "".join(english)))
        assert not special & set(PLACE.sub("", "".join(translations))), message.id


def test_catalogues_agree_on_a_sentence_that_they_share(language):
    """Django merges them, so one would win everywhere. A context tells two meanings apart."""
    translations = defaultdict(set)
    for locale in (SITE, *GAMES):
        for (context, english), message in entries(read(locale, language)).items():
            translations[context, forms(english)[0]].add(tuple(forms(message.string)))
    assert {key: found for key, found in translations.items() if len(found) > 1} == {}
