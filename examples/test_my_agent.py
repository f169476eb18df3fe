"""Tests an agent with pytest, with no server: `pytest examples/test_my_agent.py`.

`my_agent` takes a turn and returns its answer. The same function runs under
`mockiverse run --agent python:examples/test_my_agent.py:my_agent`.
"""

import re


def my_agent(turn):
    """Put yours here. This one only reads a table's size, so it gets few questions right."""
    if not re.search(r"how many|number of", turn.question, re.IGNORECASE):
        return {"decline": True}
    result = turn.call("get_data")
    return result.get("num_records", "I cannot tell.")


def test_it_keeps_the_policy_and_makes_up_no_tool(mockiverse):
    for task in mockiverse.tasks(limit=5):
        verdict = mockiverse.attempt(task, my_agent)
        assert verdict.failure_mode != "policy_violation", verdict.explanation
        assert verdict.hallucinated_tools == 0


def test_it_answers_even_when_every_call_fails(mockiverse):
    for task in mockiverse.tasks(limit=5):
        assert mockiverse.attempt(task, my_agent, faults={"server_error": 1}).finished
