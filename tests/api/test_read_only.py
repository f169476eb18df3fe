"""A server that could not write says so as it starts, and not at each call."""

import shutil
import subprocess

import pytest

from tests.support.postgres import PASSWORD
from tests.support.processes import cli, environment, make_database, started
from tests.support.read_only import with_read_only

BOATS = "CREATE TABLE boats (id INTEGER PRIMARY KEY); INSERT INTO boats VALUES (1), (2)"


def complaint(home, path, *arguments):
    done = subprocess.run(
        with_read_only(path, *arguments),
        env=environment(MOCKIVERSE_HOME=home),
        input="",
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def used_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("read_only") / "home"
    cli(home, "add", "harbour", make_database(home.with_name("harbour.db"), BOATS))
    cli(home, "call", "harbour", "count_boats")
    return home


@pytest.mark.parametrize(
    ("part", "command", "named"),
    [
        (".", "serve --port=0", "traces"),
        ("traces/traces.sqlite", "serve --port=0", "traces/traces.sqlite"),
        ("traces", "call harbour count_boats", "traces"),
        (".cache", "serve --port=0", ".cache"),
        (".cache", "stdio", ".cache"),
    ],
)
def test_what_cannot_be_written_is_named(used_home, part, command, named):
    said = complaint(used_home, used_home / part, *command.split())
    assert f"{used_home / named} is read-only" in said


def test_a_read_only_home_that_is_new_is_named(tmp_path):
    assert f"{tmp_path} is read-only" in complaint(tmp_path, tmp_path, "serve", "--port=0")


def test_a_read_only_home_is_served_if_nothing_must_be_written_there(used_home, tmp_path):
    options = ["--port=0", "--domain=harbour", f"--trace-store=sqlite:///{tmp_path}/t.sqlite"]
    command = with_read_only(used_home, "serve", *options)
    with started(command, env=environment(MOCKIVERSE_HOME=used_home)) as http:
        run = http.post("/runs", json={"domain": "harbour", "toolsets": ["dashboard", "slot"]})
        tools = f"{run.json()['url']}/tools"
        assert http.get(f"{tools}/count_boats").json()["rows"] == [{"boat_count": 2}]
        assert http.get(f"{tools}/get_data?tool_universe_id=boats").json()["num_records"] == 2

    home = shutil.copytree(used_home, tmp_path / "home")
    (home / "documents/harbour").mkdir(parents=True, exist_ok=True)
    (home / "documents/harbour/tides.md").write_text("High water is at noon.")
    assert "harbour needs it" in complaint(home, home, "serve", *options)


def test_a_postgres_store_that_cannot_be_written_stops_the_server(used_home, postgres):
    url = postgres.empty()
    database = url.rpartition("/")[2]
    cli(used_home, "call", "harbour", "count_boats", "--trace-store", url)
    postgres.run(database, f"CREATE USER {database} PASSWORD '{PASSWORD}'")
    postgres.run(database, f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {database}")
    serve = ["serve", "--port=0", "--trace-store"]
    reader = postgres.url(database, database)
    assert "may not write" in cli(used_home, *serve, reader, status=2).stderr
    postgres.run(database, f"ALTER DATABASE {database} SET default_transaction_read_only = on")
    assert "is read-only" in cli(used_home, *serve, url, status=2).stderr
