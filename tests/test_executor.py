"""Races inside one worker, made to happen in order."""

import asyncio
import sqlite3
import threading
from contextlib import closing

from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Request
from mockiverse.runs.starting import start_run
from mockiverse.tools.dashboard.select import Select
from tests.support.in_process import Local
from tests.support.needs import on_both_stores
from tests.support.processes import stored_records


async def new_run(executor):
    sent = {"domain": "crm", "toolsets": ["dashboard"]}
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
