"""Races inside one worker, made to happen in order."""

import asyncio
import sqlite3
import threading
from collections import Counter
from contextlib import closing

import pytest

from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Request
from mockiverse.runs.starting import start_run
from mockiverse.tools.dashboard.select import Select
from tests.support.in_process import Local
from tests.support.needs import on_both_stores
from tests.support.processes import stored_records

pytestmark = pytest.mark.quick


async def new_run(executor, **options):
    sent = {"domain": "crm", "toolsets": ["dashboard"], **options}
    return RunAddress((await start_run(executor.catalogues, executor.store, sent)).id)


@on_both_stores
def test_a_call_that_ends_after_the_answer_gives_no_result(home, monkeypatch):
    executor = Local.open(home, "crm").executor
    begun, answered = threading.Event(), threading.Event()
    monkeypatch.setattr(Select, "__call__", lambda *_: (begun.set(), answered.wait(30), {})[-1])

    async def race():
        run = await new_run(executor)
        call = asyncio.create_task(executor.call(Request(run, "rest", "count_deals", {})))
        await asyncio.to_thread(begun.wait, 30)
        await executor.answer(Request(run, "rest", None, {"answer": 1}))
        answered.set()
        return await call

    records = stored_records(home, asyncio.run(race()).run_id)
    assert [(r["kind"], r["error_code"]) for r in records] == [
        ("answer", None),
        ("call", "run_closed"),
    ]


def test_a_call_waits_for_a_locked_store_without_stopping_the_worker(home):
    executor = Local.open(home, "crm").executor

    async def race():
        request = Request(await new_run(executor), "rest", "count_deals", {})
        await executor.call(request)
        with closing(sqlite3.connect(home / "traces/traces.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            call = asyncio.create_task(executor.call(request))
            await asyncio.sleep(0.1)
            assert not call.done()
        return await call

    assert asyncio.run(race()).error is None


def test_calls_that_share_a_commit_each_have_their_own_outcome(home):
    executor = Local.open(home, "crm").executor

    async def race():
        capped, free = await new_run(executor, max_calls=3), await new_run(executor)
        requests = [Request(run, "rest", "count_deals", {}) for run in (capped, free)]
        for request in requests:
            await executor.call(request)
        return await asyncio.gather(*map(executor.call, requests * 6))

    replies = asyncio.run(race())
    for mine, refused in ((replies[::2], 4), (replies[1::2], 0)):
        codes = Counter(reply.error and reply.error.code for reply in mine)
        assert codes == Counter({None: 6 - refused, "too_many_calls": refused})
        stored = stored_records(home, mine[0].run_id)[1:]
        assert Counter(r["tool_output"] for r in stored) == Counter(r.body.decode() for r in mine)


@on_both_stores
def test_a_call_that_is_cut_off_takes_none_of_max_calls(home, monkeypatch):
    executor, begun, released = (
        Local.open(home, "crm").executor,
        threading.Event(),
        threading.Event(),
    )

    async def race():
        request = Request(await new_run(executor, max_calls=1), "rest", "count_deals", {})
        with monkeypatch.context() as stuck:
            stuck.setattr(Select, "__call__", lambda *_: (begun.set(), released.wait(30), {})[-1])
            call = asyncio.create_task(executor.call(request))
            await asyncio.to_thread(begun.wait, 30)
            call.cancel()
            released.set()
        return [(await executor.call(request)).error for _ in range(2)]

    first, second = asyncio.run(race())
    assert (first, second.code) == (None, "too_many_calls")


def test_a_crowd_at_a_tool_that_is_stuck_leaves_threads_for_the_others(home, monkeypatch):
    executor, released, waits = Local.open(home, "crm").executor, threading.Event(), []
    monkeypatch.setattr(Select, "__call__", lambda *_: (waits.append(released.wait(10)), {})[-1])

    async def race():
        run = await new_run(executor, toolsets=["dashboard", "slot"])
        adding = Request(
            run, "rest", "Calculator", {"input_1": 1, "input_2": 2, "operation": "add"}
        )
        await executor.call(adding)
        crowd = asyncio.gather(
            *(executor.call(Request(run, "rest", "count_deals", {})) for _ in range(40))
        )
        await asyncio.sleep(0.05)
        added = await executor.call(adding)
        released.set()
        await crowd
        return added.body

    assert asyncio.run(race()) == b'{"value":3}'
    assert waits == [True] * 40
