"""An application's schema has plumbing and settings, which tools and tasks keep away from."""

import re

import pytest

from mockiverse.core.english import plural
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.importers.add import Addition, add_domain
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.dashboard.facets import Facets
from tests.support.processes import cli, make_database, tasks_in

GARAGE = """
CREATE TABLE regions (id int PRIMARY KEY, name text);
CREATE TABLE brands (id int PRIMARY KEY, name text, field_mode int, UNIQUE (name, field_mode));
CREATE TABLE depots (id int PRIMARY KEY, name text, region_id int NOT NULL REFERENCES regions);
CREATE TABLE mechanics (id int PRIMARY KEY, first_name text, last_name text, status text,
  locale text, script_key varchar(32), depot_id int NOT NULL REFERENCES depots,
  forum_id text UNIQUE, avatar_file_size int, bio text);
CREATE TABLE repairs (id int PRIMARY KEY, mechanic_id int NOT NULL REFERENCES mechanics,
  approved_by int NOT NULL REFERENCES mechanics, pid int REFERENCES repairs, status text,
  cost decimal(8, 2), qty int, sort_priority int, dispatch_method text, description text,
  ends_at timestamp, starts_at timestamp, starts_on date, duedate date, date_added date);
CREATE TABLE helpers (repair_id int REFERENCES repairs, mechanic_id int REFERENCES mechanics);
CREATE TABLE referrals (id int PRIMARY KEY, mechanic_id int REFERENCES mechanics,
  referral_mechanic_id int REFERENCES mechanics);
CREATE TABLE depot_settings (id int PRIMARY KEY, depot_id int REFERENCES depots, fee decimal(6, 2));
CREATE TABLE schema_migrations (version text PRIMARY KEY);
CREATE TABLE "__EFMigrationsHistory" ("MigrationId" text PRIMARY KEY);
CREATE TABLE migrations (id int PRIMARY KEY, migration text, batch int);
""" + "".join(
    f"CREATE TABLE log_{letter}s (id int PRIMARY KEY, depot_id int NOT NULL REFERENCES depots);"
    for letter in "bcdfghjklmnpqrtvwx"
)


def added(folder, source):
    notes = add_domain(Home(folder / "home"), "mine", Addition(str(source))).notes
    return Catalogues(Settings(home=folder / "home")).get("mine"), " ".join(notes)


@pytest.fixture(scope="module")
def garage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("garage")
    (folder / "garage.sql").write_text(GARAGE)
    return added(folder, folder / "garage.sql")


@pytest.fixture(scope="module")
def names(garage):
    return " ".join(garage[0].tools(["dashboard"]))


def turns_of(garage, *options):
    home = garage[0].domain.home.root
    cli(home, "tasks", "generate", "--domain=mine", "--count=60", *options)
    return [task["turns"][0] for task in tasks_in(home)]


def test_a_frameworks_tables_are_hidden_and_listed(garage, names):
    assert "migration" not in names
    assert "own tables: schema_migrations, __EFMigrationsHistory, migrations." in garage[1]


def test_real_rows_lose_a_frameworks_table_but_not_one_of_birds(tmp_path):
    script = """
    CREATE TABLE migrations (id INTEGER PRIMARY KEY, species TEXT);
    CREATE TABLE alembic_version (version_num TEXT);
    INSERT INTO migrations VALUES (1, 'Swift'); INSERT INTO alembic_version VALUES ('a1')"""
    catalogue, _ = added(tmp_path, make_database(tmp_path / "birds.db", script))
    assert list(catalogue.domain.schema().tables) == ["migrations"]
    assert catalogue.domain.spec().dashboard.reach == "far"


def test_no_tool_filters_by_or_measures_a_setting_or_a_placeholder(names):
    assert "cost" in names
    assert not re.findall(r"sort_priority|file_size|dispatch_method|_fee|forum_id|mode", names)


def test_conditions_stay_near_their_table(garage):
    fields = Facets(garage[0].domain.schema().tables["repairs"]).all
    reached = {(*(hop.name for hop in f.path), f.column.name) for f in fields if f.path}
    assert {("mechanic", "status"), ("mechanic", "depot", "name")} <= reached
    assert not [way for way in reached if {"region", "locale", "helpers"} & {*way}]
    assert {way[1:] for way in reached if way[0] == "approving_mechanic"} == {("first_name",)}


def test_names_are_plain_words_with_no_hash(garage, names):
    repairs = garage[0].domain.schema().tables["repairs"]
    phrases = {column.term.text for column in repairs.columns.values()}
    assert {"quantity", "end date", "start date", "start time", "due date", "date added"} <= phrases
    assert {hop.name for hop in repairs.parents} == {"mechanic", "approving_mechanic", "parent"}
    assert not re.findall(r"\w*\d\w*", names)


def test_a_script_key_is_hidden(garage):
    assert "script_key" not in garage[0].domain.schema().tables["mechanics"].columns


def test_no_task_asks_for_a_placeholder(garage):
    turns = turns_of(garage, "--kind=selection", "--table=mechanics")
    assert len(turns) == 60
    assert not [turn for turn in turns if re.search(r"\b(bio|description)\b", turn["question"])]


def test_no_task_goes_on_to_an_outlying_table(garage):
    turns = turns_of(garage, "--kind=multihop")
    later = [call["tool"] for turn in turns for call in turn["gold"][1:] if call.get("uses")]
    assert later
    assert not re.findall(r"log_[p-x]", " ".join(later))


@pytest.mark.parametrize("phrase", ["created by user", "sign in id"])
def test_a_verb_is_not_made_plural(phrase):
    assert plural(phrase) == f"{phrase}s"
