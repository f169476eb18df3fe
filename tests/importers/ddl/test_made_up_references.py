"""References that a schema does not declare lead to the right rows. Plain SQL checks them."""

import ipaddress
import random

import pytest

from mockiverse.core.english import noun_of, nouns_of
from mockiverse.domains.secrets.names import Candidate, secret_by_name
from mockiverse.domains.spec import Reading
from mockiverse.importers.ddl import recipe_for
from tests.importers.ddl.test_made_up_rows import assert_always
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script
from tests.support.processes import plain_sql

HERBARIUM = """
CREATE TABLE user (user_id int PRIMARY KEY, username varchar(30) UNIQUE, name text);
CREATE TABLE mst_paper_type (id int PRIMARY KEY, name text);
CREATE TABLE mst_collector (collector_id int PRIMARY KEY, name text);
CREATE TABLE mst_cabinet (cabinet_id int PRIMARY KEY, name text, parentcabinetid int)
  COMMENT 'kept in the cellar';
CREATE TABLE genera (id int PRIMARY KEY, name text, parent_id int NOT NULL);
CREATE TABLE atlases (id int PRIMARY KEY, title text, genus_id int, uid int);
CREATE TABLE sheet (sheet_id int PRIMARY KEY, sheet_code varchar(20) UNIQUE, genus_id int,
  paper_type_id int, cabinet_id varchar(8), atlas_id int, uploader_id int NOT NULL,
  status_code int, freezer_id int NOT NULL, donor_card_id varchar(9));
CREATE TABLE sheet_collector (sheet_id int, collector_id int, PRIMARY KEY (sheet_id, collector_id));
CREATE TABLE atlases_users (atlas_id int, user_id int);
CREATE TABLE loan_status (id int PRIMARY KEY, name text);
CREATE TABLE loan (id int PRIMARY KEY, sheet_code varchar(20) NOT NULL, status_id int,
  username varchar(30), id_collector int, cab2_id int);
CREATE TABLE audit_sheet (year int, sheet_id int, sheet_code varchar(20) NOT NULL UNIQUE,
  PRIMARY KEY (year, sheet_id));
CREATE TABLE remarks (id int PRIMARY KEY, parent_id int NOT NULL, parent_type varchar(30));
CREATE TABLE stamps (id int PRIMARY KEY, element_id int NOT NULL) ENGINE=InnoDB;
"""
MARKET = """
CREATE TABLE users (id int PRIMARY KEY, name text);
CREATE TABLE listings (id int PRIMARY KEY, title text, author_id int NOT NULL);
CREATE TABLE offers (id int PRIMARY KEY, listing_author_id int NOT NULL, buyer_id int NOT NULL,
  listing_id int NOT NULL);
CREATE TABLE messages (id int PRIMARY KEY, user_id int, from_user_id int, to_user_id int);
CREATE TABLE purchase_orders (order_no int PRIMARY KEY, supplier_no int);
CREATE TABLE sales_orders (order_no int PRIMARY KEY, debtor_no int);
CREATE TABLE reminders (id int PRIMARY KEY, order_no int, debtor_no int);
CREATE TABLE parcels (id int PRIMARY KEY, order_no int);
CREATE TABLE requirements (id int PRIMARY KEY, title text);
CREATE TABLE req_coverage (id int PRIMARY KEY, req_id int);
CREATE TABLE tag_categories (id int PRIMARY KEY, name text);
CREATE TABLE tags (id int PRIMARY KEY, name text, category_id int);
CREATE TABLE faqs (id int PRIMARY KEY, category_id int, page_id int);
CREATE TABLE packages (id int PRIMARY KEY, name text);
CREATE TABLE friends (user_id int, friend_id int, PRIMARY KEY (user_id, friend_id));
CREATE TABLE address_book (address_book_id int PRIMARY KEY, street text);
CREATE TABLE depots (id int, season int, PRIMARY KEY (id, season));
CREATE TABLE vouchers (id int PRIMARY KEY, uses_per_user int, billing_address_id int, depot_id int);
CREATE TABLE providers (id int PRIMARY KEY, name text);
CREATE TABLE payouts (id int PRIMARY KEY, provider_id int, provider_user_id int, payout_uid int);
"""
TOOL_HIRE = """
CREATE TABLE sys_user (id int PRIMARY KEY, username varchar(30) UNIQUE, password text, town_id int);
CREATE TABLE towns (id int PRIMARY KEY, name text);
CREATE TABLE finishes (id int PRIMARY KEY, name text);
CREATE TABLE fittings (id int PRIMARY KEY, name text);
CREATE TABLE tariffs (id int PRIMARY KEY, name text, finish_id int, fitting_id int);
CREATE TABLE drills (id int PRIMARY KEY, name text, finish_id int, fitting_id int, town_id int);
CREATE TABLE hires (id int PRIMARY KEY, tariff_id int, drill_id int, user_id int,
  checked_by varchar(30));
CREATE TABLE hire_history (hire_id int PRIMARY KEY, drill_id int);
"""


def recipe(folder, ddl):
    return recipe_for(str(script(folder, ddl)), Reading(), [])[0]


def targets(spec):
    return {
        f"{name}.{column}": relation.table
        for name, table in spec.tables.items()
        for relation in table.relations.values()
        for column in relation.columns
    }


@pytest.fixture(scope="module")
def herbarium(tmp_path_factory):
    folder = tmp_path_factory.mktemp("herbarium")
    return *made(script(folder, HERBARIUM), folder)[:2], recipe(folder, HERBARIUM)


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    return made(script(folder, MARKET), folder)[0], recipe(folder, MARKET)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("sheet.genus_id", "genera.id"),
        ("sheet.atlas_id", "atlases.id"),
        ("sheet.paper_type_id", "mst_paper_type.id"),
        ("sheet.cabinet_id", "mst_cabinet.cabinet_id"),
        ("sheet.uploader_id", "user.user_id"),
        ("mst_cabinet.parentcabinetid", "mst_cabinet.cabinet_id"),
        ("atlases.uid", "user.user_id"),
        ("atlases_users.user_id", "user.user_id"),
        ("sheet_collector.collector_id", "mst_collector.collector_id"),
        ("loan.sheet_code", "sheet.sheet_code"),
        ("loan.username", "user.username"),
        ("loan.status_id", "loan_status.id"),
        ("loan.id_collector", "mst_collector.collector_id"),
        ("loan.cab2_id", "mst_cabinet.cabinet_id"),
    ],
)
def test_a_reference_leads_to_a_row_of_its_table(herbarium, source, target):
    database, _, spec = herbarium
    (table, column), (parent, key) = source.split("."), target.split(".")
    assert targets(spec)[source] == parent
    found = f"{column} IN (SELECT {key} FROM {parent})"
    assert_always(database, f"{table} WHERE {column} NOT NULL", found)


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        ("audit_sheet", "(sheet_id, sheet_code) IN (SELECT sheet_id, sheet_code FROM sheet)"),
        ("genera", "parent_id < id AND (parent_id = 0) = (id = 1)"),
        ("remarks", "parent_type LIKE 'Parent type _' AND parent_id > 0"),
        ("sheet", "freezer_id > 0"),
    ],
)
def test_a_row_agrees_with_what_it_refers_to(herbarium, rows, condition):
    assert_always(herbarium[0], rows, condition)


def test_the_note_names_the_first_ids_without_a_table(herbarium, tmp_path):
    lost = "sheet.status_code, sheet.freezer_id, remarks.parent_id, stamps.element_id"
    assert f"which table is meant by {lost}, so" in herbarium[1]
    names = [f"wing_{a}{b}_id" for a in "klmnopq" for b in "klmnopq"]
    ddl = f"CREATE TABLE halls (id int PRIMARY KEY, {' int, '.join(names)} int)"
    _, notes, _ = made(script(tmp_path, ddl), tmp_path)
    assert f"halls.{names[9]}, and 39 more, so" in notes


def test_tables_are_called_as_people_call_them(herbarium):
    tables = herbarium[2].tables
    assert (tables["genera"].noun, tables["genera"].plural) == ("genus", "genera")
    assert tables["mst_paper_type"].noun == "paper type"
    assert tables["mst_cabinet"].description == "Kept in the cellar."
    assert "sheet.status_code" not in targets(herbarium[2])


def test_has_is_no_part_of_a_noun(tmp_path):
    spec = recipe(tmp_path, "CREATE TABLE project_has_files (id int PRIMARY KEY)")
    assert spec.tables["project_has_files"].noun == "project file"


def test_older_files_keep_their_nouns():
    assert (noun_of("taxa"), nouns_of({"taxa": ["id"]})) == ("taxa", {"taxa": "taxon"})


def test_a_repeated_reference_is_the_same_row(market):
    database, spec = market
    offers = "offers JOIN listings ON listings.id = listing_id"
    assert_always(database, offers, "listing_author_id = author_id AND buyer_id != author_id")
    assert_always(database, "messages", "user_id = from_user_id AND user_id != to_user_id")
    assert plain_sql(database, "SELECT count(DISTINCT user_id) > 9 FROM messages") == [(1,)]
    assert set(spec.tables["messages"].relations) == {"owning_user", "from_user", "to_user"}


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("reminders.order_no", None),
        ("parcels.order_no", None),
        ("sales_orders.order_no", None),
        ("req_coverage.req_id", "requirements"),
        ("tags.category_id", "tag_categories"),
        ("faqs.category_id", None),
        ("faqs.page_id", None),
        ("friends.friend_id", "users"),
        ("vouchers.uses_per_user", None),
        ("vouchers.billing_address_id", "address_book"),
        ("vouchers.depot_id", "depots"),
        ("payouts.provider_id", "providers"),
        ("payouts.provider_user_id", None),
        ("payouts.payout_uid", None),
    ],
)
def test_a_name_with_several_meanings_is_linked_only_on_evidence(market, source, target):
    assert targets(market[1]).get(source) == target


def test_a_reference_that_may_be_null_is_not_left_out_by_chance(tmp_path):
    database, _, _ = made(script(tmp_path, TOOL_HIRE), tmp_path)
    assert_always(database, "hires", "tariff_id NOT NULL AND drill_id NOT NULL")
    assert_always(database, "hires", "user_id IN (SELECT id FROM sys_user)")
    checked = "hires WHERE checked_by NOT NULL"
    assert_always(database, checked, "checked_by IN (SELECT username FROM sys_user)")
    history = "hire_history h JOIN hires ON hires.id = hire_id"
    assert_always(database, history, "h.drill_id = hires.drill_id")


@pytest.mark.parametrize("seed", [*range(12), 116])
def test_whatever_the_names_each_inferred_reference_leads_to_a_row(tmp_path, seed):
    draw = random.Random(seed)
    nouns = ["users", "items", "item_types", "user_items", "taxa", "mst_tag", "注文", "id", "2"]
    names = ["item_id", "item_code", "sku", "username", "uid", "pid", "parent_id", "type_id", "_"]
    names += ["taxon_id", "tag_no", "fk_id", "注文_id", "user_id", "from_user_id", "made_by", "id2"]
    kinds = ["int", "int NOT NULL", "varchar(30)", "varchar(30) NOT NULL UNIQUE", "int UNIQUE"]
    ddl = ""
    for noun in nouns:
        columns = [f'"{name}" {draw.choice(kinds)}' for name in draw.sample(names, 5)]
        ddl += f'CREATE TABLE "{noun}" (id int PRIMARY KEY, {", ".join(columns)});'
    database, _, _ = made(script(tmp_path, ddl), tmp_path, scale=0.2)
    load_into_sqlite(ddl, database)
    spec = recipe(tmp_path, ddl)
    assert targets(spec)
    for name, table in spec.tables.items():
        for link in table.relations.values():
            ours, theirs = f'"{link.columns[0]}"', f'"{link.references[0]}"'
            lost = f'{ours} NOT IN (SELECT p.{theirs} FROM "{link.table}" p)'
            lost += f" AND {ours} != 0" * (table.columns[link.columns[0]].null_as == 0)
            assert not plain_sql(database, f'SELECT 1 FROM "{name}" WHERE {lost}')


def test_a_serial_number_of_a_journal_is_no_national_id():
    assert secret_by_name(Candidate("isbn_issn")) is None
    assert secret_by_name(Candidate("issn", ["2049-3630"])) is None
    assert secret_by_name(Candidate("essn")) == "national ids"


def test_a_unique_id_beside_another_key_is_referred_to_and_unique_addresses_are_valid(tmp_path):
    schema = """CREATE TABLE zones (id int NOT NULL UNIQUE, name varchar(40) PRIMARY KEY);
    CREATE TABLE hosts (id int PRIMARY KEY, zoneId int NOT NULL, ip_addr varchar(40) UNIQUE)"""
    database, *_ = made(script(tmp_path, schema), tmp_path)
    linked = "SELECT ip_addr FROM hosts JOIN zones ON zones.id = zoneId"
    assert len(plain_sql(database, "SELECT DISTINCT zoneId FROM hosts")) > 5
    addresses = {ipaddress.ip_address(text) for (text,) in plain_sql(database, linked) if text}
    assert len(addresses) > 100
