"""A MySQL shop with no foreign keys, text in binary columns, and a table with no key."""

import pytest

from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.context import GenerationContext
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.queries.model import Field
from tests.importers.ddl.test_made_up_references import recipe, targets
from tests.importers.ddl.test_made_up_rows import assert_always
from tests.importers.ddl.test_schema_sources import made, script
from tests.support.in_process import Local
from tests.support.processes import cli, plain_sql

_LARGE = 25
SHOP = """
CREATE TABLE stock (product_id int AUTO_INCREMENT PRIMARY KEY, name varbinary(80) NOT NULL,
  upc varchar(20), isbn varchar(13), first_seen_at datetime NOT NULL, created_at datetime NOT NULL);
CREATE TABLE shelves (id int PRIMARY KEY, name text);
CREATE TABLE shelf_products (id int PRIMARY KEY, shelf_id int, product_id int);
CREATE TABLE customers (id int PRIMARY KEY, first_name text, last_name text, email text);
CREATE TABLE order_summary (id int PRIMARY KEY, web_order_id varchar(18) NOT NULL UNIQUE,
  customer_id int, first_name text, last_name text, email text, basket blob NOT NULL,
  subtotal decimal(9,2), total_tax decimal(9,2), total decimal(9,2));
CREATE TABLE order_tax (id int PRIMARY KEY, web_order_id varchar(18), amount decimal(9,2));
CREATE TABLE order_notes (id int PRIMARY KEY, web_order_id varchar(18) NOT NULL, product_id int);
CREATE TABLE subscribers (id int PRIMARY KEY, customer_id int, email text);
CREATE TABLE gift_recipients (id int PRIMARY KEY, customer_id int, first_name text, last_name text);
CREATE TABLE shelf_language (id int PRIMARY KEY, shelf_id int, language char(5), name text);
CREATE TABLE currencies (id int PRIMARY KEY, name text, symbol_decimal char(1) DEFAULT '.');
CREATE TABLE discounts (id int PRIMARY KEY, name text);
CREATE TABLE bulk_prices (discount_id int AUTO_INCREMENT PRIMARY KEY, quantity int);
CREATE TABLE geo_countries (id int AUTO_INCREMENT, iso char(2) PRIMARY KEY, KEY (id));
CREATE TABLE help_topics (id int PRIMARY KEY, title text, country_id int);
CREATE TABLE help_polls (topic_id int PRIMARY KEY, question text);
CREATE TABLE answers (id int PRIMARY KEY, topic_id int);
CREATE TABLE shelf_alerts (shelf_id int NOT NULL, customer_id int NOT NULL, created_at datetime);
CREATE TABLE complaints (id int PRIMARY KEY, shelf_id int, product_id int, answer_id int,
  CHECK (num_nonnulls(shelf_id, product_id, answer_id) <= 1)) ENGINE=InnoDB;
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    return made(script(folder, SHOP), folder, scale=0.3)[0], recipe(folder, SHOP)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("order_notes.product_id", "stock"),
        ("shelf_products.product_id", "stock"),
        ("order_notes.web_order_id", "order_summary"),
        ("answers.topic_id", "help_topics"),
        ("help_topics.country_id", "geo_countries"),
        ("bulk_prices.discount_id", None),
    ],
)
def test_a_column_refers_to_the_table_whose_own_key_it_is(shop, source, target):
    assert targets(shop[1]).get(source) == target


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("order_notes", "web_order_id IN (SELECT web_order_id FROM order_summary)"),
        ("stock", "typeof(name) = 'text' AND name GLOB '*[a-z]*'"),
        ("order_summary", "basket = CAST('placeholder' AS blob)"),
        ("stock", "length(upc) = 12 AND length(isbn) = 13 AND isbn LIKE '978%'"),
        ("shelf_language", "name LIKE 'Shelf language %'"),
        ("currencies", "symbol_decimal = '.'"),
        ("order_tax t JOIN order_summary USING (web_order_id)", "t.amount <= total"),
        ("stock", "first_seen_at <= created_at"),
        ("complaints", "coalesce(shelf_id, product_id, answer_id) IS NOT NULL"),
        (
            "order_summary o JOIN customers c ON c.id = customer_id",
            "(o.first_name, o.last_name, o.email) = (c.first_name, c.last_name, c.email)",
        ),
        ("subscribers s JOIN customers c ON c.id = customer_id", "s.email = c.email"),
    ],
)
def test_values_fit_their_names_and_their_parents(shop, rows, condition):
    assert_always(shop[0], rows, condition)


def test_a_recipient_is_not_the_customer(shop):
    rows = "gift_recipients r JOIN customers c ON c.id = customer_id"
    assert plain_sql(shop[0], f"SELECT 1 FROM {rows} WHERE r.last_name != c.last_name")


def test_half_of_a_pair_is_not_taken_for_the_key(shop):
    assert shop[1].tables["shelf_alerts"].key == ["shelf_id", "customer_id"]


@pytest.mark.parametrize(
    ("link", "expected"),
    [("forum_watches", "linked by a forum watch to X"), ("forum_users", "linked to X")],
)
def test_a_question_names_the_link_unless_it_only_pairs_the_two(tmp_path, link, expected):
    ddl = f"""CREATE TABLE users (id int PRIMARY KEY, name text);
    CREATE TABLE forums (id int PRIMARY KEY, name text, created_at date);
    CREATE TABLE {link} (forum_id int, user_id int, PRIMARY KEY (forum_id, user_id));"""
    ddl += "".join(f"CREATE TABLE other_{n} (id int PRIMARY KEY);" for n in range(_LARGE))
    cli(tmp_path / "home", "add", "board", str(script(tmp_path, ddl)))
    tables = GenerationContext(Local.open(tmp_path / "home", "board").catalogue).schema.tables
    (down,) = tables["users"].children
    up = next(hop for hop in down.target.parents if hop.target is tables["forums"])
    field = Field.at((down, up), *up.target.named_by)
    assert Phrases(Draws("0", {})).equal(field, "X") == expected
