"""Each shape of query, on data small enough to work out by eye."""

import pytest

from mockiverse.core.errors import InputError
from mockiverse.queries.model import Field, Filter, Measure, Query
from mockiverse.queries.naming import tool_name
from mockiverse.queries.sql import to_sql
from mockiverse.tools.dashboard import generated
from mockiverse.tools.dashboard.choose import choose_queries
from tests.support import pins
from tests.support.catalogue_checks import check_dashboard
from tests.support.in_process import Local
from tests.support.pins import changed_tools
from tests.support.processes import make_database, plain_sql

pytestmark = pytest.mark.quick

LIBRARY = """
CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO authors VALUES (1, 'Ann'), (2, 'Bo'), (3, 'Ann'), (4, 'Cy');
CREATE TABLE books (
    id INTEGER PRIMARY KEY, title TEXT, author_id INTEGER, format TEXT, sales INTEGER,
    release_date TEXT
);
INSERT INTO books VALUES
    (1, 'Ash', 1, 'paper', 10, '2020-01-01 00:00:00'),
    (2, 'Birch', 2, 'paper', 30, '2020-06-30T23:59:59Z'),
    (3, '100% Cedar', 2, 'audio', 30, '2021-03-01'),
    (4, 'Damson', 3, 'paper', NULL, ''),
    (5, 'Elm', NULL, NULL, 2, NULL);
CREATE TABLE tags (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO tags VALUES (1, 'trees'), (2, 'fruit');
CREATE TABLE book_tags (book_id INTEGER REFERENCES books, tag_id INTEGER REFERENCES tags);
INSERT INTO book_tags VALUES (1, 1), (1, 1), (2, 1), (4, 2);
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Local.of_sql(tmp_path_factory.mktemp("library"), LIBRARY)


def test_every_tool_returns_rows_for_its_example(library):
    check_dashboard(library)


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("get_book_author", {"book_title": "Birch"}, [("Bo",)]),
        ("list_books_by_author", {"author_name": "Ann"}, [(1, "Ash"), (4, "Damson")]),
        ("search_books_by_title", {"text": "0% c"}, [(3, "100% Cedar")]),
        ("list_books_with_sales_above", {"sales": 10}, [(2, "Birch", 30), (3, "100% Cedar", 30)]),
        ("list_books_above_average_sales", {}, [(2, "Birch", 30), (3, "100% Cedar", 30)]),
        ("rank_books_by_sales", {"limit": 3, "offset": 1}, [(3, "100% Cedar", 30), (1, "Ash", 10)]),
        ("rank_authors_by_book_count", {}, [("Bo", 2), ("Ann", 1), ("Ann", 1)]),
        ("rank_tags_by_book_count", {}, [("trees", 2), ("fruit", 1)]),
        ("percent_of_books_by_format", {"format": "paper"}, [(60.0,)]),
        (
            "count_books_by_release_date_range",
            {"start_date": "2020-01-01", "end_date": "2020-06-30"},
            [(2,)],
        ),
        (
            "count_books_by_release_date_range",
            {"start_date": "0001-01-01", "end_date": "9999-12-31"},
            [(3,)],
        ),
    ],
)
def test_generated_tools(library, tool, arguments, expected):
    assert library.rows(tool, **arguments) == expected


def test_queries_of_the_other_shapes(library):
    books = library.catalogue.domain.schema().tables["books"]
    title, kind, sales, day = (
        Field(books, (books.columns[name],))
        for name in ("title", "format", "sales", "release_date")
    )
    (up,), (down,) = books.parents, books.children
    author = Field.at((up,), *up.target.named_by)
    tag = Field.at((down, down.target.parents[1]), *down.target.parents[1].target.named_by)
    total, year = Measure("sum", sales), Field(books, day.columns, part="year")
    pair = {"first_format": "paper", "second_format": "audio"}
    cases = {
        "get_total_book_sales_by_tag": (
            Query("total", books, (Filter(tag),), measure=total),
            {"tag_name": "trees"},
            [(40,)],
        ),
        "get_book_with_max_sales": (
            Query("highest", books, outputs=(title,), order=sales),
            {},
            [("Birch",), ("100% Cedar",)],
        ),
        "get_book_with_earliest_release_date": (
            Query("lowest", books, outputs=(title,), order=day),
            {},
            [("Ash",)],
        ),
        "count_books_per_release_year": (
            Query("groups", books, measure=Measure(), split=year),
            {},
            [(2020, 2), (2021, 1)],
        ),
        "percent_of_books_by_author": (
            Query("share", books, measure=Measure(), split=author),
            {"author_name": "Bo"},
            [(40.0,)],
        ),
        "compare_total_book_sales_by_format": (
            Query("difference", books, measure=total, split=kind),
            pair,
            [(40, 30, 10)],
        ),
        "get_ratio_of_books_by_format": (
            Query("ratio", books, measure=Measure(), split=kind),
            pair,
            [(3, 1, 3.0)],
        ),
    }
    for name, (query, arguments, expected) in cases.items():
        assert tool_name(query) == name
        assert plain_sql(library.database, to_sql(query), arguments) == expected


@pytest.mark.parametrize("day", ["30/06/2020", "2020-13-01", "2020-06-30 12:00", 2020])
def test_a_date_that_is_not_iso_is_refused(library, day):
    error = library.refusal(
        "count_books_by_release_date_range", start_date="2020-01-01", end_date=day
    )
    assert "end_date must be a date such as 2024-01-31" in error["message"]


def test_an_argument_stays_text(library):
    assert library.rows("get_book_by_title", book_title="' OR 1=1 --") == []


def test_names_depend_on_the_domain_file_and_not_on_the_rows(tmp_path):
    local = Local.of_sql(tmp_path, LIBRARY)
    before = {name: tool.sql for name, tool in local.tools("dashboard").items()}
    make_database(local.database, "DELETE FROM books; DELETE FROM book_tags")
    after = Local.open(tmp_path / "home", "made").tools("dashboard")
    assert {name: tool.sql for name, tool in after.items()} == before


def test_the_catalogue_of_a_profiled_database_is_pinned(library, awkward):
    """Names are routes. A change here breaks users' programs, and needs a new catalogue version."""
    assert changed_tools(library, "profiled/library") == {}
    assert changed_tools(awkward, "profiled/awkward") == {}


def test_a_pin_names_the_tool_that_was_lost_or_changed_and_allows_a_new_one(
    library, tmp_path, monkeypatch
):
    pinned = (pins.FOLDER / "profiled/library.txt").read_text("utf-8").splitlines()
    kept = [line for line in pinned if not line.startswith(("count_books(", "get_book_by_title("))]
    (tmp_path / "old.txt").write_text("\n".join([*kept, "get_book_by_title(t: string)", "gone()"]))
    monkeypatch.setattr(pins, "FOLDER", tmp_path)
    assert changed_tools(library, "old") == {
        "get_book_by_title(t: string)": "get_book_by_title(book_title: string, offset?: integer)",
        "gone()": None,
    }


def test_the_stored_choice_of_tools_is_the_one_that_was_made(tmp_path, monkeypatch):
    first = Local.open(tmp_path, "crm").catalogue
    served = {name: tool.query for name, tool in first.tools(["dashboard"]).items()}
    chosen = choose_queries(first.domain.schema(), first.reserved())
    assert served == {name: chosen[name] for name in served} != {}

    monkeypatch.setattr(generated, "choose_queries", lambda *_: {})
    assert list(Local.open(tmp_path, "crm").tools("dashboard")) == list(served)
    recipe = first.domain.file.path.read_text()
    (tmp_path / "domains").mkdir()
    (tmp_path / "domains/crm.yaml").write_text(recipe.replace("\ntitle: ", "\ntitle: New ", 1))
    with pytest.raises(InputError, match="no generated tool"):
        Local.open(tmp_path, "crm").tools("dashboard")


def test_an_empty_table_has_tools_but_no_examples(tmp_path):
    local = Local.of_sql(
        tmp_path, f"{LIBRARY} CREATE TABLE prizes (id INTEGER, name TEXT, year INT)"
    )
    examples = {name: tool.example() for name, tool in local.tools("dashboard").items()}
    assert {"list_prizes", "get_prize_by_name"} < set(examples)
    assert all((example is None) == ("prize" in name) for name, example in examples.items())
