"""The async twin, task records, forks of runs and forks of processes."""

import asyncio
import inspect
import json
import subprocess
import sys
import time

import pytest

from mockiverse import AsyncMockiverse, AsyncRun, Mockiverse, MockiverseError, Run
from tests.support.needs import on_both_stores
from tests.support.processes import SHARED_STORES, cli, environment, store_sql, tasks_in

pytestmark = pytest.mark.quick


def spend(amount):
    return "spend", {"customer_id": 1, "amount": amount}


def balance(run):
    return run.call("get_balance", {"customer_id": 1})["rows"][0]["balance"]


@pytest.mark.parametrize(("plain", "twin"), [(Mockiverse, AsyncMockiverse), (Run, AsyncRun)])
def test_the_async_twin_has_the_same_methods_and_arguments(plain, twin):
    def methods(kind):
        found = inspect.getmembers(kind, inspect.isfunction)
        return {name: method for name, method in found if not name.startswith("_")}

    def arguments(method):
        return [(p.name, p.kind, p.default) for p in inspect.signature(method).parameters.values()]

    assert methods(plain).keys() == methods(twin).keys()
    for name, method in methods(twin).items():
        assert inspect.iscoroutinefunction(method), name
        assert arguments(method) == arguments(getattr(plain, name)), name


def test_async_runs_overlap_and_keep_their_own_rows(training_home):
    arrived, everyone = [], asyncio.Event()

    async def agent(run):
        arrived.append(run.id)
        if len(arrived) == 40:
            everyone.set()
        await everyone.wait()
        result = await run.call(*spend(5 if run.history else 20))
        return "done" if run.history else result["rows"][0]["balance"]

    async def main():
        async with AsyncMockiverse(training_home) as world:
            assert "shop-spend" in await world.tasks(suite="shop")
            await asyncio.gather(
                *(world.attempt("shop-spend", agent, label="a") for _ in range(40))
            )
            return await world.score("a")

    assert asyncio.run(main())["passed_runs"] == 40


def test_a_cancelled_call_is_still_traced(training_home):
    async def main():
        async with AsyncMockiverse(training_home) as world:
            run = await world.start("shop-spend", faults={"delay": 1, "seconds": 0.2})
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(run.call("get_balance", {"customer_id": 1}), 0.01)
            deadline = time.monotonic() + 30
            while not (await run.score()).calls and time.monotonic() < deadline:
                await asyncio.sleep(0.05)
            return (await run.score()).calls

    assert asyncio.run(main()) == 1


def test_a_task_record_is_its_line_in_the_suite(gym, training_home):
    for line in tasks_in(training_home)[::9]:
        record = gym.task(line["id"])
        assert [t["answer"] for t in record["turns"]] == [t["answer"] for t in line["turns"]]
        assert json.loads(json.dumps(record))["kind"] == line["kind"]
    with pytest.raises(MockiverseError, match="There is no task"):
        gym.task("shop-nothing")


def test_an_agent_may_submit_its_answer_or_give_none(gym):
    def submitting(run):
        run.call(*spend(5 if run.history else 20))
        run.call("submit_answer", {"answer": "done" if run.history else 80.5})
        return "This is not an answer to the next question."

    assert gym.attempt("shop-spend", submitting).passed
    silent = gym.attempt("shop-spend", lambda _: None)
    assert (silent.failure_mode, silent.finished) == ("no_answer", False)


@on_both_stores
def test_a_fork_has_the_history_and_rows_of_its_source_and_then_its_own(gym, training_home):
    run = gym.start("shop-spend", label="tree", max_calls=4)
    run.call(*spend(20))
    run.attach([{"role": "user", "content": "Hi"}], {"input_tokens": 9, "output_tokens": 1})
    run.answer(80.5)
    right, wrong = run.fork(), run.fork("other")
    assert (right.question, right.history) == (run.question, run.history)
    right.call(*spend(5))
    wrong.call(*spend(6))
    assert [balance(each) for each in (run, right, wrong)] == [80.5, 75.5, 74.5]
    assert [right.call(*spend(0)).get("error", {})["code"] for _ in range(2)] == [
        "invalid_argument",
        "too_many_calls",
    ]
    verdicts = [(each.answer("done"), each.score())[1] for each in (run, right, wrong)]
    assert [(v.passed, v.label, v.input_tokens) for v in verdicts] == [
        (False, "tree", 9),
        (True, "tree", None),
        (False, "other", None),
    ]
    cli(training_home, "trace", "prune", "--run", run.id)
    assert right.score().passed
    assert "0 of" in cli(training_home, "trace", "replay", wrong.id).stdout
    assert store_sql(training_home, "SELECT run_id FROM attachments ORDER BY id") == [
        (right.id,),
        (wrong.id,),
    ]
    with pytest.raises(MockiverseError, match="pruned"):
        run.fork()
    assert right.fork().question is None


@on_both_stores
def test_a_fork_can_use_the_handles_of_its_source(gym):
    run = gym.start(gym.tasks(kinds="chain", limit=1)[0])
    table = run.call("get_data")
    column = table["key_details"][0]["name"]
    tool = next(t["name"] for t in run.list_tools() if t["name"].startswith("sort_data"))
    arguments = {"data_label": table["handle"], "key_name": column}
    arguments |= {"ascending": True} if tool == "sort_data" else {}
    assert run.fork().call(tool, arguments)["num_records"] == table["num_records"]


ACROSS_A_FORK = """
import os, sys, threading, time
from mockiverse import Mockiverse, MockiverseError

def in_a_child(work):
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        try:
            print(work(), flush=True)
        except MockiverseError as error:
            print(error, flush=True)
        os._exit(0)
    return child

def afresh(pause=lambda: None):
    with Mockiverse() as own:
        run = own.start("shop-spend", label="child")
        pause()
        run.call("spend", {"customer_id": 1, "amount": 20})
        return own.start(chain).call("get_data")["num_records"] > 0

world = Mockiverse()
(chain,) = world.tasks(kinds="chain", limit=1)
run = world.start(chain)
run.call("get_data")
for work in (lambda: run.call("get_data"), run.score, world.tasks, world.close, afresh):
    os.waitpid(in_a_child(work), 0)
print("num_records" in run.call("get_data"))

slow = world.start(chain, faults={"delay": 1, "seconds": 0.5})
(busy := threading.Thread(target=slow.call, args=["get_data"])).start()
while not world.runtime._uses:
    time.sleep(0.001)
os.waitpid(in_a_child(afresh), 0)
busy.join()

(opened, has_opened), (closed, has_closed) = os.pipe(), os.pipe()
child = in_a_child(lambda: afresh(lambda: (os.write(has_opened, b"."), os.read(closed, 1))))
os.read(opened, 1)
world.close()
os.write(has_closed, b".")
os.waitpid(child, 0)
"""


@on_both_stores
def test_across_an_os_fork_it_works_or_fails_at_once(prepared_training, copy_of):
    home = copy_of(prepared_training)
    done = subprocess.run(
        [sys.executable, "-c", ACROSS_A_FORK],
        env=environment(MOCKIVERSE_HOME=home),
        capture_output=True,
        text=True,
        timeout=120,
    )
    *refusals, closing, own, parents, while_busy, outliving = done.stdout.splitlines()
    assert ["before the process forked" in line for line in refusals] == [True] * 3, done.stderr
    assert (closing, own, parents, outliving) == ("None", "True", "True", "True")
    assert "while another thread was using" in while_busy
    # The second child wrote after its parent had closed the store.
    with Mockiverse(home, trace_store=SHARED_STORES.get(home)) as world:
        assert [run["calls"] for run in world.score("child")["runs"]] == [1, 1]
