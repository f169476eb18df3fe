"""One suite over every transport."""

import json

import pytest

from tests.support.processes import plain_sql, stored_records
from tests.support.transports import RestCaller, connect, start_run


@pytest.fixture(scope="module", params=["rest", "mcp_http", "mcp_stdio"])
def transport(request):
    return request.param


def run_fixture(domain, **options):
    @pytest.fixture(scope="module")
    def fixture(transport, http, home):
        run_id = start_run(http, domain, **options)
        with connect(transport, http, home, run_id) as caller:
            caller.run_id = run_id
            yield caller

    return fixture


league = run_fixture("football_league")
odd = run_fixture("awkward")
limited = run_fixture("crm", allow=["count_deals", "count_tickets"], max_calls=3)


def league_sql(home, sql):
    return plain_sql(home / "databases/football_league/football_league.sqlite", sql)


def test_the_list_is_that_of_rest_and_stays_the_same_after_calls(league, http):
    before = league.list()
    league.call("get_data", tool_universe_id="players,team")
    assert league.list() == before == RestCaller(http, f"/runs/{league.run_id}").list()


def test_a_dashboard_tool_agrees_with_sql(league, home):
    ((team, players),) = league_sql(
        home,
        "SELECT team_name, count(*) FROM players JOIN teams ON teams.id = team_id WHERE "
        "team_id = 7",
    )
    assert league.call("count_players_by_team", team_name=team) == {
        "rows": [{"player_count": players}],
        "num_records": 1,
        "truncated": False,
    }


def test_three_filters_and_a_getter_find_one_team(league, home):
    columns = ["build_up_play_speed", "build_up_play_dribbling", "build_up_play_passing"]
    ((team, *ratings),) = league_sql(
        home, f"SELECT team_name, {', '.join(columns)} FROM teams WHERE id = 20"
    )
    table = league.call("get_data", tool_universe_id="teams")
    for column, rating in zip(columns, ratings, strict=True):
        table = league.call(
            "select_data_equal_to", data_label=table["handle"], key_name=column, value=rating
        )
    assert league.call("get_team_names", data_label=table["handle"]) == {"values": [team]}


def test_a_slot_chain_agrees_with_sql(league, home):
    table = league.call("get_data", tool_universe_id="matches,home_team,away_team")["handle"]
    table = league.call(
        "filter_data", data_label=table, key_name="teams_1_id", value=3, condition="equal_to"
    )["handle"]
    total = league.call(
        "aggregate_data",
        data_label=table,
        key_name="matches_away_goals",
        aggregation_operation="sum",
    )
    assert [(total["value"],)] == league_sql(
        home, "SELECT sum(away_goals) FROM matches WHERE away_team_id = 3"
    )


def test_documents_are_searched(league):
    (best,) = league.call("query_football_league", question="What is a hat-trick?", n_results=1)[
        "results"
    ]
    assert best["metadata"]["doc_id"] == "statistics-glossary.md"
    assert "Three goals" in best["text"]


@pytest.mark.parametrize(
    ("tool", "arguments", "code", "advice"),
    [
        ("count_player_by_team", {}, "unknown_tool", "count_players_by_team"),
        ("count_players_by_team", {}, "missing_argument", "team_name"),
        ("count_players_by_team", {"team": "x"}, "unknown_argument", "Did you mean team_name"),
        ("get_team_by_id", {"team_id": "five"}, "invalid_argument", "team_id must be an integer"),
        ("get_team_by_id", {"team_id": 2**63}, "invalid_argument", "64 bits"),
        ("get_team_by_id", {"team_id": True}, "invalid_argument", "team_id"),
        ("list_teams_by_division", {"division_name": "x"}, "invalid_argument", "Premier Division"),
        ("get_team_names", {"data_label": "made_up"}, "unknown_handle", "get_data"),
        ("get_data", {"tool_universe_id": "team"}, "invalid_argument", "Did you mean teams"),
        (
            "get_data",
            {"tool_universe_id": "matches,teams"},
            "invalid_argument",
            "home_team or away",
        ),
        ("get_data", {}, "missing_argument", "players (team)"),
        ("query_football_league", {"question": "x" * 10_001}, "too_large", "10,000"),
    ],
)
def test_a_refusal_helps_and_is_in_the_store_when_it_arrives(
    league, transport, home, tool, arguments, code, advice
):
    before = len(stored_records(home, league.run_id))
    error = league.refusal(tool, **arguments)
    (record,) = stored_records(home, league.run_id)[before:]
    assert error["code"] == record["error_code"] == code
    assert advice in error["message"]
    assert (record["tool_name"], record["transport"]) == (tool, transport)
    assert json.loads(record["tool_output"]) == {"error": error}


def test_an_unknown_column_gets_the_nearest_names(league):
    table = league.call("get_data", tool_universe_id="players,team")["handle"]
    error = league.refusal("sort_data", data_label=table, key_name="rating")
    assert error["code"] == "unknown_column"
    assert "Did you mean players_rating" in error["message"]


def test_a_call_and_a_listing_are_in_the_store_when_their_replies_arrive(league, home):
    listed = league.list()
    assert json.loads(stored_records(home, league.run_id)[-1]["tool_output"]) == {"tools": listed}
    text, _ = league.send("get_team_by_id", {"team_id": "5"})
    records = stored_records(home, league.run_id)
    assert (records[-1]["args"], records[-1]["tool_output"]) == ('{"team_id":"5"}', text)
    assert [record["step_index"] for record in records] == list(range(len(records)))


def test_a_handle_is_valid_only_in_the_run_that_made_it(league, http):
    other = RestCaller(http, f"/runs/{start_run(http, 'football_league')}")
    handle = other.call("get_data", tool_universe_id="referees")["handle"]
    assert league.refusal("compute_data_count", data_label=handle)["code"] == "unknown_handle"


def test_a_run_keeps_to_its_tools_and_its_calls(limited):
    assert {tool["name"] for tool in limited.list()} == {"count_deals", "count_tickets"}
    assert limited.refusal("get_data")["code"] == "tool_not_allowed"
    assert "count_sales_reps" not in limited.refusal("count_sales_rep")["message"]
    assert limited.call("count_tickets")["rows"] == [{"ticket_count": 1400}]
    assert limited.refusal("count_tickets")["code"] == "too_many_calls"


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("get_parcel_by_id", {"parcel_id": "9007199254740993"}, '"id":"9007199254740993"'),
        ("get_parcel_by_id", {"parcel_id": 9007199254740992}, '"weight":"Infinity"'),
        ("get_parcel_by_id", {"parcel_id": 5}, '"note":"café"'),
        ("get_parcel_by_sku", {"parcel_sku": "12345"}, '"note":"[1]"'),
        ("get_attachment_by_id", {"attachment_id": 1}, '"content":{"$base64":"AP8Q"}'),
        ("get_attachment_by_id", {"attachment_id": 2}, '{"$omitted":"blob","bytes":5000000}'),
        ("list_vacancies", {}, '{"rows":[],"num_records":0,"truncated":false}'),
        (
            "Calculator",
            {"input_1": "[1,2]", "input_2": "5", "operation": "add"},
            '{"values":[6,7]}',
        ),
    ],
)
def test_awkward_values_are_the_same_bytes_everywhere(odd, http, tool, arguments, expected):
    text, failed = odd.send(tool, arguments)
    assert not failed
    assert expected in text
    assert text == http.get(f"/domains/awkward/slot+dashboard/tools/{tool}", params=arguments).text


@pytest.mark.parametrize("transport", ["mcp_http", "mcp_stdio"], scope="function")
def test_the_root_tools_reach_every_domain(transport, http, home):
    with connect(transport, http, home) as root:
        assert [tool["name"] for tool in root.list()] == [
            "list_domains",
            "search_tools",
            "call_tool",
        ]
        assert root.call("list_domains") == http.get("/domains").json()
        best = root.call("search_tools", query="How many support tickets are there?")["tools"]
        assert ("crm", "count_tickets") in [(tool["domain"], tool["name"]) for tool in best]
        for arguments in ({"ticket_id": 9}, '{"ticket_id": 9}'):
            found = root.call(
                "call_tool", domain="crm", name="get_ticket_by_id", arguments=arguments
            )
            assert found["rows"][0]["reference"] == "T-50009"
        assert root.refusal("call_tool", domain="crm", name="nothing")["code"] == "unknown_tool"
        assert "crm" in root.refusal("call_tool", domain="cmr", name="x")["message"]
    names = [record["tool_name"] for record in stored_records(home, "standing:crm")]
    assert names[-3:] == ["get_ticket_by_id", "get_ticket_by_id", "nothing"]
    assert "call_tool" not in [record["tool_name"] for record in stored_records(home, "standing")]
