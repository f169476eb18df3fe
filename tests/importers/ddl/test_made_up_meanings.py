"""Phones, times, pairs and flags mean what their names say. Plain SQL checks them."""

import pytest

from mockiverse.core.english import nouns_of, with_article
from tests.importers.ddl.test_made_up_references import recipe
from tests.importers.ddl.test_made_up_rows import assert_always, values
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script
from tests.support.processes import plain_sql

pytestmark = pytest.mark.quick

NETWORK = """
CREATE TABLE clients (id int PRIMARY KEY, name text);
CREATE TABLE devices (id int PRIMARY KEY, name text, client_id int NOT NULL);
CREATE TABLE ports (id int PRIMARY KEY, name text, device_id int NOT NULL);
CREATE TABLE cables (id int PRIMARY KEY, port_a_id int NOT NULL REFERENCES ports,
  port_b_id int NOT NULL REFERENCES ports, CHECK (port_a_id <> port_b_id));
CREATE TABLE tunnels (source_port_id int REFERENCES ports, target_port_id int REFERENCES ports,
  PRIMARY KEY (source_port_id, target_port_id));
CREATE TABLE workflows (id int PRIMARY KEY, name text);
CREATE TABLE steps (id int PRIMARY KEY, name text, workflow_id int NOT NULL);
CREATE TABLE arrows (id int PRIMARY KEY, from_step_id int NOT NULL, to_step_id int NOT NULL);
CREATE TABLE labels (id int PRIMARY KEY, name text);
CREATE TABLE step_links (id int PRIMARY KEY, label_id int NOT NULL, step_id int NOT NULL,
  opposite_step_id int NOT NULL REFERENCES steps, UNIQUE (label_id, step_id, opposite_step_id));
"""


def built(folder, ddl, **options):
    database, *_ = made(script(folder, ddl), folder, **options)
    load_into_sqlite(ddl, database)
    return database


def test_a_phone_number_agrees_with_its_country_code_and_its_place(tmp_path):
    database = built(
        tmp_path,
        """CREATE TABLE vendors (id int PRIMARY KEY, name text, phone_country_code varchar(5),
          phone text NOT NULL, mobile_country char(2));
        CREATE TABLE guests (id int PRIMARY KEY, city text, country text, phone text NOT NULL);
        CREATE TABLE depots (id int PRIMARY KEY, country text, dial_code text,
          phone varchar(10) NOT NULL UNIQUE)""",
    )
    assert_always(database, "vendors", "phone_country_code = '1' AND mobile_country = 'US'")
    assert_always(database, "vendors", "phone LIKE '___ 555 01__'")
    for country, code in {"Mexico": "52", "Germany": "49", "Canada": "1"}.items():
        assert_always(database, f"guests WHERE country = '{country}'", f"phone LIKE '+{code} %'")
        assert_always(database, f"depots WHERE country = '{country}'", f"dial_code = '{code}'")
    assert_always(database, "guests WHERE city = 'London'", "phone LIKE '+44 20 7946 0___'")
    assert_always(database, "guests WHERE country = 'Mexico'", "phone LIKE '+52 000 000 0___'")
    assert_always(database, "depots", "phone GLOB '000[0-9]*' AND length(phone) = 10")


def test_a_time_is_a_time_of_day_or_a_duration_and_never_a_date(tmp_path):
    ddl = """CREATE TABLE visits (id int PRIMARY KEY, visited_at timestamp NOT NULL,
      visit_time time, time_worked time, daily_at time)"""
    database = built(tmp_path, ddl)
    assert_always(database, "visits", "visit_time = time(visited_at)")
    assert_always(database, "visits", "time_worked BETWEEN '00:05:00' AND '03:00:00'")
    assert values(database, "SELECT avg(daily_at = visit_time) < 0.1 FROM visits") == {1}
    assert recipe(tmp_path, ddl).tables["visits"].columns["daily_at"].phrase == "daily time"


def test_the_ends_of_a_pair_have_two_parents_unless_they_are_parts_of_one_whole(tmp_path):
    database = built(tmp_path, NETWORK)
    for table, ends in {"cables": "port_a port_b", "tunnels": "source_port target_port"}.items():
        a, b = ends.split()
        rows = f"""{table} JOIN ports a ON a.id = {a}_id JOIN ports b ON b.id = {b}_id
          JOIN devices x ON x.id = a.device_id JOIN devices y ON y.id = b.device_id"""
        assert_always(database, rows, "x.id <> y.id AND x.client_id = y.client_id")
    rows = "arrows JOIN steps a ON a.id = from_step_id JOIN steps b ON b.id = to_step_id"
    assert_always(database, rows, "a.id <> b.id AND a.workflow_id = b.workflow_id")
    assert_always(database, "step_links", "step_id <> opposite_step_id")


@pytest.mark.parametrize("scale", [0.01, 0.03, 0.1])
def test_pairs_keep_their_constraints_among_few_rows(tmp_path, scale):
    assert_always(built(tmp_path, NETWORK, scale=scale), "cables", "port_a_id <> port_b_id")


def test_a_parent_is_of_the_kind_that_its_children_imply(tmp_path):
    database = built(
        tmp_path,
        """CREATE TABLE products (id int PRIMARY KEY, name text, is_featured boolean DEFAULT false,
          has_photos boolean, type text DEFAULT 'service' CHECK (type IN ('service', 'product')));
        CREATE TABLE featured_offers (id int PRIMARY KEY, product_id int NOT NULL);
        CREATE TABLE product_photos (id int PRIMARY KEY, product_id int NOT NULL);
        CREATE TABLE product_stock (id int PRIMARY KEY, product_id int NOT NULL, quantity int)""",
    )
    for flag, child in {"is_featured": "featured_offers", "has_photos": "product_photos"}.items():
        assert_always(database, "products", f"{flag} = (id IN (SELECT product_id FROM {child}))")
    stocked = "product_stock JOIN products p ON p.id = product_id"
    assert_always(database, stocked, "type = 'product'")
    assert values(database, "SELECT type FROM products") == {"service", "product"}


def test_a_row_is_about_its_parents_employee_and_a_child_is_another_person(tmp_path):
    database = built(
        tmp_path,
        """CREATE TABLE users (id int PRIMARY KEY, first_name text, last_name text, email text);
        CREATE TABLE leaves (id int PRIMARY KEY, employee int NOT NULL REFERENCES users);
        CREATE TABLE allowances (id int PRIMARY KEY, employee int NOT NULL REFERENCES users,
          leave_id int NOT NULL);
        CREATE TABLE children (id int PRIMARY KEY, user_id int NOT NULL, first_name text,
          last_name text, birthday date)""",
    )
    rows = "allowances a JOIN leaves l ON l.id = leave_id"
    assert_always(database, rows, "a.employee = l.employee")
    same = "SELECT avg(c.first_name = u.first_name) FROM children c JOIN users u ON u.id = user_id"
    assert plain_sql(database, same)[0][0] < 0.1


def test_a_line_copies_its_price_and_its_cost_apart(tmp_path):
    database = built(
        tmp_path,
        """CREATE TABLE items (id int PRIMARY KEY, cost_price numeric(9,2),
          unit_price numeric(9,2));
        CREATE TABLE sale_lines (id int PRIMARY KEY, item_id int NOT NULL,
          item_cost_price numeric(9,2), item_unit_price numeric(9,2))""",
    )
    rows = "sale_lines JOIN items i ON i.id = item_id"
    assert_always(database, rows, "item_cost_price = cost_price AND item_unit_price = unit_price")


def test_nouns_read_as_english():
    expected = {
        "recents_old": "old recent",
        "orders": "order",
        "orders_backup": "backup order",
        "orders_archive": "archived order",
        "orders_tmp": "temporary order",
        "orders_products": "order product",
        "orders_by_day": "orders by day record",
        "site": "site",
        "site_new": "new site",
        "site_backup": "site backup",
        "engine_temp": "engine temp",
        "sales": "sale",
        "sales_suspended": "suspended sale",
        "sales_orders": "sales order",
        "leaves": "leave",
    }
    assert nouns_of({name: ["id"] for name in expected}, rephrase=True) == expected
    assert [with_article(noun) for noun in ("xml feed", "smith")] == ["an xml feed", "a smith"]


def test_words_that_are_run_together_are_taken_apart(tmp_path):
    ddl = "CREATE TABLE notices (noticeid int PRIMARY KEY, isactive boolean, issued boolean)"
    columns = recipe(tmp_path, ddl).tables["notices"].columns
    assert [column.phrase for column in columns.values()] == ["id", "is active", None]


def test_a_customers_phone_is_from_where_their_orders_go(tmp_path):
    database = built(
        tmp_path,
        """CREATE TABLE customers (id int PRIMARY KEY, name text, phone text NOT NULL);
        CREATE TABLE orders (id int PRIMARY KEY, customer_id int NOT NULL, customer_phone text,
          delivery_country text)""",
    )
    rows = "orders JOIN customers c ON c.id = customer_id WHERE delivery_country = 'France'"
    assert_always(database, rows, "customer_phone = phone AND phone LIKE '+33 %'")


def test_references_are_singular_and_one_that_is_always_null_gets_no_tool(tmp_path):
    ddl = """CREATE TABLE coupons (coupons_id int PRIMARY KEY, code text,
      duplicate_of_id int REFERENCES coupons);
    CREATE TABLE coupon_uses (id int PRIMARY KEY, coupon_id int,
      bonus_coupons_id int REFERENCES coupons)"""
    database, tables = built(tmp_path, ddl), recipe(tmp_path, ddl).tables
    assert_always(database, "coupons", "duplicate_of_id IS NULL")
    assert_always(database, "coupon_uses", "coupon_id IS NOT NULL")
    assert [link.hidden for link in tables["coupons"].relations.values()] == [True]
    shown = {name for name, link in tables["coupon_uses"].relations.items() if not link.hidden}
    assert shown == {"coupon", "bonus_coupon"}
    assert tables["coupons"].columns["coupons_id"].phrase == "id"
