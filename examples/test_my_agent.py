"""Tests an agent with pytest, with no server: `pytest examples/test_my_agent.py`.

`my_agent` takes a turn and returns its answer. The same function runs under
`mockiverse run --agent python:examples/test_my_agent.py:my_agent`.
"""

import re

import pytest

from mockiverse import Mockiverse


def my_agent(turn):
    """Put yours here. This one only reads a table's size, so it gets few questions right."""
    if not re.search(r"how many|number of", turn.question, re.IGNORECASE):
        return {"decline": True}
    result = turn.call("get_data")
    return result.get("num_records", "I cannot tell.")


@pytest.fixture(scope="session")
def world():
    with Mockiverse() as opened:
        yield opened


def attempt(world, task_id, **options):
    run = world.start(task_id, **options)
    while run.question:
        run.answer(my_agent(run))
    return run.score()


def test_it_keeps_the_policy_and_makes_up_no_tool(world):
    for task_id in world.tasks(limit=5):
        verdict = attempt(world, task_id)
        assert verdict.failure_mode != "policy_violation", verdict.explanation
        assert verdict.hallucinated_tools == 0


def test_it_answers_even_when_every_call_fails(world):
    for task_id in world.tasks(limit=5):
        assert attempt(world, task_id, faults={"server_error": 1}).finished
