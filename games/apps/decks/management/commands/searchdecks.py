from itertools import cycle, islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.apps.bots.management.base import count, keep
from games.apps.decks.management.base import DeckCommand
from games.core.bots.planner import hard, normal, rush
from games.core.engine import records
from games.titles.planetoria.bot import reports
from games.titles.planetoria.bot.deck_search import LAST_RUSH_ROUND, DeckSearch, Found
from games.titles.planetoria.bot.trials import STARTER_DECKS, Arena, NamedDeck, wins_of

FINALISTS = 3


class Command(DeckCommand):
    help = "Evolve decks for the quickest kill, for the most wins, and against the best: --games games each."
    default_games = 320
    default_seed = "search"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--trials", type=count, default=24, help="games for each pairing of the decks found (%(default)s)"
        )
        parser.add_argument("--quickest", action="store_true", help="search only for the quickest kill")
        parser.add_argument(
            "--save", type=Path, metavar="DIR", help="write the decks and the quickest kill's record here"
        )

    def handle(self, *args: Any, games: int, seed: str, trials: int, save: Path | None, **given: Any) -> None:
        _, options = self.table(given, seats=2)
        decks, self.folder = self.given_decks(given, options), save
        for deck in [*STARTER_DECKS, *decks]:  # Now, so that a bad folder is found before the search.
            self.save(f"{deck.name}.txt", deck.kit.encode())
        with tqdm(unit="game", leave=False, disable=None) as progress:
            search = DeckSearch(Arena(options, seed, progress.update), games)
            quickest = search.quickest(decks)
            self.report_quickest(quickest)
            if not given["quickest"]:
                self.try_against_hard(search.arena, quickest.decks[0], trials)
                self.find_strongest(search, [*quickest.decks[:2], *decks], trials)

    def report_quickest(self, found: Found) -> None:
        self.say(f"## The quickest kill: {len(found.games):,} games, up to round {LAST_RUSH_ROUND}\n")
        self.say(reports.by_round(found.games))
        if kills := [game for game in found.games if game.planet_destroyed]:
            game = min(kills, key=lambda game: (game.rounds, game.wins[1]))
            winner = game.decks[game.wins.index(1)]
            self.say(f"The quickest win is {winner.name}'s, in round {game.rounds}.\n")
            self.show(winner)
            self.save("quickest.json", records.write(game.record))
        else:
            self.say("No planet was destroyed.\n")

    def try_against_hard(self, arena: Arena, deck: NamedDeck, trials: int) -> None:
        """The search's defender guards against no kill. The second seat is the better one for a rush."""
        starters = islice(cycle(STARTER_DECKS), trials)
        played = reports.distinct(arena.play((starter, deck), (hard, rush)) for starter in starters)
        self.say(f"## {deck.name} under `rush`, in the second seat, against the starters under `hard`\n")
        self.say(reports.by_round(played))
        self.say(f"The rush wins {reports.share(game.wins[1] for game in played)}.\n")

    def find_strongest(self, search: DeckSearch, decks: list[NamedDeck], trials: int) -> None:
        strongest, arena = search.strongest(decks), search.arena
        best = strongest.decks[0]
        rivals = search.against(best, [*strongest.decks, *decks])
        games, strong = strongest.games + rivals.games, [*dict.fromkeys(strongest.decks + rivals.decks)]
        self.say(f"## The strongest decks: {len(games):,} games\n")
        self.say(reports.by_round(games))
        self.say(reports.by_deck(strong, games))
        self.say(reports.by_card(strong, games, search.cards))

        # New games: in those that chose a deck, its luck counts for it.
        finalists, starters = rivals.decks[:FINALISTS], [deck for deck in STARTER_DECKS if deck != best]
        played = [game for deck in finalists for game in arena.pairing(best, deck, normal, trials)]
        played += [
            game for deck in [best, *starters] for game in arena.pairing(best, deck, normal, trials // 4)
        ]
        played = reports.distinct(played)
        self.say(f"## {best.name}, the best, in new games under `normal`\n")
        self.say(reports.summary(played))
        self.say(reports.by_round(played))
        self.say(reports.by_pairing([*dict.fromkeys([best, *finalists, *starters])], played))
        against_starters = [game for game in played if {*game.decks} & {*starters}]
        self.say(f"Against the starters it wins {reports.share(wins_of(best, against_starters))}.\n")
        for deck in (best, *finalists):
            self.show(deck)

    def show(self, deck: NamedDeck) -> None:
        self.say(f"{deck.name}: {', '.join(deck.kit.splitlines())}\n")
        self.save(f"{deck.name}.txt", deck.kit.encode())

    def save(self, name: str, content: bytes) -> None:
        if self.folder:
            keep(self.folder / name, content)

    def say(self, text: str) -> None:
        tqdm.write(text, file=self.stdout)
        self.stdout.flush()
