import pytest
from django.conf import settings
from django.test import override_settings

from tests.languages import pseudo


@pytest.fixture(scope="module")
def pseudo_locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo.write_catalogue(folder)
    with override_settings(LOCALE_PATHS=[folder], LANGUAGES=[*settings.LANGUAGES, (pseudo.CODE, "Псевдо")]):
        yield pseudo.CODE
