from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.apps.notices"

    def ready(self) -> None:
        from games.apps.notices import guests, receivers  # noqa: F401
