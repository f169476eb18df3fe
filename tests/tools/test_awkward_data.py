"""Names, values and schemas that have broken other tools. See `data/awkward.sql`."""

import pytest

from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import cli, make_database, plain_sql


def tool_reading(local, *parts):
    return next(t for t in local.tools("dashboard").values() if all(p in t.sql for p in parts))


def test_every_tool_works_whatever_the_names(awkward):
    check_dashboard(awkward, may_be_empty=["vacanc", "salary"])


def test_every_table_and_column_can_be_read_under_its_own_name(awkward):
    getters = {
        tool.run.args[0]: name for name, tool in awkward.tools("sel").items() if tool.priority
    }
    for name in awkward.catalogue.domain.schema().tables:
        columns = [
            c
            for (c,) in plain_sql(awkward.database, "SELECT name FROM pragma_table_info(?)", [name])
        ]
        preview = awkward.call("get_data", tool_universe_id=name)
        assert [detail["name"] for detail in preview["key_details"]] == columns
        for column in columns:
            assert "values" in awkward.call(getters[column], data_label=preview["handle"])
        assert tool_reading(awkward, 'FROM "{}"'.format(name.replace('"', '""')))


def test_rows_keep_original_names_and_descriptions_give_the_table(awkward):
    tool = tool_reading(awkward, '"顧客"."id" = :')
    assert awkward.call(tool.name, **{tool.params[0].name: 1})["rows"] == [
        {"id": 1, "名前": "山田", "住所": "東京", "Größe": 170}
    ]
    assert "2024/q1.csv" in tool_reading(awkward, '"2024/q1.csv"."id" = :').description


def test_keywords_and_paging_words_become_safe_parameters(awkward):
    assert tool_reading(awkward, '"from" = :from_value')
    assert tool_reading(awkward, '"limit" = :limit_value')


def test_clashing_names_are_settled_whatever_the_column_order(tmp_path):
    def names(folder, columns):
        sql = (
            f"CREATE TABLE t (id INTEGER PRIMARY KEY, {columns}); INSERT INTO t VALUES (1, "
            "1.5, 2.5, 3.5), (2, 4.5, 5.5, 6.5)"
        )
        local = Local.of_sql(tmp_path / folder, sql)
        return {
            column.name: column.term.slug
            for column in local.catalogue.domain.schema().tables["t"].columns.values()
        }

    forward = names("a", '"Unit Price" REAL, unit_price REAL, "unit-price" REAL')
    assert forward == names("b", '"unit-price" REAL, unit_price REAL, "Unit Price" REAL')
    assert len(set(forward.values())) == 4


def test_vakras_spelling_of_a_column_is_accepted(awkward):
    total = awkward.call(
        "compute_data_sum", data_label=awkward.table("price"), key_name="Unit_Price"
    )
    assert total == {"value": 6}


def test_large_ids_stay_apart_in_a_chain(awkward):
    table = awkward.call(
        "select_data_equal_to",
        data_label=awkward.table("parcel"),
        key_name="id",
        value="9007199254740993",
    )
    assert awkward.rows(
        "retrieve_data", data_label=table["handle"], key_name=["id", "sku", "weight"]
    ) == [("9007199254740993", "00501", "-Infinity")]


@pytest.mark.parametrize("value", ["nan", "inf", "1e999", "1_0"])
def test_what_is_no_finite_number_is_refused(awkward, value):
    error = awkward.refusal("Calculator", input_1=value, input_2=1, operation="add")
    assert error["code"] == "invalid_argument"


def test_blobs_and_long_text_fit_in_a_preview(awkward):
    _, content, body = awkward.call("get_data", tool_universe_id="attachment")["key_details"]
    assert content["first_3_values"] == [
        {"$base64": "AP8Q"},
        {"$omitted": "blob", "bytes": 5_000_000},
    ]
    assert body["first_3_values"][1]["characters"] == 40_000


def test_badly_encoded_text_is_never_an_example(awkward):
    assert all("\ufffd" not in str(tool.example()) for tool in awkward.tools("dashboard").values())


def test_stray_text_is_kept_but_is_not_taken_for_a_number(awkward):
    table = awkward.table("stock")
    assert awkward.call("get_qtys", data_label=table)["values"] == [3, "", "lots", 2.5]
    for operation, value in {"max": 3, "mean": 2.75, "argmin": 3}.items():
        result = awkward.call(f"compute_data_{operation}", data_label=table, key_name="qty")
        assert result == {"value": value, "skipped_non_numbers": 2}
    for tool, value, count in [
        ("greater_than", 100, 0),
        ("equal_to", "lots", 1),
        ("not_equal_to", 3, 3),
    ]:
        found = awkward.call(f"select_data_{tool}", data_label=table, key_name="qty", value=value)
        assert found["num_records"] == count
    ordered = awkward.call("sort_data_descending", data_label=table, key_name="qty")
    assert ordered["key_details"][1]["first_3_values"] == [3, 2.5, "lots"]


def test_dashboard_tools_skip_stray_text_and_say_so(tmp_path):
    local = Local.of_sql(
        tmp_path,
        "CREATE TABLE stock (id INTEGER PRIMARY KEY, qty INTEGER);"
        "INSERT INTO stock VALUES (1, 3), (2, ''), (3, 'lots'), (4, 2.5)",
    )
    assert local.rows("get_max_stock_qty") == [(3,)]
    assert local.rows("get_average_stock_qty") == [(2.75,)]
    assert local.rows("list_stocks_with_qty_above", qty=100) == []
    assert "not numbers are skipped" in local.tools("dashboard")["get_max_stock_qty"].description


def test_pages_over_a_composite_key_give_each_row_once(home):
    awkward = Local.open(home, "awkward", max_result_bytes=160)
    rows, page = [], {"next_offset": 0}
    while "next_offset" in page:
        page = awkward.call("list_cells", offset=page["next_offset"])
        rows += [(row["region"], row["code"]) for row in page["rows"]]
        assert len(page["rows"]) <= 2
    assert rows == plain_sql(awkward.database, "SELECT region, code FROM cell ORDER BY 1, 2")


def test_a_composite_key_takes_a_parameter_for_each_part(awkward):
    tool = "get_cell_by_region_and_code"
    assert [row[:2] for row in awkward.rows(tool, cell_region="r2", cell_code="a,b")] == [
        ("r2", "a,b")
    ]
    assert awkward.refusal(tool, cell_region="r2")["code"] == "missing_argument"


def test_index_and_statistics_tables_are_not_served(awkward):
    tables = set(awkward.catalogue.domain.schema().tables)
    assert {name for name in tables if name.startswith(("notes", "sqlite"))} == {
        "notes",
        "notes_archive",
    }


def test_what_is_broken_is_named_and_the_rest_is_served(tmp_path):
    sql = (ROOT / "tests/data/awkward.sql").read_text(encoding="utf-8")
    printed = cli(tmp_path / "home", "add", "again", make_database(tmp_path / "a.db", sql)).stdout
    assert "Skipped the view broken: no such table: main.old" in printed
    assert "Dropped the relation from pet.a to gone" in printed
    make_database(tmp_path / "home/databases/x/x.sqlite", "").write_text("not a database")
    listed = cli(tmp_path / "home", "domains")
    assert "again" in listed.stdout
    assert "x.sqlite cannot be read" in listed.stderr


def test_relations_ignore_case_join_on_all_columns_and_allow_orphans(awkward):
    assert awkward.rows("get_pet_owner", pet_name="Rex") == [("Ada",)]
    assert awkward.rows("get_pet_owner", pet_name="Stray") == []
    assert awkward.rows("get_pet_by_name", pet_name="Stray") == [(3, "Stray", 1, 99, None)]
    assert awkward.call("get_data", tool_universe_id="visit,cell")["num_records"] == 3


def test_an_empty_table_gives_empty_results_and_no_enum(tmp_path):
    local = Local.of_sql(
        tmp_path, "CREATE TABLE jobs (id INTEGER PRIMARY KEY, status TEXT, pay REAL)"
    )
    assert local.rows("list_jobs") == []
    assert local.rows("count_jobs") == [(0,)]
    assert local.rows("get_max_job_pay") == [(None,)]
    assert "enum" not in local.tools("dashboard")["list_jobs_by_status"].params[0].schema()
    table = local.table("jobs")
    assert local.call("compute_data_count", data_label=table, key_name="pay") == {"value": 0}
    assert local.call("compute_data_max", data_label=table, key_name="pay") == {"value": None}


def test_only_strings_get_an_enum(awkward):
    level = tool_reading(awkward, '"review"."level" = :level').input_schema()["properties"]["level"]
    mood = tool_reading(awkward, '"review"."mood" = :mood').input_schema()["properties"]["mood"]
    assert (level["type"], level.get("enum")) == ("integer", None)
    assert mood["enum"] == ["glad", "sad"]


def test_long_names_that_differ_at_the_end_stay_distinct(awkward):
    table = awkward.table("measurements_taken_on_the_northern_assembly_line_x,owner")
    getters = [name for name in awkward.tools("sel") if name.startswith("get_measurements_taken")]
    assert max(map(len, getters)) <= 47
    assert len({str(awkward.call(name, data_label=table)) for name in getters}) == 3


def test_a_schema_of_many_tables_has_a_bounded_catalogue(tmp_path):
    columns = ", ".join(f"score_{letter} REAL, kind_{letter} TEXT" for letter in "abcde")
    sql = "".join(f"CREATE TABLE part{n}s (id INTEGER PRIMARY KEY, {columns});" for n in range(30))
    assert 128 < len(Local.of_sql(tmp_path, sql).tools("dashboard")) <= 320
