"""Rows made up for a schema agree with each other. Plain SQL looks for those that do not."""

import random
import re
from itertools import combinations

import pytest

from mockiverse.domains.spec import Reading
from mockiverse.importers.ddl import recipe_for
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script, tables_of
from tests.support.processes import plain_sql

BILLING = """
CREATE TABLE organizations (id int PRIMARY KEY, name text, created_at timestamp NOT NULL,
  document_number_prefix text NOT NULL);
CREATE TABLE customers (id int PRIMARY KEY, organization_id int NOT NULL REFERENCES organizations,
  name text, currency char(3), default_card_id int, invoices_count int, created_at timestamp);
CREATE TABLE cards (id int PRIMARY KEY, customer_id int NOT NULL REFERENCES customers,
  created_at timestamp);
CREATE TABLE plans (id int PRIMARY KEY, organization_id int NOT NULL REFERENCES organizations,
  name text, code text, price_cents int, price_currency text, parent_id int REFERENCES plans,
  created_at timestamp, UNIQUE (organization_id, code));
CREATE TABLE subscriptions (id int PRIMARY KEY, customer_id int NOT NULL REFERENCES customers,
  plan_id int NOT NULL REFERENCES plans, plan_name text, created_at timestamp,
  status text CHECK (status IN ('active', 'expired', 'canceled')), canceled_at timestamp,
  expires_at timestamp);
CREATE TABLE invoices (id int PRIMARY KEY, organization_id int NOT NULL REFERENCES organizations,
  customer_id int REFERENCES customers, subscription_id int NOT NULL REFERENCES subscriptions,
  currency text, status text CHECK (status IN ('draft', 'sent', 'paid', 'void')),
  subtotal numeric(9, 2), tax numeric(9, 2), discount numeric(9, 2), total numeric(9, 2),
  amount_paid numeric(9, 2), amount_due numeric(9, 2), created_at timestamp, sent_at timestamp,
  paid_at timestamp, voided_at timestamp, updated_at timestamp);
CREATE TABLE invoice_lines (id int PRIMARY KEY, invoice_id int NOT NULL REFERENCES invoices,
  plan_id int NOT NULL REFERENCES plans, quantity int, unit_price numeric(7, 2),
  amount numeric(9, 2), created_at timestamp);
CREATE TABLE payments (id int PRIMARY KEY, organization_id int NOT NULL REFERENCES organizations,
  invoice_id int REFERENCES invoices, card_id int NOT NULL REFERENCES cards, amount_cents bigint,
  amount_currency text, status text, created_at timestamp);
CREATE TABLE refunds (id int PRIMARY KEY, organization_id int NOT NULL REFERENCES organizations,
  payment_id int NOT NULL REFERENCES payments, amount numeric(9, 2), currency text,
  created_at timestamp);
CREATE TABLE renewals (id int PRIMARY KEY, invoice_id int NOT NULL UNIQUE REFERENCES invoices,
  card_id int NOT NULL UNIQUE REFERENCES cards);
CREATE TABLE transfers (id int PRIMARY KEY, from_customer_id int NOT NULL REFERENCES customers,
  to_customer_id int NOT NULL REFERENCES customers, currency text);
"""
HELP_DESK = """
CREATE TABLE hd_organization (id int PRIMARY KEY, name text, created datetime);
CREATE TABLE hd_user (id int PRIMARY KEY, org_id int NOT NULL, name text, created datetime);
CREATE TABLE hd_user_email (id int PRIMARY KEY, user_id int NOT NULL, address text);
CREATE TABLE hd_staff (staff_id int PRIMARY KEY, firstname text, lastname text, created datetime);
CREATE TABLE hd_ticket_status (id int PRIMARY KEY, name text, state text);
CREATE TABLE hd_task_status (id int PRIMARY KEY, name text);
CREATE TABLE hd_ticket (ticket_id int PRIMARY KEY, ticket_pid int, user_id int NOT NULL,
  status_id int NOT NULL, is_closed tinyint(1), closed_by int, closed datetime, duedate datetime,
  created datetime NOT NULL, warehouse_id int, stripe_user_id int, attachment_count int);
CREATE TABLE hd_message (id int PRIMARY KEY, ticket_id int NOT NULL, author_id int,
  format varchar(16) NOT NULL, markup varchar(16) DEFAULT 'html', body text, uid int,
  created datetime);
CREATE TABLE hd_ticket_link (id int PRIMARY KEY, source_id int NOT NULL, target_id int NOT NULL);
CREATE TABLE hd_attachment (id int PRIMARY KEY, object_id int NOT NULL, object_type varchar(20),
  content_type text, file_name text, password_reset_reason text) ENGINE=InnoDB;
"""


@pytest.fixture(scope="module", params=[(0, 1), (5, 0.3)], ids=["default", "small"])
def billing(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("billing")
    database, _, _ = made(script(folder, BILLING), folder, *request.param)
    return database


@pytest.fixture(scope="module")
def help_desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("help_desk")
    return made(script(folder, HELP_DESK), folder)[0]


def assert_always(database, rows, condition):
    """Of rows that exist. A null is a failure."""
    select = f"SELECT count(*), total(({condition}) IS NOT 1) FROM {rows}"
    ((count, failing),) = plain_sql(database, select)
    assert count > 0, rows
    assert not failing, f"{failing:.0f} of {count} rows break {condition}"


def values(database, select):
    return {value for (value,) in plain_sql(database, select)}


def with_parent(child, column, parent):
    return f"{child} c JOIN {parent} p ON p.id = c.{column}"


def test_the_rows_keep_to_the_schema(billing):
    load_into_sqlite(BILLING, billing)


@pytest.mark.parametrize(
    ("child", "column", "parent", "condition"),
    [
        ("invoices", "customer_id", "customers", "c.organization_id = p.organization_id"),
        ("invoices", "customer_id", "customers", "c.currency = p.currency"),
        ("invoices", "subscription_id", "subscriptions", "c.customer_id = p.customer_id"),
        ("payments", "invoice_id", "invoices", "c.organization_id = p.organization_id"),
        ("payments", "invoice_id", "invoices", "c.amount_currency = p.currency"),
        ("payments", "invoice_id", "invoices", "p.status = 'paid'"),
        ("refunds", "payment_id", "payments", "c.organization_id = p.organization_id"),
        ("refunds", "payment_id", "payments", "c.currency = p.amount_currency"),
        ("refunds", "payment_id", "payments", "p.status = 'succeeded'"),
        ("plans", "parent_id", "plans", "c.organization_id = p.organization_id AND c.id != p.id"),
        ("subscriptions", "plan_id", "plans", "c.plan_name = p.name"),
        ("customers", "default_card_id", "cards", "p.customer_id = c.id"),
    ],
)
def test_a_child_agrees_with_its_parent(billing, child, column, parent, condition):
    assert_always(billing, with_parent(child, column, parent), condition)


@pytest.mark.parametrize(
    ("child", "first", "second", "condition"),
    [
        ("subscriptions", "customer", "plan", "a.organization_id = b.organization_id"),
        ("subscriptions", "customer", "plan", "a.currency = b.price_currency"),
        ("invoice_lines", "invoice", "plan", "a.organization_id = b.organization_id"),
        ("payments", "invoice", "card", "a.customer_id = b.customer_id"),
        ("renewals", "invoice", "card", "a.customer_id = b.customer_id"),
    ],
)
def test_two_parents_of_a_row_agree(billing, child, first, second, condition):
    rows = f"{child} c JOIN {first}s a ON a.id = c.{first}_id"
    assert_always(billing, f"{rows} JOIN {second}s b ON b.id = c.{second}_id", condition)


def test_the_two_sides_of_a_transfer_differ_within_one_tenant(billing):
    rows = "transfers c JOIN customers a ON a.id = from_customer_id"
    rows += " JOIN customers b ON b.id = to_customer_id"
    assert_always(billing, rows, "a.id != b.id AND a.organization_id = b.organization_id")
    assert_always(billing, rows, "c.currency = a.currency AND c.currency = b.currency")


def test_agreement_does_not_come_from_every_row_being_alike(tmp_path):
    database, _, _ = made(script(tmp_path, BILLING), tmp_path)
    assert len(values(database, "SELECT organization_id FROM refunds")) > 2
    assert len(values(database, "SELECT currency FROM refunds")) == 3
    assert len(values(database, "SELECT amount FROM refunds")) > 50
    assert len(values(database, "SELECT customer_id FROM invoices")) > 50
    assert values(database, "SELECT status FROM invoices") == {"draft", "sent", "paid", "void"}


def test_amounts_add_up(billing):
    refunded = "(SELECT round(sum(amount) * 100) FROM refunds WHERE payment_id = p.id)"
    assert_always(billing, f"payments p WHERE {refunded} NOT NULL", f"{refunded} <= amount_cents")
    paid = "(SELECT sum(amount_cents) FROM payments WHERE invoice_id = i.id)"
    assert_always(billing, f"invoices i WHERE {paid} NOT NULL", f"{paid} <= round(total * 100)")
    lines = "(SELECT total(amount) FROM invoice_lines WHERE invoice_id = i.id)"
    for difference in (
        f"subtotal - {lines}",
        "subtotal + tax - discount - total",
        "amount_paid + amount_due - total",
        "amount_paid - total * (status = 'paid')",
    ):
        assert_always(billing, "invoices i", f"abs({difference}) < 0.005")
    assert_always(billing, "invoices", "total > 0 AND tax > 0")
    assert_always(billing, "invoice_lines", "abs(quantity * unit_price - amount) < 0.005")
    count = "(SELECT count(*) FROM invoices WHERE customer_id = c.id)"
    assert_always(billing, "customers c", f"invoices_count = {count}")


def test_a_status_fits_its_dates(billing):
    assert_always(billing, "invoices", "(paid_at NOT NULL) = (status = 'paid')")
    assert_always(billing, "invoices", "(voided_at NOT NULL) = (status = 'void')")
    assert_always(billing, "invoices", "(sent_at NOT NULL) = (status IN ('sent', 'paid'))")
    in_order = "created_at < sent_at AND sent_at < paid_at AND paid_at <= updated_at"
    assert_always(billing, "invoices WHERE status = 'paid'", in_order)
    assert_always(billing, "subscriptions", "(canceled_at NOT NULL) = (status = 'canceled')")
    assert_always(billing, "subscriptions WHERE status = 'active'", "expires_at > '2025-06-30'")
    assert_always(billing, "subscriptions WHERE status = 'expired'", "expires_at < '2025-06-30'")


def test_no_child_is_older_than_its_parent(billing):
    links = [
        (table, column, parent)
        for table in set(tables_of(billing)) - {"renewals", "transfers"}
        for _, _, parent, column, *_ in plain_sql(billing, f"PRAGMA foreign_key_list({table})")
        if column != "default_card_id"
    ]
    assert len(links) == 16
    for link in links:
        assert_always(billing, with_parent(*link), "c.created_at >= p.created_at")
    assert_always(billing, "refunds", "created_at < '2025-07-01'")


def test_a_status_in_another_table_fits_the_dates_too(help_desk):
    tickets = with_parent("hd_ticket", "status_id", "hd_ticket_status")
    assert_always(help_desk, tickets, "(closed NOT NULL) = (p.name = 'closed')")
    assert_always(help_desk, tickets, "(closed NOT NULL) = is_closed AND p.state = p.name")
    assert_always(help_desk, tickets, "(closed NOT NULL) = (closed_by NOT NULL)")
    assert values(help_desk, "SELECT is_closed FROM hd_ticket") == {0, 1}
    assert_always(help_desk, "hd_ticket", "duedate > created")


@pytest.mark.parametrize(
    ("table", "column", "keys"),
    [
        ("hd_user", "org_id", "id FROM hd_organization"),
        ("hd_ticket", "status_id", "id FROM hd_ticket_status"),
        ("hd_ticket", "ticket_pid", "ticket_id FROM hd_ticket"),
        ("hd_message", "author_id", "id FROM hd_user"),
        ("hd_attachment", "object_id", "ticket_id FROM hd_ticket WHERE object_type = 'Ticket'"),
    ],
)
def test_an_undeclared_reference_points_at_a_row(help_desk, table, column, keys):
    assert_always(help_desk, f"{table} WHERE {column} NOT NULL", f"{column} IN (SELECT {keys})")
    parents = 'SELECT "table" FROM pragma_foreign_key_list(?) WHERE "from" = ?'
    assert plain_sql(help_desk, parents, [table, column]) == [(keys.split()[2],)]


def test_a_reference_to_no_table_here_gets_no_relation(help_desk):
    linked = values(help_desk, "SELECT \"from\" FROM pragma_foreign_key_list('hd_ticket')")
    assert linked == {"ticket_pid", "user_id", "status_id", "closed_by"}
    is_ticket = "target_id IN (SELECT ticket_id FROM hd_ticket)"
    assert_always(help_desk, "hd_ticket_link", f"{is_ticket} AND target_id != source_id")


def test_a_name_that_says_little_gets_its_default_or_a_placeholder(billing, help_desk):
    for database, table, column, pattern in [
        (billing, "organizations", "document_number_prefix", "Document number prefix [A-E]"),
        (billing, "plans", "name", r"Plan \d+"),
        (help_desk, "hd_message", "format", "Format [A-E]"),
        (help_desk, "hd_message", "markup", "html"),
        (help_desk, "hd_message", "body", r"Body of message \d+"),
        (help_desk, "hd_attachment", "content_type", "application/octet-stream"),
    ]:
        for value in values(database, f"SELECT {column} FROM {table}"):
            assert re.fullmatch(pattern, value), column
    emails = with_parent("hd_user_email", "user_id", "hd_user")
    assert_always(help_desk, emails, "address LIKE replace(name, ' ', '.') || '%@example.%'")


@pytest.mark.parametrize(
    ("table", "code", "size", "example"),
    [
        ("country_region", "country_region_code", 3, ("DEU", "Germany")),
        ("state_province", "state_province_code", 3, ("BY", "Bavaria")),
        ("countries", "iso", 2, ("DE", "Germany")),
        ("currencies", "currency_code", 3, ("EUR", "Euro")),
        ("languages", "code", 2, ("de", "German")),
        ("regions", "country_code", 2, None),
        ("cities", "state_code", 2, None),
        ("grades", "code", 1, None),
    ],
)
def test_a_short_key_does_not_run_out(tmp_path, table, code, size, example):
    ddl = f"CREATE TABLE {table} ({code} VARCHAR({size}) PRIMARY KEY, name VARCHAR(50) NOT NULL);"
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    load_into_sqlite(ddl, database)
    assert example is None or example in plain_sql(database, f"SELECT * FROM {table}")


def test_a_tenant_that_has_no_table_is_shared_too(tmp_path):
    ddl = """
    CREATE TABLE projects (id int PRIMARY KEY, tenant_id uuid NOT NULL, name text);
    CREATE TABLE labels (id int PRIMARY KEY, tenant_id uuid NOT NULL, name text);
    CREATE TABLE project_labels (tenant_id uuid NOT NULL, project_id int REFERENCES projects,
      label_id int REFERENCES labels, PRIMARY KEY (tenant_id, project_id, label_id));
    """
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    for column, parent in [("project_id", "projects"), ("label_id", "labels")]:
        rows = with_parent("project_labels", column, parent)
        assert_always(database, rows, "c.tenant_id = p.tenant_id")
    assert len(values(database, "SELECT tenant_id FROM project_labels")) == 4


def test_an_order_goes_to_its_customers_address(tmp_path):
    ddl = """
    CREATE TABLE customers (id int PRIMARY KEY, address text, city text, country text,
      latitude decimal(9, 6), longitude decimal(9, 6));
    CREATE TABLE orders (id int PRIMARY KEY, customer_id int, ship_address text, ship_city text,
      quantity int, quantity_shipped int);
    """
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    orders = with_parent("orders", "customer_id", "customers")
    assert_always(database, orders, "ship_address = address AND ship_city = city")
    assert_always(database, orders, "quantity_shipped <= quantity")
    near_london = "round(latitude) IN (51, 52) AND round(longitude) = 0"
    assert_always(database, "customers WHERE city = 'London'", near_london)


def test_the_values_in_one_row_belong_together(tmp_path):
    ddl = """CREATE TABLE entries (id int PRIMARY KEY, document_date date NOT NULL,
      posting_date date NOT NULL,
      phone text, phone_verified boolean, min_age int NOT NULL, max_age int NOT NULL)"""
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    assert_always(
        database, "entries", "abs(julianday(posting_date) - julianday(document_date)) < 15"
    )
    assert_always(database, "entries WHERE phone_verified", "phone NOT NULL")
    assert_always(database, "entries", "min_age < max_age")


def test_only_a_rows_own_code_identifies_it(tmp_path):
    ddl = "CREATE TABLE sales (id int PRIMARY KEY, sale_no text, label_key text, email text)"
    spec, _ = recipe_for(str(script(tmp_path, ddl)), Reading(), [])
    roles = {name: column.role for name, column in spec.tables["sales"].columns.items()}
    assert roles == {"id": "id", "sale_no": "code", "label_key": "detail", "email": "detail"}


FORUM = """
CREATE TABLE users (id int PRIMARY KEY, name text, mail_address text, wallet_address text,
  joined_at timestamp, last_login timestamp, deleted_at timestamp, failed_login_count int,
  posts int, verification_status text NOT NULL);
CREATE TABLE topics (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users, uuid binary(16),
  status text CHECK (status IN ('draft', 'open', 'closed')), timecreated int NOT NULL,
  closed_time int NOT NULL DEFAULT 0, pinned_at timestamp, is_pinned boolean, pinned_by int,
  city text, postcode text, latitude decimal(9, 6), longitude decimal(9, 6));
CREATE TABLE posts (id int PRIMARY KEY, topic_id int NOT NULL REFERENCES topics, post_time bigint,
  author_id int NOT NULL REFERENCES users, author text, topic_uuid binary(16), topic_status text,
  latitude decimal(9, 6), longitude decimal(9, 6), board_id int NOT NULL, sticky int, time_spent int,
  weighting decimal(5, 2) DEFAULT 0, file_name text, file_path text);
CREATE TABLE sessions (token text PRIMARY KEY, updated_at timestamp, expires_at timestamp);
CREATE TABLE summaries (year int PRIMARY KEY, contact text, email text);
"""  # noqa: E501
SHOP = """
CREATE TABLE people (id int PRIMARY KEY, first_name text, last_name text);
CREATE TABLE customers (id int PRIMARY KEY REFERENCES people, company_name text);
CREATE TABLE employees (id int PRIMARY KEY REFERENCES people, username text);
CREATE TABLE products (id int PRIMARY KEY, price decimal(8, 2), cost decimal(8, 2));
CREATE TABLE sales (id int PRIMARY KEY, customer_id int NOT NULL REFERENCES customers,
  employee_id int NOT NULL REFERENCES employees);
"""
POSTS = with_parent("posts", "topic_id", "topics")
AUTHORS = with_parent("posts", "author_id", "users")


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    return made(script(folder, FORUM), folder)


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        (POSTS, "post_time > timecreated AND typeof(post_time) = 'integer'"),
        (AUTHORS, "datetime(post_time, 'unixepoch') BETWEEN joined_at AND last_login"),
        ("users", "last_login < '2025-07-01' AND deleted_at IS NULL"),
        ("topics", "(closed_time > 0) = (status = 'closed')"),
        (f"{POSTS} WHERE status = 'closed'", "post_time < closed_time"),
        ("sessions", "updated_at < expires_at"),
        ("topics", "coalesce(pinned_at, pinned_by) IS NULL AND NOT is_pinned"),
        (POSTS, "status != 'draft' AND topic_status = status AND topic_uuid = uuid"),
        (POSTS, "abs(c.latitude - p.latitude) + abs(c.longitude - p.longitude) < 0.3"),
        ("topics WHERE city = 'Seattle'", "postcode GLOB '981[0-9][0-9]'"),
        (AUTHORS, "author = name"),
        ("topics", "length(uuid) = 16 AND uuid NOT GLOB '*[^0-9a-f]*'"),
        ("users u", "posts = (SELECT count(*) FROM posts WHERE author_id = u.id)"),
        ("users", "mail_address LIKE '%@example.%' AND wallet_address IS NULL"),
        ("users", "verification_status LIKE 'Verification status _'"),
        ("posts", "board_id > 0 AND coalesce(sticky, time_spent) IS NULL AND weighting = 0"),
        ("posts", "file_name = file_path AND file_name NOT LIKE '%.jpg'"),
        ("summaries", "year BETWEEN 2000 AND 2025"),
        ("summaries", "email LIKE replace(contact, ' ', '.') || '%'"),
    ],
)
def test_a_row_of_a_forum_contradicts_nothing(forum, rows, condition):
    assert_always(forum[0], rows, condition)


def test_a_reference_to_no_table_is_named(forum):
    assert "which table is meant by posts.board_id, so" in forum[1]


def test_tables_that_extend_one_table_hold_different_people(tmp_path):
    database, _, _ = made(script(tmp_path, SHOP), tmp_path)
    assert plain_sql(database, "SELECT avg(customer_id = employee_id) < 0.1 FROM sales") == [(1,)]
    employees = with_parent("employees", "id", "people")
    assert_always(database, employees, "username LIKE first_name || last_name || '%'")
    assert values(database, "SELECT 1 FROM customers WHERE company_name LIKE '% LLC'")
    assert_always(database, "products", "cost BETWEEN 0.01 AND price")


def test_a_contract_agrees_with_its_dates_and_its_goods(tmp_path):
    ddl = """
    CREATE TABLE contracts (id int PRIMARY KEY, created_at timestamp, signed_at timestamp,
      status text CHECK (status IN ('offered', 'signed')), last_used_at timestamp,
      trial_ended_at timestamp NOT NULL, valid_until timestamp);
    CREATE TABLE products (id int PRIMARY KEY, name text, category text);
    CREATE TABLE orders (contract_id int REFERENCES contracts, quantity decimal(12, 3),
      ordered_at timestamp, PRIMARY KEY (contract_id, quantity));
    """
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    assert_always(database, "contracts", "(signed_at NOT NULL) = (status = 'signed')")
    assert_always(database, "contracts", "trial_ended_at < '2024'")
    orders = f"{with_parent('orders', 'contract_id', 'contracts')} WHERE valid_until"
    assert_always(database, orders, "ordered_at < valid_until AND quantity = round(quantity)")
    assert_always(database, "products", "name NOT LIKE '% Kettle' AND name NOT LIKE '% Rug'")


def test_a_key_takes_the_numbers_that_a_check_lists(tmp_path):
    ddl = "CREATE TABLE levels (id int PRIMARY KEY CHECK (id IN (2, 3, 5)), name text)"
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    assert values(database, "SELECT id FROM levels") == {2, 3, 5}


def test_part_of_a_key_brings_the_rest(tmp_path):
    ddl = """
    CREATE TABLE sales (sale_no int, series int CHECK (series IN (3, 4)), PRIMARY KEY (sale_no, series));
    CREATE TABLE remarks (id int PRIMARY KEY, sale_no int NOT NULL, series int);
    """  # noqa: E501
    database, _, _ = made(script(tmp_path, ddl), tmp_path)
    assert_always(database, "remarks", "(sale_no, series) IN (SELECT sale_no, series FROM sales)")


NOUNS = "customers products stores orders invoices payments order_lines teams notes widgets users"


def random_tenant_schema(draw):
    """Tables that refer to earlier ones, of which some name their tenant and their currency."""
    tables = ["tenants"]
    statements = ["CREATE TABLE tenants (id INTEGER PRIMARY KEY, created_at TIMESTAMP);"]
    for table in draw.sample(NOUNS.split(), 6):
        parents = draw.sample(tables, draw.randint(1, min(3, len(tables))))
        links = {f"{parent[:-1]}_id": parent for parent in parents}
        if draw.random() < 0.3:
            links["other_id"] = draw.choice([*tables[1:], table])
        parts = ["id INTEGER PRIMARY KEY", "created_at TIMESTAMP", "amount DECIMAL(9, 2)"]
        parts += ["currency TEXT"] * (draw.random() < 0.5)
        for name, parent in links.items():
            is_required = parent != table and draw.random() < 0.7
            parts.append(f"{name} INT{' NOT NULL' * is_required} REFERENCES {parent}")
        if len(links) > 1 and draw.random() < 0.3:
            parts.append(f"UNIQUE ({', '.join(draw.sample(list(links), 2))})")
        statements.append(f"CREATE TABLE {table} ({', '.join(parts)});")
        tables.append(table)
    return "PRAGMA foreign_keys = OFF;\n" + "\n".join(statements)


def check_random_tenant_schema(seed, folder):
    """The number of comparisons that had rows to compare."""
    ddl = random_tenant_schema(random.Random(seed))
    database, _, _ = made(script(folder, ddl), folder, seed, 0.5)
    load_into_sqlite(ddl, database)
    compared = 0

    def columns(table):
        return values(database, f"SELECT name FROM pragma_table_info('{table}')")

    def never(rows, condition):
        select = f"SELECT count(*), total({condition}) FROM {rows}"
        ((count, failing),) = plain_sql(database, select)
        assert not failing, f"seed {seed}: {rows} WHERE {condition}"
        return count > 0

    for table in tables_of(database):
        keys = plain_sql(database, f"PRAGMA foreign_key_list({table})")
        ends = [("id", table), *((column, parent) for _, _, parent, column, *_ in keys)]
        for (first, a), (second, b) in combinations(ends, 2):
            rows = f"{table} c JOIN {a} a ON a.id = c.{first} JOIN {b} b ON b.id = c.{second}"
            for shared in columns(a) & columns(b) & {"tenant_id", "currency"}:
                compared += never(rows, f"a.{shared} != b.{shared}")
            if first == "id":
                compared += never(rows, "a.created_at < b.created_at")
    return compared


def test_random_schemas_get_rows_that_agree(tmp_path):
    seeds = [*range(4), 8, 48, 61, 93, 102]
    assert sum(check_random_tenant_schema(seed, tmp_path) for seed in seeds) > 100
