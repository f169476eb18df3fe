"""A column means the same in every tool set, however its source spells it."""

import csv
import json
import random
from contextlib import closing
from datetime import date, timedelta

import duckdb
import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.spec import Reading
from mockiverse.importers.add import Addition, add_domain
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql, tasks_in

ROWS = 40


def whole(draw):
    return draw.choice([draw.randint(1, 9), draw.randint(10, 999), draw.randint(1_000, 99_999)])


def money(draw):
    return (whole(draw) * 100 + draw.randint(1, 99)) / 100


def signed(draw):
    return draw.choice([-1, 1]) * money(draw)


def day(draw):
    return date(2015, 1, 1) + timedelta(draw.randint(0, 3_000))


def continental(value):
    return f"{value:,.2f} €".translate(str.maketrans(",.", ".,"))


# Each column: how its values are drawn, and how the source spells one.
NUMBERS = {
    "quantity": (whole, str),
    "price": (money, "${:,.2f}".format),
    "cost": (money, continental),
    "profit": (signed, lambda v: f"({-v:,.2f})" if v < 0 else f" {v:,.2f} "),
}
DATES = {
    "order_date": (day, lambda d: f"{d.month}/{d.day}/{d.year}"),
    "ship_date": (day, "{:%d.%m.%Y}".format),
    "due_date": (day, "{:%b %d, %Y}".format),
    "paid_date": (day, "{:%Y%m%d}".format),
}
SPELLED = NUMBERS | DATES


def drawn(seed):
    """The values that are meant, by column; and rows of their text."""
    draw = random.Random(seed)
    meant = {
        name: [make(draw) if draw.random() > 0.1 else None for _ in range(ROWS)]
        for name, (make, _) in SPELLED.items()
    }
    texts = [
        [draw.choice(["", "N/A"]) if value is None else spell(value) for value in meant[name]]
        for name, (_, spell) in SPELLED.items()
    ]
    for name in DATES:
        meant[name] = [value and value.isoformat() for value in meant[name]]
    return meant, list(zip(range(1, ROWS + 1), *texts, strict=True))


def script(rows):
    columns = ", ".join(f"{name} TEXT NOT NULL" for name in SPELLED)
    values = ", ".join(map(repr, rows))
    return (
        f"CREATE TABLE sales (id INTEGER PRIMARY KEY, {columns}); INSERT INTO sales VALUES {values}"
    )


def source_of(kind, rows, folder, request):
    if kind == "postgres":
        return request.getfixturevalue("postgres").create("spelled", script(rows))
    if kind == "sqlite":
        return make_database(folder / "sales.db", script(rows))
    if kind == "csv":
        with (folder / "sales.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", *SPELLED), *rows])
    elif kind == "jsonl":
        records = (json.dumps(dict(zip(("id", *SPELLED), row, strict=True))) for row in rows)
        (folder / "sales.jsonl").write_text("\n".join(records))
    else:
        with closing(duckdb.connect(folder / "sales.duckdb")) as connection:
            connection.execute(f"{script(rows)}; COPY sales TO '{folder}/sales.parquet'")
    return folder / f"sales.{kind}"


def add(folder, source, queries=None, **options):
    flags = {name: options.pop(name) for name in ("force", "refresh") if name in options}
    addition = Addition(str(source), queries=queries, reading=Reading(**options), **flags)
    added = add_domain(Home(folder / "home"), "made", addition)
    return Local.open(folder / "home", "made"), added


def in_chains(local, table, column, operation):
    """What SLOT and SEL both give for an aggregate."""
    of = {"data_label": local.table(table), "key_name": column}
    slot = local.call("aggregate_data", aggregation_operation=operation, **of)["value"]
    assert local.call(f"compute_data_{operation}", **of)["value"] == slot
    return slot


def matching(local, table, column, condition, value):
    of = {"data_label": local.table(table), "key_name": column, "value": value}
    slot = local.call("filter_data", condition=condition, **of)["num_records"]
    assert local.call(f"select_data_{condition}", **of)["num_records"] == slot
    return slot


def in_order(local, table, column):
    ordered = local.call("sort_data_ascending", data_label=local.table(table), key_name=column)
    return local.call(f"get_{column}s", data_label=ordered["handle"])["values"]


def check_dashboard_against(local, meant):
    """Each tool that aggregates or filters one column alone. Returns the columns that had one."""
    checked = set()
    for tool in local.tools("dashboard").values():
        query = tool.query
        if query is None or query.split or len(query.filters) > 1:
            continue
        if query.measure and query.measure.field and not query.filters:
            name, function = query.measure.field.column.name, query.measure.function
            values = [value for value in meant[name] if value is not None]
            plain = {"max": max, "min": min, "sum": sum, "average": lambda v: sum(v) / len(v)}
            if function in plain and not query.measure.field.part:
                assert local.rows(tool.name) == [(pytest.approx(plain[function](values)),)]
                checked.add(name)
        elif query.filters and query.filters[0].test in ("above", "below", "between"):
            name, test = query.filters[0].field.column.name, query.filters[0].test
            if query.shape != "list" or query.filters[0].field.part:
                continue
            bounds = list(tool.example().values())
            holds = {
                "above": lambda v, low: v > low,
                "below": lambda v, high: v < high,
                "between": lambda v, low, high: low <= v <= high,
            }[test]
            ids = [n for n, v in enumerate(meant[name], 1) if v is not None and holds(v, *bounds)]
            assert [row[0] for row in local.rows(tool.name, **tool.example())] == ids
            checked.add(name)
    return checked


SOURCES = ["sqlite", "sqlite", "duckdb", "postgres", "parquet", "jsonl", "csv"]


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(SOURCES)))
def test_the_tool_sets_agree_with_python_on_every_spelling(tmp_path, request, seed, kind):
    meant, rows = drawn(seed)
    add(tmp_path, source_of(kind, rows, tmp_path, request))
    with (tmp_path / "home/domains/made.yaml").open("a") as file:
        file.write("dashboard: {size: 1000}")
    local = Local.open(tmp_path / "home", "made")
    assert check_dashboard_against(local, meant) == set(SPELLED)
    for name, cells in meant.items():
        values = sorted(value for value in cells if value is not None)
        middle = random.Random(seed).choice(values)
        assert in_order(local, "sales", name) == values + [None] * (ROWS - len(values))
        assert in_chains(local, "sales", name, "max") == values[-1]
        assert in_chains(local, "sales", name, "count") == len(values)
        above = sum(value > middle for value in values)
        assert matching(local, "sales", name, "greater_than", middle) == above
        if name in NUMBERS:
            assert in_chains(local, "sales", name, "sum") == pytest.approx(sum(values))
        else:
            of = {"data_label": local.table("sales"), "key_name": name, "datetime_pattern": "%Y"}
            years = local.call("transform_data_to_datetime_part", **of)["handle"]
            found = local.call(f"get_{name}s", data_label=years)["values"]
            assert found == [value and int(value[:4]) for value in cells]


def test_a_database_gives_the_tools_and_tasks_that_its_csv_file_gives(tmp_path, request):
    _, rows = drawn(9)
    made = []
    for kind in ("sqlite", "csv"):
        local, _ = add(tmp_path / kind, source_of(kind, rows, tmp_path, request))
        home = tmp_path / kind / "home"
        cli(home, "tasks", "generate", "--domain=made", "--count=10", "--kind=chain")
        turns = [task["turns"] for task in tasks_in(home)]
        for turn in (turn for each in turns for turn in each if not turn["ordered"]):
            turn["answer"].sort()
        made.append((list(local.tools("dashboard")), turns))
    assert made[0] == made[1]
    assert len(made[0][1]) == 10


CITIES = ["Lyon", "LYON", "lyon", "bergen", "Bergen", "Oslo", "aarhus", "Zagreb", "_none"]
CASELESS = {
    "sqlite": "TEXT COLLATE NOCASE",
    "sqlite, in part": "TEXT COLLATE NOCASE",
    "android": "TEXT COLLATE LOCALIZED",
    "android, in part": "TEXT COLLATE LOCALIZED",
    "duckdb": "TEXT COLLATE NOCASE",
    "postgres": "citext",
}


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(CASELESS)))
def test_the_tool_sets_agree_with_python_on_text_that_ignores_case(tmp_path, request, seed, kind):
    cities = random.Random(seed).choices(CITIES, k=ROWS)
    rows = ", ".join(repr((n, f"P{n}", city, city, "x")) for n, city in enumerate(cities, 1))
    sql = f"""CREATE TABLE people (
        id INTEGER PRIMARY KEY, name TEXT, city {CASELESS[kind]}, town TEXT, memo TEXT
    ); CREATE INDEX by_city ON people (city); INSERT INTO people VALUES {rows}"""
    source = tmp_path / "people.db"
    if kind == "postgres":
        source = request.getfixturevalue("postgres").create("ci", f"CREATE EXTENSION citext; {sql}")
    elif kind == "duckdb":
        with closing(duckdb.connect(source)) as connection:
            connection.execute(sql)
    else:
        # The program that had this collation kept its index in an order of its own.
        backwards = {"LOCALIZED": lambda a, b: (a.lower() < b.lower()) - (a.lower() > b.lower())}
        make_database(source, sql, collations=backwards)
    local, _ = add(tmp_path, source, exclude=["people.memo"] if "part" in kind else [])
    folded = [city.lower() for city in cities]
    for city in sorted(set(cities))[:4]:
        count = folded.count(city.lower())
        assert local.rows("count_people_by_city", city=city) == [(count,)]
        assert matching(local, "people", "city", "equal_to", city) == count
        assert matching(local, "people", "city", "not_equal_to", city) == ROWS - count
        assert matching(local, "people", "town", "equal_to", city) == cities.count(city)
    assert matching(local, "people", "city", "less_than", "M") == sum(c < "m" for c in folded)
    assert in_order(local, "people", "city") == sorted(cities, key=str.lower)
    assert in_chains(local, "people", "city", "max").lower() == max(folded)
    of = {"data_label": local.table("people"), "key_name": "city", "distinct": True}
    assert local.call("compute_data_count", **of)["value"] == len(set(folded))


def test_numbers_with_a_stray_word_are_numbers_in_every_tool_set(tmp_path):
    prices = [whole(random.Random(n)) for n in range(ROWS)]
    rows = ", ".join(f"('{price}')" for price in [*prices, "ask us"])
    sql = f"CREATE TABLE items (price TEXT); INSERT INTO items VALUES {rows}"
    local, added = add(tmp_path, make_database(tmp_path / "a.db", sql))
    assert f'row {ROWS + 1} has "ask us"' in " ".join(added.notes)
    assert local.rows("get_max_item_price") == [(max(prices),)]
    assert in_chains(local, "items", "price", "max") == max(prices)
    assert matching(local, "items", "price", "greater_than", 50) == sum(p > 50 for p in prices)
    assert in_order(local, "items", "price") == [*map(str, sorted(prices)), "ask us"]


def test_a_stray_word_does_not_stop_the_other_cells_from_being_read(tmp_path):
    prices = [whole(random.Random(n)) for n in range(6_000)]
    rows = ", ".join([*(f"('${price:,}')" for price in prices), "('ask us')"])
    sql = f"CREATE TABLE items (price TEXT); INSERT INTO items VALUES {rows}"
    local, _ = add(tmp_path, make_database(tmp_path / "a.db", sql))
    assert local.rows("get_max_item_price") == [(max(prices),)]
    assert in_chains(local, "items", "price", "max") == max(prices)
    assert matching(local, "items", "price", "equal_to", "ask us") == 1


SHOP = """
CREATE TABLE depots (tag TEXT PRIMARY KEY, name TEXT, zip TEXT, shelf_no TEXT, bay TEXT);
INSERT INTO depots VALUES ('007', 'Bond', '10001', '12', '01'), ('7', 'Seven', '90210', '3', '20');
CREATE TABLE days (day TEXT PRIMARY KEY, weather TEXT) WITHOUT ROWID;
INSERT INTO days VALUES ('11/30/2018', 'wet'), ('2/14/2023', 'dry'), ('8/5/2020', 'dry');
CREATE TABLE loads (
    id INTEGER PRIMARY KEY, origin TEXT REFERENCES depots, day TEXT NOT NULL REFERENCES days,
    "fee, net" VARCHAR (9) CHECK ("fee, net" IS NOT NULL) NOT NULL DEFAULT '', kg TEXT UNIQUE,
    note TEXT
);
INSERT INTO loads VALUES (1, '7', '11/30/2018', '$1,200', '9', 'a'),
    (2, '7', '2/14/2023', '$85', '100', 'b'), (5, '7', '8/5/2020', '', '25', 'c');
CREATE TRIGGER frozen BEFORE INSERT ON loads BEGIN SELECT raise(ABORT, 'no'); END;
CREATE VIEW plain AS SELECT id, day, kg FROM loads;
CREATE VIEW years AS SELECT id, substr(day, -4) AS year FROM loads;
"""


def test_keys_and_codes_stay_right_and_the_source_stays_as_it_was(tmp_path):
    source = make_database(tmp_path / "shop.db", SHOP)
    before = source.read_bytes()
    local, added = add(tmp_path, source)
    assert source.read_bytes() == before
    assert plain_sql(local.database, "SELECT * FROM depots") == plain_sql(
        source, "SELECT * FROM depots"
    )
    joined = 'SELECT id, name, day, "fee, net", kg FROM loads JOIN days USING (day), depots'
    assert plain_sql(local.database, f"{joined} WHERE tag = origin ORDER BY day") == [
        (1, "Seven", "2018-11-30", 1200, 9),
        (5, "Seven", "2020-08-05", None, 25),
        (2, "Seven", "2023-02-14", 85, 100),
    ]
    assert plain_sql(local.database, "PRAGMA foreign_key_check") == []
    assert plain_sql(local.database, "PRAGMA integrity_check") == [("ok",)]
    assert in_chains(local, "plain", "day", "max") == "2023-02-14"
    assert "years" not in local.catalogue.domain.spec().tables
    assert any(note.startswith("Skipped the views years") for note in added.notes)
    local, _ = add(tmp_path, source, force=True, tables=["years"])
    assert in_order(local, "years", "year") == [2018, 2020, 2023]


@pytest.mark.parametrize(
    "definition",
    [
        "(generated TEXT)",
        "(generated)",
        "([generated] /* a, b */ VARYING CHARACTER(9, 2) NOT NULL ON CONFLICT IGNORE -- )\n)",
        "(`generated` TEXT CONSTRAINT c NOT NULL CHECK (generated LIKE '$%'), UNIQUE (generated))",
        "(generated TEXT COLLATE NOCASE, n INT, twice INT AS (n * 2)) STRICT",
    ],
)
def test_a_column_is_converted_however_it_is_declared(tmp_path, definition):
    sql = f"CREATE TABLE t {definition}; INSERT INTO t (generated) VALUES ('$9'), ('$1,200')"
    local, _ = add(tmp_path, make_database(tmp_path / "a.db", sql))
    assert plain_sql(local.database, "SELECT generated FROM t ORDER BY 1") == [(9,), (1200,)]


def test_what_is_ambiguous_takes_an_option_that_a_refresh_remembers(tmp_path):
    sql = (
        "CREATE TABLE bills (due TEXT, size TEXT); INSERT INTO bills VALUES ('03/04/2024', '1.10')"
    )
    source = make_database(tmp_path / "a.db", sql)
    with pytest.raises(InputError, match=r'a.db, row 1, column "bills.due".* --dates day-first'):
        add(tmp_path, source)
    with pytest.raises(InputError, match=r"--keep-text size matches nothing.* bills.size"):
        add(tmp_path, source, dates="day-first", keep_text=["size"])
    add(tmp_path, source, dates="day-first", keep_text=["*.size"])
    local, _ = add(tmp_path, source, refresh=True)
    assert plain_sql(local.database, "SELECT * FROM bills") == [("2024-04-03", "1.10")]


QUESTIONS = {
    "SELECT note FROM loads WHERE day = '2/14/2023'": [["b"]],
    "SELECT note FROM loads WHERE day LIKE '%/2020'": [["c"]],
    "SELECT note FROM loads WHERE substr(day, -4) = '2018'": [["a"]],
    "SELECT note FROM loads WHERE substr(day, -2) = '23'": [["b"]],
    "SELECT day FROM loads WHERE kg = '25'": [["2020-08-05"]],
    "SELECT max(kg) FROM loads": [[100]],
    "SELECT count(*) FROM loads WHERE day > '1/1/2020'": [[2]],
    "SELECT note FROM loads WHERE kg = (SELECT max(kg) FROM loads)": [["b"]],
    """SELECT sum(CAST(replace(substr("fee, net", 2), ',', '') AS REAL)) FROM loads""": [[1285]],
    "SELECT note FROM loads WHERE day LIKE '2/%'": None,
    "SELECT count(*) FROM plain WHERE day LIKE '8/%'": None,
    "SELECT count(*) FROM (SELECT day AS d FROM loads) WHERE length(d) < 10": None,
    """SELECT count(*) FROM loads WHERE "fee, net" = ''""": None,
}


def test_sql_for_the_sources_spelling_gives_the_right_answer_or_is_skipped(tmp_path):
    source, asked = make_database(tmp_path / "shop.db", SHOP), tmp_path / "asked.json"
    asked.write_text(json.dumps([{"question": sql, "SQL": sql} for sql in QUESTIONS]))
    _, added = add(tmp_path, source, asked)
    turns = [task["turns"][0] for task in tasks_in(tmp_path / "home")]
    answers = {turn["question"]: turn["answer"] for turn in turns}
    assert answers == {sql: answer for sql, answer in QUESTIONS.items() if answer}
    numbers = [n for n, sql in enumerate(QUESTIONS, 1) if "max(kg)" in sql or "day > " in sql]
    assert added.notes[-1].endswith(f"as text: {', '.join(map(str, numbers))}.")
    refused = [skip for skip in added.queries["skipped"] if "tool" in skip["lacks"]]
    assert all("--keep-text loads." in skip["reason"] for skip in refused)
    _, added = add(tmp_path, source, asked, force=True, keep_text=["*"])
    assert added.queries["tools"] == len(QUESTIONS)


def test_a_version_1_domain_keeps_its_text_and_compares_numbers_as_numbers(tmp_path):
    source = make_database(tmp_path / "shop.db", SHOP)
    add(tmp_path, source, keep_text=["*"])
    file = tmp_path / "home/domains/made.yaml"
    text = file.read_text().replace("version: 2", "version: 1")
    file.write_text(text[: text.index("reading:")] + text[text.index("tables:") :])
    local, added = add(tmp_path, source, refresh=True)
    assert "loads.kg: the numbers or dates stay text" in " ".join(added.notes)
    assert plain_sql(local.database, "SELECT * FROM loads") == plain_sql(
        source, "SELECT * FROM loads"
    )
    assert in_chains(local, "loads", "kg", "max") == 100
    of = {"data_label": local.table("loads"), "key_name": "day", "datetime_pattern": "%Y"}
    assert "holds no dates" in local.refusal("transform_data_to_datetime_part", **of)["message"]


def by_hand(folder, column, values):
    """A database that was put into the home, and so was not converted."""
    rows = ", ".join(f"('Item {n}', '{value}')" for n, value in enumerate(values))
    sql = f"CREATE TABLE items (name TEXT, {column} TEXT); INSERT INTO items VALUES {rows}"
    make_database(folder / "databases/placed/placed.sqlite", sql)
    return Local.open(folder, "placed")


@pytest.mark.parametrize(
    "values",
    [
        ["9/30/2021", "1/15/2024", "TBD"],
        ["30.09.2021 08:00", "15.01.2024 09:30"],
        ["Thu, 30 Sep 2021", "Mon, 15 Jan 2024"],
        ["September 30, 2021", "January 15th, 2024"],
        ["2024/9/30", "2024/10/1"],
        ["2021-09-30", "2022-01-01", "1/15/2024"],
        ["$9", "$1,200"],
        ["9,5 €", "12,25 €"],
        ["9 kg", "140 kg"],
    ],
)
def test_text_that_would_sort_wrongly_is_refused_but_can_be_read(tmp_path, values):
    local = by_hand(tmp_path, "cell", values)
    of = {"data_label": local.table("items"), "key_name": "cell"}
    for tool, more in {
        "compute_data_max": {},
        "compute_data_argmin": {},
        "compute_data_sum": {},
        "sort_data_descending": {},
        "select_data_greater_than": {"value": values[0]},
    }.items():
        assert "cannot be ordered" in local.refusal(tool, **of, **more)["message"], tool
    assert matching(local, "items", "cell", "equal_to", values[0]) == 1
    assert in_chains(local, "items", "cell", "count") == len(values)


@pytest.mark.parametrize(
    "values", [["Zorro", "2001-09-11", "9/11/01", "Alien", "Heat"], ["1.2.3", "1.10.0", "2.0.1"]]
)
def test_other_text_sorts_as_text(tmp_path, values):
    assert in_order(by_hand(tmp_path, "cell", values), "items", "cell") == sorted(values)


def test_no_tool_set_skips_a_number_for_its_separator(tmp_path):
    local = by_hand(tmp_path, "price", [*range(1, 30), "1,200"])
    assert '"1,200"' in local.refusal("get_max_item_price")["message"]
    of = {"data_label": local.table("items"), "key_name": "price"}
    assert '"1,200"' in local.refusal("compute_data_max", **of)["message"]


def test_a_word_among_a_few_numbers_is_not_their_maximum(tmp_path):
    (tmp_path / "items.csv").write_text("id,price\n1,9\n2,ask us\n3,100\n4,25")
    local, _ = add(tmp_path, tmp_path / "items.csv")
    assert in_chains(local, "items", "price", "max") == "100"
    assert in_order(local, "items", "price") == ["9", "25", "100", "ask us"]
    assert matching(local, "items", "price", "greater_than", 10) == 2


def test_a_word_among_dates_is_neither_the_latest_nor_after_any(tmp_path):
    (tmp_path / "jobs.csv").write_text("id,due\n1,9/30/2021\n2,TBD\n3,1/15/2024\n4,2/20/2022")
    local, _ = add(tmp_path, tmp_path / "jobs.csv")
    of = {"data_label": local.table("jobs"), "key_name": "due"}
    assert local.call("compute_data_max", **of) == {"value": "2024-01-15", "skipped_non_dates": 1}
    assert in_chains(local, "jobs", "due", "argmax") == 2
    assert matching(local, "jobs", "due", "greater_than", "2022") == 2
    assert matching(local, "jobs", "due", "equal_to", "TBD") == 1
    latest_first = local.call("sort_data_descending", **of)["handle"]
    assert local.call("get_ids", data_label=latest_first)["values"] == [3, 4, 1, 2]
    for pattern in ("", "%B"):
        refusal = local.refusal("transform_data_to_datetime_part", datetime_pattern=pattern, **of)
        assert "%Y, %m or %d" in refusal["message"]


def test_text_is_looked_at_again_once_other_rows_are_appended(tmp_path):
    sql = """CREATE TABLE a (due TEXT); INSERT INTO a VALUES ('2024-01-15'), ('2021-09-30');
    CREATE TABLE b (due TEXT); INSERT INTO b VALUES ('TBD')"""
    local = Local.of_sql(tmp_path, sql)
    assert in_chains(local, "a", "due", "max") == "2024-01-15"
    both = local.call(
        "concatenate_data", data_label_1=local.table("a"), data_label_2=local.table("b")
    )
    latest = local.call("compute_data_max", data_label=both["handle"], key_name="due")
    assert latest["value"] == "2024-01-15"


def test_times_in_several_zones_are_ordered_as_moments(tmp_path):
    times = ["2024-03-01T09:00:00+02:00", "2024-03-01 08:00:00", "2024-03-01T05:00:00-05:00"]
    local = by_hand(tmp_path, "sent", times[::-1])
    assert in_order(local, "items", "sent") == times
    assert in_chains(local, "items", "sent", "max") == times[-1]


def test_vakras_databases_are_compared_as_they_are_stored(tmp_path):
    sql = """CREATE TABLE t (city TEXT COLLATE NOCASE, price TEXT, day TEXT);
    INSERT INTO t VALUES ('Lyon', '9', '9/30/2021'), ('LYON', '1200', '1/15/2024')"""
    local = Local.as_imported(tmp_path / "home", "vakra_x", make_database(tmp_path / "x.db", sql))
    assert matching(local, "t", "city", "equal_to", "Lyon") == 1
    assert in_chains(local, "t", "price", "max") == "9"
    assert in_chains(local, "t", "day", "max") == "9/30/2021"
    of = {"data_label": local.table("t"), "key_name": "day", "datetime_pattern": "%B"}
    months = local.call("transform_data_to_datetime_part", **of)["handle"]
    assert local.call("get_days", data_label=months)["values"] == [None, None]


def test_a_view_that_reads_the_clock_is_served_but_is_in_no_task_or_fingerprint(tmp_path, caplog):
    rows = ", ".join(f"('Job {n}', {n * 7}, '2020-01-{n:02}')" for n in range(1, 29))
    sql = f"""CREATE TABLE jobs (name TEXT, fee INT, due TEXT); INSERT INTO jobs VALUES {rows};
    CREATE VIEW late AS SELECT name, fee, julianday('now') - julianday(due) AS days FROM jobs;
    CREATE VIEW later AS SELECT * FROM Late WHERE fee > 20;
    CREATE VIEW dear AS SELECT name, fee, date(due) AS due FROM jobs WHERE fee > 20;
    CREATE VIEW broken AS SELECT unknown(fee) FROM jobs"""
    source = make_database(tmp_path / "a.db", sql)
    local, added = add(tmp_path, source)
    assert in_chains(local, "later", "days", "min") > 1_000
    cli(tmp_path / "home", "tasks", "generate", "--domain=made", "--count=30")
    turns = [turn for task in tasks_in(tmp_path / "home") for turn in task["turns"]]
    assert any('"dear"' in turn["sql"] for turn in turns)
    assert not [turn["question"] for turn in turns if '"late' in turn["sql"]]
    assert local.catalogue.content() == add(tmp_path / "again", source)[0].catalogue.content()
    assert "Skipped the view broken" in " ".join(added.notes)
    assert "broken" not in caplog.text


NAMES = ["Jürgen Weiß", "François Lefèvre", "Zoë Müller", "Al"]


@pytest.mark.parametrize("kind", ["sqlite", "sqlite, in part", "postgres"])
def test_text_that_is_not_utf_8_is_decoded(tmp_path, request, kind):
    data = [name.encode("utf-8" if n == 2 else "cp1252").hex() for n, name in enumerate(NAMES)]
    sql = "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, memo TEXT);"
    cell = "convert_from('\\x{}', 'SQL_ASCII')" if kind == "postgres" else "CAST(x'{}' AS TEXT)"
    for number, digits in enumerate(data):
        sql += f"INSERT INTO people VALUES ({number}, {cell.format(digits)}, NULL);"
    if kind == "postgres":
        server = request.getfixturevalue("postgres")
        server.run("postgres", "CREATE DATABASE raw ENCODING 'SQL_ASCII' TEMPLATE template0")
        server.run("raw", sql)
        source = server.url("raw")
        cli(tmp_path / "other", "add", "empty", source, "--schema-only")
    else:
        source = make_database(tmp_path / "a.db", sql)
    local, added = add(tmp_path, source, exclude=["people.memo"] if "part" in kind else [])
    assert plain_sql(local.database, "SELECT name FROM people ORDER BY id") == [
        (name,) for name in NAMES
    ]
    assert "in people.name, read as " in " ".join(added.notes)
