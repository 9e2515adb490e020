import json
from pathlib import Path
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from games.apps.history import checking
from games.apps.history.replays import names_in
from games.core.bidi import plain
from games.core.engine import records
from games.titles.registry import BOARDS, GAMES


class Command(BaseCommand):
    help = "Play a game record through the rules, and give its moves, places and scores."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a record, as downloaded from a finished game")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")

    def handle(self, *args: Any, file: Path, as_json: bool, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                record = records.read(stream.read(records.MAX_BYTES + 1))
            summary = self.summarise(record)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except records.RecordError as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(json.dumps(summary) if as_json else self.in_words(record, summary))

    def summarise(self, record: records.Record) -> dict[str, Any]:
        game = records.game_of(record, GAMES)
        checked = game.knows_rules(record.rules)
        if checked:
            match, _ = checking.play_through(game, record)
            result = match.result()
            standing = result or game.standing(match.state)
            scores, places = standing.scores, standing.places
        else:
            self.stderr.write(
                f"Not checked: this game was played under version {record.rules} of the rules, "
                f"and this site has version {game.rules_version}. This is what the record states."
            )
            checking.stated_result(game, record)
            result = record.result
            scores, places = (result.scores, result.places) if result else ([], [])
        ending = result.ending if result else None
        return {
            "game": game.slug,
            "moves": record.moves,
            "places": places,
            "scores": scores,
            "ending": ending,
            "checked": checked,
        }

    def in_words(self, record: records.Record, summary: dict[str, Any]) -> str:
        board, places = BOARDS[record.game], summary["places"]
        ending = {None: ", not finished", "abandon": ", abandoned"}.get(summary["ending"], "")
        lines = [] if summary["checked"] else [*record.log]
        lines.append(f"{board.game.title}, {record.moves:,} move{pluralize(record.moves)}{ending}")
        for seat, (name, score) in enumerate(zip(names_in(record, board), summary["scores"], strict=False)):
            lines.append(f"{ordinal(places[seat]) if places else '-':>4}  {plain(name)}: {score}")
        # Names and log lines come from the file, and must not steer the terminal.
        return "\n".join("".join(char if char.isprintable() else " " for char in line) for line in lines)
