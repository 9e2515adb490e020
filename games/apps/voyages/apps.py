from django.apps import AppConfig


class VoyagesConfig(AppConfig):
    name = "games.apps.voyages"

    def ready(self) -> None:
        from games.apps.voyages import guests, receivers  # noqa: F401
