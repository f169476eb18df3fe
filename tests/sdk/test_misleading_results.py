"""What a tool returns, and what an agent returns, cannot be taken for something else."""

import pytest

from mockiverse import Mockiverse, MockiverseError
from tests.support.processes import cli
from tests.support.shop import add_shop

QUIZ = """
tools:
  get_quiz:
    description: A record with a field that has the name of one of ours.
    sql: SELECT 'Who won?' AS next_question
    result: $row
"""
SCENARIO = """
- name: rename
  request: Rename ticket 1 to Lid.
  toolsets: [api]
  calls: [update_ticket: {id: 1, subject: Lid}]
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    home = add_shop(tmp_path_factory.mktemp("misleading") / "home", more=QUIZ)
    (home / "scenario.yaml").write_text(SCENARIO)
    cli(home, "tasks", "add", home / "scenario.yaml")
    with Mockiverse(home) as world:
        yield world


def test_a_record_with_a_next_question_does_not_end_the_turn(shop):
    run = shop.start("shop-rename")
    asked = run.question
    assert run.call("get_quiz") == {"next_question": "Who won?"}
    assert (run.question, run.history) == (asked, [])


def test_an_async_agent_is_refused_by_the_plain_api(shop):
    async def agent(run):
        return "done"

    with pytest.raises(MockiverseError, match="AsyncMockiverse"):
        shop.start("shop-rename").play(agent)
