"""A reference that could mean several tables is not linked, and yet points at a row of each."""

import textwrap

import pytest

from benchmarks.schema_references import outcomes
from mockiverse.core.settings import Settings
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues
from tests.importers.ddl.test_made_up_references import recipe, targets
from tests.importers.ddl.test_made_up_rows import assert_always, values
from tests.importers.ddl.test_schema_sources import load_into_sqlite, made, script
from tests.support.processes import cli, plain_sql

pytestmark = pytest.mark.quick

BAKERY = """
CREATE TABLE users (id int PRIMARY KEY, name text);
CREATE TABLE oven_models (id int PRIMARY KEY, name text);
CREATE TABLE mixer_models (id int PRIMARY KEY, name text);
CREATE TABLE shelf_types (id int PRIMARY KEY, name text);
CREATE TABLE flour_types (id int PRIMARY KEY, name text);
CREATE TABLE flours (id int PRIMARY KEY, name text);
CREATE TABLE flour_batches (id uuid PRIMARY KEY, weight int);
CREATE TABLE trays (id int PRIMARY KEY, name text, ParentTray int NOT NULL,
  source_tray int NOT NULL);
CREATE TABLE repairs (id int PRIMARY KEY, model_id int NOT NULL DEFAULT 0, type_id int,
  fitter_id int NOT NULL, batch_id uuid NOT NULL, old_model_id int, tray_count int NOT NULL,
  target_type text, target_id int, spare_tray_id varchar(9) NOT NULL, status text,
  no_tray int NOT NULL DEFAULT 0, repair_uid int, revoke_at timestamp, created_at timestamp);
CREATE TABLE orders (id int PRIMARY KEY, user_id int NOT NULL);
CREATE TABLE order_logs (id int PRIMARY KEY, order_id int NOT NULL, payer_email text,
  author_type text, author_id int);
CREATE TABLE manuals (model_id int, page int, PRIMARY KEY (page, model_id));
CREATE TABLE type_notes (type_id int NOT NULL UNIQUE, body text);
CREATE TABLE belts (id int PRIMARY KEY, oven_model_id int, flour_id int, tray_id int);
CREATE TABLE joints (id int PRIMARY KEY, belt_id int, connected_belt_id int);
"""
NUMBERED = "users oven_models mixer_models shelf_types flour_types flours trays belts"


@pytest.fixture(scope="module", params=[1, 0.2])
def bakery(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bakery")
    database, *_ = made(script(folder, BAKERY), folder, scale=request.param)
    load_into_sqlite(BAKERY, database)
    return database


@pytest.mark.parametrize(
    ("source", "tables"),
    [
        ("repairs.model_id", "oven_models mixer_models"),
        ("repairs.type_id", "shelf_types flour_types"),
        ("repairs.fitter_id", NUMBERED),
        ("repairs.target_id", NUMBERED),
        ("repairs.batch_id", "flour_batches"),
        ("manuals.model_id", "oven_models mixer_models"),
        ("type_notes.type_id", "shelf_types flour_types"),
    ],
)
def test_it_points_at_a_row_of_every_likely_table(bakery, source, tables):
    table, column = source.split(".")
    for target in tables.split():
        assert_always(bakery, table, f"{column} IN (SELECT id FROM {target})")
    assert len(values(bakery, f"SELECT {column} FROM {table}")) > 1


def test_it_makes_no_cycle_and_leaves_other_columns_alone(bakery):
    for column in ("ParentTray", "source_tray"):
        assert_always(bakery, "trays", f"{column} < id AND ({column} = 0) = (id = 1)")
    assert_always(bakery, "repairs", "old_model_id IS NULL AND tray_count = 0 AND no_tray = 0")


def test_a_value_that_could_contradict_its_row_or_its_ancestors_is_left_out(bakery):
    assert_always(bakery, "repairs", "revoke_at IS NULL")
    assert_always(bakery, "order_logs", "payer_email IS NULL")


def test_a_role_beside_its_type_is_a_user(bakery):
    assert_always(bakery, "order_logs", "author_type = 'User'")
    assert_always(bakery, "order_logs", "author_id IN (SELECT id FROM users)")


def test_two_references_to_one_table_differ_even_if_no_other_row_is_alike(bakery):
    assert_always(bakery, "joints", "belt_id != connected_belt_id")


def test_it_gets_no_relation_and_no_role_that_tools_use(tmp_path):
    spec = recipe(tmp_path, BAKERY)
    assert not [source for source in targets(spec) if source.startswith(("repairs", "manuals"))]
    columns = spec.tables["repairs"].columns
    assert {c.role for name, c in columns.items() if name.endswith("_id")} == {"detail"}
    assert (columns["target_type"].role, columns["status"].role) == ("detail", "category")


def test_a_task_does_not_come_back_to_a_table_that_it_has_passed_through(tmp_path):
    ddl = """CREATE TABLE sites (id int PRIMARY KEY, name text, user_id int, opened_on date);
    CREATE TABLE users (id int PRIMARY KEY, name text, site_id int NOT NULL, joined_on date);
    CREATE TABLE desks (id int PRIMARY KEY, name text, site_id int NOT NULL, user_id int);"""
    ddl += "".join(f"CREATE TABLE other_{n} (id int PRIMARY KEY);" for n in range(25))
    home = tmp_path / "home"
    cli(home, "add", "office", str(script(tmp_path, ddl)))
    cli(home, "tasks", "generate", "--domain=office", "--kind=multihop", "--count=30")
    tasks = Suites(Catalogues(Settings(home=home)).home).of_domain("default", "office")
    chains = {tuple(call.tool for call in turn.gold[:3]) for task in tasks for turn in task.turns}
    start = ("get_user_with_latest_joined_date", "get_user_site")
    assert start in {chain[:2] for chain in chains}
    assert (*start, "get_site_user") not in chains


def test_the_benchmark_tells_each_outcome_apart(tmp_path):
    ddl = """CREATE TABLE users (id int PRIMARY KEY); CREATE TABLE teams (id uuid PRIMARY KEY);
    CREATE TABLE judges (id int PRIMARY KEY);
    CREATE TABLE games (id int PRIMARY KEY, user_id int REFERENCES users, team_id uuid,
      owner_id int REFERENCES judges, winner_id uuid NOT NULL REFERENCES teams,
      loser_id uuid REFERENCES teams)"""
    found = {(column, word) for (_, column), word in outcomes(script(tmp_path, ddl))}
    expected = {"user_id": "right valid", "owner_id": "wrong", "team_id": "undeclared"}
    expected |= {"winner_id": "missed dangling", "loser_id": "missed empty"}
    assert {(name, word) for name, words in expected.items() for word in words.split()} <= found
    assert ("user_id", "wrong") not in found


MUSIC = """
CREATE TABLE apple_cache.albums (id int PRIMARY KEY, name text);
CREATE TABLE spotify_cache.albums (id int PRIMARY KEY, name text);
CREATE TABLE spotify_cache.tracks (id int PRIMARY KEY, album_id int NOT NULL);
CREATE TABLE apple_ranks (id int PRIMARY KEY, album_id int NOT NULL);
CREATE TABLE plays (id int PRIMARY KEY, gid uuid NOT NULL UNIQUE, start_time timestamp NOT NULL,
  gain int NOT NULL DEFAULT '-1', check_again timestamp NOT NULL, minutes int NOT NULL);
CREATE TABLE plays_month (play_id int PRIMARY KEY, start_time timestamp NOT NULL);
"""


@pytest.fixture(scope="module")
def music(tmp_path_factory):
    folder = tmp_path_factory.mktemp("music")
    cli(folder / "home", "add", "music", script(folder, MUSIC))
    return Catalogues(Settings(home=folder / "home")).get("music")


@pytest.mark.parametrize(
    ("table", "parent"),
    [("spotify_cache.tracks", "spotify_cache.albums"), ("apple_ranks", "apple_cache.albums")],
)
def test_of_tables_with_one_name_the_nearest_schemas_is_meant(music, table, parent):
    assert [hop.target.name for hop in music.domain.schema().tables[table].parents] == [parent]


def test_a_table_that_extends_another_has_its_dates_and_is_called_a_record(music):
    joined = "plays JOIN plays_month AS m ON m.play_id = plays.id"
    path = music.domain.database().path
    assert plain_sql(path, f"SELECT min(plays.start_time = m.start_time) FROM {joined}") == [(1,)]
    assert "count_play_month_records" in music.tools(["dashboard"])


def test_a_negative_default_keeps_its_sign(music):
    assert plain_sql(music.domain.database().path, "SELECT DISTINCT gain FROM plays") == [(-1,)]


def test_a_unique_id_finds_one_row_and_groups_none(music):
    assert [name for name in music.tools(["dashboard"]) if "gid" in name] == ["get_play_by_gid"]


LEDGER = """
CREATE TABLE users (id int PRIMARY KEY, name text NOT NULL CHECK (name ~ '[[:alnum:]_]'));
CREATE TABLE purposes (description text PRIMARY KEY);
CREATE TABLE account_links (id int PRIMARY KEY, description text REFERENCES purposes);
CREATE TABLE photos (pho_id int PRIMARY KEY, pho_uuid uuid UNIQUE, pho_title text,
  pho_usr_id_create int REFERENCES users, pho_usr_id_change int REFERENCES users,
  pho_timestamp_change timestamp NOT NULL, pho_timestamp_create timestamp NOT NULL);
""" + "".join(f"CREATE TABLE {name} (id int PRIMARY KEY, description text);" for name in "abcd")


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ledger")
    cli(folder / "home", "add", "ledger", script(folder, LEDGER))
    return Catalogues(Settings(home=folder / "home")).get("ledger").domain


def test_one_declared_reference_does_not_link_a_common_column_name(ledger):
    assert [ledger.schema().tables[name].parents for name in "abcd"] == [[]] * 4


def test_a_relation_whose_name_may_be_no_noun_ends_in_its_targets(ledger):
    names = [hop.name for hop in ledger.schema().tables["photos"].parents]
    assert names == ["create_user", "change_user"]


def test_a_row_is_changed_after_it_is_created(ledger):
    sql = "SELECT min(pho_timestamp_change >= pho_timestamp_create) FROM photos"
    assert plain_sql(ledger.database().path, sql) == [(1,)]


def test_a_check_against_blanks_leaves_a_name_a_name(ledger):
    assert plain_sql(ledger.database().path, "SELECT min(name LIKE '% %') FROM users") == [(1,)]


SCOPED = "id int NOT NULL, realm_id int NOT NULL, syear int, PRIMARY KEY (id, realm_id)"
SCHOOLS = f"""
CREATE TABLE users (name text UNIQUE, is_guest char(1));
CREATE TABLE pushers (user_id text NOT NULL, app text);
CREATE TABLE courses ({SCOPED});
CREATE TABLE lessons (course_id int NOT NULL, {SCOPED});
""" + "".join(f"CREATE TABLE {name} ({SCOPED});" for name in ("rooms", "terms", "fees"))


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT min((l.realm_id, l.syear) = (c.realm_id, c.syear)) AND max(l.realm_id) > 1 "
        "FROM lessons AS l JOIN courses AS c ON c.id = l.course_id",
        "SELECT min(user_id IN (SELECT name FROM users)) FROM pushers",
        "SELECT min(is_guest IN ('Y', 'N')) FROM users",
    ],
)
def test_rows_agree_where_nothing_declares_how(tmp_path, sql):
    database, *_ = made(script(tmp_path, SCHOOLS), tmp_path)
    assert plain_sql(database, sql) == [(1,)]


def test_a_username_refers_to_the_accounts_even_if_it_is_half_of_their_key(tmp_path):
    schema = """
    # A comment that only MySQL allows, and that isn't closed by a quote.
    CREATE TABLE users (username char(40), kind int, password text, PRIMARY KEY (username, kind));
    CREATE TABLE rosters (username varchar(40) NOT NULL, nick text);"""
    database, *_ = made(script(tmp_path, textwrap.dedent(schema)), tmp_path)
    found = "SELECT min(username IN (SELECT username FROM users)) FROM rosters"
    assert plain_sql(database, found) == [(1,)]
