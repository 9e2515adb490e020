from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.apps.daily"

    def ready(self) -> None:
        from games.apps.daily import receivers  # noqa: F401
