"""The data that every server is given, how each is started, and a row of the results."""

import os
import shlex
import sqlite3
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.processes import MOCKIVERSE, Http, mockiverse, over_http, over_stdio, serve_command

HEROES = [f"Hero {n}" for n in range(1, 751)]
_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"

# VAKRA serves only the tables that it knows. These have the names and sizes of BIRD's superhero.
_SUPERHERO = f"""
CREATE TABLE superhero (
    id INTEGER PRIMARY KEY, superhero_name TEXT, full_name TEXT, gender_id INTEGER,
    eye_colour_id INTEGER, hair_colour_id INTEGER, skin_colour_id INTEGER, race_id INTEGER,
    publisher_id INTEGER, alignment_id INTEGER, height_cm INTEGER, weight_kg INTEGER
);
CREATE TABLE superpower (id INTEGER PRIMARY KEY, power_name TEXT);
CREATE TABLE hero_power (
    hero_id INTEGER REFERENCES superhero (id), power_id INTEGER REFERENCES superpower (id)
);
{_COUNTING.format(len(HEROES))} INSERT INTO superhero SELECT
    i, 'Hero ' || i, printf('Person %08x', i * 2654435761 % 4294967296), i % 3, i * 7 % 35,
    i * 11 % 35, i * 13 % 35, i * 17 % 61, i * 19 % 25, i % 4, 150 + i * 37 % 71, 45 + i * 41 % 97
FROM n;
{_COUNTING.format(167)} INSERT INTO superpower SELECT i, 'Power ' || i FROM n;
{_COUNTING.format(5825)} INSERT INTO hero_power SELECT i % 750 + 1, i * 31 % 167 + 1 FROM n;
CREATE INDEX hero_by_name ON superhero (superhero_name);
CREATE INDEX powers_of_hero ON hero_power (hero_id);
CREATE INDEX heroes_of_power ON hero_power (power_id);
"""
# Orders, under the name of a table that VAKRA will load whole.
_LANGUAGE_CORPUS = f"""
CREATE TABLE words (
    id INTEGER PRIMARY KEY, customer_id INTEGER, quantity INTEGER, amount REAL,
    status TEXT, city TEXT, order_date TEXT, reference TEXT
);
{_COUNTING.format(1_000_000)} INSERT INTO words SELECT
    i, i * 7919 % 50021, i * 31 % 19 + 1, i * 104729 % 100003 / 100.0, 'status ' || (i * 13 % 7),
    'city ' || (i * 37 % 401), date('2020-01-01', (i * 17 % 1801) || ' days'),
    printf('R-%08x', i * 2654435761 % 4294967296)
FROM n;
"""
_SLOW_TOOL = """
tools:
  count_to:
    description: Count to a number.
    parameters: {n: {type: integer, description: Where to stop.}}
    sql: >-
      WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < :n)
      SELECT count(*) AS counted FROM c
"""
_DATABASES = {"superhero": _SUPERHERO, "language_corpus": _LANGUAGE_CORPUS}


class Bench:
    def __init__(self, folder, options):
        self.folder, self.options = folder, options

    def database(self, name):
        """Where VAKRA looks for it."""
        path = self.folder / "db" / name / f"{name}.sqlite"
        if not path.exists():
            path.parent.mkdir(parents=True)
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(_DATABASES[name])
        return path

    def home(self, *names):
        home = self.folder / "home"
        for name in names:
            if not (home / "databases" / name).exists():
                mockiverse(home, "add", name, self.database(name))
                with (home / "domains" / f"{name}.yaml").open("a") as file:
                    file.write(_SLOW_TOOL)
        return home

    @cached_property
    def built_home(self):
        """One with every built-in domain and the default suite, and nothing else."""
        home = self.folder / "built"
        mockiverse(home, "build")
        if not (home / "tasks").exists():
            mockiverse(home, "tasks", "generate")
        return home

    @property
    def starts_vakra(self):
        return bool(self.options.vakra_mcp) and "{port}" in (self.options.vakra_rest or "")

    def ours(self, *names):
        return over_http(serve_command(self.home(*names)))

    def ours_on_stdio(self, name, toolset):
        scope = ["--domain", name, "--toolset", toolset]
        return over_stdio([*MOCKIVERSE, "stdio", *scope, "--home", self.home(name)])

    def peer(self, *arguments, **variables):
        command = [self.options.peers.absolute(), "-m", *arguments]
        return over_http(command, cwd=Path(__file__).parent, env=os.environ | variables)

    def vakra_rest(self):
        given = self.options.vakra_rest
        self.database("superhero")
        if given.startswith("http://"):
            return nullcontext(Http(urlsplit(given).netloc))
        return over_http(shlex.split(given), cwd=self.folder)

    @contextmanager
    def vakra_mcp(self):
        """Its REST server, and its MCP wrapper."""
        with self.vakra_rest() as rest:
            variables = {"FASTAPI_BASE_URL": f"http://{rest.address}", "MCP_DOMAIN": "superhero"}
            with over_stdio(self.options.vakra_mcp, env=os.environ | variables) as wrapper:
                yield rest, wrapper

    def vakra_slot(self, name):
        variables = {"MCP_DOMAIN": name, "MCP_DB_ROOT": str(self.database(name).parents[1])}
        return over_stdio(self.options.vakra_slot, cwd=self.folder, env=os.environ | variables)


@dataclass
class Row:
    work: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    """The least ratio that will do. Above 1, ours is the better figure."""

    def __str__(self):
        cells = [self.work, self._shown(self.ours), self.peer, "", "", ""]
        if self.theirs is not None:
            ratio = self.ours / self.theirs if self.unit == "/s" else self.theirs / self.ours
            cells[3:5] = self._shown(self.theirs), f"{ratio:.{2 if ratio < 10 else 0}f}"
            if self.target:
                cells[5] = f"{self.target:g}: {'met' if ratio >= self.target else 'MISSED'}"
        return f"| {' | '.join(cells)} |"

    def _shown(self, figure):
        number = f"{figure:,.{2 if figure < 1 else 1 if figure < 100 else 0}f}"
        return f"{number}{'' if self.unit == '/s' else ' '}{self.unit}"
