"""`add --queries`, checked against plain SQL on the source."""

import csv
import json
import random
import sqlite3
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal

import duckdb
import pytest
import yaml

from mockiverse import Mockiverse
from mockiverse.core import limits
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.domains.spec import Reading
from mockiverse.generation.verify import verifier
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.sql.parsing import SkipError
from mockiverse.importers.sql.questions import read_questions
from mockiverse.importers.sql.soundness import Soundness
from mockiverse.importers.sql.statements import Statements
from mockiverse.state.data import RunData
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.tool import Call
from tests.support.in_process import Local
from tests.support.needs import PUBLIC, public_data, public_database
from tests.support.postgres import postgres_server
from tests.support.processes import cli, make_database, plain_sql

NAMES = ["Ada", "adam", "Bram", "Carla", "O'Neil", "Dara_1", "Eve", "Femi"]
JOIN = "FROM orders AS o JOIN customers AS c ON c.id = o.customer_id"


def shop(seed):
    """SQL that SQLite, DuckDB and PostgreSQL all take. Each seed gives other rows."""
    draw = random.Random(seed)
    countries = draw.sample(["Spain", "Spain", "Peru", "Peru", "Chad", "Chad", None, None], 8)
    customers = [(n, *row, f"note {n}") for n, row in enumerate(zip(NAMES, countries, strict=True))]
    orders = [
        (
            *(n, draw.randrange(7), draw.choice(["open", "paid", "lost"]), draw.randint(1, 9)),
            cents / 100,
            str(datetime(2023, 11, 1) + timedelta(hours=12 * draw.randrange(500))),
        )
        for n, cents in enumerate(draw.sample(range(100, 50_000), 60))
    ]

    def literal(value):
        quoted = "'" + str(value).replace("'", "''") + "'"
        return "NULL" if value is None else quoted if isinstance(value, str) else str(value)

    def values(rows):
        return ", ".join(f"({', '.join(map(literal, row))})" for row in rows)

    return f"""
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, credit_note TEXT);
    CREATE TABLE orders (
        id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers (id), status TEXT,
        quantity INTEGER, amount DECIMAL(8, 2), placed_at TIMESTAMP
    );
    INSERT INTO customers VALUES {values(customers)};
    INSERT INTO orders VALUES {values(orders)};
    """


def bag(rows):
    def plain(cell):
        if isinstance(cell, int | float | Decimal):
            return round(float(cell), 6)
        return str(cell) if isinstance(cell, date) else cell

    return Counter(tuple(map(plain, row)) for row in rows)


class Imported:
    """A domain whose questions are the texts of these statements."""

    def __init__(self, folder, statements, source=None, **options):
        self.home = Home(folder / "home")
        self.source = source or folder / "shop.sqlite"
        if not source and not self.source.exists():
            make_database(self.source, shop(1))
        self._statements = list(statements)
        path = folder / "questions.json"
        path.write_text(json.dumps([{"question": sql, "SQL": sql} for sql in self._statements]))
        self.added = add_domain(
            self.home, "shop", Addition(str(self.source), None, path, **options)
        )
        self.local = Local.open(self.home.root, "shop")

    def _entry(self, part, sql):
        number = self._statements.index(sql) + 1
        return next((e for e in self.added.queries[part] if e["number"] == number), {})

    def call(self, sql):
        return self._entry("calls", sql)

    def reason(self, sql):
        return self._entry("skipped", sql).get("reason")

    def rows(self, sql, **others):
        assert self.call(sql), self.reason(sql)
        return self.local.rows(self.call(sql)["tool"], **self.call(sql)["arguments"] | others)

    def tasks(self, sql=None):
        tasks = Suites(self.home).of_domain("imported", "shop")
        return [task for task in tasks if sql in (None, task.turns[0].question)]


# A statement with a place for each value; its tool; and each parameter with two values.
TOOLS = [
    (
        f"SELECT count(*) {JOIN} WHERE c.name = '{{}}' AND o.quantity >= {{}}",
        "count_orders_by_customer_and_quantity",
        {"customer_name": ("Ada", "Bram"), "min_order_quantity": (2, 5)},
    ),
    (
        'SELECT name FROM customers WHERE country = "{}"',
        "list_customer_name_by_customer_country",
        {"customer_country": ("Spain", "Peru")},
    ),
    (
        "SELECT id FROM customers WHERE name LIKE '%{}%'",
        "list_customer_id_by_customer_name",
        {"customer_name_contains": ("da", "R")},
    ),
    (
        "SELECT sum(amount) FROM orders WHERE amount BETWEEN {} AND {} -- not 7",
        "get_total_order_amount_by_order_amount",
        {"min_order_amount": (-5, 99.5), "max_order_amount": (200, 300.25)},
    ),
    (
        "SELECT id FROM orders WHERE strftime('%Y', placed_at) = '{}' "
        "ORDER BY amount DESC LIMIT {}",
        "list_order_id_with_max_amount_by_placed_year",
        {"placed_year": ("2024", "2023"), "limit": (3, 2)},
    ),
    (
        "SELECT 100.0 * sum(status = '{}') / count(*) FROM orders WHERE {} < quantity;",
        "get_percent_of_orders_by_status_and_quantity",
        {"order_status": ("paid", "lost"), "order_quantity_above": (1, 4)},
    ),
    (
        f"SELECT c.name, count(*) {JOIN} GROUP BY 1 HAVING count(*) > {{}}",
        "count_orders_per_customer_name_by_order_count",
        {"order_count_above": (1, 8)},
    ),
]
CHAINS = [
    f"SELECT c.name, o.amount {JOIN} WHERE o.status = 'paid' ORDER BY o.amount DESC LIMIT 3",
    "SELECT name FROM customers WHERE country = 'Peru' OR id > 2",
    "SELECT name FROM customers WHERE NOT (country = 'Peru' AND id < 3)",
    "SELECT DISTINCT status FROM orders WHERE quantity IN (1, 2) AND status NOT IN ('lost')",
    "SELECT min(amount), max(quantity), avg(amount) FROM orders WHERE substr(status, 1, 1) = 'p'",
    "SELECT CAST(sum(iif(status = 'lost', 1, 0)) AS REAL) * 100 / count(*) FROM orders",
    "SELECT count(*) FROM orders WHERE strftime('%m', placed_at) = '01'",
    "SELECT count(*) FROM orders WHERE julianday(placed_at) <= julianday('2024-02-01')",
    f"SELECT c.name {JOIN} WHERE o.amount = (SELECT max(amount) FROM orders)",
    "SELECT count(*) FROM (SELECT customer_id FROM orders WHERE quantity = 9 GROUP BY 1)",
    "SELECT t.id FROM (SELECT id, amount AS a FROM orders ORDER BY a LIMIT 1) AS t",
    "SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL",
    "SELECT date(placed_at) FROM orders WHERE id = 3 AND status NOT IN ('now', 'UTC')",
    "SELECT name FROM customers WHERE name GLOB 'A*'",
    "SELECT id FROM customers WHERE name GLOB '*am'",
    "SELECT customer_id, placed_at FROM orders ORDER BY amount DESC LIMIT 1",
]
# A chain that took no care would give the rows of most of these, and for the wrong reason.
NO_CHAINS = {
    "SELECT count(*) * 2 / 2 FROM orders": "drop the remainder",
    "SELECT count(*) FROM orders WHERE CAST(amount AS INTEGER) > 0": "work out CAST(amount",
    "SELECT name FROM customers WHERE name GLOB '*ram*'": "heed its case",
    "SELECT DISTINCT id, name FROM customers": "repeats",
    "SELECT count(*) FROM orders WHERE strftime('%Y', placed_at) > 2000": "above all numbers",
    f"SELECT count(*) {JOIN} WHERE c.id >= (SELECT min(id) FROM customers)": "other rows",
    "SELECT status, count(*) FROM orders GROUP BY status": "group rows",
    "SELECT name FROM customers UNION SELECT status FROM orders": "two queries",
}
NO_TASKS = {
    "SELECT id FROM orders WHERE status = 'gone'": "its answer is empty",
    "SELECT id FROM orders ORDER BY status LIMIT 1": "a tie at its LIMIT",
    "SELECT id FROM orders LIMIT 2": "its LIMIT has no ORDER BY",
    "SELECT a.id, b.id FROM orders a, orders b": "too long, with 3,600 rows",
}
NO_TOOLS = {
    "SELECT nmae FROM customers": "no such column: nmae",
    "SELECT name FROM customers WHERE name = 'Ada": "cannot be parsed",
    "SELECT count(*) FROM orders WHERE placed_at < date('now')": "today's date",
    "SELECT strftime('%Y', coalesce(min(NULL), 'NOW')) FROM orders": "today's date",
    "SELECT strftime ('%Y'), 1": "today's date",
    "SELECT julianday( ) - 1": "today's date",
    "SELECT date(n) FROM (SELECT 'now' AS n)": "today's date",
    "WITH t(w) AS (VALUES ('Now')) SELECT max(placed_at) < datetime(w) FROM orders, t": "today's",
    "SELECT count(*) FROM orders WHERE placed_at < date('n' || char(111, 119))": "today's date",
    "SELECT date(x'6e6f77')": "today's date",
    "SELECT datetime(placed_at, z) FROM orders, (SELECT 'localtime' AS z) LIMIT 1": "today's date",
    "SELECT CURRENT_DATE": "today's date",
    'SELECT "random"() > 0': "chance",
    "SELECT id FROM orders ORDER BY random() LIMIT 1": "chance",
    "SELECT " + "(" * 900 + "1" + ")" * 900: "cannot be parsed",
}
# Each is one step of SQLite's, and would take hours.
_LONG, _HALF = "printf('%.*c', 40000000, 'a')", "printf('%.*c', 20000000, 'a') || 'b'"
HEAVY_CALLS = [
    f"SELECT instr({_LONG}, {_HALF})",
    f"SELECT length(replace({_LONG}, {_HALF}, ''))",
    f"SELECT length(ltrim({_LONG}, printf('%.*c', 1000000, 'b') || 'a'))",
    f"SELECT {_LONG} LIKE '%' || printf('%.*c', 40000, 'a') || 'b'",
]


def filled(case, which):
    return case[0].format(*(values[which] for values in case[2].values()))


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    statements = [filled(case, 0) for case in TOOLS] + [filled(TOOLS[0], 1)]
    statements += [*CHAINS, *NO_CHAINS, *NO_TASKS, *NO_TOOLS]
    return Imported(tmp_path_factory.mktemp("imported"), statements)


@pytest.mark.parametrize("case", TOOLS, ids=[case[1] for case in TOOLS])
@pytest.mark.quick
def test_a_tool_gives_what_its_statement_gives_with_other_values(imported, case):
    sql, others = filled(case, 0), {name: values[1] for name, values in case[2].items()}
    assert imported.call(sql)["tool"] == case[1]
    assert imported.call(sql)["arguments"] == {name: values[0] for name, values in case[2].items()}
    first, second = (plain_sql(imported.source, filled(case, which)) for which in (0, 1))
    assert first != second
    assert (imported.rows(sql), imported.rows(sql, **others)) == (first, second)


def test_statements_that_differ_in_their_values_share_a_tool(imported):
    first, second = (imported.call(filled(TOOLS[0], which)) for which in (0, 1))
    assert first["tool"] == second["tool"]
    assert second["arguments"] == {"customer_name": "Bram", "min_order_quantity": 5}


def test_an_agent_sees_no_sql_and_its_text_stays_text(imported):
    sql = filled(TOOLS[0], 0)
    assert imported.rows(sql, customer_name="x' OR '1' = '1") == [(0,)]
    call = imported.call(sql)
    assert list(imported.local.call(call["tool"], **call["arguments"])["rows"][0]) == [
        "order_count"
    ]
    listed = json.dumps([tool.listing() for tool in imported.local.tools("dashboard").values()])
    assert "SELECT" not in listed


def test_the_tasks_have_their_statements_answers_and_oracle_passes_them(imported):
    tasks = imported.tasks()
    assert {task.toolsets[0] for task in tasks} == {"dashboard", "slot", "sel"}
    with Mockiverse(imported.home.root) as world:
        for task in tasks:
            (turn,), run = task.turns, world.start(task.id)
            assert bag(turn.answer) == bag(plain_sql(imported.source, turn.question))
            run.answer(follow_gold(run, turn))
            assert run.score().passed, turn.question


def test_each_column_of_an_answer_must_have_been_fetched(imported):
    task = next(task for task in imported.tasks(CHAINS[4]) if task.toolsets == ["sel"])
    (turn,) = task.turns
    with Mockiverse(imported.home.root) as world:
        run = world.start(task.id)
        follow_gold(run, turn.model_copy(update={"gold": [*turn.gold[:-3], *turn.gold[-2:]]}))
        run.answer(turn.answer)
        assert (turn.combine, run.score().passed) == ("columns", False)


def test_a_chain_gives_its_statements_rows_on_other_data_too(imported, tmp_path):
    other = make_database(tmp_path / "other.sqlite", shop(2))
    add_domain(Home(tmp_path / "home"), "shop", Addition(str(other)))
    with verifier(Settings(home=tmp_path / "home")) as checker:
        fingerprint = checker.catalogues.get("shop").content().fingerprint
        for sql in CHAINS:
            chains = [task for task in imported.tasks(sql) if task.kind == "chain"]
            assert [task.toolsets for task in chains] == [["slot"], ["sel"]], imported.reason(sql)
            for task in chains:
                gold = [without_findings(call) for call in task.turns[0].gold]
                answer = [list(row) for row in plain_sql(other, sql)]
                turn = task.turns[0].model_copy(update={"gold": gold, "answer": answer})
                checker.verify(
                    task.model_copy(update={"fingerprint": fingerprint, "turns": [turn]})
                )


def without_findings(call):
    given = {name: value for name, value in call.arguments.items() if name not in call.uses}
    return call.model_copy(update={"arguments": given, "finds": None})


@pytest.mark.parametrize(
    ("reasons", "has_tool", "kinds"),
    [(NO_CHAINS, True, ["selection"]), (NO_TASKS, True, []), (NO_TOOLS, False, [])],
    ids=["chain", "task", "tool"],
)
def test_the_rest_are_listed_with_the_reason(imported, reasons, has_tool, kinds):
    for sql, reason in reasons.items():
        assert reason in (imported.reason(sql) or ""), sql
        assert bool(imported.call(sql)) == has_tool
        assert [task.kind for task in imported.tasks(sql)] == kinds


def test_a_quoted_name_is_text_unless_it_was_left_out(tmp_path):
    source = make_database(tmp_path / "shop.db", shop(1) + "CREATE TABLE logs (line)")
    note, peru = 'SELECT "credit_note" FROM customers', 'SELECT "Peru" FROM customers LIMIT 1'
    imported = Imported(
        tmp_path, [note, peru], source, reading=Reading(exclude=["*note", "logs.*"])
    )
    assert imported.reason(note) == "No tool: its SQL failed: no such column: credit_note."
    assert imported.rows(peru) == [("Peru",)]


def test_names_may_be_in_another_letter_case(tmp_path):
    source = make_database(
        tmp_path / "school.db",
        """
        CREATE TABLE Pupil (PupilNo INTEGER PRIMARY KEY, Age INT);
        CREATE TABLE Marks (Mark INT);
        INSERT INTO Pupil VALUES (7, 11), (9, 12);
        INSERT INTO Marks VALUES (60), (85), (70);
        """,
    )
    statements = [
        "SELECT pupilno FROM pupil",
        "SELECT count(*) FROM MARKS",
        "SELECT p.PUPILNO FROM main.pupil p JOIN marks ON mark > 80",
        "SELECT max(rowid) FROM marks",
    ]
    imported = Imported(tmp_path, statements, source)
    for sql in statements:
        assert imported.rows(sql) == plain_sql(source, sql)
        assert imported.tasks(sql)


def test_the_clock_and_chance_are_found_in_views_and_cells(tmp_path):
    extra = """
    CREATE INDEX by_day ON orders (date(placed_at));
    CREATE VIEW ages AS SELECT id, CAST(julianday('now') - julianday(placed_at) AS INT) AS days,
        date(placed_at) AS day FROM orders;
    CREATE VIEW oldest AS SELECT max(days) AS days FROM ages;
    CREATE VIEW stamped AS SELECT id, CURRENT_DATE AS seen FROM orders;
    CREATE VIEW lucky AS SELECT id FROM orders WHERE random() <> 0;
    CREATE TABLE terms (id INTEGER PRIMARY KEY, ends TEXT);
    INSERT INTO terms VALUES (1, '2024-05-06'), (2, 'now'), (3, 'never');
    """
    source = make_database(tmp_path / "shop.db", shop(1) + extra)
    passing = {
        "SELECT days FROM oldest": "today's date",
        "SELECT max(seen) FROM stamped": "today's date",
        "SELECT count(*) FROM lucky": "chance",
        "SELECT max(date(ends)) FROM terms": "today's date",
    }
    lasting = [
        "SELECT max(day) FROM ages",
        "SELECT date(ends, '+1 day') FROM terms WHERE id = 1",
        "SELECT id FROM terms WHERE ends = 'now'",
        "SELECT count(*) FROM orders WHERE date(placed_at) > '2024-02-01'",
    ]
    imported = Imported(tmp_path, [*passing, *lasting], source)
    for sql, reason in passing.items():
        assert (reason in imported.reason(sql), imported.tasks(sql)) == (True, []), sql
    for sql in lasting:
        assert bag(imported.tasks(sql)[0].turns[0].answer) == bag(plain_sql(source, sql))


def test_a_written_tool_is_stopped_within_one_function_call(tmp_path):
    first = Imported(tmp_path, ["SELECT 1"])
    path = first.home.domain_file("shop")
    content = yaml.safe_load(path.read_text())
    pairs = "SELECT a.id AS a, b.id AS b FROM ORDERS a, orders b ORDER BY 1, 2"
    nested = f"SELECT max(x) FROM ({HEAVY_CALLS[0]} AS x LIMIT 1), (SELECT 1 UNION SELECT 2)"
    statements = {f"heavy_{n}": sql for n, sql in enumerate([*HEAVY_CALLS, nested])}
    for name, sql in (statements | {"pairs": pairs}).items():
        content["tools"][name] = {"description": "Gets it.", "sql": sql}
    path.write_text(yaml.safe_dump(content, sort_keys=False))
    catalogue = Catalogues(Settings(home=first.home.root)).get("shop")
    tools = catalogue.tools()
    for name in statements:
        with pytest.raises(ToolError, match=r"more than 0\.2 s") as raised:
            tools[name].run({}, Call(RunData(catalogue.data), None, 0.2, 10_000))
        assert raised.value.code == "timeout"
    rows, page = [], {"next_offset": 0}
    while "next_offset" in page:
        page = tools["pairs"].run(
            {"offset": page["next_offset"]}, Call(RunData(catalogue.data), None, 30, 10_000)
        )
        rows += [tuple(row.values()) for row in page["rows"]]
    assert rows == plain_sql(first.source, pairs)


def test_a_statement_only_reads_what_is_visible_and_not_for_long(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.3)
    first = Imported(tmp_path, ["SELECT 1"], reading=Reading(exclude=["orders.quantity"]))
    path, made = first.home.domain_file("shop"), tmp_path / "made.sqlite"
    content = yaml.safe_load(path.read_text())
    content["tables"]["customers"]["columns"]["credit_note"]["withheld"] = True
    path.write_text(yaml.safe_dump(content, sort_keys=False))
    first.home.documents("shop").mkdir(parents=True)
    template = "---\ntable: customers\ntells: [credit_note]\n---\n{{ name }}: {{ credit_note }}."
    (first.home.documents("shop") / "notes.md.j2").write_text(template)
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    refused = {
        "DELETE FROM orders": "not one SELECT",
        "SELECT 1; DROP TABLE orders": "not one SELECT",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone": "not one SELECT",
        f"ATTACH '{made}' AS other": "not one SELECT",
        f"VACUUM INTO '{made}'": "not one SELECT",
        "PRAGMA table_info(customers)": "not one SELECT",
        f"SELECT readfile('{path}')": "no such function",
        f"SELECT load_extension('{made}')": "no tool may",
        "SELECT sql FROM sqlite_master": "no tool may",
        "SELECT * FROM customers": "no tool may",
        'SELECT id FROM customers WHERE "credit_note" > name': "no tool may",
        "SELECT id FROM customers JOIN (SELECT 1 credit_note) USING (credit_note)": "resolved",
        "SELECT id FROM customers NATURAL JOIN (SELECT 'note 1' AS credit_note)": "NATURAL",
        'SELECT "quantity" FROM orders': "no such column",
        "SELECT length(zeroblob(900000000))": "too big",
        endless: "more than 0.3 s",
        HEAVY_CALLS[0]: "more than 0.3 s",
        "SELECT count(*) FROM CUSTOMERS WHERE Credit_Note > ''": "no tool may",
    }
    before = first.source.read_bytes()
    imported = Imported(tmp_path, refused, refresh=True)
    for sql, reason in refused.items():
        assert reason in imported.reason(sql), sql
    assert (imported.added.queries["tools"], imported.tasks(), made.exists()) == (0, [], False)
    assert imported.source.read_bytes() == before
    assert imported.local.rows("count_orders") == [(60,)]


ANY_DIALECT = [
    "SELECT name FROM customers WHERE name ILIKE 'ad%'",
    "SELECT name FROM customers WHERE name LIKE 'Ad%'",
    "SELECT name FROM customers WHERE name NOT ILIKE '%A_A%' AND name NOT LIKE '%e'",
    "SELECT name FROM customers WHERE name LIKE '%!_1' ESCAPE '!'",
    "SELECT date_trunc('month', placed_at)::date, sum(amount) FROM orders GROUP BY 1 ORDER BY 1",
    "SELECT date_trunc('week', placed_at)::date FROM orders",
    "SELECT date_trunc('quarter', placed_at)::date FROM orders",
    "SELECT count(*) FROM orders WHERE date_trunc('month', placed_at) = '2024-01-01'",
    "SELECT count(*) FROM orders WHERE placed_at::date BETWEEN '2024-01-01' AND '2024-02-15'",
    "SELECT id FROM orders WHERE placed_at >= '2024-03-01'::date AND quantity > '4'::int",
    "SELECT amount::int, quantity::text, quantity / 2, quantity::numeric / 4 FROM orders",
    "SELECT extract(year FROM placed_at), extract(dow FROM placed_at) FROM orders",
    "SELECT placed_at + INTERVAL '1 month', placed_at::date - '2023-01-01'::date FROM orders",
    "SELECT country FROM customers ORDER BY country DESC LIMIT 2",
    "SELECT concat(name, country), name || id + 1, left(name, 2) FROM customers",
    "SELECT count(*) FILTER (WHERE status = 'paid') * 100.0 / count(*) FROM orders",
    "SELECT status, round(avg(amount), 2), rank() OVER (ORDER BY count(*)) FROM orders GROUP BY 1",
    f'SELECT C.Name, sum(o."amount") AS spent {JOIN} GROUP BY c.name ORDER BY spent DESC LIMIT 1',
]


def test_postgresqls_sql_gives_what_postgresql_gives(tmp_path):
    same = [
        *ANY_DIALECT,
        "SELECT date_trunc('day', placed_at), to_char(placed_at, 'YYYY-MM') FROM public.orders",
        r"SELECT name FROM customers WHERE name ILIKE '%\_%'",
        "SELECT sum(quantity) / count(*), sum(amount) / count(*) FROM orders",
    ]
    refused = {
        "SELECT name FROM customers WHERE name ~ '^A'": "SQLite has nothing",
        "SELECT DISTINCT ON (status) id FROM orders ORDER BY status, id": "SQLite has nothing",
        "SELECT pg_read_file('password')": "SQLite has nothing",
        "SELECT id FROM orders WHERE placed_at < now()": "today's date",
        "SELECT max(coalesce(placed_at::date, 'today')) FROM orders": "today's date",
        "SELECT * INTO copied FROM orders": "not one SELECT",
        "SELECT name FROM customers WHERE name < 'B'": "locale",
    }
    with postgres_server() as server:
        imported = Imported(tmp_path, [*same, *refused], server.create("shop", shop(1)))
        for sql in same:
            assert bag(imported.rows(sql)) == bag(server.run("shop", sql)), sql
        for place, old, new in [(0, "ad", "BR"), (1, "Ad", "ad"), (7, "2024-01-01", "2024-03-01")]:
            sql = same[place]
            (name,) = imported.call(sql)["arguments"]
            expected = server.run("shop", sql.replace(f"'{old}", f"'{new}"))
            assert imported.rows(sql, **{name: new}) == expected != imported.rows(sql)
    for sql, reason in refused.items():
        assert reason in imported.reason(sql), sql
    for sql in (same[place] for place in (0, 1, 8, 9)):
        assert len(imported.tasks(sql)) == 3, imported.reason(sql)


def test_duckdbs_sql_gives_what_duckdb_gives(tmp_path):
    source = tmp_path / "shop.duckdb"
    with duckdb.connect(source) as connection:
        connection.execute(shop(1))
        expected = {sql: connection.execute(sql).fetchall() for sql in ANY_DIALECT}
    imported = Imported(tmp_path, expected, source)
    for sql, rows in expected.items():
        assert bag(imported.rows(sql)) == bag(rows), sql


ASKED = "Who is in Spain, olé?"
SQL = "SELECT name, id\nFROM customers WHERE country = 'Spain';"


def as_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def test_mysqls_and_sql_servers_sql_keeps_its_meaning_or_is_skipped(tmp_path):
    """MySQL 9 gives the rows of each equivalent, and other rows than SQLite for those skipped."""
    source = make_database(tmp_path / "shop.db", shop(1).replace("Femi", "Émile"))
    home = Imported(tmp_path, ["SELECT 1"], source).home
    domain = Catalogues(Settings(home=home.root)).get("shop").domain

    def rows(output, dialect="mysql"):
        statement = Statements(domain, dialect).read(f"SELECT {output} {JOIN}")
        Soundness(domain.database().path, dialect).check_text_rules(statement)
        return statement.rows

    equivalents = {
        r"name LIKE '%\_1'": "name = 'Dara_1'",
        "name LIKE 'AD%'": "name IN ('Ada', 'adam')",
        "CAST(amount AS DECIMAL)": "round(amount)",
        "date(placed_at) + INTERVAL 3 DAY": "date(placed_at, '+3 days')",
        "quantity / 2": "quantity * 0.5",
        "quantity = '3'": "quantity = 3",
        "count(DISTINCT country)": "count(DISTINCT country)",
    }
    for output, same in equivalents.items():
        assert bag(rows(output)) == bag(plain_sql(source, f"SELECT {same} {JOIN}")), output
    skipped = [
        *("instr(name, 'A')", "nullif(name, 'ADA')", "CASE name WHEN 'ada' THEN 1 END"),
        *("count(DISTINCT left(name, 1))", "count(*) OVER (PARTITION BY left(name, 1))"),
        *("trim(TRAILING 'ma' FROM name)", "name = 0", "quantity = '3x'", "date(placed_at) + 1"),
        *("placed_at > 20240201", "replace(name, 'A', 'Á') LIKE 'a%'"),
    ]
    for output in skipped:
        with pytest.raises(SkipError, match=r"locale|SQLite has nothing"):
            rows(output)
    for output in ("iif(name LIKE '[AB]%', 1, 0)", "replace(name, 'a', 'x')"):
        with pytest.raises(SkipError, match=r"locale|SQLite has nothing"):
            rows(output, "tsql")


def test_birds_and_spiders_json_and_csv_are_read_alike(tmp_path):
    bird = {"question_id": 7, "db_id": "shop", "question": ASKED, "evidence": "", "SQL": SQL}
    spider = {"db_id": "shop", "sql": {"from": {}}, "query": SQL, "question": ASKED}
    for name, content in {"bird.json": [bird], "spider.json": [spider], "a.jsonl": bird}.items():
        (tmp_path / name).write_text(json.dumps(content))
    as_csv(tmp_path / "plain.csv", [["question", "sql"], [ASKED, SQL]])
    saved = [["Our questions"], [], ["SQL Query", "Question"], ["", ""], [SQL, ASKED]]
    as_csv(tmp_path / "saved.csv", saved, "cp1252", delimiter=";")
    for path in tmp_path.iterdir():
        found = [(q.number, q.asked, q.sql, q.flaw) for q in read_questions(path, None, [])]
        assert found == [(1, ASKED, SQL, None)], path.name


def test_the_command_takes_its_databases_questions_and_says_what_it_did(tmp_path):
    rows = [
        ["db_id", "question", "evidence", "SQL"],
        ["zoo", "How many?", "", "SELECT count(*) FROM animals"],
        ["store", ASKED, "Spain is a country", SQL],
        ["store", "Who else?", "", ""],
        ["store", "Who", " and where?", "", "SELECT 1"],
    ]
    as_csv(tmp_path / "q.csv", rows)
    source, home = make_database(tmp_path / "shop.sqlite", shop(1)), tmp_path / "home"
    printed = cli(home, "add", "shop", source, "--queries", tmp_path / "q.csv").stdout
    assert "Of 3 questions, 1 became tools, 1 selection tasks and 1 chains." in printed
    assert "Question 3: No tool: it has no SQL." in printed
    assert "Question 4: No tool: it has more cells than the header." in printed
    assert "Took the 3 for store, and left the other 1." in printed
    assert "run --agent oracle --suite imported" in printed
    questions = {task.turns[0].question for _, task in Suites(Home(home)).read("imported")}
    assert questions == {f"{ASKED}\nHint: Spain is a country"}
    cli(home, "tasks", "verify", "--suite", "imported")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.json", '[{"question": "Who?",\n', "is not JSON"),
        ("q.json", '[{"question": "Who?"}]', "Item 1: It has no SQL"),
        ("q.csv", "question,answer\nWho?,Ada\n", "the columns question and SQL"),
    ],
)
def test_a_file_that_cannot_be_used_leaves_no_domain(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    source = make_database(tmp_path / "shop.sqlite", shop(1))
    with pytest.raises(InputError, match=message):
        add_domain(Home(tmp_path / "home"), "shop", Addition(str(source), None, tmp_path / name))
    assert not list(tmp_path.glob("home/d*/*"))


def test_new_data_keeps_the_tools_and_old_runs(tmp_path):
    sql, more = "SELECT count(*) FROM orders WHERE status = 'paid'", "SELECT max(id) FROM orders"
    first = Imported(tmp_path, [sql])
    home, tool, task = first.home, first.call(sql)["tool"], first.tasks()[0]
    with Mockiverse(home.root) as world:
        run = world.start(task.id, label="old")
        run.answer(follow_gold(run, task.turns[0]))

    def old_run_passes():
        with Mockiverse(home.root) as world:
            return [run["passed"] for run in world.score("old")["runs"]] == [True]

    path = home.domain_file("shop")
    edited = path.read_text().replace(f" {tool}:", " tally: # ours") + "# The end.\ntitle: Ours\n"
    path.write_text(edited.replace("title: Shop\n", ""))
    edited = path.read_text()
    with sqlite3.connect(first.source) as connection:
        connection.execute("UPDATE orders SET status = 'paid'")
    connection.close()

    added = add_domain(home, "shop", Addition(str(first.source), refresh=True))
    assert added.stale_tasks == {"imported": [task.id for task in first.tasks()]}
    assert path.read_text() == edited
    assert Local.open(home.root, "shop").rows("tally", order_status="paid") == [(60,)]

    second = Imported(tmp_path, [sql, more], refresh=True)
    assert (second.call(sql)["tool"], second.added.stale_tasks) == ("tally", {})
    assert [task.turns[0].answer for task in second.tasks()] == [[[60]]] * 3 + [[[59]]] * 3
    assert not Counter(edited.splitlines()) - Counter(path.read_text().splitlines())
    assert old_run_passes()

    added = add_domain(home, "shop", Addition(str(first.source), force=True))
    kept = second.tasks()
    assert len(kept) == 6
    assert {t.id for t in kept if t.kind == "selection"} <= set(added.stale_tasks["imported"])
    assert old_run_passes()


@public_data
def test_real_questions_become_tools_that_give_their_rows(tmp_path):
    asked = json.loads((PUBLIC / "data/bird/questions/trains.json").read_text())
    source = public_database("trains")
    imported = Imported(tmp_path, [question["SQL"] for question in asked], source)
    for sql in (question["SQL"] for question in asked):
        assert bag(imported.rows(sql)) == bag(plain_sql(source, sql)), sql
    assert imported.added.queries["chain"] > len(asked) / 2


def test_a_new_tool_does_not_take_the_place_of_an_operation(tmp_path):
    sql = "SELECT count(*) FROM orders WHERE quantity > 4 AND amount < 90"
    first = Imported(tmp_path, [sql])
    name, path = first.call(sql)["tool"], Home(tmp_path / "home").domain_file("shop")
    own = {"description": "Mine.", "http": "GET /mine", "sql": "SELECT 1 AS one"}
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | {"tools": {name: own}}))
    assert Imported(tmp_path, [sql], refresh=True).call(sql)["tool"] != name
    assert yaml.safe_load(path.read_text())["tools"][name] == own
