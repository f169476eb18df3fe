"""Large joins are put together from their tables, and kept on disk. Plain SQL is the oracle."""

import json
import math
import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from mockiverse import Mockiverse
from mockiverse.core.sqlite import literal
from mockiverse.state.data import RunData
from mockiverse.tools.chain import batches, disk_cache, joining, loading
from mockiverse.tools.chain.frame import Frame
from mockiverse.tools.chain.universe import Join, Universe, UniverseSource, parse_universe
from tests.support.in_process import Local

pytestmark = pytest.mark.quick

SHOP = """
CREATE TABLE towns (code TEXT COLLATE NOCASE PRIMARY KEY, name TEXT, note TEXT);
INSERT INTO towns VALUES ('b', 'Bath', CAST(x'41ff' AS TEXT)), ('a', 'Ayr', 'a' || char(0) || 'b');
CREATE TABLE people (
    id INTEGER PRIMARY KEY, name TEXT, age INTEGER, town_code TEXT REFERENCES towns,
    boss_id INTEGER REFERENCES people
);
INSERT INTO people VALUES
    (9007199254740993, 'Ann', 30, 'a', -4), (-4, 'Bob', 40, 'b', 7), (7, 'Cy', 50, 'a', 7),
    (8, 'Di', NULL, 'nowhere', NULL);
CREATE TABLE sales (person_id INTEGER REFERENCES people, price REAL, extra);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
INSERT INTO sales SELECT
    CASE i % 4 WHEN 0 THEN 7 WHEN 1 THEN -4 WHEN 2 THEN 9007199254740993 END,
    CASE i % 50 WHEN 0 THEN 9e999 WHEN 1 THEN NULL ELSE i / 7.0 END,
    CASE i % 3 WHEN 0 THEN i WHEN 1 THEN 'x' || i ELSE x'00ff' END
FROM n;
DELETE FROM sales WHERE rowid % 11 = 0;
CREATE INDEX by_person ON sales (person_id, price DESC);
CREATE TABLE tags (id INTEGER PRIMARY KEY, person_id INTEGER REFERENCES people) WITHOUT ROWID;
INSERT INTO tags VALUES (1, 7), (2, -4);
CREATE TABLE odd (_rowid_ INTEGER, person_id INTEGER REFERENCES people);
INSERT INTO odd VALUES (1, 7), (1, -4);
ANALYZE;
"""
LEFT_JOIN = Universe(
    (UniverseSource("T1", "sales", "sales"), UniverseSource("T2", "people", "people")),
    (Join("T1", ("person_id",), "T2", ("id",), "left"),),
)


@pytest.fixture(autouse=True)
def _all_are_large(monkeypatch):
    monkeypatch.setattr(joining, "_LEAST_ROWS", 0)
    monkeypatch.setattr(disk_cache, "_LEAST_BYTES", 0)


@pytest.fixture
def shop(tmp_path):
    # DuckDB would read these characters as a pattern and as a column.
    (folder := tmp_path / "it's [a]=*").mkdir()
    return Local.of_sql(folder, SHOP)


def restarted(local):
    return Local.open(local.catalogue.domain.home.root, local.name)


def files(local):
    return sorted(local.catalogue.domain.home.indexes(local.name).glob("*rows-*"))


def loaded(local, universe):
    """Its rows, and which of its columns have nulls."""
    engine, schema = local.executor.catalogues.engine, local.catalogue.domain.schema()
    universe = parse_universe(schema, universe) if isinstance(universe, str) else universe
    with engine.holding(RunData(local.catalogue.data), [universe], 30) as (table,):
        rows = Frame.of(universe, table).read(lambda *query: engine.fetch(*query, 30), 100_000)
    return rows, [column.has_nulls for column in table.columns]


def from_sqlite(local, universe):
    schema = local.catalogue.domain.schema()
    universe = parse_universe(schema, universe) if isinstance(universe, str) else universe
    with closing(sqlite3.connect(local.database)) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        rows = list(map(list, connection.execute(universe.to_sql(schema))))
    assert rows
    return rows, [None in column for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    ("universe", "is_gathered"),
    [
        ("sales", False),
        ("sales,people,towns", True),
        ("towns,people,sales", True),
        ("sales,people,boss", True),
        (LEFT_JOIN, True),
        ("tags,people", False),
        ("odd,people", False),
    ],
)
def test_rows_and_their_order_are_sqlites(shop, monkeypatch, universe, is_gathered):
    gathers, gather = [], joining._gather
    monkeypatch.setattr(joining, "_gather", lambda *given: (gathers.append(1), gather(*given))[1])
    assert loaded(shop, universe) == from_sqlite(shop, universe)
    assert bool(gathers) == is_gathered
    assert loaded(restarted(shop), universe) == from_sqlite(shop, universe)


def random_tables(draw):
    """Three tables whose keys repeat, with any kind of key and of index."""
    keys = [None, 1, 2, 3, -5, 2**62]
    if is_text := draw.random() < 0.4:
        keys = [None, "a", "A", "a ", "null", "1", 'é"\\']
    kind = f"TEXT {draw.choice(['', '', 'COLLATE NOCASE', 'COLLATE RTRIM'])}" if is_text else "INT"
    script = []
    for name in "abc":
        script.append(f"""
            CREATE TABLE {name} (
                code {kind}, up {kind}, size INT, note TEXT,
                doc TEXT AS (json_quote(note))
            )""")
        for row_id in draw.sample([*range(-20, 60), 2**63 - 1, -(2**63)], draw.randint(8, 25)):
            cells = [row_id, draw.choice(keys), draw.choice(keys), draw.randint(0, 3)]
            values = ", ".join(map(literal, [*cells, draw.choice([None, "", "x", "[null]"])]))
            script.append(f"INSERT INTO {name} (rowid, code, up, size, note) VALUES ({values})")
        for column in ("code", "up"):
            if rest := draw.choice([" ", " ", " ", " DESC", ", size DESC", None]):
                script.append(f"CREATE INDEX {name}_{column} ON {name} ({column}{rest})")
    return ";".join([*script, draw.choice(["ANALYZE", ""])])


def test_random_joins_have_sqlites_rows_in_its_order(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "_MOST_SHARE", 1_000)
    monkeypatch.setattr(batches, "_FIRST_BATCH_ROWS", 3)
    monkeypatch.setattr(batches, "_BATCH_BYTES", 100)
    matched, match = [], joining._match
    monkeypatch.setattr(joining, "_match", lambda *given: (matched.append(1), match(*given))[1])
    a, b, c = (UniverseSource(name.upper(), name, name) for name in "abc")
    up, down = Join("A", ("up",), "B", ("code",)), Join("C", ("up",), "A", ("code",))
    both = Join("A", ("up", "size"), "B", ("code", "size"))
    universes = [Universe((a,)), Universe((a, b), (up,)), Universe((b, a), (up,))]
    universes += [Universe((a, b, c), (up, down)), Universe((a, b), (both,))]
    for seed in range(12):
        (folder := tmp_path / str(seed)).mkdir()
        local = Local.of_sql(folder, random_tables(random.Random(seed)))
        for universe in universes:
            assert loaded(local, universe) == from_sqlite(local, universe), (seed, universe)
    assert 10 < len(matched) < 40, "each engine must have matched some"


@pytest.mark.parametrize(
    ("storage", "stray"),
    [
        ("integer", "'7'"),
        ("integer", "2.0"),
        ("integer", "9e999"),
        ("integer", "x'1331'"),
        ("text", "7"),
        ("text", "x'41'"),
        ("text", "x''"),
    ],
)
def test_a_value_of_another_type_is_noticed_in_any_batch(storage, stray):
    usual = literal(1 if storage == "integer" else "a")
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE t (c)")
        connection.execute(f"INSERT INTO t VALUES {f'({usual}), ' * 300}({stray})")
        with pytest.raises(batches.WrongTypeError):
            list(batches.table_batches(connection.cursor(), "t", ["c"], [storage]))


def test_the_first_two_batches_become_one_unless_the_rows_are_wide():
    def sizes(cell):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("CREATE TABLE t (c)")
            connection.executemany("INSERT INTO t VALUES (?)", [[cell]] * 249 + [[None]])
            read = batches.select_batches(connection.cursor(), "SELECT c FROM t", ["text"])
            found = list(batches.first_two_as_one(read))
        assert [c for b in found for c in json.loads(b.columns[0].json)] == [cell] * 249 + [None]
        assert found[-1].columns[0].has_nulls
        return [batch.rows for batch in found]

    assert sizes("a") == [250]
    assert sizes("a" * 10_000) == [200, 50]


def test_keys_that_differ_only_in_bytes_that_are_not_utf8_do_not_match(tmp_path):
    local = Local.of_sql(
        tmp_path,
        """CREATE TABLE towns (code TEXT PRIMARY KEY, name TEXT);
        CREATE TABLE people (name TEXT, town_code TEXT REFERENCES towns);
        INSERT INTO towns VALUES (CAST(x'41fe' AS TEXT), 'Ayr'), (CAST(x'41ff' AS TEXT), 'Bath');
        INSERT INTO people VALUES ('Ann', CAST(x'41ff' AS TEXT));""",
    )
    assert loaded(local, "people,towns") == from_sqlite(local, "people,towns")


def test_a_join_is_in_order_across_batches(shop, monkeypatch):
    gather = joining._gather

    def in_small_batches(target, *others):
        return gather(target._replace(most_bytes=700_000), *others)

    monkeypatch.setattr(joining, "_gather", in_small_batches)
    rows, _ = found = loaded(shop, "sales,people,towns")
    assert found == from_sqlite(shop, "sales,people,towns")
    assert math.inf in [row[1] for row in rows]


def test_joins_that_share_tables_load_side_by_side(shop):
    universes = ["sales,people", "people,sales", "sales,people,towns", "sales", "sales,people,boss"]
    with ThreadPoolExecutor(len(universes)) as pool:
        found = list(pool.map(partial(loaded, shop), universes))
    assert found == [from_sqlite(shop, universe) for universe in universes]


def test_after_a_restart_no_row_is_read_from_sqlite(shop, monkeypatch):
    shop.database.chmod(0o600)
    first = shop.call("get_data", tool_universe_id="sales,people")
    monkeypatch.setattr(loading, "copy_rows", None)
    monkeypatch.setattr(joining, "copy_rows", None)
    assert restarted(shop).call("get_data", tool_universe_id="sales,people") == first
    (file,) = files(shop)
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("keeps_its_time", [False, True])
def test_a_changed_database_is_read_again_and_its_old_files_go(shop, keeps_its_time):
    before, _ = loaded(shop, "sales,people")
    old, status = files(shop), shop.database.stat()
    with closing(sqlite3.connect(shop.database)) as connection, connection:
        connection.execute("UPDATE people SET age = age + 1")
    if keeps_its_time:
        os.utime(shop.database, ns=(status.st_atime_ns, status.st_mtime_ns))
    after = loaded(restarted(shop), "sales,people")
    assert after == from_sqlite(shop, "sales,people")
    assert after[0] != before
    assert len(files(shop)) == 1
    assert files(shop) != old


def test_a_column_that_is_hidden_later_is_neither_served_nor_kept(shop):
    shop.table("sales,people")
    old, path = files(shop), shop.catalogue.domain.file.path
    path.write_text(path.read_text().replace("age: {", "age: {hidden: true, "))
    shown = restarted(shop).call("get_data", tool_universe_id="sales,people")["key_details"]
    assert "people_age" not in [column["name"] for column in shown]
    assert old
    assert not any(file.exists() for file in old)


def test_a_runs_changes_are_not_kept(shop):
    with Mockiverse(shop.catalogue.domain.home.root) as world:
        run = world.start(domain="made", toolsets=["slot", "actions"])
        run.call("update_person", {"id": 7, "age": 99})
        table = run.call("get_data", {"tool_universe_id": "sales,people"})["handle"]
        oldest = {"data_label": table, "key_name": "people_age", "aggregation_operation": "max"}
        assert run.call("aggregate_data", oldest)["value"] == 99
    assert files(shop) == []


def test_a_damaged_file_is_made_again(shop):
    loaded(shop, "sales,people")
    (file,) = files(shop)
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    assert loaded(restarted(shop), "sales,people") == from_sqlite(shop, "sales,people")
    assert file.stat().st_size == len(whole)


def test_the_files_take_no_more_room_than_the_database(shop):
    universes = ["sales", "sales,people"] + [f"sales,people{',boss' * n}" for n in range(1, 11)]
    for universe in universes:
        shop.table(universe)
    assert 1 < len(files(shop)) < len(universes)
    assert sum(file.stat().st_size for file in files(shop)) <= shop.database.stat().st_size


def test_a_cache_that_cannot_be_written_changes_no_result(shop):
    shop.tools("slot", "dashboard")
    locks = shop.catalogue.domain.home.cache / "locks"
    (locks / "made.rows.lock").mkdir()
    assert loaded(shop, "sales,people") == from_sqlite(shop, "sales,people")
    assert files(shop) == []
