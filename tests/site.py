"""A real site in its own process, for tests that need more than Django's test client."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.migrated import template

ROOT = Path(__file__).parent.parent
DATABASE = "slow-orbit.sqlite3"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=60, what="the condition"):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, f"Waited {seconds} s for {what}."
        time.sleep(0.05)
    return found


def _migrate(folder):
    Site(folder).manage("migrate")


def copy_migrated_database(path):
    shutil.copyfile(template("sqlite", _migrate) / "data" / DATABASE, path)


class Site:
    """`with Site(folder) as site:` serves at `site.url`. Keywords become environment variables."""

    process = None
    program, cwd = [sys.executable, "manage.py"], ROOT

    def __init__(self, folder, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = int(env.get("PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"serve-{self.port}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process would compile the project again.
        self.env = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "TEST_SITE": "1",
            "DATA_DIR": str(self.folder / "data"),
            "PORT": str(self.port),
            **env,
        }

    def launch(self, *command):
        """Start `serve`, or another command that keeps running, and do not wait for it."""
        with self.log.open("a") as log:
            arguments = [*self.program, *(command or ["serve"])]
            self.process = subprocess.Popen(arguments, cwd=self.cwd, env=self.env, stdout=log, stderr=log)
        return self

    def start(self, *command):
        """Serve from a migrated database. To have a site make its own, `launch` it."""
        return self.with_database().launch(*command).wait_until_ready()

    def wait_until_ready(self):
        wait_for(self.answers, 180, "the site to start")
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            # With `verify`, each try would first load the system's certificates.
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self):
        if self.process is not None:
            self.process.terminate()
            self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait(60)

    def _run(self, *command):
        arguments = [*self.program, *command]
        return subprocess.run(
            arguments, cwd=self.cwd, env=self.env, capture_output=True, text=True, timeout=900
        )

    def manage(self, *command):
        """Run a command against this site's data, and return what it prints."""
        done = self._run(*command)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def refusal(self, *command):
        """Run a command that must fail, and return its reason."""
        done = self._run(*command)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr.strip()

    def call(self, function, *arguments):
        """Call a module's function in a process of this site. What goes in and out is JSON."""
        call = f"{function.__name__}(*json.loads({json.dumps(arguments)!r}))"
        code = (
            f"import json; from {function.__module__} import {function.__name__}; print(json.dumps({call}))"
        )
        return json.loads(self.manage("shell", "--no-imports", "-c", code).splitlines()[-1])

    def with_database(self):
        """Give a new SQLite site its tables, sooner than it would make them."""
        database = Path(self.env["DATA_DIR"], DATABASE)
        if "DATABASE_URL" not in self.env and not database.exists():
            database.parent.mkdir(parents=True, exist_ok=True)
            copy_migrated_database(database)
        return self

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
