"""How the cells and the layout of a CSV file are read."""

import csv
import io
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mockiverse.core.errors import InputError
from mockiverse.domains.spec import Reading
from mockiverse.importers.files import open_files

pytestmark = pytest.mark.quick

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "t.csv"

    def read(text, **reading):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        notes = []
        with open_files(path, Reading(**reading), notes) as source:
            (table,) = source.tables
            rows = [row for batch in table.read(list(table.columns)) for row in batch]
        assert notes.pop(next(n for n, note in enumerate(notes) if "the columns are" in note))
        return list(table.columns), rows, " ".join(notes)

    return read


@pytest.fixture(scope="module")
def column(read):
    def column(cells, name="x", **reading):
        lines = "".join(f"k;{cell}\n" for cell in cells)
        _, rows, notes = read(f"key;{name}\n{lines}", **reading)
        return [row[1] for row in rows], notes

    return column


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        ("1|-2| 3 |", [1, -2, 3, None], ""),
        ("9007199254740993|1", [9007199254740993, 1], ""),
        ("4.50|1.00E+05|.5|0.10000000000000001", [4.5, 1e5, 0.5, 0.1], ""),
        ("1.0|20.0|", [1, 20, None], "the .0"),
        ("1.0|2.05", [1.0, 2.05], ""),
        ("0.125|1.234", [0.125, 1.234], ""),
        ("0,125|1,234", [0.125, 1.234], "decimal comma"),
        ("1.234|2,5", [1234.0, 2.5], "thousands"),
        ("1,234|1,234,567|12,34,567", [1234, 1234567, 1234567], "thousands"),
        ("1\xa0234,50 €|-3,00 €", [1234.5, -3.0], "€"),
        ("CHF 1'234.50|7", [1234.5, 7.0], "CHF"),
        ("$1,234|($5)|-$6|$-7", [1234, -5, -6, -7], "negative"),
        ("5-|\u22126|+7", [-5, -6, 7], "negative"),
        ("\uff11\uff12\uff0e\uff15|\uff0d\uff13", [12.5, -3.0], ""),
        ("2024年1月2日|2024년 11월 30일", ["2024-01-02", "2024-11-30"], "dates"),
        ("$9|$1,200|ask us|", [9, 1200, "ask us", None], '"ask us" on line 4'),
        ("9/30/2021|TBD|1/15/2024", ["2021-09-30", "TBD", "2024-01-15"], '"TBD" on line 3'),
        ("12.5%|3 %", [12.5, 3.0], "%"),
        ("1|NA|#DIV/0!|-", [1, None, None, None], "as null"),
        ('="00501"|=""|', ["00501", None, None], "around each value"),
        ("TRUE|false|", [1, 0, None], "true and false"),
        ("2024-01-02|2024-02-29|", ["2024-01-02", "2024-02-29", None], ""),
        ("01/02/2024|13/2/2024", ["2024-02-01", "2024-02-13"], "day-first"),
        ("01/02/2024|2/13/2024", ["2024-01-02", "2024-02-13"], "month-first"),
        ("01.02.2024|1. März 2024", ["2024-02-01", "2024-03-01"], "day-first"),
        ("5-Mar-24|Friday, March 1st, 2024", ["2024-03-05", "2024-03-01"], "two digits"),
        (
            "1-May-37|1-May-59|1-May-84|1-May-07",
            [f"{y}-05-01" for y in (1937, 1959, 1984, 2007)],
            "1937",
        ),
        ("1-May-25|1-May-44", ["2025-05-01", "2044-05-01"], "to 2044"),
        ("1/13/24 12:05 AM|2024/1/2", ["2024-01-13 00:05:00", "2024-01-02 00:00:00"], "dates"),
        ("2024-01-01T01:00:00.123456789+05:30", ["2023-12-31 19:30:00.123456789+00:00"], "UTC"),
    ],
)
def test_numbers_and_dates_are_read_however_they_are_spelled(column, cells, values, note):
    found, notes = column(cells.split("|"))
    assert repr(found) == repr(values)
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    "cells",
    [
        "00501|10001",
        "12345678901234567890|1",
        "9007199254740993|0.5",
        "12345678901234567890.10|1.5",
        "1e999|1",
        "12E3|45E6",
        "+4712345678|+4930123456",
        "612 345 678|698 765 432",
        "192.168.100.200",
        "$5|€6",
        "101|102|12A",
        "5%|0.5",
        "1,5|2.5",
        "1_000|٣",
        "NA|None|1979|Edinburgh ",
        "NA|None",
        "13/01/2024|01/13/2024",
        "2023-02-29|2024-01-01",
        "24-03-15|24-04-16",
        "Aug-62|Mar-41",
    ],
)
def test_a_column_stays_text_if_a_type_would_change_a_value(column, cells):
    assert column(cells.split("|"))[0] == cells.split("|")


def test_postal_codes_and_versions_stay_text_by_their_name(column):
    assert column(["10001"], "BillingPostalCode")[0] == ["10001"]
    assert column(["1.1", "1.10"], "app version")[0] == ["1.1", "1.10"]
    assert column(["3"], "phone_calls")[0] == [3]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("order date", "45293|20000", ["2024-01-02", "1954-10-03"]),
        ("paid_at", "45293.75|2024-01-03", ["2024-01-02 18:00:00", "2024-01-03 00:00:00"]),
        ("Date", "20240229|19991231", ["2024-02-29", "1999-12-31"]),
        ("date", "19724|19725", [19724, 19725]),
        ("sales to date", "45293|30000", [45293, 30000]),
        ("population", "45293|20240229", [45293, 20240229]),
    ],
)
def test_numbers_are_dates_where_the_name_and_all_values_say_so(column, name, cells, values):
    assert column(cells.split("|"), name)[0] == values


def test_a_date_that_may_start_with_its_year_takes_an_option(column):
    with pytest.raises(InputError, match="--dates year-first for 2024-03-15"):
        column(["24-03-15"], "due date")
    assert column(["24-03-15"], "due date", dates="year-first")[0] == ["2024-03-15"]
    assert column(["99-03-15"], "due date")[0] == ["1999-03-15"]


def test_a_column_can_be_kept_as_text(column):
    assert column(["1.10", "2"], keep_text=["t.x"])[0] == ["1.10", "2"]


def test_the_last_value_of_a_long_file_counts(column):
    found, notes = column([*range(1, 5000), "about 5"])
    assert (found[0], len(found)) == ("1", 5000)
    assert 'line 5001 has "about 5"' in notes
    assert column([*["01/02/2024"] * 3000, "01/13/2024"])[0][0] == "2024-01-02"


@pytest.mark.parametrize(
    ("cell", "flag", "meanings"),
    [
        ("1.234", "decimal", {"point": 1.234, "comma": 1234}),
        ("1,234", "decimal", {"point": 1234, "comma": 1.234}),
        ("01/02/2024", "dates", {"day-first": "2024-02-01", "month-first": "2024-01-02"}),
    ],
)
def test_what_is_ambiguous_is_refused_until_a_flag_settles_it(read, cell, flag, meanings):
    text = f'a;x\n"two\nlines";\nb;{cell}\n'
    with pytest.raises(InputError, match=f't.csv, line 4, column "x": "{cell}" .* --{flag} '):
        read(text)
    for way, value in meanings.items():
        assert read(text, **{flag: way})[1][1] == ("b", value)


def test_other_columns_of_the_file_settle_what_one_leaves_open(read):
    text = "a;b;c;d\n1.234;2,5;01/02/2024;13/02/2024\n"
    assert read(text)[1] == [(1234, 2.5, "2024-02-01", "2024-02-13")]
    assert read("a,b\n1.234,x\n")[1] == [(1.234, "x")]
    with pytest.raises(InputError, match="--decimal"):
        read('a,b\n1.234,"1,2"\n')
    assert read("n,name\nNULL,NULL\nNA,NA\n1,x\n")[1] == [(None, None), (None, "NA"), (1, "x")]


CLEAN = "name,city,qty\nZoë,Köln,2\nAl,Oslo,3\nBo,Rome,4\n"
TABLE = ["name", "city", "qty"], [("Zoë", "Köln", 2), ("Al", "Oslo", 3), ("Bo", "Rome", 4)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        *(
            (CLEAN.encode(encoding), "")
            for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")
        ),
        *((CLEAN.replace(",", separator), "") for separator in (";", "\t", "|", ", ")),
        *((CLEAN.replace("\n", end), "") for end in ("\r", "\r\n", " \n")),
        (CLEAN.encode("cp1252"), "which gives the characters ë ö"),
        ("sep=:\n" + CLEAN.replace(",", ":"), ""),
        ("Stock\n" + CLEAN, 'above the header on line 2: "Stock"'),
        ("Stock,,\n,,\n" + CLEAN, "above the header on line 3"),
        ("Stock, by city\nAccount:,123\n\n" + CLEAN, "2 rows above"),
        ("Stock, 2024\n" + CLEAN.replace(",", ";") + "Source: us, mostly\n", "from line 6"),
        (CLEAN.replace("\n", "\r\r\n"), "with no value"),
        (CLEAN.replace("Al", ",,\n  \nAl"), "2 rows with no value, first on line 3"),
        (CLEAN.replace("Al", "name,city,qty\nAl"), "header again"),
        ("".join(f",{line},\n" for line in CLEAN.split()), "2 empty columns"),
        (CLEAN + "Total,,9\n", "totals or notes, from line 5"),
        (CLEAN + ",,9\n", "totals"),
        (CLEAN.replace("Bo,", "Subtotal,,5\nBo,"), "1 row with totals of the rows above"),
        (CLEAN.replace("Bo,", ",North Total,5\nBo,") + ",South Total,4\nTotal,,9\n", "totals"),
        (CLEAN + "Total of all,,9\n,,\nAll figures are estimates,,\n", "2 rows of totals"),
        (CLEAN + "Source: a survey, 2024\n" + ",,\n" * 2500, "notes"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, text, note):
    *table, notes = read(text)
    assert tuple(table) == TABLE
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("a,b\n", ["a", "b"], []),
        ('a,b\n"Al" Lee,1\n"Bo, Jr",2\n', ["a", "b"], [('"Al" Lee', 1), ("Bo, Jr", 2)]),
        ("```csv\nname\nAl\n```\n", ["name"], [("Al",)]),
        ("Bank,X,EUR,\nIBAN,Y,Z,\n\na,b,c,d\n1,2,3,4\n", list("abcd"), [(1, 2, 3, 4)]),
        ("a,,A,a_2\nw,x,y,z\n", ["a", "column_2", "A_3", "a_2"], [("w", "x", "y", "z")]),
        (",a\n0,x\n1,y\n", ["column_1", "a"], [(0, "x"), (1, "y")]),
        ("name,\nAl,5\nBo,6\n", ["name", "column_2"], [("Al", 5), ("Bo", 6)]),
        ("land,2020,2021\nNO,5,6\n", ["land", "2020", "2021"], [("NO", 5, 6)]),
        (
            "id,2023,,2024,\n,Q1,Q2,Q1,Q2\n7,1,2,3,4\n",
            ["id", "2023 Q1", "2023 Q2", "2024 Q1", "2024 Q2"],
            [(7, 1, 2, 3, 4)],
        ),
        (
            ",In,,Out,\nid,n,kg,n,kg\nx,1,2,3,4\n",
            ["id", "In n", "In kg", "Out n", "Out kg"],
            [("x", 1, 2, 3, 4)],
        ),
        ("item,mass\n,kg\nx,1\n", ["item", "mass kg"], [("x", 1)]),
        ("id,name\nx,Al\n1,Bo\n", ["id", "name"], [("x", "Al"), ("1", "Bo")]),
        ("price\n1,5\n2,25\n", ["price"], [(1.5,), (2.25,)]),
        ("name\nAl\nLee, Bo\nCy\n", ["name"], [("Al",), ("Lee, Bo",), ("Cy",)]),
        ("a,b\n1,x;y\n2,y;z\n", ["a", "b"], [(1, "x;y"), (2, "y;z")]),
        ('a,b\n"x\r\ny",1\nz\n', ["a", "b"], [("x\r\ny", 1), ("z", None)]),
        ('a\tb\n"Al" Lee\t1\n', ["a", "b"], [('"Al" Lee', 1)]),
        ("firm,n\nBP,5\nEni,6\nTotal,7\n", ["firm", "n"], [("BP", 5), ("Eni", 6), ("Total", 7)]),
        ("firm,n\nBP,5\nTotal,7\nEni,6\n", ["firm", "n"], [("BP", 5), ("Total", 7), ("Eni", 6)]),
        ("firm,n\nBP,5\nEni,6\nTotal,11\n", ["firm", "n"], [("BP", 5), ("Eni", 6)]),
        ("name,n\nAl Lee,4\n\nCy Dunn,\n", ["name", "n"], [("Al Lee", 4), ("Cy Dunn", None)]),
        ("film,n\nUp,5\nTotal Recall,\n", ["film", "n"], [("Up", 5), ("Total Recall", None)]),
    ],
)
def test_headers_and_last_rows_are_told_from_data(read, text, names, rows):
    assert read(text)[:2] == (names, rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n3,Lee, Bo\n", "line 3 has 3 cells, but the header on line 1 has 2"),
        ('a,b\n1,"open\n2,x\n', "line 2: a quoted cell is not closed"),
        ("1,Al\n2,Bo\n", "line 1 should name the columns.* --no-header"),
        (b"a,b\n" + "1,é\n".encode() * 5000 + b"2,caf\xe9\n", "is not all in utf-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (",,\n \n", "is empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@quick
@given(
    st.lists(
        st.tuples(
            st.integers(-(2**63), 2**63 - 1),
            st.floats(allow_nan=False, allow_infinity=False),
            st.text(),
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t|"),
)
def test_what_the_csv_module_writes_comes_back(read, rows, separator):
    rows = [(whole, fraction, f"x{text}") for whole, fraction, text in rows]
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([("a", "b", "c"), *rows])
    assert read(written.getvalue(), decimal="point")[1] == rows


@quick
@given(
    st.lists(st.datetimes(datetime(1000, 1, 1)), min_size=1),
    st.sampled_from(["%d/%m/%Y %X", "%d %b %Y, %I:%M:%S %p", "%B %d, %Y %X", "%Y-%m-%dT%X"]),
)
def test_what_strftime_writes_comes_back(column, moments, spelling):
    found, _ = column([moment.strftime(spelling) for moment in moments], dates="day-first")
    assert found == [moment.isoformat(" ", "seconds") for moment in moments]


@settings(quick, max_examples=200)
@given(
    st.lists(st.sampled_from([*',,,;\n\n\n" 10.-:a', "Total", "1/2/2024", "# ", "NA"]), max_size=40)
)
def test_any_text_gives_a_table_or_a_message(read, pieces):
    try:
        names, rows, _ = read("".join(pieces))
    except InputError as error:
        assert "t.csv" in str(error)  # noqa: PT017
    else:
        assert {len(row) for row in rows} <= {len(names)}
