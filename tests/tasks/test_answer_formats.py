"""The format that a turn gets, and what an agent is told of it."""

import json
import re

import pytest

from mockiverse import Mockiverse
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task, TaskTurn
from tests.support.processes import cli, make_database, tasks_in

pytestmark = pytest.mark.quick


def shape(answer_format):
    starts = ("a list", "rows", "a number", "a date")
    return next((start for start in starts if answer_format.startswith(start)), "a value")


@pytest.mark.parametrize(
    ("sql", "rows", "expected"),
    [
        ("SELECT count(*) FROM t WHERE height_cm > 5", [[3]], "a number"),
        ("SELECT sum(t.amount_cents) FROM t", [[391]], "a number, in cents"),
        ("SELECT sum(amount_cents) / 100.0 FROM t", [[3.91]], "a number"),
        ("SELECT sum(amount_cents) / 100.0 AS total_usd FROM t", [[3.91]], "a number, in USD"),
        ("SELECT 100.0 * sum(won) / count(*) FROM t", [[12.5]], "a number"),
        ("SELECT min(age), max(age) FROM t", [[1, 9]], "one row of min age and max age"),
        ("SELECT iif(count(*) > 1, 'Yes', 'No') FROM t", [["Yes"]], "the value"),
        ("SELECT strftime('%Y', born) FROM t LIMIT 1", [["1990"]], "the value"),
        ("SELECT name FROM t WHERE city = 'limit 1'", [["Ada"]], "a list of names"),
        ("SELECT name FROM t ORDER BY age LIMIT 1", [["Ada"]], "the name"),
        ("SELECT name FROM t ORDER BY age LIMIT 1, 5", [["Ada"]], "a list of names"),
        ("SELECT name FROM t WHERE age = (SELECT max(age) FROM t)", [["Ada"]], "a list of names"),
        ("WITH a AS (SELECT 1 LIMIT 1) SELECT DISTINCT id FROM t", [[7]], "a list of ids"),
        ("SELECT max(born) FROM t", [["1990-01-02"]], "a date"),
        ("SELECT city, count(*) FROM t GROUP BY 1", [["Rome", 2]], "rows of city and count"),
        (
            'SELECT "first name", weight_kg FROM t LIMIT 1',
            [["Ada", 60]],
            "one row of first name and weight kg (in kg)",
        ),
        (None, [["Ada"]], "a list of values"),
    ],
)
def test_a_turn_with_no_format_gets_one_from_its_sql_and_not_its_row_count(sql, rows, expected):
    assert TaskTurn(question="Which?", answer=rows, sql=sql, gold=[]).answer_format == expected


@pytest.mark.parametrize(
    ("question", "unit"),
    [("What percentage won?", "percent"), ("How long is it, in minutes?", "minutes")],
)
def test_a_question_can_give_the_unit_of_a_calculation(question, unit):
    turn = TaskTurn(
        question=question, answer=[[2.5]], sql="SELECT 100 * sum(a) / 6 FROM t", gold=[]
    )
    assert turn.answer_format == f"a number, in {unit}"


def test_version_1_tasks_get_formats_of_the_shapes_that_the_generator_gives(task_home, tasks):
    old = json.loads(json.dumps(tasks))
    for task in old:
        task |= {"version": 1, "id": f"old-{task['id']}"}
        for turn in task["turns"]:
            del turn["answer_format"]
    (task_home / "tasks/old").mkdir()
    (task_home / "tasks/old/crm.jsonl").write_text("\n".join(map(json.dumps, old)))
    with Mockiverse(task_home) as world:
        for stored, task in zip(map(Task.model_validate, old), tasks, strict=True):
            run = world.start(stored.id)
            for turn, generated in zip(stored.turns, task["turns"], strict=True):
                assert shape(turn.answer_format) == shape(generated["answer_format"]), turn
                assert f"gives {turn.answer_format}" in run.question
                run.answer(follow_gold(run, turn))
            assert (stored.version, run.score().passed) == (2, True)


def test_a_generated_question_states_its_columns_unit(tmp_path):
    rows = ", ".join(f"({n}, 'Box {n}x', {n * 37 % 101}, {n * 53 % 97}.5)" for n in range(60))
    script = f"""
        CREATE TABLE boxes (id INTEGER PRIMARY KEY, name TEXT, fee_cents INT, mass_kg REAL);
        INSERT INTO boxes VALUES {rows}"""
    cli(tmp_path / "home", "add", "boxes", make_database(tmp_path / "boxes.db", script))
    cli(tmp_path / "home", "tasks", "generate", "--domain=boxes", "--count=40")
    stated = set()
    for task in tasks_in(tmp_path / "home"):
        (turn,) = task["turns"]
        call = turn["gold"][-1]
        if call["tool"].endswith(("_sum", "_mean")) or re.search("fee|mass", str(call["reads"])):
            column = str(call["reads"] or call["arguments"])
            stated.add(("fee" in column, turn["answer_format"]))
    assert stated == {(True, "a number, in cents"), (False, "a number, in kg")}


def test_an_imported_question_states_its_unit_and_another_unit_fails(tmp_path):
    home = tmp_path / "home"
    (tmp_path / "fees.csv").write_text("id,ticket,fee_cents\n1,T-1,275\n2,T-2,1900\n3,T-3,40\n")
    (tmp_path / "q.csv").write_text(
        "question,SQL\nHow much was ticket T-1?,SELECT fee_cents FROM fees WHERE ticket = 'T-1'\n"
    )
    cli(home, "add", "fees", tmp_path / "fees.csv", "--queries", tmp_path / "q.csv")
    task = Task.model_validate(tasks_in(home)[0])
    with Mockiverse(home) as world:
        for reply, passes in (("275", True), ("275 cents", True), ("$275", False)):
            run = world.start(task.id)
            assert "a number, in cents" in run.question
            follow_gold(run, task.turns[0])
            run.answer(f"Answer: {reply}")
            assert run.score().failure_mode == (None if passes else "wrong_answer")


def test_a_policy_for_a_topic_comes_with_the_questions_own_topic(world, tasks):
    topics = set()
    for task in (task for task in tasks if task["policy"] and task["policy"]["topic"]):
        run = world.start(task["id"])
        assert f"For questions about {task['policy']['topic']}," in run.instructions
        assert "count as questions about sales and no other" in run.instructions
        topics.add(task["policy"]["topic"] == "sales")
    assert topics == {True, False}


def test_the_request_for_an_answer_changes_no_search(world, tasks):
    for task in tasks:
        run, question = world.start(task["id"]), task["turns"][0]["question"]
        assert run.question != question
        assert run.list_tools(run.question, 10) == run.list_tools(question, 10)
        if task["kind"] == "documents":
            found = [run.call("query_crm", {"question": q}) for q in (run.question, question)]
            assert found[0] == found[1]
