"""Whether a game fits a screen: over a whole game, after every tap, each lit place is in sight, uncovered and
at least 28 px, and nothing scrolls.

    python -m tests.browser.fit moon --option adventure=2 --seats 4 --size 390x664 --size 1440x800
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path


def faults_in(page, played, folder, *, beginnings=12, shots=0):
    """One line for each kind of fault, with a screenshot of its first case. `shots` takes more."""
    first, counts = {}, {}
    size = "{width}x{height}".format(**page.viewport_size)
    spacing = max(len(played.positions) // shots, 1) if shots else 0

    def photograph(position, keys):
        path = folder / re.sub(r"[^\w.-]+", "_", "-".join([size, f"{position.number:04}", *keys]) + ".png")
        page.evaluate("keys => fit.begin(keys)", keys)
        page.screenshot(path=path)
        return path

    for index, position in enumerate(played.positions):
        check = "([html, most]) => (fit.show(html), fit.faults(most))"
        for found in page.evaluate(check, [position.update, beginnings]):
            line = f"{found['what']} {found['fault']}"
            kind = re.sub(r"[-.\d]+", "", f"{found['what'].split('-')[0]} {found['fault']}")
            counts[kind] = counts.get(kind, 0) + 1
            if kind not in first:
                shot = photograph(position, found["keys"]) if len(first) < 12 else ""
                first[kind] = f"{size}, move {position.number}, taps {found['keys']}: {line} {shot}"
        if shots and (index % spacing == 0 or position is played.positions[-1]):
            for keys in [[], *page.evaluate("fit.beginnings()")[-1:]]:
                photograph(position, keys)
    return [f"{line} ({counts[kind]} like it)" for kind, line in first.items()]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--size", action="append", metavar="WIDTHxHEIGHT", help="default: 390x664")
    parser.add_argument("--theme", choices=["dark", "light"], default="dark")
    parser.add_argument("--language", default="en")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--every", type=int, default=8, help="check one decision in so many")
    parser.add_argument("--guided", action="store_true", help="with lessons")
    parser.add_argument("--shots", type=int, nargs="?", const=4, default=0, help="of so many positions")
    parser.add_argument("--out", type=Path, help="the folder for screenshots")
    args = parser.parse_args()

    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from playwright.sync_api import sync_playwright

    from tests.browser.conftest import CHROMIUM
    from tests.browser.positions import Game, play, showing

    options = dict(option.split("=") for option in args.option)
    played = play(Game(args.game, args.seats, options, args.seed, args.guided, args.language), args.every)
    folder = args.out or Path(tempfile.mkdtemp(prefix="fit-"))
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for size in args.size or ["390x664"]:
            with showing(browser, played, *map(int, size.split("x")), args.theme) as page:
                faults += faults_in(page, played, folder, shots=args.shots)
    print(
        *faults, f"{len(faults)} kinds of fault in {len(played.positions)} positions. See {folder}", sep="\n"
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
