from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.apps.daily"

    def ready(self) -> None:
        from games.apps.daily import challenges
        from games.apps.tables import stakes

        stakes.sources.append(challenges.stakes_of)
