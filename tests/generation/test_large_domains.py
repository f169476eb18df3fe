"""A large domain is sampled and read through an indexed copy, and its tasks fit the original."""

import json

import pytest

from mockiverse.generation.context import GenerationContext, RejectedDraftError
from mockiverse.generation.working_copy import LARGE_TABLE_ROWS, working_copy
from mockiverse.queries.model import Field, Filter, Query
from tests.support.catalogue_checks import same
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

ROWS = LARGE_TABLE_ROWS + 1_000
SCRIPT = f"""
CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE sales (
    id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops, status TEXT, amount REAL
);
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {ROWS})
    SELECT i FROM n;
INSERT INTO shops SELECT i, 'Corner Shop ' || i FROM numbers WHERE i <= 200;
UPDATE shops SET name = 'corner shop 1 ' WHERE id = 200;
INSERT INTO sales SELECT i, 1 + i % 200, iif(i > {ROWS} * 0.9, 'Open', 'Paid'), i * 37 % 99991 / 4.0
    FROM numbers;
"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    home = tmp_path_factory.mktemp("large")
    cli(home, "add", "large", make_database(home.parent / "large.db", SCRIPT))
    return home


def test_tasks_fit_the_original_which_is_unchanged_and_progress_is_shown(large):
    database = large / "databases/large/large.sqlite"
    before = database.read_bytes()
    assert "12 of 12" in cli(large, "tasks", "generate", "--domain=large", "--count=12").stderr
    assert database.read_bytes() == before
    for line in (large / "tasks/default/large.jsonl").read_text("utf-8").splitlines():
        (turn,) = json.loads(line)["turns"]
        assert same(sorted(turn["answer"]), sorted(map(list, plain_sql(database, turn["sql"]))))
    cli(large, "tasks", "verify")


def test_only_the_copy_has_an_index_on_the_foreign_key(large):
    domain = Local.open(large, "large").catalogue.domain

    def plan():
        with domain.database().cursor() as cursor:
            sql = "EXPLAIN QUERY PLAN SELECT * FROM sales WHERE shop_id = 7"
            return cursor.execute(sql).fetchone()[-1]

    with working_copy(domain):
        assert "USING INDEX" in plan()
    assert "USING INDEX" not in plan()


def test_the_sample_reaches_the_end_of_a_table(large):
    context = GenerationContext(Local.open(large, "large").catalogue)
    sales = context.schema.tables["sales"]
    filters = tuple(Filter(Field(sales, (sales.columns[name],))) for name in ("status", "amount"))
    rows = context.sample_inputs(Query("list", sales, filters), {})
    assert {status for status, _ in rows} == {"Open", "Paid"}


def test_names_that_differ_in_case_or_outer_spaces_are_ambiguous(large):
    context = GenerationContext(Local.open(large, "large").catalogue)
    shops = context.schema.tables["shops"]
    context.require_one_row(shops, [shops.columns["name"]], ["Corner Shop 2"])
    with pytest.raises(RejectedDraftError):
        context.require_one_row(shops, [shops.columns["name"]], ["Corner Shop 1"])
