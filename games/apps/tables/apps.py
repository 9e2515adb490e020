from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.apps.tables"

    def ready(self) -> None:
        from games.apps.tables import receivers  # noqa: F401
