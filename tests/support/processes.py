"""Runs the product as a user does."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager

import httpx
import psycopg

from tests.support.forked import run_forked

COMMAND = [sys.executable, "-m", "mockiverse"]
# The homes whose traces go to PostgreSQL, each with its URL.
SHARED_STORES = {}


def environment(**extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith("MOCKIVERSE_")}
    if store := SHARED_STORES.get(extra.get("MOCKIVERSE_HOME")):
        kept["MOCKIVERSE_TRACE_STORE"] = store
    return kept | {name: str(value) for name, value in extra.items()}


def cli(home, *arguments, status=0, cwd=None, **variables):
    arguments, given = list(map(str, arguments)), environment(MOCKIVERSE_HOME=home, **variables)
    if "PYTHONHASHSEED" in variables:  # which is read only as Python starts
        options = {"capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run([*COMMAND, *arguments], env=given, cwd=cwd, **options)
    else:
        done = run_forked(arguments, given, cwd, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def strict_json(text):
    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


@contextmanager
def started(command, **options):
    """A server's process and an HTTP client for the address that it prints."""
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, **options
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, (log.seek(0), log.read())
            printed = httpx.URL(address.group())
            with httpx.Client(
                base_url=printed.copy_with(query=None), timeout=120, trust_env=False
            ) as http:
                assert http.get("/healthz").status_code == 200
                http.process, http.printed = process, printed
                yield http
        finally:
            process.terminate()


def serving(home, *options, **variables):
    command = [*COMMAND, "serve", "--port", "0", *options]
    return started(command, env=environment(MOCKIVERSE_HOME=home, **variables))


@contextmanager
def viewing(home, **variables):
    """A client that has the token from the address that `view` prints."""
    command = [*COMMAND, "view", "--port", "0"]
    with started(command, env=environment(MOCKIVERSE_HOME=home, **variables)) as http:
        http.headers["authorization"] = f"Bearer {http.printed.params['token']}"
        yield http


def make_database(path, sql, collations=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        for name, compare in (collations or {}).items():
            connection.create_collation(name, compare)
        connection.executescript(sql)
    return path


def plain_sql(path, sql, parameters=()):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        return connection.execute(sql, parameters).fetchall()


def tasks_in(home):
    paths = sorted(home.glob("tasks/*/*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def store_sql(home, sql, *parameters):
    """Uses nothing of ours, as a scorer in another language would."""
    if url := SHARED_STORES.get(home):
        store, sql = psycopg.connect(url), sql.replace("?", "%s")
    else:
        store = sqlite3.connect(f"{(home / 'traces/traces.sqlite').as_uri()}?mode=rw", uri=True)
    with closing(store), store:
        cursor = store.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else None


def stored_records(home, run_id):
    names = ("step_index", "kind", "transport", "tool_name", "args", "tool_output", "error_code")
    select = f"SELECT {', '.join(names)} FROM trace WHERE run_id = ? ORDER BY id"
    rows = store_sql(home, select, run_id)
    return [dict(zip(names, row, strict=True)) for row in rows]


def attached_messages(home, run_id):
    parts = store_sql(home, "SELECT messages FROM attachments WHERE run_id = ? ORDER BY id", run_id)
    return [message for (part,) in parts for message in json.loads(part)]
