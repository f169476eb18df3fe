"""Whatever a made-up row says twice, it says alike. Plain SQL looks for contradictions."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.schema_agreement import comparisons
from tests.importers.ddl.test_made_up_references import recipe, targets
from tests.importers.ddl.test_made_up_rows import BILLING, assert_always, values, with_parent
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script

pytestmark = pytest.mark.quick

BOARD = """
CREATE TABLE users (user_id int PRIMARY KEY, username varchar(30), user_regdate int NOT NULL);
CREATE TABLE boards (board_id int PRIMARY KEY, board_name text, board_posts int,
  board_last_post_id int NOT NULL DEFAULT 0);
CREATE TABLE topics (topic_id int PRIMARY KEY, topic_board_id int NOT NULL DEFAULT 0,
  topic_poster int NOT NULL DEFAULT 0, topic_admin tinyint NOT NULL DEFAULT 0,
  topic_first_post_id int NOT NULL DEFAULT 0, topic_last_post_id int NOT NULL DEFAULT 0,
  topic_locked_by int NOT NULL DEFAULT 0, topic_time int NOT NULL DEFAULT 0);
CREATE TABLE posts (post_id int PRIMARY KEY, topic_id int NOT NULL, poster_id int NOT NULL,
  moderator_id int, post_username varchar(30), post_time int NOT NULL DEFAULT 0);
CREATE TABLE polls (id int PRIMARY KEY, user_id_creator int NOT NULL, votes_total int,
  min_years int, date_format text, last_run datetime, next_run datetime NOT NULL) ENGINE=InnoDB;
"""
CLUB = """
CREATE TABLE users (id int PRIMARY KEY, email text, avatar_id int REFERENCES uploads);
CREATE TABLE uploads (id int PRIMARY KEY, uploaded_by int NOT NULL REFERENCES users);
CREATE TABLE billing_profiles (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users,
  first_name text, last_name text, email text, gender text);
CREATE TABLE bookmarks (id int PRIMARY KEY, user_id int NOT NULL REFERENCES users, tags_count int);
CREATE TABLE snapshots (id int PRIMARY KEY, bookmark_id int NOT NULL REFERENCES bookmarks,
  user_id int NOT NULL REFERENCES users);
CREATE TABLE tags (id int PRIMARY KEY, name text);
CREATE TABLE taggings (bookmark_id int REFERENCES bookmarks, tag_id int REFERENCES tags,
  PRIMARY KEY (bookmark_id, tag_id));
CREATE TABLE countries (id int PRIMARY KEY, name text);
CREATE TABLE regions (id int PRIMARY KEY, name text, country_id int NOT NULL REFERENCES countries);
CREATE TABLE halls (id int PRIMARY KEY, name text, email text, country_id int REFERENCES countries,
  region_id int REFERENCES regions);
CREATE TABLE hall_plans (id int PRIMARY KEY, hall_id int NOT NULL REFERENCES halls);
CREATE TABLE hall_stats (hall_id int PRIMARY KEY REFERENCES halls);
CREATE TABLE default_plans (hall_id int PRIMARY KEY REFERENCES halls,
  hall_plan_id int NOT NULL UNIQUE REFERENCES hall_plans);
CREATE TABLE passes (id int PRIMARY KEY, hall_id int REFERENCES halls, tag_id int REFERENCES tags,
  CHECK (num_nonnulls(hall_id, tag_id) = 1));
CREATE TABLE visits (id int PRIMARY KEY, pass_id int NOT NULL REFERENCES passes,
  hall_id int NOT NULL REFERENCES halls);
CREATE TABLE alerts (id int PRIMARY KEY, about text NOT NULL CHECK (about IN ('hall', 'tag', 'x')),
  hall_id int REFERENCES halls, tag_id int REFERENCES tags, is_resolved boolean,
  resolver_id int REFERENCES users, id_token text);
CREATE TABLE reset_tokens (id text PRIMARY KEY);
CREATE TABLE taxes (id int PRIMARY KEY, percent numeric(5, 2));
CREATE TABLE orders (id int PRIMARY KEY, tax_id int NOT NULL REFERENCES taxes,
  subtotal numeric(9, 2), tax numeric(9, 2), total numeric(9, 2),
  status text CHECK (status IN ('pending', 'shipped', 'cancelled')),
  payment_status text CHECK (payment_status IN ('pending', 'paid', 'failed')),
  signing_status text CHECK (signing_status IN ('NOT_SIGNED', 'SIGNED')), signed_at timestamp);
CREATE TABLE stickers (id int PRIMARY KEY, stickable_type text, stickable_id int);
CREATE TABLE currencies (id int PRIMARY KEY, code char(3) UNIQUE);
CREATE TABLE tag_follows (user_id int REFERENCES users, tag_id int REFERENCES tags,
  bookmark_id int REFERENCES bookmarks, PRIMARY KEY (user_id, tag_id));
CREATE TABLE user_blocks (id int PRIMARY KEY, user_id int REFERENCES users,
  blocked_user_id int REFERENCES users, revoke_user_id int REFERENCES users, revoked_at timestamp);
CREATE TABLE plan_links (id int PRIMARY KEY, hall_plan_id int NOT NULL REFERENCES hall_plans,
  other_id int NOT NULL REFERENCES hall_plans);
CREATE TABLE offers (id int PRIMARY KEY, active boolean, starts_on date, ends_on date NOT NULL);
CREATE TABLE clients (id int PRIMARY KEY, first_name text, last_name text, opening_year int,
  closing_year int);
CREATE TABLE invoices (id int PRIMARY KEY, client_id int REFERENCES clients, buyer_last_name text,
  status text);
CREATE TABLE transactions (id int PRIMARY KEY, invoice_id int REFERENCES invoices);
"""
TOPIC_POSTS = "FROM posts WHERE topic_id = t.topic_id"
BOARD_POSTS = "FROM posts JOIN topics USING (topic_id) WHERE topic_board_id = b.board_id"
PROFILES = with_parent("billing_profiles", "user_id", "users")


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    return made(script(folder, BOARD), folder, scale=0.3)[0]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    return made(script(folder, CLUB), folder, scale=0.3)[0]


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        (
            "topics t JOIN posts p ON p.post_id = topic_first_post_id",
            f"p.topic_id = t.topic_id AND p.post_time = (SELECT min(post_time) {TOPIC_POSTS})",
        ),
        (
            "topics t JOIN posts p ON p.post_id = topic_last_post_id",
            f"p.topic_id = t.topic_id AND p.post_time = (SELECT max(post_time) {TOPIC_POSTS})",
        ),
        ("boards b WHERE board_posts", f"board_last_post_id IN (SELECT post_id {BOARD_POSTS})"),
        ("boards b", f"board_posts = (SELECT count(*) {BOARD_POSTS})"),
        ("boards WHERE NOT board_posts", "board_last_post_id = 0"),
        ("topics", "topic_poster IN (SELECT user_id FROM users)"),
        ("topics", "topic_locked_by = 0 AND topic_admin = 0"),
        ("posts JOIN users ON user_id = poster_id", "post_username = username"),
        ("polls", "user_id_creator IN (SELECT user_id FROM users)"),
        ("polls", "coalesce(votes_total, min_years) IS NULL AND date_format LIKE 'Date format _'"),
        ("polls", "next_run > '2025-06-30'"),
    ],
)
def test_a_schema_with_prefixes_and_zero_for_none_agrees(board, rows, condition):
    assert_always(board, rows, condition)


def test_relations_and_counts_are_named_without_the_prefix(tmp_path):
    tables = recipe(tmp_path, BOARD).tables
    assert {"board", "poster", "last_post"} <= set(tables["topics"].relations)
    assert list(tables["polls"].relations) == ["creator"]
    assert tables["boards"].columns["board_posts"].phrase == "post count"


@pytest.mark.parametrize(
    ("rows", "condition"),
    [
        (with_parent("users", "avatar_id", "uploads"), "uploaded_by = c.id"),
        (PROFILES, "c.email = p.email AND p.email LIKE first_name || '.' || last_name || '%'"),
        ("billing_profiles", "gender IN ('female', 'male')"),
        ("(SELECT count(*) n FROM billing_profiles GROUP BY user_id)", "n = 1"),
        (with_parent("snapshots", "bookmark_id", "bookmarks"), "c.user_id = p.user_id"),
        ("bookmarks b", "tags_count = (SELECT count(*) FROM taggings WHERE bookmark_id = b.id)"),
        (with_parent("halls", "region_id", "regions"), "c.country_id = p.country_id"),
        ("halls", "email LIKE 'info%'"),
        (with_parent("default_plans", "hall_plan_id", "hall_plans"), "c.hall_id = p.hall_id"),
        (with_parent("visits", "pass_id", "passes") + " WHERE p.hall_id", "c.hall_id = p.hall_id"),
        ("alerts", "(hall_id NOT NULL) = (about = 'hall') AND (tag_id NOT NULL) = (about = 'tag')"),
        ("alerts", "(resolver_id NOT NULL) = is_resolved"),
        (with_parent("orders", "tax_id", "taxes"), "abs(subtotal * percent / 100 - tax) < 0.01"),
        ("orders", "(payment_status = 'paid') = (status = 'shipped')"),
        ("orders", "(payment_status = 'failed') = (status = 'cancelled')"),
        ("orders", "(signed_at NOT NULL) = (signing_status = 'SIGNED')"),
        ("currencies", "code IN ('USD', 'EUR', 'GBP', 'CAD', 'JPY')"),
        ("clients", "opening_year <= closing_year"),
        (with_parent("invoices", "client_id", "clients"), "buyer_last_name = last_name"),
        (with_parent("transactions", "invoice_id", "invoices"), "status = 'paid'"),
        (with_parent("tag_follows", "bookmark_id", "bookmarks"), "c.user_id = p.user_id"),
        ("user_blocks", "blocked_user_id != user_id AND revoke_user_id IS revoked_at"),
        ("plan_links", "hall_plan_id != other_id"),
        ("offers WHERE active", "ends_on > '2025-06-30'"),
        ("stickers", "stickable_type LIKE 'Stickable type _' AND stickable_id > 0"),
    ],
)
def test_two_ways_to_one_fact_agree(club, rows, condition):
    assert_always(club, rows, condition)


def test_agreement_leaves_the_rows_varied(club):
    assert values(club, "SELECT is_resolved FROM alerts") == {0, 1}
    assert len(values(club, "SELECT about FROM alerts")) == 3
    assert len(values(club, "SELECT user_id FROM snapshots")) > 10


def test_an_abbreviated_key_is_found_by_its_exact_name(tmp_path):
    ddl = """CREATE TABLE project (prj_id int PRIMARY KEY, prj_title text, prj_created_at date);
    CREATE TABLE project_category (prc_id int PRIMARY KEY, prc_prj_id int, prc_title text);
    CREATE TABLE watch (wch_prj_id int, wch_prc_id int)"""
    spec = recipe(tmp_path, ddl)
    assert targets(spec)["watch.wch_prc_id"] == "project_category"
    assert set(spec.tables["watch"].relations) == {"project", "project_category"}
    assert spec.tables["project"].columns["prj_created_at"].phrase == "created date"


def test_a_user_is_named_by_a_real_name_before_a_login(tmp_path):
    spec = recipe(tmp_path, "CREATE TABLE users (id int PRIMARY KEY, username text, name text)")
    assert spec.tables["users"].columns["name"].role == "name"


def test_no_table_is_guessed_without_evidence(tmp_path):
    assert not {"stickers.stickable_id", "alerts.id_token"} & set(targets(recipe(tmp_path, CLUB)))


def test_zero_for_none_is_never_null(board):
    load_into_sqlite(BOARD.replace(" ENGINE=InnoDB", ""), board)


def test_the_benchmark_finds_a_disagreement_only_where_there_is_one(tmp_path):
    database, _, _ = made(script(tmp_path, BILLING), tmp_path, scale=0.3)

    def disagreeing():
        return {name for name, _, failing in comparisons(database) if failing}

    assert len(list(comparisons(database))) > 5
    assert not disagreeing()
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE payments SET card_id = 1")
    assert "payments: card_id.customer_id and invoice_id.customer_id" in disagreeing()
