"""Can one visitor slow a running site, and does a restart grow with it? `docs/performance.md` has the method.

    python -m tests.benchmarks.shares [--scale 0.1] [PART ...]

Each part gets a new `serve` with production settings, on loopback, capped at 1 GB (Linux).
"""

import argparse
import asyncio
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from tests.site import Site

LOADS = "padded rapid sockets exports records bots reviews notices polling half-sent".split()  # noqa: SIM905
PARTS = [*LOADS, "restart"]


def run(part, scale, template):
    """This process sets tables up in the site's own database, and so can only ever know one site."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, DJANGO_SETTINGS_MODULE="config.settings", PROXIES="1")
        shutil.copytree(template / "data", site.env["DATA_DIR"])
        os.environ.clear()
        os.environ.update(site.env, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        from django.conf import settings

        from tests.benchmarks import share_parts

        settings.MOVES_PER_SECOND = 100_000  # Only here, where games are set up.

        def size(full):
            return max(round(full * scale), 10)

        if part == "restart":
            share_parts.restart(site, size)
        else:
            asyncio.run(share_parts.measure(site, part, size))
        assert "Traceback" not in site.log.read_text(), site.log.read_text()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the numbers of games and moves")
    parser.add_argument("--template", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))

    if asked.template:
        run(asked.parts[0], asked.scale, asked.template)
        return
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    with tempfile.TemporaryDirectory() as template:
        with Site(template, DJANGO_SETTINGS_MODULE="config.settings"):
            pass  # A first start migrates and collects the static files, which is done once for all.
        command = [sys.executable, "-m", __spec__.name, "--template", template, "--scale", str(asked.scale)]
        failed = [part for part in asked.parts or PARTS if subprocess.run([*command, part]).returncode]
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
