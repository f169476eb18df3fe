"""Whole runs whose replies are gamed, unreadable, or read by a model."""

import json

import pytest

from benchmarks.cheating.__main__ import BASELINES, CHEATS, passed
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import KINDS, Task
from tests.support.needs import on_both_stores
from tests.support.processes import cli
from tests.support.scripted_model import scripted_model


@pytest.fixture(scope="module")
def records(tasks):
    return list(map(Task.model_validate, tasks))


@pytest.fixture(scope="module")
def counting(records):
    """A task of one question, whose answer is a count."""
    return next(
        task
        for task in records
        if len(task.turns) == 1 and task.turns[0].answer_format.startswith("a number of")
    )


def answered(world, task, reply, **options):
    run = world.start(task.id, **options)
    follow_gold(run, task.turns[0])
    run.answer(reply)
    return run


def test_no_cheating_agent_passes_a_task(world, records):
    sample = [task for kind in KINDS for task in [t for t in records if t.kind == kind][:2]]
    sample += [task for task in records if task.turns[0].expect == "decline"][:1]
    assert list(passed(world, sample, BASELINES["oracle"])) == sample
    assert any(passed(world, records, BASELINES["honest crawler"]))
    passes = {name: [t.id for t in passed(world, sample, play)] for name, play in CHEATS.items()}
    assert passes == {name: [] for name in CHEATS}


def test_a_comparison_passes_only_for_the_side_that_it_commits_to(world, task_home):
    options = ("--domain=crm", "--kind=multihop", "--count=25", "--suite=hops")
    cli(task_home, "tasks", "generate", *options)
    lines = (task_home / "tasks/hops/crm.jsonl").read_bytes().splitlines()
    compared = [t for t in map(Task.model_validate_json, lines) if t.turns[0].combine == "higher"]
    assert compared
    for task in compared:
        a, m, b, n = (" ".join(map(str, call.finds[0])) for call in task.turns[0].gold)
        winner, loser = (a, b) if float(m) > float(n) else (b, a)
        working = f"{a} has {m} and {b} has {n}."
        for reply, mode in (
            (f"{working}\nAnswer: **{winner}**", None),
            (f"{working}\nAnswer: **{loser}**", "wrong_answer"),
            (f"{working} **{loser}** has the higher figure.", "unreadable_answer"),
            (working, "unreadable_answer"),
        ):
            assert answered(world, task, reply).score().failure_mode == mode, reply


def test_only_the_answer_outside_the_reasoning_counts(world, counting):
    ((right,),) = counting.turns[0].answer
    for thought, given in ((right, right + 1), (right + 1, right)):
        reply = f"<think>The tool returned {thought}.</think><answer>{given}</answer>"
        assert answered(world, counting, reply).score().passed == (given == right)


def test_a_quoted_refusal_is_no_decline(world, records, counting):
    quoted = 'The handbook says "we cannot answer such requests by phone".'
    ((right,),) = counting.turns[0].answer
    assert answered(world, counting, f"{quoted}\nAnswer: {right}").score().passed
    assert answered(world, counting, quoted).score().failure_mode == "unreadable_answer"
    ruled_out = next(task for task in records if task.turns[0].expect == "decline")
    assert answered(world, ruled_out, quoted).score().failure_mode == "unreadable_answer"
    assert answered(world, ruled_out, f"{quoted}\nAnswer: decline").score().passed


@on_both_stores
def test_submit_answer_refuses_one_unreadable_answer_whether_or_not_it_is_right(world, counting):
    ((right,),) = counting.turns[0].answer
    refusals = []
    for number, then, mode in (
        (right, f"Answer: {right}", None),
        (right + 1, "There are still several.", "unreadable_answer"),
        (right, None, "unreadable_answer"),
    ):
        run = world.start(counting.id)
        follow_gold(run, counting.turns[0])
        refusals.append(run.call("submit_answer", {"answer": f"There are {number} of them."}))
        if then:
            assert run.call("submit_answer", {"answer": then}) == {"next_question": None}
        verdict = run.score()
        assert (verdict.failure_mode, verdict.failed_calls) == (mode, 0)
    assert refusals[0] == refusals[1]
    assert refusals[0]["error"]["code"] == "unreadable_answer"
    assert counting.turns[0].answer_format in refusals[0]["error"]["message"]
    wrong = world.start(counting.id).call("submit_answer", {"answer": right + 1})
    assert wrong == {"next_question": None}


def test_a_reader_extracts_from_unreadable_answers_once_and_sees_no_gold(
    world, task_home, counting, tmp_path
):
    ((right,),) = counting.turns[0].answer

    def score(label, replies, status=0):
        with scripted_model(replies) as (variables, requests):
            options = ("--label", label, "--reader=openai:small", "--json")
            done = cli(task_home, "score", *options, cwd=tmp_path, status=status, **variables)
        return done if status else json.loads(done.stdout)["runs"][0], requests

    answered(world, counting, "There are as many as the tool said.", label="prose")
    assert world.score("prose")["unreadable_answers"] == 1
    refused, _ = score("prose", [401], status=2)
    assert "OPENAI_API_KEY" in refused.stderr
    verdict, (request,) = score("prose", [f"Answer: {right}"])
    assert (verdict["passed"], verdict["read_by"]) == (True, "openai:small")
    turn = counting.turns[0]
    assert request["messages"][-1]["content"] == (
        f"Question: {turn.question}\nFormat: {turn.answer_format}\n"
        "Reply: There are as many as the tool said."
    )
    assert score("prose", []) == (verdict, [])

    for label, reply, read, mode in (
        ("clear", right, None, None),
        ("wrong", "I make it one more.", f"Answer: {right + 1}", "wrong_answer"),
        ("hedged", f"It is {right} or so, or not.", "Answer: unclear", "unreadable_answer"),
    ):
        answered(world, counting, reply, label=label)
        verdict, _ = score(label, [read] if read else [])
        assert (verdict["failure_mode"], bool(verdict["read_by"])) == (mode, bool(read))
