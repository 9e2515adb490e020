from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "games.apps.pages"

    def ready(self) -> None:
        from games.apps.pages import receivers  # noqa: F401
