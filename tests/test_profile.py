"""What is guessed about columns as teams really name and fill them."""

import sqlite3

import pytest
import yaml

from mockiverse.domains.file import DomainFile
from mockiverse.domains.profile import profile
from mockiverse.domains.spec import DomainSpec
from mockiverse.queries.model import Field, Measure, Query
from mockiverse.queries.sql import to_sql
from tests.support.in_process import Local
from tests.support.processes import make_database, plain_sql

EIGHTY = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 80)"


def guessed(folder, sql):
    notes, file = [], DomainFile(folder / "absent.yaml", DomainSpec(version=1))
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
        ("password_hash", "hex(i)", "detail", "may hold secrets"),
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
