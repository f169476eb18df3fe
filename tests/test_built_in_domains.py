import hashlib
import json

import pytest

from tests.support.catalogue_checks import check_dashboard, fingerprint
from tests.support.in_process import Local
from tests.support.processes import plain_sql

# The tools, and the rows. Users' programs and results depend on both.
PINS = {
    "airline": ("71bb18fca245", "ec2dd070a20c"),
    "crm": ("4e4a5be11f19", "09b330b70e07"),
    "football_league": ("e7c328cb5c1a", "90c80a9ab56d"),
}


@pytest.fixture(scope="module", params=PINS)
def local(request, home):
    return Local.open(home, request.param)


def test_every_tool_is_portable_and_returns_rows_for_its_example(local):
    check_dashboard(local)


def test_tools_and_rows_are_pinned(local):
    tables = local.catalogue.domain.spec().tables
    rows = [plain_sql(local.database, f"SELECT * FROM {name} ORDER BY rowid") for name in tables]
    assert (fingerprint(local), hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:12]) == PINS[
        local.name
    ]


def test_nothing_offers_or_shows_a_withheld_column(local):
    tables = local.catalogue.domain.spec().tables
    withheld = [
        (t, c) for t in tables for c, column in tables[t].columns.items() if column.withheld
    ]
    tools = local.catalogue.tools().values()
    shown = json.dumps([[tool.listing(), tool.sql] for tool in tools])
    assert len(withheld) >= 4
    for table, column in withheld:
        assert plain_sql(local.database, f"SELECT count({column}) > 0 FROM {table}") == [(1,)]
        preview = local.call("get_data", tool_universe_id=table)
        assert column not in shown + json.dumps(preview)
        error = local.refusal("retrieve_data", data_label=preview["handle"], key_name=column[:-1])
        assert column not in error["message"]
        assert local.refusal("sort_data", data_label=preview["handle"], key_name=column)


@pytest.mark.parametrize(
    ("name", "nonsense"),
    [
        (
            "crm",
            "deals WHERE close_date <= open_date OR (close_date IS NULL) = (stage IN ('Won', "
            "'Lost'))",
        ),
        (
            "crm",
            "deals d WHERE abs(amount - (SELECT sum(subtotal) FROM deal_lines WHERE deal_id "
            "= d.id)) > 0.01",
        ),
        ("crm", "tickets t JOIN accounts a ON a.id = account_id WHERE open_date < signup_date"),
        ("crm", "accounts GROUP BY city HAVING count(DISTINCT country) > 1"),
        (
            "football_league",
            "matches GROUP BY season, home_team_id, away_team_id HAVING count(*) > 1",
        ),
        ("football_league", "matches GROUP BY season, home_team_id HAVING count(*) <> 11"),
        (
            "football_league",
            "matches m WHERE home_goals <> (SELECT count(*) FROM goals JOIN players p ON "
            "p.id = scorer_id WHERE match_id = m.id AND team_id = home_team_id)",
        ),
        ("airline", "routes WHERE origin_id = destination_id OR distance_km < 100"),
        (
            "airline",
            "bookings JOIN flights f ON f.id = flight_id WHERE booking_date >= departure_date",
        ),
        ("airline", "flights WHERE (status = 'Delayed') <> (delay > 15)"),
    ],
)
def test_rows_make_sense_together(home, name, nonsense):
    assert plain_sql(home / f"databases/{name}/{name}.sqlite", f"SELECT 1 FROM {nonsense}") == []
