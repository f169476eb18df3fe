"""What random chains and recorded ones do not reach."""

from collections import Counter

import duckdb
import pytest

from benchmarks.limits import FAN
from mockiverse.core import limits
from mockiverse.tools.chain import batches, copying, engine, joining
from tests.support.in_process import Local
from tests.support.processes import make_database, plain_sql

pytestmark = pytest.mark.quick

NUMBERS = """
CREATE TABLE t (id INTEGER PRIMARY KEY, day TEXT, size TEXT);
INSERT INTO t VALUES (1, '2024-02-29', '10'), (2, 'unknown', '2.5'), (3, NULL, 'lots');
"""


@pytest.fixture(scope="module")
def league(home):
    return Local.open(home, "football_league")


@pytest.fixture
def small(tmp_path):
    return Local.of_sql(tmp_path, NUMBERS)


@pytest.mark.parametrize(
    ("left", "right", "operation", "expected"),
    [
        (6, 0, "divide", {"value": None}),
        ([1, None], 2, "multiply", {"values": [2, None]}),
        ([10], [4, 5], "divide", {"values": [2.5, 2]}),
        ([], 1, "add", {"values": []}),
        ("9007199254740993", 2, "multiply", {"value": "18014398509481986"}),
        (1e308, 10, "multiply", {"value": "Infinity"}),
    ],
)
def test_calculator(league, left, right, operation, expected):
    assert league.call("Calculator", input_1=left, input_2=right, operation=operation) == expected


def test_the_defaults_that_vakras_runner_sends_are_accepted(league):
    table = league.call("get_data", tool_universe_id="teams")["handle"]
    constants = {"key_name": "", "distinct": False, "aggregation_operation": "count", "limit": -1}
    assert league.call("compute_data_count", data_label=table, **constants) == {"value": 48}
    league.call(
        "sort_data_ascending", data_label=table, key_name="id", ascending=True, ranking_array=None
    )
    contrary = league.refusal(
        "sort_data_ascending", data_label=table, key_name="id", ascending=False
    )
    assert contrary["message"] == "ascending must be true; got false."


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("select_data_equal_to", {"key_name": "id", "value": "x"}, "since id holds numbers"),
        ("select_data_less_than", {"key_name": "id", "value": None}, "a string or a number"),
        ("select_data_equal_to", {"key_name": "id"}, "Missing value"),
        ("compute_data_sum", {"key_name": "team_name"}, "holds no numbers"),
        ("compute_data_max", {}, "Missing key_name"),
        ("sort_data", {"ranking_array": [1, 2]}, "each of the 48 rows"),
        ("retrieve_data", {"key_name": []}, "at least one column"),
        (
            "transform_data",
            {"key_name": "id", "operation_type": "substring", "operation_args": {"start": 1}},
            "start_index",
        ),
    ],
)
def test_a_mistake_is_explained(league, tool, arguments, advice):
    assert advice in league.refusal(tool, data_label=league.table("teams"), **arguments)["message"]


def test_a_universe_follows_relations_backwards_and_by_table(league):
    preview = league.call("get_data", tool_universe_id=" Divisions, teams , players")
    assert [(preview["num_records"],)] == plain_sql(league.database, "SELECT count(*) FROM players")


def test_values_that_are_no_dates_stay_and_tables_of_other_types_concatenate(small):
    table = small.table("t")
    years = small.call(
        "transform_data", data_label=table, key_name="day", operation_type="datetime"
    )
    both = small.call("concatenate_data", data_label_1=years["handle"], data_label_2=table)[
        "handle"
    ]
    assert small.call("get_days", data_label=both)["values"] == [
        2024,
        "unknown",
        None,
        "2024-02-29",
        "unknown",
        None,
    ]
    assert (
        small.call("select_data_equal_to", data_label=both, key_name="day", value=2024)[
            "num_records"
        ]
        == 1
    )


def test_numbers_stored_as_text_add_up(small):
    total = small.call("compute_data_sum", data_label=small.table("t"), key_name="size")
    assert total == {"value": 12.5, "skipped_non_numbers": 1}


@pytest.mark.parametrize(
    ("tool", "key"), [("get_player_names", "values"), ("retrieve_data", "rows")]
)
def test_a_long_column_comes_in_pages(home, tool, key):
    local = Local.open(home, "football_league", max_result_bytes=4000)
    arguments = {"data_label": local.table("players")} | (
        {"key_name": "player_name"} if key == "rows" else {}
    )
    found, page = [], {"next_offset": 0}
    while "next_offset" in page:
        page = local.call(tool, offset=page["next_offset"], **arguments)
        found += [item["player_name"] if key == "rows" else item for item in page[key]]
    assert found == [
        name for (name,) in plain_sql(local.database, "SELECT player_name FROM players ORDER BY id")
    ]


def test_handles_outlive_the_cache_of_universes(home):
    local = Local.open(home, "crm", cache_mb=1)
    first = local.call(
        "sort_data", data_label=local.table("tickets,account"), key_name="tickets_id"
    )
    for universe in ("deals", "contacts", "accounts", "deal_lines,deal", "products"):
        local.table(universe)
    held = local.executor.catalogues.engine
    assert held.fetch("SELECT count(*) FROM duckdb_tables()", {}, 5)[0][0] <= 3
    assert local.call("get_tickets_ids", data_label=first["handle"])["values"][:2] == [1400, 1399]


def test_a_small_universe_is_kept_only_once_a_chain_has_missed_it(home, monkeypatch):
    loads, load = [], engine.load
    monkeypatch.setattr(engine, "load", lambda *given: (loads.append(given[3]), load(*given))[1])
    monkeypatch.setattr(engine, "_PASSING_BYTES", 2_000_000)
    local = Local.open(home, "crm")
    products = local.table("products")
    for _ in range(3):
        for universe in ("deals", "contacts", "accounts", "tickets"):
            local.table(universe)
        local.call("sort_data", data_label=products, key_name="id")
    counts = Counter(universe.sources[0].table for universe in loads)
    assert (counts["products"], counts["deals"]) == (2, 3)


def test_a_join_that_multiplies_its_rows_is_refused_before_it_is_loaded(tmp_path, monkeypatch):
    packed, pack = [], batches._to_json
    monkeypatch.setattr(batches, "_to_json", lambda *given: (packed.append(1), pack(*given))[1])
    monkeypatch.setattr(copying, "_SAMPLE_BYTES", 0)
    monkeypatch.setattr(joining, "_LEAST_ROWS", 2_000)
    local = Local.of_sql(tmp_path, FAN, cache_mb=1)
    assert local.call("get_data", tool_universe_id="hub,a")["num_records"] == 1_000
    packed.clear()
    assert local.refusal("get_data", tool_universe_id="hub,a,b,c")["code"] == "too_large"
    assert len(packed) == 8  # the first two batches of each column


def test_doubling_a_sorted_table_keeps_each_half_in_order(home):
    local = Local.open(home, "crm")
    wanted = [n for (n,) in plain_sql(local.database, "SELECT id FROM products ORDER BY name, id")]
    table = local.call(
        "sort_data", data_label=local.table("products"), key_name="name", ascending=True
    )
    for _ in range(4):
        halves = dict.fromkeys(["data_label_1", "data_label_2"], table["handle"])
        table = local.call("concatenate_data", **halves)
    assert local.call("get_ids", data_label=table["handle"])["values"] == wanted * 16


@pytest.mark.parametrize("tool", ["concatenate_data", "transform_data_to_absolute_value"])
def test_a_chain_that_keeps_growing_is_refused(small, tool):
    result = {"handle": small.table("t")}
    for _ in range(limits.CHAIN_STEPS):
        handle = result["handle"]
        doubling = {"data_label_1": handle, "data_label_2": handle}
        result = small.send(
            tool,
            doubling if tool == "concatenate_data" else {"data_label": handle, "key_name": "id"},
        )
        if "error" in result:
            break
    assert result["error"]["code"] == "too_large"


def test_a_wrong_type_in_the_domain_file_is_reported_and_not_misread(small, caplog):
    path = small.catalogue.domain.file.path
    path.write_text(path.read_text().replace("size: {type: text", "size: {type: integer"))
    local = Local.open(path.parents[1], "made")
    assert local.refusal("get_data")["code"] == "domain_unavailable"
    assert "set `type: mixed`" in caplog.text


def test_an_infinity_is_accepted_back_and_equal_numbers_are_one_value(tmp_path):
    local = Local.of_sql(
        tmp_path, "CREATE TABLE t (v); INSERT INTO t VALUES (1), (1.0), ('x'), (9e999)"
    )
    table = local.table("t")
    assert local.call("compute_data_count", data_label=table, key_name="v", distinct=True) == {
        "value": 3
    }
    assert (
        local.call("select_data_equal_to", data_label=table, key_name="v", value="Infinity")[
            "num_records"
        ]
        == 1
    )
    assert local.call("select_unique_values", unique_array=[1, True, 1.0]) == {"values": [1, True]}


def test_a_join_with_too_many_columns_is_refused(tmp_path):
    columns = ", ".join(f"c{n}" for n in range(1000))
    sql = f"CREATE TABLE t (id INTEGER PRIMARY KEY, up_id REFERENCES t, {columns})"
    assert (
        Local.of_sql(tmp_path, sql).refusal("get_data", tool_universe_id="t,up")["code"]
        == "too_large"
    )


def test_pages_of_an_unsorted_table_are_in_its_order_across_row_groups(tmp_path):
    """No ORDER BY is sent for them, and DuckDB reads each 122,880 rows in a thread."""
    rows = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 260000)"
    make_database(
        tmp_path / "databases/long/long.sqlite",
        f"CREATE TABLE t (n INTEGER); {rows} INSERT INTO t SELECT i * 7919 % 1009 - 500 FROM n",
    )
    local = Local.open(tmp_path, "long")
    table = local.call("select_data_less_than", data_label=local.table("t"), key_name="n", value=9)
    wanted = [abs(n) for (n,) in plain_sql(local.database, "SELECT n FROM t WHERE n < 9")]
    for _ in range(2):
        table = local.call(
            "transform_data_to_absolute_value", data_label=table["handle"], key_name="n"
        )
        for offset in (0, 61_000, 123_000):
            page = local.call("get_ns", data_label=table["handle"], offset=offset)["values"]
            assert page == wanted[offset : offset + len(page)] != []
    threads = "SELECT current_setting('threads')"
    assert local.executor.catalogues.engine.fetch(threads, {}, 5) == duckdb.sql(threads).fetchall()
