import random
import re

import pytest
from faker import Faker

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.registry import Registry
from mockiverse.tools.chain.universe import parse_universe
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql

pytestmark = pytest.mark.quick

RECIPE = """version: 1
tables:
  shifts:
    rows: 30
    columns:
      id: {}
      number: {role: measure, make: "number(1, 9)"}
      start: {role: date, make: "previous.end if previous else midnight('2025-01-01')"}
      end: {role: date, make: "start + minutes(integer(60, 600))"}
      worker: {role: category, make: "fake('first_name')"}
"""


def built(home, text=RECIPE):
    (home / "domains").mkdir(parents=True, exist_ok=True)
    (home / "domains/rota.yaml").write_text(text)
    return Local.open(home, "rota").database


def rows(path, columns="*"):
    return plain_sql(path, f"SELECT {columns} FROM shifts ORDER BY id")


def test_columns_may_depend_on_one_another_row_by_row(tmp_path):
    starts, ends = zip(*rows(built(tmp_path), 'start, "end"'), strict=True)
    assert starts == ("2025-01-01 00:00:00", *ends[:-1])


def test_a_new_column_changes_no_other(tmp_path):
    wider = RECIPE.replace("      number:", "      extra: {make: \"fake('city')\"}\n      number:")
    assert rows(built(tmp_path / "a"), "number, worker") == rows(
        built(tmp_path / "b", wider), "number, worker"
    )


def test_a_database_is_built_again_only_when_asked(tmp_path):
    path = built(tmp_path)
    first = rows(path)
    built(tmp_path, RECIPE.replace("rows: 30", "rows: 40"))
    cli(tmp_path, "build", "rota")
    assert rows(path) == first
    cli(tmp_path, "build", "rota", "--force")
    assert rows(path)[:30] == first
    cli(tmp_path, "build", "rota", "--seed", 1, "--scale", 2)
    assert len(rows(path)) == 80
    assert rows(path)[:30] != first


def test_a_database_that_a_newer_release_built_is_refused_by_name(tmp_path):
    path = make_database(built(tmp_path), "PRAGMA user_version = 2")
    with pytest.raises(InputError, match=f"A newer Mockiverse built {path}"):
        built(tmp_path)
    # As for a built-in domain that only the newer release has.
    (tmp_path / "domains/rota.yaml").unlink()
    with pytest.raises(InputError, match=f"A newer Mockiverse built {path}"):
        Registry(Home(tmp_path)).open("rota").spec()
    assert not (tmp_path / "domains/rota.yaml").exists()
    make_database(path, "PRAGMA application_id = 0")  # the version is then the user's own
    assert Registry(Home(tmp_path)).open("rota").count_rows() >= 30


def test_a_recipe_that_has_outgrown_its_database_says_what_to_do(tmp_path):
    built(tmp_path)
    with pytest.raises(InputError, match="mockiverse build rota --force"):
        built(tmp_path, f"{RECIPE}      extra: {{make: '1'}}\n")


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("{}", "needs `make`"),
        ("{make: 'wroker'}", "Did you mean worker"),
        ("{make: 'pik([1])'}", "Did you mean pick"),
        ("{make: '1 +'}", "unexpected"),
        ("{make: '1 }}{{ 2'}", "unexpected"),
        ("{make: 'extra'}", "depends on itself"),
        ("{make: 'pick([])'}", "nothing to pick from"),
        ("{make: 'integer(1, 3)', unique: true}", "ran out of unique values after 3 rows"),
        ("{make: 'worker', role: amount}", "its type is number"),
        ("{make: \"fake('date')\"}", "cannot make date"),
        ("{make: '[1, 2] | random'}", "random"),
        ("{make: 'worker.__class__'}", "unsafe"),
        ("{make: 'row._table'}", "has no _table"),
        ("{make: '1 if false'}", "no else"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_leaves_no_database(tmp_path, column, message):
    with pytest.raises(InputError, match=rf"line 11 \(tables.shifts.columns.extra\): .*{message}"):
        built(tmp_path, f"{RECIPE}      extra: {column}\n")
    assert not [path for path in (tmp_path / "databases").rglob("*") if path.is_file()]


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 4 .* at most 5,000,000 rows"):
        built(tmp_path, RECIPE.replace("rows: 30", "rows: 10000000000"))


def test_a_matching_text_follows_the_seed_alone():
    # A negated class is a set inside rstr, whose order changes with Python's hash seed.
    assert Draws("seed", {}).matching("^[^a-m]{8}-[A-Z]+$") == "35w60ztq-NRUKCK"


@pytest.mark.parametrize("regex", ["^a{3}$", "^(?!a)a$", "^((b{90}){90}){90}$"])
def test_a_text_that_cannot_be_made_is_refused(regex):
    with pytest.raises(ValueError, match=r"found no text|repeats its parts"):
        Draws("seed", {}).matching(regex, longest=2)


def test_months_seasons_and_phones():
    functions = Draws("", {}).functions()
    add_months, season, phone = map(functions.get, ("add_months", "season", "phone"))
    moved = [add_months("2024-01-31", count).isoformat() for count in (1, 11, 12, 13, -1, -2)]
    assert moved == [
        "2024-02-29",
        "2024-12-31",
        "2025-01-31",
        "2025-02-28",
        "2023-12-31",
        "2023-11-30",
    ]
    waves = [season(f"2025-{month:02}-15", 7) for month in (7, 1, 10)]
    assert waves == pytest.approx([1, -1, 0], abs=0.02)
    assert all(re.fullmatch(r"\+1 \d{3} 555 01\d\d", phone()) for _ in range(50))
    with pytest.raises(ValueError, match="US and GB"):
        phone("FR")


def test_a_larger_dashboard_only_adds_tools_and_an_omitted_one_is_not_replaced(tmp_path):
    def names(dashboard):
        built(tmp_path, f"{RECIPE}dashboard: {dashboard}\n")
        return set(Local.open(tmp_path, "rota").tools("dashboard"))

    few, more = names("{size: 10}"), names("{size: 20}")
    assert (len(few), len(more), few < more) == (10, 20, True)
    assert "get_shift_by_id" in names("{size: 1}")
    assert names("{size: 10, omit: [count_shifts]}") == few - {"count_shifts"} != few
    with pytest.raises(InputError, match=r"line 11 .*no generated tool is called count_shift\."):
        names("{omit: [count_shift]}")


def test_a_terse_column_is_explained_and_a_plain_one_is_not(tmp_path):
    terse = "      WRKHRS: {role: amount, phrase: hours worked, make: '8'}\n"
    built(tmp_path, RECIPE + terse)
    catalogue = Local.open(tmp_path, "rota").catalogue
    record = catalogue.tools(["dashboard"])["get_shift_by_id"].description
    assert record.endswith("Returns id, number, start, end, worker and WRKHRS (hours worked).")
    universe = parse_universe(catalogue.domain.schema(), "shifts")
    start = catalogue.tools(["slot"], universe)["get_data"].description
    assert start.endswith("Its columns mean: WRKHRS: hours worked.")


def test_the_kept_fingerprint_follows_the_rows_the_file_and_the_documents(tmp_path):
    def census():
        return Local.open(tmp_path, "rota").catalogue.content()

    built(tmp_path)
    seen = [census()]
    cli(tmp_path, "build", "rota", "--seed=1")
    seen.append(census())
    built(tmp_path, RECIPE.replace("{role: category,", "{withheld: true,"))
    seen.append(census())
    (tmp_path / "documents/rota").mkdir(parents=True)
    for text in ("Be punctual.", "Be very punctual."):
        (tmp_path / "documents/rota/rules.md").write_text(text)
        seen.append(census())
    assert len({found.fingerprint for found in seen}) == 5
    assert [found.documents for found in seen] == [0, 0, 30, 31, 31]
    (kept,) = tmp_path.glob(".cache/**/census.json")
    kept.write_text("[")
    assert census() == seen[-1]


@pytest.mark.parametrize("locale", ["en_US", "en-GB", "de_DE", "ja_JP"])
def test_made_up_values_are_those_of_a_whole_faker(locale):
    faker, draws = Faker(locale, use_weighting=False), Draws("seed", {})
    faker.random = random.Random("seed")
    for kind in ["first_name", "city", "last_name", "first_name_male", "company"] * 5:
        assert draws.fake(kind, locale) == getattr(faker, kind)()
