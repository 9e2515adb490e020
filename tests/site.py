"""A real site in its own process, for tests that need more than Django's test client."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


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


class Site:
    """`with Site(folder) as site:` serves at `site.url`. Keywords become environment variables."""

    def __init__(self, folder, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = int(env.get("PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"serve-{self.port}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
        self.env = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "TEST_SITE": "1",
            "DATA_DIR": str(self.folder / "data"),
            "PORT": str(self.port),
            **env,
        }

    def spawn(self, *command):
        with self.log.open("a") as log:
            arguments = [sys.executable, "manage.py", *command]
            return subprocess.Popen(arguments, cwd=ROOT, env=self.env, stdout=log, stderr=log)

    def start(self):
        self.process = self.spawn("serve")
        wait_for(self.answers, 120, "the site to start")
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def manage(self, *command):
        """Run a command against this site's data, and return what it prints."""
        arguments = [sys.executable, "manage.py", *command]
        done = subprocess.run(arguments, cwd=ROOT, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
