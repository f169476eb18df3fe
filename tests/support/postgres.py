"""A real PostgreSQL server, for the length of a block."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.needs import ROOT, missing

PASSWORD = "s3cret-Pa55"
_USER = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root


class Postgres:
    def __init__(self, folder, fsync):
        self.folder, self.port, self._fsync = folder, free_port(), fsync

    def program(self, name, *arguments):
        command = [programs() / name, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=_USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self._fsync}"
        self.program("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self):
        self.program("pg_ctl", "stop", "--mode=immediate")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def url(self, database, user="tester"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def run(self, database, sql):
        """The rows of the first statement, if it has any."""
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def empty(self):
        """A new database's URL."""
        return self.create(f"empty_{secrets.token_hex(4)}", "")

    def create(self, database, sql):
        self.run("postgres", f"CREATE DATABASE {database}")
        self.run(database, sql)
        return self.url(database)


def programs():
    # Debian keeps the server's programs off the PATH.
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    initdb = next(filter(None, found), None) or missing("PostgreSQL is not installed")
    return Path(initdb).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def postgres_server(*, fsync=False, within=None):
    """It has the compose profile's configuration, but for its address."""
    with tempfile.TemporaryDirectory(dir=within) as folder:
        server = Postgres(Path(folder), fsync)
        Path(folder, "password").write_text(PASSWORD)
        if _USER:
            shutil.chown(folder, _USER)
        access = ("--username=tester", "--auth=scram-sha-256", "--pwfile=password")
        server.program("initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync")
        shutil.copyfile(ROOT / "deploy/postgresql.conf", f"{folder}/data/postgresql.conf")
        server.start()
        try:
            yield server
        finally:
            server.crash()
