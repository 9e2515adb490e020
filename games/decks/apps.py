from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "games.decks"

    def ready(self) -> None:
        from games.decks.services import playable_decks
        from games.planetoria import GAME
        from games.tables import kits

        kits.sources[GAME.slug] = playable_decks
