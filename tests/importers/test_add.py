"""`add`, `remove`, and the other commands' handling of bad input."""

import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.spec import Reading
from mockiverse.importers import add
from mockiverse.importers.remove import remove_domain
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

PETS = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, 'Rex');"


def contents(folder):
    paths = [path for path in folder.rglob("*") if ".cache" not in path.parts]
    return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    make_database(folder / "pets.db", PETS)
    make_database(folder / "tableless.db", "CREATE TABLE t (a); DROP TABLE t")
    rows = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 5000) SELECT i FROM n"
    whole = make_database(folder / "whole.db", f"CREATE TABLE t AS {rows}").read_bytes()
    (folder / "cut.db").write_bytes(whole[:-9000])
    (folder / "damaged.db").write_bytes(whole[:12288] + b"\xff" * 4096 + whole[16384:])
    (folder / "text.db").write_text("id,name\n1,Rex\n")
    (folder / "empty.db").touch()
    (folder / "bad.jsonl").write_text('{"_id": "1", "text": "a"}\n{oops}\n')
    (folder / "pictures").mkdir()
    (folder / "pictures/a.png").write_bytes(b"\x89PNG")
    cli(folder / "home", "add", "taken", folder / "pets.db")
    return folder


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("add new missing.db", "There is no file"),
        ("add new text.db", "is not a SQLite database"),
        ("add new empty.db", "is empty"),
        ("add new pictures", "or xlsx file. If it holds documents, give it as --documents"),
        ("add new tableless.db", "has no table to serve"),
        ("add new cut.db", "Add an intact copy"),
        ("add taken damaged.db --force", "Add an intact copy"),
        ("add My-Shop pets.db", "my_shop"),
        ("add ../up pets.db", "cannot name a domain"),
        ("add crm pets.db", "is a built-in domain"),
        ("add taken pets.db", "Pass --force"),
        ("add taken home/databases/taken/taken.sqlite --force", "Move it first"),
        ("add new pets.db --documents nowhere", "There is no file or folder"),
        ("add new pets.db --documents pictures", "has no documents"),
        ("add new pets.db --documents bad.jsonl", "bad.jsonl, line 2"),
        ("remove crm", "is built in"),
        ("remove takne", "Did you mean taken"),
        ("tools taken --toolset slots", "There is no tool set"),
        ("build taken --seed 1", "has no recipe"),
        ("build crm --scale 0", "above 0"),
        ("trace show run_1", "There is no trace store"),
        ("serve --domain nothing", "There is no domain"),
        ("serve --port 0 --trace-store sqlite:///pets.db", "is not a trace store"),
        ("serve --port 0 --trace-store traces.db", "sqlite:///path"),
        ("stdio --toolset slot", "Give --domain"),
        ("domains --home pets.db", "is a file"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(inputs, monkeypatch, arguments, message):
    monkeypatch.chdir(inputs)
    before = contents(inputs)
    assert message in cli(inputs / "home", *arguments.split(), status=2).stderr
    assert contents(inputs) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"force": True}, "Give only one"),
        ({"reading": Reading(exclude=["pets.name"])}, "takes no --table, --exclude.*taken.yaml"),
    ],
)
def test_a_refresh_names_the_option_that_it_cannot_take(inputs, options, message):
    addition = add.Addition(str(inputs / "pets.db"), refresh=True, **options)
    with pytest.raises(InputError, match=message):
        add.add_domain(Home(inputs / "home"), "taken", addition)


def test_a_domain_file_that_lost_its_source_is_told_how_to_get_it_back(inputs, tmp_path):
    home, source = Home(tmp_path), str(inputs / "pets.db")
    add.add_domain(home, "pets", add.Addition(source))
    home.domain_file("pets").write_text("version: 1\n")
    with pytest.raises(InputError, match="put `source` back"):
        add.add_domain(home, "pets", add.Addition(source, refresh=True))
    with pytest.raises(InputError, match="put `source` back"):
        remove_domain(home, "pets")
    home.domain_file("pets").write_text("version: 1\nsource: pets.db\n")
    remove_domain(home, "pets")
    assert not home.database("pets").exists()


@pytest.mark.parametrize("force", [False, True])
def test_a_home_with_a_built_in_recipe_does_not_offer_to_replace_it(inputs, tmp_path, force):
    home = Home(tmp_path)
    home.domains.mkdir()
    home.domain_file("crm").write_bytes(Home.built_in().domain_file("crm").read_bytes())
    with pytest.raises(InputError, match="Choose another name, or another --home"):
        add.add_domain(home, "crm", add.Addition(str(inputs / "pets.db"), force=force))


def test_made_up_rows_come_with_a_command_that_builds_only_their_domain(tmp_path):
    (tmp_path / "pets.sql").write_text(PETS)
    added = add.add_domain(Home(tmp_path), "pets", add.Addition(str(tmp_path / "pets.sql")))
    assert "`mockiverse build pets --force`" in added.notes[-1]


def test_add_builds_the_search_index_and_drops_the_one_it_replaces(inputs, tmp_path):
    home, documents = Home(tmp_path / "home"), tmp_path / "a.jsonl"
    for word, refresh in (("walk", False), ("feed", True)):
        documents.write_text("".join(f'{{"text": "{word} {n}"}}\n' for n in range(1_000)))
        reports = []
        addition = add.Addition(str(inputs / "pets.db"), documents, refresh=refresh)
        add.add_domain(home, "pets", addition, reports.append)
        assert "Indexing the documents: 1,000 passages" in reports
        built = list(home.indexes("pets").glob("tantivy-*"))
        found = Local.open(home.root, "pets").call("query_pets", question=f"{word} 7")
        assert found["results"][0]["text"] == f"{word} 7"
        assert len(built) == 1
        assert list(home.indexes("pets").glob("tantivy-*")) == built


def test_an_interrupted_add_leaves_the_old_domain(inputs, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = contents(inputs)
    monkeypatch.setattr("mockiverse.importers.new_domain.write_spec", interrupt)
    with pytest.raises(KeyboardInterrupt):
        add.add_domain(
            Home(inputs / "home"), "taken", add.Addition(str(inputs / "whole.db"), force=True)
        )
    assert contents(inputs) == before


@pytest.mark.parametrize("still_open", [False, True])
def test_a_source_in_wal_mode_is_copied_whole_and_left_alone(tmp_path, still_open):
    (tmp_path / "own").mkdir()
    source = tmp_path / "own/what? 100% #1.db"
    with closing(sqlite3.connect(source)) as writer:
        writer.executescript(f"PRAGMA journal_mode = WAL; {PETS}")
        if not still_open:
            writer.close()
        before = source.read_bytes(), sorted(source.parent.iterdir())
        made = json.loads(cli(tmp_path / "home", "add", "pets", source, "--json").stdout)
        assert (source.read_bytes(), sorted(source.parent.iterdir())) == before
    assert made["rows"] == 1
    copy = tmp_path / "home/databases/pets/pets.sqlite"
    assert plain_sql(copy, "SELECT name FROM sqlite_master") == [("pets",)]


def test_a_mounted_database_is_served_as_it_is_and_never_removed(tmp_path):
    make_database(tmp_path / "databases/airline/airline.sqlite", PETS)
    make_database(tmp_path / "databases/zoo/zoo.sqlite", PETS)
    before = contents(tmp_path / "databases")
    assert Local.open(tmp_path, "airline").rows("list_pets") == [(1, "Rex")]
    assert (tmp_path / "domains/airline.yaml").is_file()
    assert "only copy" in cli(tmp_path, "remove", "zoo", status=2).stderr
    assert contents(tmp_path / "databases") == before


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        (
            "utf-8-sig",
            "original_column_name,column_name,column_description\nnm,name,What it’s called\n",
        ),
        (
            "cp1252",
            "Pets\r\n\r\nOriginal Column Name;Column Name;Column Description\r\n;;\r\nNM "
            ";name;What it’s called\r\n",
        ),
        (
            "utf-16",
            '"column_description"\t"column_name"\t"original_column_name"\n'
            '"What it’s called"\t"name"\t"nm"',
        ),
    ],
)
def test_birds_descriptions_are_read_however_they_were_saved(tmp_path, encoding, text):
    (tmp_path / "database_description").mkdir()
    (tmp_path / "database_description/Pets.CSV").write_bytes(text.encode(encoding))
    tool = Local.of_sql(tmp_path, PETS.replace("name", "nm")).tools("dashboard")["get_pet_by_name"]
    assert tool.params[0].description == "The pet name. What it’s called."


def test_tools_prints_sql_and_examples_that_run_as_they_are(home):
    tools = json.loads(cli(home, "tools", "crm", "--json").stdout)
    tool = next(tool for tool in tools if tool["name"] == "rank_accounts_by_deal_count")
    called = json.loads(cli(home, "call", "crm", tool["name"], json.dumps(tool["example"])).stdout)
    expected = plain_sql(home / "databases/crm/crm.sqlite", tool["sql"], tool["example"])
    assert [tuple(row.values()) for row in called["rows"]] == expected
    assert "not valid JSON" in cli(home, "call", "crm", tool["name"], "{limit}", status=2).stdout


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli(tmp_path, "serve", "--port", taken.getsockname()[1], status=2).stderr


def test_help_loads_no_heavy_library():
    code = "import sys, mockiverse.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"duckdb", "fastapi", "mcp", "pydantic", "sqlalchemy", "yaml"} & set(loaded)


def test_replacing_a_domain_keeps_what_was_hidden(tmp_path):
    path = Local.of_sql(tmp_path, PETS).catalogue.domain.file.path
    path.write_text(path.read_text().replace("role: name}", "role: name, hidden: true}"))
    template = tmp_path / "home/documents/made/note.md.j2"
    template.parent.mkdir(parents=True)
    template.write_text("---\ntable: pets\n---\nA note.")
    printed = cli(tmp_path / "home", "add", "made", tmp_path / "source.sqlite", "--force").stdout
    assert "Replaced the old database" in printed
    assert template.exists()
    assert Local.open(tmp_path / "home", "made").rows("list_pets") == [(1,)]


def test_with_force_it_stands_in_for_a_built_in_domain_until_it_is_removed(inputs, tmp_path):
    def tables():
        return Local.open(tmp_path, "truck_fleet").catalogue.summary()["tables"]

    built_in = tables()
    cli(tmp_path, "add", "truck_fleet", inputs / "pets.db", "--force")
    assert tables() == 1 < built_in
    cli(tmp_path, "remove", "truck_fleet")
    assert tables() == built_in
