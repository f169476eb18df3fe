"""Each fact has one source: a withheld one is in documents alone, and any other in the tools."""

import shutil

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.values import plain
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

BUILT_IN = ["airline", "crm", "football_league"]
STAFF = """
CREATE TABLE people (
    id INTEGER PRIMARY KEY, name TEXT, town TEXT, motto TEXT, buddy_id REFERENCES people
);
INSERT INTO people VALUES
    (1, 'Ada', 'Leeds', '{{ 7 * 7 }}', 2), (2, 'Bo', 'Leeds', 'Onward', 3),
    (3, 'Cy', 'York', NULL, 1), (4, 'Di', 'York', 'Steady', NULL);
"""


def scramble(home, name, which):
    """Give the chosen columns of each row the values of another row."""
    spec = Local.open(home, name).catalogue.domain.spec()
    path = home / f"databases/{name}/{name}.sqlite"
    for table, written in spec.tables.items():
        for column in (n for n, c in written.columns.items() if which(written, n, c)):
            shifted = (
                f"SELECT {column} FROM was WHERE place = {table}.rowid % (SELECT "
                "count(*) FROM was) + 1"
            )
            make_database(
                path,
                f"""CREATE TEMP TABLE was (place INTEGER PRIMARY KEY, {column});
                INSERT INTO was SELECT rowid, {column} FROM {table};
                UPDATE {table} SET {column} = NULL; UPDATE {table} SET {column} = ({shifted})""",
            )


def everything_from_the_tools(local, examples):
    shown = [
        [tool.listing(), tool.example and tool.example()]
        for tool in local.catalogue.tools().values()
    ]
    shown += [local.call(name, **arguments) for name, arguments in examples.items()]
    for name, table in local.catalogue.domain.spec().tables.items():
        for universe in [name, *(f"{name},{relation}" for relation in table.relations)]:
            shown.append(preview := local.send("get_data", {"tool_universe_id": universe}))
            if "handle" in preview:
                columns = [detail["name"] for detail in preview["key_details"]]
                for key in (columns, *(n for n, c in table.columns.items() if not c.visible)):
                    shown.append(
                        local.send(
                            "retrieve_data", {"data_label": preview["handle"], "key_name": key}
                        )
                    )
    return shown


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_tool_changes_when_the_withheld_facts_do(home, tmp_path, name):
    before, copy = Local.open(home, name), shutil.copytree(home, tmp_path / "home")
    scramble(copy, name, lambda _, __, column: column.withheld)
    after = Local.open(copy, name)
    examples = {name: plain(tool.example()) for name, tool in before.tools("dashboard").items()}
    assert everything_from_the_tools(after, examples) == everything_from_the_tools(before, examples)
    assert list(after.catalogue.library.documents()) != list(before.catalogue.library.documents())


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_document_changes_when_what_the_tools_give_does(home, tmp_path, name):
    copy = shutil.copytree(home, tmp_path / "home")
    scramble(
        copy, name, lambda t, n, c: c.visible and n not in t.key and c.role not in ("name", "code")
    )
    before, after = (Local.open(folder, name).catalogue for folder in (home, copy))
    assert list(after.library.documents()) == list(before.library.documents())
    assert after.content().fingerprint != before.content().fingerprint


def test_a_document_states_each_rows_own_fact(home):
    crm = Local.open(home, "crm")
    texts = [
        d.text for d in crm.catalogue.library.documents() if d.id.startswith("welcome-thread/")
    ]
    pairs = "SELECT a.name, r.name FROM accounts a JOIN sales_reps r ON r.id = sponsor_id"
    for account, sponsor in plain_sql(crm.database, pairs):
        (text,) = [text for text in texts if text.splitlines()[0].endswith(f" {account}")]
        assert sponsor in text


@pytest.fixture
def staff(tmp_path):
    make_database(tmp_path / "databases/staff/staff.sqlite", STAFF)
    (tmp_path / "domains").mkdir()
    (tmp_path / "documents/staff").mkdir(parents=True)
    columns = "{motto: {withheld: true}, buddy_id: {withheld: true}}"
    (tmp_path / "domains/staff.yaml").write_text(
        f"version: 1\ntables: {{people: {{columns: {columns}}}}}"
    )
    return tmp_path


def test_an_added_database_tells_its_withheld_columns_in_plain_documents(staff):
    (found,) = Local.open(staff, "staff").call("query_staff", question="Ada motto", n_results=1)[
        "results"
    ]
    assert "{{ 7 * 7 }}" in found["text"]
    assert "Bo" in found["text"]
    assert "Leeds" not in found["text"]
    assert (
        "multisource"
        in cli(
            staff,
            "tasks",
            "generate",
            "--domain=staff",
            "--kind=documents",
            "--kind=multisource",
            "--count=6",
        ).stdout
    )
    listed = cli(staff, "tasks", "list").stdout
    assert "documents" in listed
    assert "multisource" in listed


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("no header", "must start with a header"),
        ("--- \r\ntable: peeple \r\n--- \r\n", "Did you mean people"),
        ("---\ntable: people\ntells: [town]\n---\n", "cannot tell town"),
        ("---\ntable: people\n---\n{{ town }}", "'town' is undefined"),
        ("---\ntable: people\ntells: [motto]\n---\n{{ name }}", "must state motto"),
        ("---\ntable: people\n---\n\n{% if %}", "line 5"),
        ("\n\n---\ntable: people\n---\n{% if %}", "line 6"),
        ("---\npeople\n---\n", "the header needs `table: NAME`"),
        ("---\ntable: people\n---\n{{ lipsum() }}", "'lipsum' is undefined"),
    ],
)
def test_a_mistake_in_a_template_is_explained(staff, template, message):
    (staff / "documents/staff/note.md.j2").write_text(template)
    with pytest.raises(InputError, match=message):
        Local.open(staff, "staff").catalogue.content()


def test_the_fingerprint_is_the_same_whether_or_not_the_index_came_first(tmp_path):
    indexed, other = (Local.open(tmp_path / home, "payroll").catalogue for home in "ab")
    indexed.library.index()
    assert indexed.content() == other.content()
    assert other.content().documents == len(list(other.library.documents()))
