from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from games.leagues import receivers, stakes  # noqa: F401
        from games.tables.stakes import sources

        sources.append(stakes.of_forfeit)
