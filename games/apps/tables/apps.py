from django.apps import AppConfig
from django.utils import translation

from games.core import wording


class TablesConfig(AppConfig):
    name = "games.apps.tables"

    def ready(self) -> None:
        from games.apps.tables import guests, receivers  # noqa: F401

        wording.install(translation, translation.get_language)
