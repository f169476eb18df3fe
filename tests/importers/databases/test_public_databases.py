"""BIRD, Chinook and Sakila, added with no configuration."""

import re

import pytest

from mockiverse.core.home import Home
from mockiverse.importers.add import Addition, add_domain
from tests.support.catalogue_checks import check_dashboard, same
from tests.support.in_process import Local
from tests.support.needs import public_data, public_database
from tests.support.processes import plain_sql, serving

pytestmark = public_data

NAMES = [
    "chinook",
    "computer_student",
    "craftbeer",
    "disney",
    "movie_3",
    "sakila",
    "superhero",
    "toxicology",
    "trains",
    "university",
    "video_games",
    "world",
]

# The percentages among 1,051 of VAKRA's tools.
JOINS, PARAMETERS = (26, 47, 19, 9), (10, 51, 29, 10)
FEATURES = {
    r"(COUNT|SUM|AVG|MIN|MAX)\(": 46,
    r"LIMIT|= \(SELECT M": 19,
    "GROUP BY": 11,
    " / ": 11,
    r"\(SELECT": 10,
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("public")
    for name in NAMES:
        add_domain(Home(home), name, Addition(str(public_database(name))))
    return home


@pytest.mark.parametrize("name", NAMES)
def test_every_tool_is_portable_and_returns_rows_for_its_example(home, name):
    check_dashboard(Local.open(home, name))


def test_all_are_served(home):
    with serving(home) as http:
        for name in NAMES:
            paths = http.get(f"/domains/{name}/dashboard/openapi.json").json()["paths"]
            for path, item in list(paths.items())[::10]:
                example = {
                    p["name"]: p["example"] for p in item["get"]["parameters"] if "example" in p
                }
                assert http.get(path, params=example).json()["rows"], path


@pytest.mark.parametrize("name", ["superhero", "chinook"])
def test_the_mix_is_near_that_of_tools_that_people_wrote(home, name):
    statements = [tool.sql for tool in Local.open(home, name).tools("dashboard").values()]

    def shares(counts):
        return [
            100 * sum(min(count, 3) == n for count in counts) / len(statements) for n in range(4)
        ]

    assert len(statements) >= 100
    assert shares([sql.count(" JOIN ") for sql in statements]) == pytest.approx(JOINS, abs=8)
    parameters = [len(set(re.findall(r":\w+", sql))) for sql in statements]
    assert shares(parameters) == pytest.approx(PARAMETERS, abs=8)
    for pattern, share in FEATURES.items():
        found = shares([bool(re.search(pattern, sql)) for sql in statements])[1]
        assert found == pytest.approx(share, abs=8), pattern


@pytest.mark.parametrize(
    ("name", "tool", "arguments", "sql"),
    [
        (
            "superhero",
            "list_superheroes_by_superpower",
            {"superpower_name": "Death Touch"},
            "SELECT s.id, superhero_name FROM superhero s, hero_power, superpower p "
            "WHERE hero_id = s.id AND power_id = p.id AND power_name = 'Death Touch' ORDER BY 1",
        ),
        (
            "superhero",
            "percent_of_superheroes_by_publisher",
            {"publisher_name": "Marvel Comics"},
            "SELECT 100.0 * sum(publisher_id = 13) / count(*) FROM superhero",
        ),
        (
            "chinook",
            "rank_artists_by_album_count",
            {"limit": 2},
            "VALUES ('Iron Maiden', 21), ('Led Zeppelin', 14)",
        ),
        (
            "chinook",
            "get_sum_of_invoice_total_by_date_range",
            {"start_date": "2021-01-02", "end_date": "2021-02-01"},
            "SELECT sum(Total) FROM Invoice WHERE date(InvoiceDate) BETWEEN '2021-01-02' AND "
            "'2021-02-01'",
        ),
    ],
)
def test_a_tool_means_what_its_name_says(home, name, tool, arguments, sql):
    local = Local.open(home, name)
    assert same(local.rows(tool, **arguments), plain_sql(local.database, sql))


def test_birds_descriptions_reach_the_parameters(home):
    tool = Local.open(home, "toxicology").tools("dashboard")["list_atoms_by_element"]
    assert "cl: chlorine" in tool.params[0].description


def test_a_universe_follows_two_relations_to_one_table(home):
    local = Local.open(home, "superhero")
    table = local.table("superhero,eye_colour,hair_colour")
    expected = plain_sql(
        local.database,
        "SELECT colour FROM superhero s JOIN colour c ON c.id = hair_colour_id ORDER BY s.id",
    )
    assert local.call("get_colour_1_colours", data_label=table)["values"] == [
        c for (c,) in expected
    ]
