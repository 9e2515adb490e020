from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "games.apps.decks"

    def ready(self) -> None:
        from games.apps.decks.services import playable_decks
        from games.apps.tables import kits
        from games.titles.planetoria.rules import GAME

        kits.sources[GAME.slug] = playable_decks
