from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games.daily import challenges
        from games.tables import stakes

        stakes.sources.append(challenges.stakes_of)
