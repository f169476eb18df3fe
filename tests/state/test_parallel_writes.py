"""Writes that race, that are sent again, and that a kill cuts off."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.needs import on_both_stores
from tests.support.processes import serving, store_sql
from tests.support.transports import start_run
from tests.support.write_load import kill_under_writes

CALLS = 20


@pytest.fixture(scope="module")
def workers(home, http):
    with serving(home) as other:
        yield http, other


def all_at_once(workers, path, arguments, headers=None):
    ready = threading.Barrier(CALLS)

    def send(number):
        ready.wait()
        return workers[number % 2].post(path, json=arguments, headers=headers)

    with ThreadPoolExecutor(CALLS) as pool:
        return list(pool.map(send, range(CALLS)))


def balances(workers, scope):
    replies = (w.get(f"{scope}/tools/get_balance?customer_id=1").json() for w in workers)
    return {reply["rows"][0]["balance"] for reply in replies}


@on_both_stores
@pytest.mark.parametrize("is_playground", [False, True])
def test_a_balance_is_spent_exactly_as_often_as_it_allows(home, workers, is_playground):
    run = start_run(workers[0], "shop", ["dashboard", "actions"])
    scope = f"/runs/{run}"
    if is_playground:
        run, scope = "standing:shop", "/domains/shop/dashboard+actions"
    replies = all_at_once(workers, f"{scope}/tools/spend", {"customer_id": 1, "amount": 14})
    assert sorted(reply.status_code for reply in replies) == [200] * 7 + [409] * 13
    left = sorted(reply.json()["rows"][0]["balance"] for reply in replies if reply.is_success)
    assert left == [2.5 + 14 * n for n in range(7)]
    assert balances(workers, scope) == {2.5}
    counts = "SELECT count(*), count(changes) FROM records WHERE run_id = ? AND tool_name = 'spend'"
    assert store_sql(home, counts, run) == [(CALLS, 7)]


@on_both_stores
@pytest.mark.parametrize("amount", [10, 60])
def test_a_request_with_a_key_takes_effect_once(workers, amount):
    """With 60, a second try would be refused, and yet gets the reply of the first."""
    scope = f"/runs/{start_run(workers[0], 'shop', ['dashboard', 'actions'])}"
    path, sent = f"{scope}/tools/spend", {"customer_id": 1, "amount": amount}
    key = {"idempotency-key": "one"}
    replies = [
        *all_at_once(workers, path, sent, key),
        workers[1].post(path, json=sent, headers=key),
    ]
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert balances(workers, scope) == {100.5 - amount}


def test_after_kills_each_acknowledged_write_is_there_once_with_its_record(tmp_path):
    written, _ = kill_under_writes(tmp_path / "home", kills=2, agents=4, replies_between=40)
    assert written >= 100
