"""What is guessed about columns as teams really name and fill them."""

import sqlite3

import pytest
import yaml

from mockiverse.core.english import nouns_of
from mockiverse.core.home import Home
from mockiverse.domains.file import DomainFile
from mockiverse.domains.profile import profile
from mockiverse.domains.spec import DomainSpec, Reading
from mockiverse.importers.add import Addition, add_domain
from mockiverse.queries.model import Field, Measure, Query
from mockiverse.queries.sql import to_sql
from tests.support.in_process import Local
from tests.support.processes import make_database, plain_sql

pytestmark = pytest.mark.quick

EIGHTY = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 80)"


def guessed(folder, sql, version=2):
    notes, file = [], DomainFile(folder / "absent.yaml", DomainSpec(version=version))
    return profile(file, make_database(folder / "a.sqlite", sql), {}, notes).tables, " ".join(notes)


@pytest.mark.parametrize(
    ("name", "value", "role", "note"),
    [
        ("total", "i * 1.5", "amount", ""),
        ("TOTAMT", "i % 30 * 1.5", "amount", ""),
        ("unit_price", "i % 7 + 0.5", "measure", ""),
        ("Qty", "iif(i = 9, '', CAST(i % 30 AS TEXT))", "amount", "numbers as text"),
        ("zip_code", "10000 + i % 9", "detail", ""),
        ("Extension", "100 + i % 70", "detail", ""),
        ("CUSTNO", "i % 70", "id", ""),
        ("Order #", "i % 70", "id", ""),
        ("account", "printf('%05d', i % 9)", "category", ""),
        ("Employed", "i * i * i + 7", "measure", ""),
        ("badge", "4000000 + i * 7919", "id", ""),
        ("IndepYear", "1900 + i", "year", ""),
        ("is_active", "1 + 0 * i - (i = 3)", "flag", ""),
        ("archived", "iif(i % 2, 't', 'f')", "flag", ""),
        ("meta", "json_object('a', i % 2)", "detail", ""),
        ("created_at", "datetime('2024-01-01', i || ' days')", "date", ""),
        ("updated_at", "datetime('2024-01-01', i || ' days')", "detail", ""),
        ("due", "strftime('%d/%m/%Y', '2024-01-01', i || ' days')", "detail", "not all ISO 8601"),
        ("ORDDT", "20240101 + i % 28", "detail", "dates as numbers"),
        ("gross", "printf('$%,d', i * 1000)", "detail", "currency signs"),
        ("password_hash", "hex(i)", "detail", ""),
    ],
)
def test_roles(tmp_path, name, value, role, note):
    sql = f"CREATE TABLE t AS {EIGHTY} SELECT i AS id, 'n' || i AS name, {value} AS [{name}] FROM n"
    tables, notes = guessed(tmp_path, sql)
    assert tables["t"].columns[name].role == role
    assert note in notes
    assert bool(note) == bool(notes)


def test_a_part_of_the_key_is_never_a_measure(tmp_path):
    sql = (
        f"CREATE TABLE t (a, b, PRIMARY KEY (a, b)); {EIGHTY} INSERT INTO t SELECT i / 4, i "
        "% 4 FROM n"
    )
    assert {column.role for column in guessed(tmp_path, sql)[0]["t"].columns.values()} == {"id"}


@pytest.mark.parametrize(("values", "relations"), [("i % 3 + 1", ["team"]), ("i", [])])
def test_an_undeclared_relation_needs_both_the_name_and_the_values(tmp_path, values, relations):
    sql = f"""CREATE TABLE teams AS {EIGHTY} SELECT i AS id FROM n LIMIT 3;
        CREATE TABLE players AS {EIGHTY} SELECT {values} AS TeamID FROM n"""
    assert list(guessed(tmp_path, sql)[0]["players"].relations) == relations


def test_a_table_that_needs_another_programs_collation_is_skipped(tmp_path):
    connection = sqlite3.connect(tmp_path / "a.sqlite")
    connection.create_collation("LOCALIZED", lambda a, b: 0)
    connection.execute("CREATE TABLE contacts (name TEXT COLLATE LOCALIZED)")
    connection.close()
    tables, notes = guessed(tmp_path, "CREATE TABLE calls (id INTEGER PRIMARY KEY)")
    assert list(tables) == ["calls"]
    assert "Skipped the table contacts" in notes


def test_moments_are_ordered_in_time_and_blanks_are_no_group(tmp_path):
    local = Local.of_sql(
        tmp_path,
        """CREATE TABLE events (id INTEGER PRIMARY KEY, start TEXT, kind TEXT);
        INSERT INTO events VALUES (1, '2024-03-01T23:00:00+09:00', 'a'),
            (2, '2024-03-01 18:00:00', 'a'), (3, '0000-00-00', ''),
            (4, '2024-03-01 15:00:00+00', 'a')""",
    )
    events = local.catalogue.domain.schema().tables["events"]
    key, start, kind = (Field(events, (column,)) for column in events.columns.values())
    for query, expected in [
        (Query("highest", events, outputs=(key,), order=start), [(2,)]),
        (Query("lowest", events, outputs=(key,), order=start), [(1,)]),
        (Query("groups", events, measure=Measure(), split=kind), [("a", 3)]),
    ]:
        assert plain_sql(local.database, to_sql(query)) == expected


def test_rows_with_no_key_come_whole_and_can_be_found_by_a_loose_id(tmp_path):
    sql = (
        f"CREATE TABLE sales AS {EIGHTY} SELECT i / 2 AS order_id, 'p' || i AS remark, i * "
        "1.5 AS total FROM n"
    )
    assert Local.of_sql(tmp_path, sql).rows("list_sales_by_order_id", order_id=1) == [
        (1, "p2", 3),
        (1, "p3", 4.5),
    ]


BARE = {
    "employees": {"emp_no": [1, 2, 3], "reports_to": [None, 1, 1], "dept_id": [1, 1, 2]},
    "departments": {"id": [1, 2], "manager_id": [1, 3], "parent_id": [None, 1]},
    "airports": {"code": ["AAA", "BBB", "CCC"], "elevation": [1, 2, 3]},
    "addresses": {"id": [1, 2, 3], "floor": [1, 1, 2]},
    "product_categories": {"id": [1, 2], "name": ["Tea", "Jam"]},
    "products": {"sku": ["t1", "t2", "j1"], "category_id": [1, 1, 2], "supplier_id": [1, 1, 2]},
    "customers": {"CustomerID": [1, 2, 3], "billing_address_id": [3, 2, 2], "rep_id": [2, 2, 3]},
    "orders": {
        "id": [1, 2, 3],
        "cust_id": [1, 2, 3],
        "origin": ["CCC", "AAA", "BBB"],
        "created_by": [1, 1, 2],
        "address_id": [7, 8, 9],
        "quantity": [1, 2, 3],
    },
    "order_lines": {"order_id": [1, 1, 2], "sku": ["t1", "t2", "t1"], "customer": [3, 3, 1]},
}


def test_keys_are_inferred_from_names_and_values_where_none_is_declared(tmp_path):
    sql = ""
    for name, columns in BARE.items():
        rows = ", ".join(map(repr, zip(*columns.values(), strict=True))).replace("None", "NULL")
        sql += f"CREATE TABLE {name} ({', '.join(columns)}); INSERT INTO {name} VALUES {rows};"
    Local.of_sql(tmp_path, sql)
    tables = yaml.safe_load((tmp_path / "home/domains/made.yaml").read_text())["tables"]
    found = {
        f"{name}.{link['columns'][0]}": link["table"]
        for name, table in tables.items()
        for link in table.get("relations", {}).values()
    }
    assert found == {
        "employees.reports_to": "employees",
        "employees.dept_id": "departments",
        "departments.manager_id": "employees",
        "departments.parent_id": "departments",
        "products.category_id": "product_categories",
        "customers.billing_address_id": "addresses",
        "customers.rep_id": "employees",
        "orders.cust_id": "customers",
        "orders.origin": "airports",
        "orders.created_by": "employees",
        "order_lines.order_id": "orders",
        "order_lines.sku": "products",
        "order_lines.customer": "customers",
    }
    assert (tables["products"]["key"], tables["order_lines"]["key"]) == (
        ["sku"],
        ["order_id", "sku"],
    )


WAREHOUSE = f"""
CREATE TABLE stg_clients AS {EIGHTY} SELECT i AS id, 'Client ' || i AS name FROM n LIMIT 30;
CREATE TABLE stg_sales AS {EIGHTY} SELECT i AS id, i % 25 + 1 AS user_id, i % 9 AS uid,
    5000 + i % 3 * 7 AS origin_ref, i % 4 + 1 AS till_id, i * 2.5 AS total FROM n;
CREATE TABLE stg_refunds AS {EIGHTY} SELECT i AS id, i AS sale_id FROM n LIMIT 40;
CREATE TABLE stg_depots AS {EIGHTY} SELECT 4993 + i * 7 AS id, 'Depot ' || i AS name FROM n LIMIT 5;
CREATE VIEW takings AS SELECT name, sum(total) AS total
    FROM stg_sales JOIN stg_clients c ON c.id = user_id GROUP BY name;
"""


def targets(table):
    return {link.columns[0]: (name, link.table) for name, link in table.relations.items()}


def test_a_reference_by_another_name_is_found_from_its_values(tmp_path):
    local = Local.of_sql(tmp_path, WAREHOUSE)
    tables = local.catalogue.domain.spec().tables
    assert targets(tables["stg_sales"]) == {
        "user_id": ("user", "stg_clients"),
        "origin_ref": ("origin", "stg_depots"),
    }
    assert targets(tables["stg_refunds"]) == {"sale_id": ("sale", "stg_sales")}
    found = local.rows("list_sales_by_user", user_name="Client 7")
    expected = plain_sql(local.database, "SELECT id FROM stg_sales WHERE user_id = 7")
    assert [row[:1] for row in found] == expected


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TABLE stg_members AS SELECT id, name AS title FROM stg_clients",
        "DELETE FROM stg_clients WHERE id > 20",
        "UPDATE stg_sales SET user_id = NULL",
    ],
)
def test_values_that_fit_two_tables_or_none_give_no_relation(tmp_path, change):
    assert "user_id" not in targets(guessed(tmp_path, WAREHOUSE + change)[0]["stg_sales"])


@pytest.mark.parametrize(
    ("tables", "nouns"),
    [
        ("raw_customers raw_orders", "customer, order"),
        ("ost_staff ost_ticket ost_help_topic flyway", "staff member, ticket, help topic, flyway"),
        ("stg_shop_items stg_shop_carts", "item, cart"),
        ("wp_users wp_posts wp_terms users", "wp user, post, term, user"),
        (
            "orders order_lines order_notes order_events",
            "order, order line, order note, order event",
        ),
        ("film_actor film_text actor store", "film actor, film text, actor, store"),
        ("tax_rates", "tax rate"),
        ("hd_view hd_views hd_agent", "view, views record, agent"),
    ],
)
def test_a_prefix_that_tables_share_is_no_part_of_their_nouns(tables, nouns):
    assert ", ".join(nouns_of({name: [name] for name in tables.split()}).values()) == nouns


def test_tables_with_the_same_columns_keep_their_first_word():
    tables = dict.fromkeys(["survey_north", "survey_south"], ("id", "score"))
    assert list(nouns_of(tables).values()) == ["survey north", "survey south"]


@pytest.mark.parametrize(
    ("names", "has_statistics"),
    [
        ("uid gid orgid ticketnumber order_num payment_number tax_code size_ref", False),
        ("created_by user_id_old ExternalIdentifier empno stock_no", False),
        ("paid max_bid number_of_rooms goals_num total_number", True),
    ],
)
def test_an_identifier_gets_no_statistics(tmp_path, names, has_statistics):
    columns = ", ".join(f"i * i % 67 * 13 AS {name}" for name in names.split())
    sql = f"CREATE TABLE t AS {EIGHTY} SELECT {columns} FROM n"
    for name, column in guessed(tmp_path, sql)[0]["t"].columns.items():
        assert (column.role in ("measure", "amount")) == has_statistics, name


def test_a_report_view_is_listed_and_not_looked_up(tmp_path):
    local = Local.of_sql(tmp_path, WAREHOUSE)
    tools = {n: t for n, t in local.tools("dashboard").items() if t.query.table.name == "takings"}
    assert not {tool.query.shape for tool in tools.values()} & {"details", "attribute"}
    assert local.rows("list_takings") == plain_sql(local.database, "SELECT * FROM takings")


def test_a_version_1_file_keeps_its_guesses_and_so_its_tool_names(tmp_path):
    tables, _ = guessed(tmp_path, WAREHOUSE, version=1)
    sales = tables["stg_sales"]
    assert (sales.noun, sales.relations, sales.columns["uid"].role) == ("stg sale", {}, "measure")
    assert tables["takings"].named_by == ["name"]


def test_nor_does_an_identifier_in_a_schema(tmp_path):
    (tmp_path / "a.sql").write_text(
        "CREATE TABLE mails (id INT PRIMARY KEY, uid INT, file_size INT)"
    )
    add_domain(Home(tmp_path), "mail", Addition(str(tmp_path / "a.sql")))
    mails = Local.open(tmp_path, "mail").catalogue.domain.schema().tables["mails"]
    assert [name for name, column in mails.columns.items() if column.is_numeric] == ["file_size"]


def test_a_copied_view_that_groups_rows_is_a_report_too(tmp_path):
    source, reading = make_database(tmp_path / "a.db", WAREHOUSE), Reading(tables=["takings"])
    add_domain(Home(tmp_path), "shop", Addition(str(source), reading=reading))
    assert Local.open(tmp_path, "shop").catalogue.domain.schema().tables["takings"].identity == ()
