"""A home as the first release left it, caches and all. tests/support/released_home.py made it."""

import json
import re
import tarfile
from collections import Counter

import pytest

from mockiverse import Mockiverse
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task
from tests.support.needs import on_both_stores
from tests.support.processes import SHARED_STORES, cli, make_database, serving, store_sql, tasks_in
from tests.support.released_home import ARCHIVE


@pytest.fixture
def released(back_end, request, tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    if back_end == "postgres":
        postgres = request.getfixturevalue("postgres")
        SHARED_STORES[tmp_path / "home"] = url = postgres.empty()
        postgres.run(url.rpartition("/")[2], (tmp_path / "postgres.sql").read_text("utf-8"))
    return tmp_path / "home"


def opened(home):
    """This migrates the store."""
    return Mockiverse(home, trace_store=SHARED_STORES.get(home))


def users_files(home):
    folders = ("domains", "databases", "documents", "tasks")
    paths = (path for folder in folders for path in (home / folder).rglob("*"))
    return {path: path.read_bytes() for path in paths if path.is_file()}


def rescored(home):
    return json.loads(cli(home, "score", "--json", cwd=home.parent).stdout)["runs"]


@on_both_stores
@pytest.mark.quick
def test_its_runs_keep_their_records_and_verdicts_but_for_prose(released, back_end):
    then = json.loads((released.parent / f"{back_end}.verdicts.json").read_text("utf-8"))
    exported = (released.parent / f"{back_end}.ndjson").read_text("utf-8").splitlines()
    now = rescored(released)
    opened(released).close()
    assert store_sql(released, "SELECT version FROM store_format") != [(1,)]
    assert rescored(released) == now

    assert len({verdict["failure_mode"] for verdict in then}) >= 5
    unreadable = Counter()
    for old, new in zip(then, now, strict=True):
        if new["failure_mode"] == "unreadable_answer":
            unreadable[old["label"], old["passed"]] += 1
        else:
            del old["explanation"]
            assert {key: new[key] for key in old} == old
    # The changelog says that only a committed answer is scored. `lexical` gave a list for a number.
    assert unreadable == {("prose", True): 5, ("prose", False): 1, ("lexical", False): 1}

    records = cli(released, "trace", "export").stdout.splitlines()
    for old, new in zip(map(json.loads, exported), map(json.loads, records), strict=True):
        assert {key: new[key] for key in old} == old


@on_both_stores
@pytest.mark.quick
def test_its_tasks_run_and_its_files_stay_as_they_are(released):
    before, tasks = users_files(released), tasks_in(released)
    assert {task["version"] for task in tasks} == {1}
    with opened(released) as world:
        for task in map(Task.model_validate, tasks):
            run = world.start(task.id, label="again")
            for turn in task.turns:
                run.answer(follow_gold(run, turn))
        assert Counter(run["passed"] for run in world.score("again")["runs"]) == {True: 22}
    assert users_files(released) == before


def test_its_calls_give_the_same_results_and_its_tasks_verify(released):
    ((run_id,),) = store_sql(released, "SELECT id FROM runs WHERE label = 'open'")
    for replayed in ("standing:shop", "standing:bakery", run_id):
        assert "0 of 1 results changed" in cli(released, "trace", "replay", replayed).stdout
    cli(released, "tasks", "verify", "--suite=mine")


@on_both_stores
def test_a_run_that_it_left_in_mid_chain_goes_on_from_its_handle(released):
    ((run_id, task_id),) = store_sql(released, "SELECT id, task_id FROM runs WHERE label = 'open'")
    ((output,),) = store_sql(released, "SELECT tool_output FROM trace WHERE run_id = ?", run_id)
    (turn,) = Task.model_validate(next(t for t in tasks_in(released) if t["id"] == task_id)).turns
    handles = [json.loads(output)["handle"]]
    with serving(released) as http:
        for call in turn.gold[1:]:
            reply = http.post(f"/runs/{run_id}/tools/{call.tool}", json=call.with_handles(handles))
            handles.append(reply.raise_for_status().json().get("handle"))
        http.post(f"/runs/{run_id}/answer", json={"answer": turn.answer}).raise_for_status()
    assert [run["passed"] for run in rescored(released) if run["label"] == "open"] == [True]


def first_task(change):
    def edit(home):
        path = home / "tasks/mine/shop.jsonl"
        first, *others = path.read_text("utf-8").splitlines()
        change(task := json.loads(first))
        path.write_text("\n".join([json.dumps(task), *others]), "utf-8")

    return edit


def domain_file(old, new):
    def edit(home):
        path = home / "domains/shop.yaml"
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")

    return edit


def unknown_in_a_call(task):
    task["version"] = 2
    task["turns"][0]["gold"][0]["undo"] = True


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (first_task(lambda t: t.update(version=3, undo=1)), "shop.jsonl, line 1: version: a newer"),
        (first_task(lambda t: t.update(version=2, undo=1)), "shop.jsonl, line 1: undo: .*a newer"),
        (first_task(unknown_in_a_call), "shop.jsonl, line 1: turns.0.gold.0.undo: .*a newer"),
        (domain_file("version: 1", "version: 3\nundo: 1"), "shop.yaml, line 3.*a newer"),
        (domain_file("version: 1", "version: 2\nundo: 1"), "shop.yaml, line 4.*undo"),
        (domain_file("catalogue: 1", "catalogue: 99"), "shop.yaml, line 4.*catalogue"),
    ],
)
def test_a_file_from_a_newer_release_is_refused_by_name_and_left_as_it_is(released, edit, said):
    edit(released)
    before = users_files(released)
    chosen = ("--domain=shop", "--suite=mine")
    assert re.search(said, cli(released, "tasks", "generate", *chosen, status=2).stderr)
    # A domain that cannot be read is a set-up error of each task, and so a check that failed.
    verified = cli(released, "tasks", "verify", *chosen, status=1 if "yaml" in said else 2)
    assert re.search(said, verified.stdout + verified.stderr)
    assert users_files(released) == before


@pytest.mark.parametrize(
    "change", [lambda t: t.update(note="mine"), lambda t: t.update(note=t.pop("version"))]
)
def test_a_task_of_version_1_may_still_have_fields_of_the_users_own(released, change):
    first_task(change)(released)
    with opened(released) as world:
        assert len(world.tasks(suite="mine")) == 16


def test_replaced_tasks_from_a_newer_release_are_refused_by_name(released):
    cli(released, "tasks", "generate", "--domain=shop", "--suite=mine", "--count=1", "--seed=5")
    (retired,) = released.glob("tasks/.*/*.sqlite")
    make_database(retired, "PRAGMA user_version = 99")
    refusal = cli(released, "score", "--label=oracle", status=2, cwd=released.parent).stderr
    assert f"A newer Mockiverse wrote {retired}" in refusal
