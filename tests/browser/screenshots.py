"""`python -m tests.browser.screenshots FOLDER` saves the same position of each game in all three engines."""

import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.site import Site


def arguments(engines, games):
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--game", action="append", choices=games, help="default: all")
    parser.add_argument("--engine", action="append", choices=engines, help="default: all")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--turns", type=int, default=3, help="turns that each seat plays first")
    parser.add_argument("--dark", action="store_true", help="as on a system with a dark theme")
    return parser.parse_args()


def main():
    from games.titles.registry import GAMES
    from tests.browser.engines import DESKTOP, ENGINES, PHONE, Seat, deal, set_viewport

    real_games = [game for game in GAMES if game != "comet"]
    chosen = arguments(ENGINES, real_games)
    games, options = chosen.game or real_games, dict(option.split("=") for option in chosen.option)
    chosen.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, Site(scratch) as site:
        for engine in chosen.engine or ENGINES:
            tables = site.call(deal, [[game, chosen.seats, options] for game in games])
            with ENGINES[engine](chosen.dark) as driver:
                for game, table in zip(games, tables, strict=True):
                    seat = Seat(driver, site, table)
                    seat.skip_turns(chosen.turns)
                    for size in (PHONE, DESKTOP):
                        set_viewport(driver, size)
                        seat.reload()
                        path = chosen.folder / f"{game}-{size[0]}x{size[1]}-{engine}.png"
                        driver.save_screenshot(path)
                        print(path)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
