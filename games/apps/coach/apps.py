from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "games.apps.coach"

    def ready(self) -> None:
        from games.apps.coach import receivers  # noqa: F401
