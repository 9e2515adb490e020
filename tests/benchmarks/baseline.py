"""An earlier commit of Slow Orbit, served beside today's, to measure against."""

import json
import subprocess
import tarfile
from io import BytesIO

from tests.benchmarks import ours
from tests.site import ROOT, Site

COMMIT = "ebe33a4"  # The last that sent whole boards.

# This runs in that commit, so it has that commit's module paths.
START_A_TABLE = """
import json, secrets
from django.test import Client
from accounts.models import User
from games.tables.clocks import PRESETS
from games.tables.starting import Player, start_table

def start(slug, seed):
    users, clients = [User.objects.create_user(secrets.token_hex(6)) for _ in "ab"], [Client(), Client()]
    for user, client in zip(users, clients):
        client.force_login(user)
    table = start_table(slug, [*map(Player, users)], clock=PRESETS["live-easy"], seed=seed)
    return table.get_absolute_url(), [client.cookies["sessionid"].value for client in clients]

print(json.dumps(start(%r, %r)))
"""


class BaselineSite(Site):
    cwd = ROOT / "build" / COMMIT

    def __init__(self, folder):
        if not self.cwd.exists():
            archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True)
            with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
                files.extractall(self.cwd, filter="data")
        super().__init__(folder, DJANGO_SETTINGS_MODULE="config.settings")

    def with_database(self):
        return self  # It makes its own, without the later migrations.


class Table(ours.Table):
    def start(self, slug, seed, users):
        printed = self.site.manage("shell", "--no-imports", "-c", START_A_TABLE % (slug, seed))
        return json.loads(printed.splitlines()[-1])
