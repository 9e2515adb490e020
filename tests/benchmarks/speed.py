"""How fast and how small is a running site? `docs/performance.md` has the method and the figures.

    python -m tests.benchmarks.speed [--json FILE] [PART ...]

Each part gets a new `serve` with production settings, on loopback.
"""

import argparse
import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from tests.site import Site

USUAL_PARTS = ["peer", "taps"]
PARTS = [*USUAL_PARTS, "late", "visit", "busy", "stored", "memory"]


def run(part, json_file):
    """This process sets tables up in the site's own database, and so can only ever know one site."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, DJANGO_SETTINGS_MODULE="config.settings") as site,
    ):
        os.environ.clear()
        os.environ.update(site.env, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        from tests.benchmarks import parts

        print(f"{part} (load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
        figures = asyncio.run(parts.PARTS[part](site))
        assert "Traceback" not in site.log.read_text(), site.log.read_text()
    if figures and json_file:
        earlier = json.loads(json_file.read_text() or "{}") if json_file.exists() else {}
        json_file.write_text(json.dumps(earlier | figures, indent=2) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; the first two if none"
    )
    parser.add_argument("--json", type=Path, help="where to add the worst game's figures")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))

    if len(asked.parts) == 1:
        run(asked.parts[0], asked.json)
        return
    for part in asked.parts or USUAL_PARTS:
        to_file = ["--json", asked.json] if asked.json else []
        subprocess.run([sys.executable, "-m", "tests.benchmarks.speed", part, *to_file], check=True)


if __name__ == "__main__":
    main()
