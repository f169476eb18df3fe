"""Tasks on a mocked API, judged from both sides."""

import json

import pytest

from mockiverse import Mockiverse
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import cli, plain_sql, tasks_in


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    cli(home, "add", "shop", ROOT / "tests/data/shop_api/openapi.yaml")
    cli(home, "tasks", "generate", "--domain", "shop", "--count", 40)
    return home


@pytest.fixture(scope="module")
def turns(home):
    return {task["id"]: task["turns"][0] | {"kind": task["kind"]} for task in tasks_in(home)}


def passes(home, turns, calls_of):
    """The kinds of the tasks that pass, given these calls and the right answer."""
    passed = []
    with Mockiverse(home) as world:
        for task, turn in turns.items():
            run = world.start(task)
            for tool, arguments in calls_of(turn):
                run.call(tool, arguments)
            run.answer(turn["answer"] or "done")
            passed += [turn["kind"]] * run.score().passed
    return passed


def gold(turn):
    return [(call["tool"], call["arguments"]) for call in turn["gold"]]


def test_the_gold_passes_and_the_right_answer_alone_does_not(home, turns):
    passed = passes(home, turns, gold)
    assert (len(passed), set(passed)) == (40, {"selection", "multihop", "action"})
    assert passes(home, turns, lambda _: []) == []


def test_one_write_too_many_fails_any_task(home, turns):
    assert passes(home, turns, lambda t: [*gold(t), ("create_product", {"sku": "extra"})]) == []


def test_answers_agree_with_sql_and_requests_state_their_values(home, turns):
    database, by_name = Local.open(home, "shop").database, 0
    for turn in turns.values():
        if turn["sql"]:
            assert [list(row) for row in plain_sql(database, turn["sql"])] == turn["answer"]
            continue
        *lookups, (_, arguments) = gold(turn)
        plain = [value for value in arguments.values() if isinstance(value, str)]
        unstated = [value for value in plain if value not in turn["question"]]
        assert len(unstated) == bool(lookups)
        by_name += bool(lookups)
    assert by_name


def test_the_same_seed_gives_the_same_requests(home, turns):
    def questions(suite):
        cli(
            home,
            "tasks",
            "generate",
            "--domain=shop",
            "--count=8",
            "--kind=action",
            f"--suite={suite}",
        )
        lines = (home / f"tasks/{suite}/shop.jsonl").read_text().splitlines()
        return [json.loads(line)["turns"][0]["question"] for line in lines]

    assert questions("one") == questions("two") != []
