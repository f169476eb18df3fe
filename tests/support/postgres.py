"""A real PostgreSQL server, for the length of a block."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.needs import missing

PASSWORD = "s3cret-Pa55"


class Postgres:
    def __init__(self, port):
        self.port = port

    def url(self, database, user="tester"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def run(self, database, sql):
        """The rows of the first statement, if it has any."""
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def create(self, database, sql):
        self.run("postgres", f"CREATE DATABASE {database}")
        self.run(database, sql)
        return self.url(database)


def programs():
    # Debian keeps the server's programs off the PATH.
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    initdb = next(filter(None, found), None) or missing("PostgreSQL is not installed")
    return Path(initdb).resolve().parent


@contextmanager
def postgres_server():
    folder_of_programs = programs()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:

        def run(program, *arguments):
            command = [folder_of_programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        access = ("--username=tester", "--auth=scram-sha-256", "--pwfile=password")
        run("initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync")
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield Postgres(port)
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
