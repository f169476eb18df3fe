"""The changes that are made outside any run."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.cluster import wait_until
from tests.support.needs import on_both_stores
from tests.support.processes import cli, store_sql
from tests.support.transports import RestCaller, start_run

pytestmark = on_both_stores


@pytest.fixture
def playground(http):
    assert http.post("/domains/shop/reset").is_success
    return RestCaller(http, "/domains/shop/slot+dashboard+actions")


def spend(caller, amount):
    return caller.call("spend", customer_id=1, amount=amount)["rows"][0]["balance"]


def balance(http, scope):
    return RestCaller(http, scope).call("get_balance", customer_id=1)["rows"][0]["balance"]


def changes(home):
    found = json.loads(cli(home, "trace", "changes", "standing:shop").stdout)
    return [(change["before"]["balance"], change["after"]["balance"]) for change in found]


def replayed(home):
    return cli(home, "trace", "replay", "standing:shop").stdout.splitlines()[-1]


@pytest.mark.quick
def test_only_the_scopes_that_can_write_share_it(http, home, playground):
    assert (spend(playground, 10), spend(RestCaller(http, "/domains/shop/actions"), 10)) == (
        90.5,
        80.5,
    )
    run = start_run(http, "shop", ["dashboard", "actions"])
    scopes = ["/domains/shop/actions+dashboard", "/domains/shop/dashboard", f"/runs/{run}"]
    assert [balance(http, scope) for scope in scopes] == [80.5, 100.5, 100.5]
    assert "80.5" in cli(home, "call", "shop", "get_balance", '{"customer_id": 1}').stdout
    assert changes(home) == [(100.5, 80.5)]
    table = playground.call("get_data", tool_universe_id="customers")["handle"]
    outside = RestCaller(http, "/domains/shop/slot")
    refusal = outside.refusal("retrieve_data", data_label=table, key_name="balance")
    assert refusal["code"] == "unknown_handle"


def test_a_reset_clears_it_and_its_handles(http, home, playground):
    spend(playground, 10)
    table = playground.call("get_data", tool_universe_id="customers")["handle"]
    http.post("/domains/shop/reset")
    assert (balance(http, playground.path), changes(home)) == (100.5, [])
    assert spend(playground, 1) == 99.5
    refusal = playground.refusal("retrieve_data", data_label=table, key_name="balance")
    assert refusal["code"] == "unknown_handle"
    assert http.post("/domains/nowhere/reset").status_code == 404


def test_it_is_replayed_at_its_own_times_and_outlasts_pruning(http, home, playground):
    spend(playground, 10)
    http.post("/domains/shop/reset")
    (refund,) = playground.call("refund_payment", payment_id=10, reason="late")["rows"]
    assert balance(http, playground.path) == 205.5
    wait_until(lambda: time.strftime("%F %T", time.gmtime()) > refund["made_at"])
    assert replayed(home).startswith("standing:shop: 0 of")
    cli(home, "trace", "prune", "--all")
    left = store_sql(home, "SELECT tool_name FROM records WHERE run_id = 'standing:shop'")
    assert left == [("refund_payment",)]
    assert replayed(home) == "standing:shop: 0 of 1 results changed."
    assert spend(playground, 5) == 200.5


def test_new_data_starts_it_again(http, home, playground):
    cli(home, "trace", "prune", "--all")
    playground.call("create_ticket", subject="Old")
    with closing(sqlite3.connect(home / "databases/shop/shop.sqlite")) as database, database:
        database.execute("UPDATE customers SET balance = 7 WHERE id = 2")
    wait_until(lambda: playground.call("count_tickets")["rows"] == [{"ticket_count": 30}], 60)
    assert playground.call("create_ticket", subject="New")["rows"][0]["id"] == 31
    assert playground.call("count_tickets")["rows"] == [{"ticket_count": 31}]
    (change,) = json.loads(cli(home, "trace", "changes", "standing:shop").stdout)
    assert change["after"]["subject"] == "New"
    assert replayed(home).startswith("standing:shop: 0 of")
