"""A made-up value follows from its row, or claims nothing. Plain SQL checks which."""

import pytest

from tests.importers.ddl.test_made_up_rows import assert_always, values, with_parent
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script

pytestmark = pytest.mark.quick

MUSEUM = """
CREATE TABLE users (id int PRIMARY KEY, username text, realname text, gender text, email text,
  canonical_email text, mail_address text NOT NULL, guardian_email text NOT NULL,
  role text, time_zone text,
  birth_date date, age int, login_count int NOT NULL DEFAULT 0, last_login_at timestamp,
  current_login_at timestamp, last_export_at timestamp, anonymized_at timestamp,
  locked_at timestamp, suspension_reason text, favorite_page_id int REFERENCES pages,
  created_at timestamp, updated_at timestamp);
CREATE TABLE pages (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users, title text,
  shelf_mark text NOT NULL,
  comments_count int, cached_votes_total int DEFAULT 0, is_draft boolean,
  is_featured boolean DEFAULT true, has_images boolean, stylesheet_file_name text,
  stylesheet_content_type text, logo_file_name text, logo_content_type text,
  last_comment_at timestamp, created_at timestamp, updated_at timestamp);
CREATE TABLE page_versions (id int PRIMARY KEY, page_id int NOT NULL REFERENCES pages, title text,
  user_id int NOT NULL REFERENCES users, realname text, number int NOT NULL, updated_at timestamp);
CREATE TABLE comments (id int PRIMARY KEY, page_id int NOT NULL REFERENCES pages, shelf_mark text,
  created_at timestamp);
CREATE TABLE moderator_comments (id int PRIMARY KEY, page_id int NOT NULL REFERENCES pages);
CREATE TABLE sightings (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users, seen_day int,
  observed_on date, time_observed_at timestamp, year int, quarter int, created_at timestamp,
  latitude decimal(9, 6), private_latitude decimal(9, 6), nelat decimal(9, 6), recall real,
  time_noted time, stopping_date date);
CREATE TABLE audits (id int PRIMARY KEY, name text, start_date timestamp, end_date timestamp,
  duration int, total_checked int NOT NULL, total_lost int NOT NULL);
CREATE TABLE audit_items (id int PRIMARY KEY, audit_id int NOT NULL REFERENCES audits,
  last_update timestamp);
CREATE TABLE purchases (id int PRIMARY KEY, expected_date date, received_date date, order_date date,
  subtotal decimal(9, 2), shipping decimal(9, 2), tip decimal(9, 2), service_fee decimal(9, 2),
  total decimal(9, 2), guest_count int);
CREATE TABLE products (id int PRIMARY KEY, price decimal(9, 2), sale_price decimal(9, 2),
  price_discount decimal(9, 2) NOT NULL);
CREATE TABLE applied_taxes (id int PRIMARY KEY, tax_rate real, amount decimal(9, 2),
  taxable_amount decimal(9, 2));
CREATE TABLE concerts (id int PRIMARY KEY, name text, starts_at timestamp, ends_at timestamp,
  created_at timestamp);
CREATE TABLE bookings (id int PRIMARY KEY, concert_id int NOT NULL REFERENCES concerts,
  last_name text, email text, created_at timestamp);
CREATE TABLE parcels (id int PRIMARY KEY, purchase_id int NOT NULL REFERENCES purchases,
  purchase_order_date date, status_code int, first_ip text, last_ip text,
  next_run_at timestamp NOT NULL, next_check_at timestamp, max_fee decimal(9, 2),
  callback_url text, created_at timestamp);
CREATE TABLE guides (id int PRIMARY KEY, name text, stated_gender varchar(5),
  reply_to_address text NOT NULL);
CREATE TABLE donors (donors_id int PRIMARY KEY, donors_firstname text, donors_lastname text,
  donors_email_address text, birth_date int CHECK (birth_date > 0));
CREATE TABLE gifts (id int PRIMARY KEY, donors_id int NOT NULL REFERENCES donors, donors_name text,
  email text, syear int NOT NULL, qty_min int DEFAULT 1, qty_max int DEFAULT 0, gift_price real,
  final_price real);
CREATE TABLE relays (id int PRIMARY KEY, address text, port int);
CREATE TABLE countries (flag char(2) PRIMARY KEY, name text);
CREATE TABLE labels (id int PRIMARY KEY, created_at timestamp, discarded_at timestamp,
  updated_at timestamp, edited_at timestamp UNIQUE, first_ip inet, last_ip inet, profile_name text);
CREATE TABLE wallets (id int PRIMARY KEY, balance decimal(9, 2), credit_limit decimal(9, 2));
CREATE TABLE albums (id int PRIMARY KEY, year int, created_at timestamp);
CREATE TABLE songs (id int PRIMARY KEY, album_id int NOT NULL REFERENCES albums, year int,
  addition_time int NOT NULL);
CREATE TABLE ref_languages (code char(5) PRIMARY KEY, name text);
"""
VERSIONS = with_parent("page_versions", "page_id", "pages")
GIFTS = "gifts JOIN donors USING (donors_id)"
COMMENTS = "FROM comments WHERE page_id = p.id"


@pytest.fixture(scope="module")
def museum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("museum")
    return made(script(folder, MUSEUM), folder, scale=0.3)[0]


def test_the_rows_keep_to_the_schema(museum):
    load_into_sqlite(MUSEUM, museum)


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("sightings", "time_observed_at = created_at AND observed_on = date(created_at)"),
        ("sightings", "time_noted = time(created_at)"),
        ("sightings WHERE stopping_date", "stopping_date > observed_on"),
        ("sightings", "year = strftime('%Y', created_at) + 0"),
        ("sightings", "quarter = (strftime('%m', created_at) + 2) / 3"),
        ("users", "age = (20250630 - strftime('%Y%m%d', birth_date)) / 10000"),
        ("purchases", "order_date <= received_date AND order_date < expected_date"),
        (VERSIONS, "c.updated_at BETWEEN p.created_at AND p.updated_at"),
        (with_parent("users", "favorite_page_id", "pages"), "c.updated_at >= p.created_at"),
        (
            with_parent("audit_items", "audit_id", "audits") + " WHERE end_date",
            "last_update BETWEEN start_date AND end_date",
        ),
        (with_parent("parcels", "purchase_id", "purchases"), "purchase_order_date = order_date"),
        ("parcels", "next_run_at > '2025-06-30' AND next_check_at IS NULL"),
        (with_parent("songs", "album_id", "albums"), "c.year = p.year AND addition_time > 1e9"),
        ("labels", "edited_at <= updated_at AND coalesce(discarded_at >= updated_at, 1)"),
        ("(SELECT avg(discarded_at NOT NULL) share FROM labels)", "share < 0.2"),
        ("pages p", f"last_comment_at IS (SELECT max(created_at) {COMMENTS})"),
        ("users", "last_login_at = current_login_at AND login_count = 1"),
        ("users", "updated_at BETWEEN last_login_at AND '2025-07-01'"),
        ("users", "coalesce(last_export_at, anonymized_at, locked_at) IS NULL"),
        (with_parent("bookings", "concert_id", "concerts"), "c.created_at < starts_at"),
        ("concerts WHERE ends_at", "julianday(ends_at) - julianday(starts_at) BETWEEN 0 AND 1"),
    ],
)
def test_dates_agree(museum, rows, condition):
    assert_always(museum, rows, condition)


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("pages p", f"comments_count = (SELECT count(*) {COMMENTS})"),
        ("pages", "cached_votes_total IS NULL"),
        ("pages", "NOT is_draft AND is_featured AND NOT has_images"),
        ("audits", "total_checked = 0 AND total_lost = 0 AND duration IS NULL"),
        ("page_versions", "number = 1"),
        ("sightings", "coalesce(nelat, recall, seen_day) IS NULL AND private_latitude = latitude"),
        ("purchases", "abs(subtotal + shipping + tip + service_fee - total) < 0.005"),
        ("purchases", "guest_count > 0"),
        ("parcels", "status_code = 200 AND max_fee IS NULL"),
        ("gifts", "syear > 1990 AND qty_min = 1 AND qty_max = 0 AND final_price = gift_price"),
        ("wallets", "balance < credit_limit"),
        ("products", "sale_price = price AND price_discount = 0"),
        ("applied_taxes", "abs(taxable_amount * tax_rate / 100 - amount) < 0.01"),
    ],
)
def test_a_number_is_worked_out_or_claims_nothing(museum, rows, condition):
    assert_always(museum, rows, condition)


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("users", "email LIKE replace(realname, ' ', '.') || '%' AND canonical_email = email"),
        ("users", "username LIKE replace(realname, ' ', '') || '%'"),
        ("users", "mail_address NOT LIKE '%@%' AND guardian_email LIKE 'guardian%@example.%'"),
        ("users", "role LIKE 'Role _' AND time_zone = 'UTC' AND suspension_reason IS NULL"),
        ("parcels", "first_ip = last_ip"),
        ("guides", "stated_gender IN ('F', 'M') AND reply_to_address LIKE 'Reply to address _'"),
        ("donors", "donors_email_address LIKE donors_firstname || '.' || donors_lastname || '%'"),
        (GIFTS, "donors_name = donors_firstname || ' ' || donors_lastname"),
        (GIFTS, "email = donors_email_address"),
        ("relays", "address LIKE 'Address _'"),
        ("countries WHERE name = 'Japan'", "flag = 'JP'"),
        ("labels", "first_ip = last_ip AND profile_name LIKE 'Profile name %'"),
        ("bookings", "email LIKE '%.' || last_name || '%'"),
        (with_parent("page_versions", "user_id", "users"), "c.realname = p.realname"),
        (VERSIONS, "c.title = p.title"),
        (with_parent("comments", "page_id", "pages"), "c.shelf_mark = p.shelf_mark"),
        ("pages", "coalesce(stylesheet_content_type, logo_content_type, logo_file_name) IS NULL"),
        ("ref_languages WHERE name = 'German'", "code = 'de'"),
    ],
)
def test_a_text_is_a_copy_or_claims_nothing(museum, rows, condition):
    assert_always(museum, rows, condition)


@pytest.mark.parametrize(
    "select",
    ["total FROM purchases", "order_date FROM purchases", "realname FROM users", "age FROM users"],
)
def test_the_values_that_tasks_need_still_vary(museum, select):
    assert len(values(museum, f"SELECT {select}")) > 15


UNKNOWN = """
CREATE TABLE scan_agents (id int PRIMARY KEY, name text, region text, status text, mac text,
  queue text NOT NULL DEFAULT 'main', driver text NOT NULL, last_error text NOT NULL DEFAULT '',
  hint text NOT NULL DEFAULT '' CHECK (hint <> ''), mode char(1), width int, weight real NOT NULL,
  cipher text DEFAULT 'none' CHECK (cipher IN ('aes', 'none')), is_reversed boolean,
  kind text DEFAULT 'a' CHECK (kind IN ('a', 'b')), created_at timestamp, probed_at timestamp,
  token_expires_at timestamp, duplicate_of_id int REFERENCES scan_agents);
CREATE TABLE invoices (id int PRIMARY KEY, sub_total_excluding_taxes_amount_cents int NOT NULL
  DEFAULT 0, total_amount_cents int NOT NULL DEFAULT 0);
CREATE TABLE payments (id int PRIMARY KEY, invoice_id int REFERENCES invoices,
  reversal_invoice_id int REFERENCES invoices, archived_box_price int);
CREATE TABLE users (id int PRIMARY KEY, name text, mail_address text);
CREATE TABLE families (id int PRIMARY KEY, family_name text, discount_amount decimal(9, 2),
  created_at timestamp, published_at timestamp);
CREATE TABLE quote_amounts (id int PRIMARY KEY, quote_item_subtotal real, quote_item_tax_total real,
  quote_tax_total real, quote_total real, quote_paid real, quote_balance real);
CREATE TABLE user_has_chores (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users,
  owner_email text, time_estimated float, date_creation int NOT NULL, amount_paid real);
CREATE TABLE posters (id int PRIMARY KEY, created_at timestamp, created_by text,
  flagged_at timestamp, flagged_by int REFERENCES users, uploaded_by int REFERENCES users);
CREATE TABLE comments (id int PRIMARY KEY, author_id int NOT NULL REFERENCES users, email text,
  body text);
"""


@pytest.fixture(scope="module")
def unknown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unknown")
    database = made(script(folder, UNKNOWN), folder, scale=0.3)[0]
    load_into_sqlite(UNKNOWN, database)
    return database


@pytest.mark.parametrize(
    "condition",
    [
        "coalesce(mac, mode, width, probed_at, token_expires_at) IS NULL",
        "duplicate_of_id IS NULL",
        "queue = 'main' AND last_error = '' AND cipher = 'none' AND NOT is_reversed",
        "name = 'Scan agent ' || id AND driver LIKE 'Driver _' AND status LIKE 'Status _'",
        "weight = 1 AND region LIKE 'Region _'",
    ],
)
def test_a_column_of_unknown_meaning_gets_its_default_a_null_or_a_placeholder(unknown, condition):
    assert_always(unknown, "scan_agents", condition)


def test_the_known_columns_beside_them_still_vary(unknown):
    assert values(unknown, "SELECT kind FROM scan_agents") == {"a", "b"}
    assert len(values(unknown, "SELECT created_at FROM scan_agents")) > 10
    assert len(values(unknown, "SELECT total_amount_cents FROM invoices")) > 15
    assert_always(unknown, "payments", "invoice_id NOT NULL AND reversal_invoice_id IS NULL")


def test_amounts_add_up_under_the_name_of_their_table(unknown):
    parts = "quote_item_subtotal + quote_item_tax_total + quote_tax_total"
    assert_always(
        unknown, "quote_amounts", f"quote_total > 0 AND abs({parts} - quote_total) < 0.005"
    )
    assert_always(unknown, "quote_amounts", "abs(quote_paid + quote_balance - quote_total) < 0.005")


def test_a_value_about_another_row_is_not_invented(unknown):
    assert_always(unknown, "payments", "archived_box_price IS NULL")
    assert_always(unknown, "families", "family_name = 'Family ' || id AND discount_amount IS NULL")
    assert_always(unknown, "families", "published_at = created_at")
    neutral = "coalesce(owner_email, time_estimated, amount_paid) IS NULL"
    assert_always(unknown, "user_has_chores", f"{neutral} AND date_creation > 1e9")
    assert_always(unknown, "posters", "created_at NOT NULL AND uploaded_by NOT NULL")
    assert_always(unknown, "posters", "coalesce(flagged_at, flagged_by) IS NULL")
    assert_always(unknown, "comments", "email IS NULL")


@pytest.mark.parametrize(
    ("entry", "change"),
    [
        ("type text NOT NULL CHECK (type IN ('credit', 'debit'))", "iif(type = 'debit', -1, 1)"),
        ("memo text", "1"),
    ],
)
def test_a_running_balance_ends_at_the_balance_of_its_account(tmp_path, entry, change):
    ddl = f"""
    CREATE TABLE accounts (id int PRIMARY KEY, balance numeric CHECK (balance >= 0));
    CREATE TABLE transactions (id int PRIMARY KEY, account_id int NOT NULL REFERENCES accounts,
      amount decimal(9, 2), balance_before decimal(12, 2), balance_after decimal(12, 2),
      created_at timestamp, {entry});
    """
    database, _, _ = made(script(tmp_path, ddl), tmp_path, scale=0.3)
    load_into_sqlite(ddl, database)
    step = f"abs(balance_before + amount * {change} - balance_after) < 0.005"
    assert_always(database, "transactions", f"{step} AND balance_after >= 0")
    following = "lead(balance_before) OVER (PARTITION BY account_id ORDER BY created_at, t.id)"
    rows = f"""(SELECT balance_after, coalesce({following}, balance) AS next_balance
      FROM transactions t JOIN accounts a ON a.id = account_id)"""
    assert_always(database, rows, "abs(balance_after - next_balance) < 0.005")
    assert len(values(database, "SELECT balance FROM accounts")) > 15
