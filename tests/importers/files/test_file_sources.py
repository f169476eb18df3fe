"""Adding folders, workbooks, Parquet and JSON Lines."""

import csv
from datetime import datetime

import duckdb
import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.spec import Reading
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.sources.copying import copy_source
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.needs import PUBLIC, public_data, public_database
from tests.support.processes import make_database, plain_sql
from tests.support.sameness import assert_like_chinook
from tests.support.workbooks import Raw, write_workbook

pytestmark = pytest.mark.quick


def contents(database):
    tables = {}
    for (name,) in plain_sql(database, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = plain_sql(database, "SELECT name FROM pragma_table_info(?)", [name])
        rows = plain_sql(database, f'SELECT * FROM "{name}"')
        tables[name] = [tuple(column for (column,) in columns), *rows]
    return tables


@pytest.fixture
def copy(tmp_path):
    def copy(source, **reading):
        target, notes = tmp_path / "copy.sqlite", []
        target.unlink(missing_ok=True)
        copy_source(str(source), target, Reading(**reading), notes, lambda _: None)
        return contents(target), " ".join(notes)

    return copy


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, text in files.items():
            path = tmp_path / "given" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "given"

    (tmp_path / "given").mkdir()
    return folder


def test_a_folder_becomes_a_domain_whose_tools_answer(folder, tmp_path):
    given = folder({"pets.csv": "id;name;born\n1;Rex;13.01.2020\n", "vets.tsv": "id\tname\n"})
    add_domain(Home(tmp_path / "home"), "zoo", Addition(str(given)))
    assert Local.open(tmp_path / "home", "zoo").rows("list_pets") == [(1, "Rex")]
    database = tmp_path / "home/databases/zoo/zoo.sqlite"
    assert plain_sql(database, "SELECT date(born, '+1 day') FROM pets") == [("2020-01-14",)]


def test_awkward_names_and_values_reach_the_agent_unchanged(folder, tmp_path):
    given = folder(
        {
            "parcels.csv": "id,zip\n9007199254740992,00501\n9007199254740993,10001\n",
            "[eu] chef's (1).csv": 'from,limit,Unit Price,unit_price,"a ""b"""\nx,1,2,3,4\n',
            "顧客.csv": "名前,Größe\n花子,3\n",
            "2024.csv": "order,group\n1,a\n",
            "pets.csv": "id,name\n",
        }
    )
    add_domain(Home(tmp_path / "home"), "odd", Addition(str(given)))
    local = Local.open(tmp_path / "home", "odd")
    check_dashboard(local, may_be_empty=["pet"])
    for table, rows in {
        "parcels": [
            {"id": "9007199254740992", "zip": "00501"},
            {"id": "9007199254740993", "zip": "10001"},
        ],
        "[eu] chef's (1)": [
            {"from": "x", "limit": 1, "Unit Price": 2, "unit_price": 3, 'a "b"': 4}
        ],
        "顧客": [{"名前": "花子", "Größe": 3}],
        "2024": [{"order": 1, "group": "a"}],
        "pets": [],
    }.items():
        names, handle = list(rows[0]) if rows else ["id"], local.table(table)
        assert local.call("retrieve_data", data_label=handle, key_name=names)["rows"] == rows
    assert local.rows("get_parcel_by_id", parcel_id="9007199254740993")[0][1] == "10001"
    assert local.rows("count_pets") == [(0,)]


def test_tables_get_distinct_names_and_other_files_a_note(folder, copy):
    names = ["Pets.csv", "pets.tsv", "old/pets.csv", "sqlite_stat.CSV", "._pets.csv", "a.png"]
    tables, notes = copy(folder(dict.fromkeys(names, "a\n1\n") | {"none.csv": ""}))
    assert list(tables) == ["Pets", "old_pets", "pets_2", "table_sqlite_stat"]
    assert "file: a.png." in notes
    assert "none.csv, which is empty" in notes


def test_what_is_left_out_cannot_stop_the_add_and_is_written_nowhere(folder, copy, tmp_path):
    given = folder(
        {
            "a.csv": b"pay;born;id;memo\n7.654;01/02/1987;1;x\nTotal;;1;\n",
            "b.csv": "x,y\n1,2\n1,2,3\n",
            "c.xlsx": "no workbook",
            "d.parquet": "no Parquet",
            "e.jsonl": "{oops}",
            "f.jsonl": '{"id": 2, "born": "01/02/1987"}',
        }
    )
    columns = ["a.pay", "*.born", "a.memo"]
    for reading in ({"exclude": [*columns, *"bcde"]}, {"exclude": columns, "tables": ["a", "f"]}):
        tables, notes = copy(given, **reading)
        assert tables == {"a": [("id",), (1,)], "f": [("id",), (2,)]}
        written = notes + (tmp_path / "copy.sqlite").read_text("latin-1")
        assert not any(value in written for value in ("654", "1987", "Total"))
    causes = ["line 3 has 3 cells", "as a workbook", "as Parquet", "line 1 is not a JSON object"]
    for name, cause in zip("bcde", causes, strict=True):
        with pytest.raises(InputError, match=f"{cause}.* --exclude '{name}'"):
            copy(given, tables=[name])


def test_what_holds_no_table_is_explained(folder, copy):
    given = folder({"a.png": "x", "b.db": "a,b\n"})
    make_database(given / "shop.db", "CREATE TABLE t (a)")
    for source, message in [
        (given, "name that: .*shop.db"),
        (given / "a.png", "of no kind that can be added"),
        (given / "b.db", "is not a SQLite database"),
    ]:
        with pytest.raises(InputError, match=message):
            copy(source)


def test_each_visible_sheet_is_a_table(tmp_path, copy):
    sales = [
        [],
        [None, "Sales of 2024"],
        [None, "region", "ref", "kg", "day", "paid"],
        [None, "North", "00501", 1.234, datetime(2024, 1, 2), True],
        [None, None, 10001, 2, "13/01/2024", False],
        [None, "Total", None, 3.234],
    ]
    sheets = {"Sales": sales, "Calls": [["at"], [datetime(2024, 1, 2, 9, 30)]], "Blank": []}
    book = write_workbook(tmp_path / "b.xlsx", sheets | {"Own": sales}, ["Own"], ["B4:B5"])
    tables, notes = copy(book)
    assert tables == {
        "Sales": [
            ("region", "ref", "kg", "day", "paid"),
            ("North", "00501", 1.234, "2024-01-02", 1),
            ("North", "10001", 2.0, "2024-01-13", 0),
        ],
        "Calls": [("at",), ("2024-01-02 09:30:00",)],
    }
    assert all(part in notes for part in ("header on row 3", "row 6 on", "Own, which is hidden"))
    one = write_workbook(tmp_path / "pets.xlsx", {"Sheet1": [["kg"], [1.234], ["2,5"]], "2": []})
    assert copy(one)[0] == {"pets": [("kg",), ("1.234",), ("2,5",)]}


def test_a_sheet_loses_no_cell_without_a_word(tmp_path, copy):
    rows = [
        [],
        [None, "badge", "ratio", "total"],
        [None, Raw('s="2"><v>42</v>'), Raw('t="e"><v>#DIV/0!</v>'), Raw("><f>B3*2</f><v/>")],
        [None, Raw('s="2"><v>31337</v>'), 0.5, Raw("><f>1+1</f><v>2</v>")],
    ]
    book = write_workbook(tmp_path / "b.xlsx", {"Staff": rows, "Old": [["n"], [1]]}, ["Old"])
    with pytest.raises(InputError, match=r'formula in D3 has no stored result.*column "total"'):
        copy(book)
    tables, notes = copy(book, exclude=["b.total"])
    assert tables["b"][1:] == [("00042", None), ("31337", 0.5)]
    assert 'read "#DIV/0!" as null' in notes
    assert copy(book, tables=["old"])[0] == {"Old": [("n",), (1,)]}


def test_a_total_with_no_stored_result_is_skipped_like_any_other(tmp_path, copy):
    rows = [["item", "size", "price"], ["Tea", "S", 2], ["Cake", "L", 3], ["Pie", "L", 4]]
    rows.append(["Total", None, Raw("><f>SUM(C2:C4)</f><v/>")])
    tables, _ = copy(write_workbook(tmp_path / "b.xlsx", {"Menu": rows}))
    assert tables["b"][1:] == [("Tea", "S", 2), ("Cake", "L", 3), ("Pie", "L", 4)]


def test_parquet_keeps_its_types_and_its_parts_are_one_table(folder, copy):
    given = folder({})
    select = """SELECT '007' AS code, 0.1::FLOAT AS f, 12345678901234567890.10 AS wide, [1] AS l,
        DATE '2024-01-02' AS d, TIMESTAMPTZ '2024-01-02 03:00:00+01' AS t"""
    duckdb.sql(f"COPY ({select}) TO '{given}/[a].parquet'")
    duckdb.sql(f"COPY (SELECT 1 AS n) TO '{given}/a.parquet'")
    parts = "SELECT range AS n, 2023 + range AS year FROM range(2)"
    duckdb.sql(f"COPY ({parts}) TO '{given}/sales' (FORMAT parquet, PARTITION_BY year)")
    tables, _ = copy(given)
    assert tables["[a]"][1:] == [
        ("007", 0.1, "12345678901234567890.10", "[1]", "2024-01-02", "2024-01-02 02:00:00+00:00")
    ]
    assert tables["sales"] == [("n", "year"), (0, 2023), (1, 2024)]


def test_json_lines_keep_their_types(folder, copy):
    lines = (
        '{"id": 123456789012345678901, "n": "05", "at": "2024-01-02T03:04:05", "any": 1}\r\n\r\n'
        '{"id": 1, "N": 0.5, "at": null, "any": "x", "tags": {"é": [true]}}'
    )
    assert copy(folder({"t.jsonl": lines.encode("utf-8-sig")}))[0]["t"] == [
        ("id", "n", "at", "any", "N_2", "tags"),
        ("123456789012345678901", "05", "2024-01-02 03:04:05", 1, None, None),
        ("1", None, None, "x", 0.5, '{"é":[true]}'),
    ]
    with pytest.raises(InputError, match=r't.jsonl, line 2, column "d": "1/2/2024" .* --dates'):
        copy(folder({"t.jsonl": '{}\n{"d": "1/2/2024"}'}))


@public_data
def test_chinook_as_csv_files_gives_what_its_sqlite_file_gives(folder, tmp_path):
    given, original = folder({}), contents(public_database("chinook"))
    for name, rows in original.items():
        with (given / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    add_domain(Home(tmp_path / "home"), "mine", Addition(str(given)))
    local = Local.open(tmp_path / "home", "mine")
    assert_like_chinook(local, tmp_path / "original")
    tables = contents(local.database)
    for name, rows in original.items():
        assert list(map(repr, tables[name])) == list(map(repr, rows))


@public_data
def test_the_public_samples_have_the_values_that_duckdb_reads(copy):
    samples = PUBLIC / "data/samples/csv"
    tables, _ = copy(samples)
    assert len(tables) == 8
    for path in samples.glob("co*/*.csv"):
        expected = duckdb.read_csv(path, sample_size=-1, quotechar='"', escapechar='"')
        assert tables[path.stem] == [tuple(expected.columns), *expected.fetchall()]
    names, *answers = tables["StarWars"]
    assert (len(names), len(answers)) == (38, 1186)
    assert names[15].endswith("him/her. Han Solo")
    assert answers[0][9:16] == (3, 2, 1, 4, 5, 6, "Very favorably")


@pytest.mark.parametrize(("name", "line"), [("a.csv", "7\n"), ("a.jsonl", '{"id": 7}\n')])
def test_both_passes_over_a_file_report_their_progress(tmp_path, name, line):
    (tmp_path / name).write_text("id\n" * name.endswith("csv") + line * 3_000)
    reports = []
    copy_source(str(tmp_path / name), tmp_path / "a.db", Reading(), [], reports.append)
    assert {f"Reading {name}: 1,000 rows", "Copying a: 1,000 rows"} <= set(reports)
