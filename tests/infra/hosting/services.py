"""PostgreSQL, pgbouncer, Redis, nginx and a mail server, each a real one on a free loopback port."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from email import message_from_bytes
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller

from tests.migrated import template
from tests.site import ROOT, Site, free_port, wait_for

MIGRATED = "migrated"  # The database that every PostgreSQL server here starts with, for others to copy.


def program(*names):
    """Where it is installed, under any of these names. Without it the test is skipped, except in CI."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, versions)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {names[0]} on the PATH.")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def from_the_manual(language):
    """The one block of this language in docs/hosting.md."""
    [block] = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
    return block


class Service:
    """`with Service() as service:` runs it. After `stop()`, `start()` brings it back on the same port."""

    stop_signal = signal.SIGTERM
    run_as = {}
    process = None

    def __enter__(self):
        # Not pytest's folder, which another user could not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="slow-orbit-service-"))
        self.port = free_port()
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, **self.run_as
            )
        wait_for(self._is_up, what=type(self).__name__)

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        return self.answers()

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process is not None:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # Like a crash: no checkpoint, and no goodbye to its clients.
    run_as = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.

    def prepare(self):
        release = subprocess.check_output([program("postgres"), "--version"], text=True).split()[2]
        shutil.copytree(template(f"postgres-{release}", _migrate_a_cluster), self.folder / "data")
        if self.run_as:
            for path in (self.folder, *self.folder.rglob("*")):
                shutil.chown(path, **self.run_as)

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def url(self, database="postgres"):
        return f"postgres://orbit@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The DATABASE_URL of a migrated database that has no players yet."""
        return self.empty_database(f"TEMPLATE {MIGRATED}")

    def empty_database(self, options=""):
        """The DATABASE_URL of an empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


class _NewPostgres(Postgres):
    stop_signal = signal.SIGINT  # A clean stop, so that its copies start without recovery.

    def prepare(self):
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)
        options = ["--username=orbit", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        command = [program("initdb"), *options, "data"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.run_as)


def _migrate_a_cluster(folder):
    with _NewPostgres() as postgres:
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {MIGRATED}")
        Site(postgres.folder / "site", DATABASE_URL=postgres.url(MIGRATED)).manage("migrate")
        postgres.stop()
        shutil.copytree(postgres.folder / "data", folder)


class PgBouncer(Service):
    """In transaction mode, and handing each transaction the session that has waited longest."""

    run_as = Postgres.run_as

    def __init__(self, postgres):
        self.postgres = postgres

    def prepare(self):
        (self.folder / "users").write_text('"orbit" ""')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)

    def command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Service):
    stop_signal = signal.SIGKILL

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"


class Nginx(Service):
    """The manual's configuration, with only its ports, name and certificate changed."""

    def __init__(self, *site_ports):
        self.site_ports = site_ports

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def prepare(self):
        self.folder.chmod(0o755)  # Started by root, its workers are another user's.
        self.certificate, key = self.folder / "fullchain.pem", self.folder / "privkey.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=orbit -addext subjectAltName=IP:127.0.0.1"
        command = [program("openssl"), *request.split(), "-out", self.certificate, "-keyout", key]
        subprocess.run(command, check=True, capture_output=True)

        self.plain_port = free_port()
        second = "[::1]" if has_ipv6() else "127.0.0.2"
        changes = {
            "server 127.0.0.1:8000": f"server 127.0.0.1:{self.site_ports[0]}",
            "# server 127.0.0.1:8001": f"server 127.0.0.1:{self.site_ports[1]}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen [::]:80": f"listen {second}:{self.plain_port}",
            "listen [::]:443": f"listen {second}:{self.port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/orbit.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "orbit.example.org": "127.0.0.1",
        }
        site = from_the_manual("nginx")
        for old, new in changes.items():
            assert old in site
            site = site.replace(old, new)
        buffers = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = f"daemon off; pid pid; events {{}} http {{ access_log access.log; {buffers}\n{site}}}"
        (self.folder / "nginx.conf").write_text(config)

    def command(self):
        return [program("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]


class MailServer:
    """It is down until `start()`."""

    def __init__(self):
        self.port, self.inbox, self.server = free_port(), [], None
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(message_from_bytes(envelope.content))
        return "250 OK"

    def start(self):
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self.server.start()

    def stop(self):
        if self.server is not None:
            self.server.stop()
            self.server = None
