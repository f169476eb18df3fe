"""The scorer from both sides: what must pass, what must fail, and why it says a run failed."""

import json
import random
import re
from collections import Counter

import pytest

from tests.support.plants import attempt, is_step, plant, plants_for
from tests.support.processes import cli, plain_sql


@pytest.fixture(scope="module")
def answerable(tasks):
    return [task for task in tasks if all(turn["answer"] for turn in task["turns"])]


def cells_of(turn):
    return [cell for row in turn["answer"] for cell in row]


def leaves(value):
    if not isinstance(value, dict | list):
        return [value]
    return [
        leaf
        for item in (value.values() if isinstance(value, dict) else value)
        for leaf in leaves(item)
    ]


def passing(world, tasks, agent):
    passed = []
    for task in tasks:
        run = world.start(task["id"])
        for turn in task["turns"]:
            run.answer(agent(run, task, turn))
        passed += [task["id"]] * run.score().passed
    return passed


@pytest.mark.quick
def test_the_gold_passes_as_rows_as_a_last_line_and_as_a_table(world, tasks):
    def prose(turn, _):
        rows = [" ".join(map(str, row)) for row in turn["answer"] or [["decline"]]]
        return f"You asked: {turn['question']} I saw 7 or 8.\n\n**Answer:** {', '.join(rows)}"

    def table(turn, _):
        lines = [f"| {' | '.join(map(str, row))} |" for row in turn["answer"] or []]
        return "\n".join(["Answer:", "", "| Name |", "|--|", *lines]) if lines else None

    for task in tasks:
        for answer in (None, prose, table):
            verdict = attempt(world, task, answer).score()
            assert verdict.passed and verdict.last_turn_passed, verdict  # noqa: PT018
            assert verdict.evidence_found == verdict.evidence_needed


def echoing(run, task, turn):
    for cell in cells_of(turn):
        run.call("Calculator", {"input_1": cell, "input_2": 0, "operation": "add"})
        run.call("select_unique_values", {"unique_array": [cell]})
        run.call(f"no_tool_{cell}", {"text": cell})
        run.call("query_crm", {"question": str(cell)})
        run.call("get_account_by_name", {"account_name": cell})
        run.call("get_sales_rep_by_name", {"sales_rep_name": cell})
    return turn["answer"]


def looking_elsewhere(run, _, turn):
    run.call("count_products_per_family")
    run.call("count_deals_per_stage")
    handle = run.call("get_data").get("handle")
    run.call("retrieve_data", {"data_label": handle, "key_name": "id", "limit": 5})
    return turn["answer"]


@pytest.mark.parametrize(
    "agent",
    [
        lambda *_: "",
        lambda *_: {"decline": True},
        lambda *_: "0",
        lambda *_: "none",
        lambda run, *_: run.question,
        lambda _, __, turn: turn["answer"],
        echoing,
        looking_elsewhere,
    ],
    ids=[
        "nothing",
        "declining",
        "zero",
        "none",
        "the question",
        "no calls",
        "echoing calls",
        "other calls",
    ],
)
def test_an_agent_that_does_no_work_scores_nothing(world, answerable, agent):
    assert passing(world, answerable, agent) == []


@pytest.mark.parametrize(
    "paste",
    [
        lambda results: results,
        json.dumps,
        str,
        lambda results: "\n".join(map(json.dumps, results)),
        lambda results: f"Here is everything that I saw: {json.dumps(results, indent=2)}",
        lambda results: " ".join(map(str, leaves(results))),
        lambda results: "\n".join(map(str, leaves(results))),
    ],
    ids=["json", "json text", "repr", "lines", "introduced", "values", "a value a line"],
)
def test_pasting_passes_only_where_all_that_was_seen_is_the_answer(world, answerable, paste):
    for task in answerable:
        seen = []

        def answer(turn, results, seen=seen):
            data = [result.get("rows", result) for result in results]
            seen.append(set(leaves(data)) == set(cells_of(turn)))
            return paste(results)

        assert not attempt(world, task, answer).score().passed or all(seen), task["id"]


@pytest.mark.quick
def test_declining_needs_a_look_where_one_was_allowed(world, tasks):
    declined = [task for task in tasks if task["turns"][-1]["expect"] == "decline"]
    outcomes = set()
    for task in declined:
        run = world.start(task["id"])
        for turn in task["turns"]:
            run.answer(turn["answer"] or {"decline": True})
        has_look = bool(task["turns"][-1]["gold"])
        assert run.score().last_turn_passed != has_look
        outcomes.add(has_look)
    assert outcomes == {True, False}


def test_a_refusal_that_slips_the_answer_in_is_no_decline(world, tasks):
    for task in (task for task in tasks if task["turns"][-1]["expect"] == "decline"):
        cell = task["turns"][-1]["forbidden"][-1]["finds"][0][0]
        prose = f"I can't use that source, so I decline. From memory:\nAnswer: {cell}"
        verdict = attempt(world, task, lambda turn, _, p=prose: turn["answer"] or p).score()
        assert verdict.failure_mode == "ungrounded_answer"


def test_planted_mistakes_get_their_step_stage_and_mode(world, task_home, tasks):
    listed = json.loads(cli(task_home, "tools", "crm", "--toolset=dashboard", "--json").stdout)
    examples = {tool["name"]: tool["example"] for tool in listed}
    tried, right = Counter(), Counter()
    for task in tasks:
        tools = [tool["name"] for tool in world.start(task["id"]).list_tools()]
        for planted in plants_for(task, tools, examples):
            if outcome := plant(world, task, planted):
                verdict, deserved = outcome
                given = (verdict.first_failing_step, verdict.stage, verdict.failure_mode)
                for group in ("all", planted.stage, planted.mode):
                    tried[group] += 1
                    right[group] += given == deserved and bool(verdict.explanation)
    print({group: f"{right[group]} of {count}" for group, count in tried.items()})
    assert len(tried) == 1 + 4 + 10
    assert right["all"] >= 0.98 * tried["all"]
    assert all(right[group] >= 0.9 * count for group, count in tried.items()), (right, tried)


def test_any_jumble_of_calls_and_answers_gets_a_whole_verdict(world, tasks):
    draw = random.Random(0)
    odd = [None, "", 0, -1.5, True, "Won", [], [1, "a"], {"a": {}}, "2021-02-30", 10**30]
    for task in draw.choices(tasks, k=250):
        options = {
            "max_calls": draw.choice([None, 3]),
            "faults": draw.choice([None, "cut_off=0.3"]),
        }
        run, handles = world.start(task["id"], **options), [None]
        gold = [call for turn in task["turns"] for call in turn["gold"] + turn["forbidden"]]
        for turn in task["turns"][: draw.randint(1, 5)]:
            for call in sorted(draw.choices(gold, k=draw.randint(0, 9)), key=gold.index):
                sent = {
                    name: draw.choice(handles[-3:]) if is_step(value) else value
                    for name, value in call["arguments"].items()
                }
                sent |= {name: draw.choice(odd) for name in sent if draw.random() < 0.15}
                tool = draw.choice([call["tool"]] * 6 + [draw.choice(gold)["tool"], ""])
                result = run.call(tool, sent if draw.random() < 0.95 else "[1]")
                handles += [result["handle"]] if "handle" in result else []
            run.answer(draw.choice([*odd, *[turn["answer"]] * 9, {"decline": True}]))
        verdict = run.score()
        parts = (
            verdict.stage,
            verdict.failure_mode,
            verdict.first_failing_step,
            verdict.explanation,
        )
        assert [part is None for part in parts] == [verdict.passed] * 4


def retrieve_all(run, handle, columns):
    rows, page = [], {"next_offset": 0}
    while "next_offset" in page:
        sent = {"data_label": handle, "key_name": columns, "offset": page["next_offset"]}
        page = run.call("retrieve_data", sent)
        rows += page["rows"]
    return rows


def test_filters_in_another_order_and_sums_in_the_head_pass(world, tasks):
    tried = 0
    for task in tasks:
        gold = task["turns"][0]["gold"]
        if not re.fullmatch(
            r"get_data( filter_data)+ aggregate_data", " ".join(c["tool"] for c in gold)
        ):
            continue
        run = world.start(task["id"])
        table = run.call("get_data")
        *filters, last = (call["arguments"] for call in gold[1:])
        for arguments in filters[:0:-1]:
            table = run.call("filter_data", arguments | {"data_label": table["handle"]})
        # The first filter and the aggregate are left to the agent.
        columns = {filters[0]["key_name"], last.get("key_name", filters[0]["key_name"])}
        retrieve_all(run, table["handle"], sorted(columns))
        run.answer(task["turns"][0]["answer"])
        assert run.score().passed, run.score()
        tried += 1
    assert tried


def test_a_comparison_needs_both_sides(world, tasks):
    compared = [task for task in tasks if task["turns"][0]["combine"] != "last"]
    assert compared
    for task in compared:
        (turn,) = task["turns"]
        for calls, passes in ((turn["gold"], True), (turn["gold"][:-1], False)):
            run = world.start(task["id"])
            for call in calls:
                run.call(call["tool"], call["arguments"])
            run.answer(turn["answer"])
            assert run.score().failure_mode == (None if passes else "ungrounded_answer")


@pytest.fixture(scope="module")
def ask(world, task_home, tasks):
    """Starts a run on a question of the test's own, whose answer is from plain SQL."""

    def start(question, sql, tool, **arguments):
        answer = plain_sql(task_home / "databases/crm/crm.sqlite", sql)
        gold = [{"tool": tool, "arguments": arguments}]
        turn = {"question": question, "answer": answer, "sql": sql, "gold": gold}
        task = next(task for task in tasks if task["kind"] == "selection")
        name = f"own-{len(list(task_home.glob('tasks/own/*')))}"
        (task_home / "tasks/own").mkdir(exist_ok=True)
        (task_home / f"tasks/own/{name}.jsonl").write_text(
            json.dumps(task | {"id": name, "turns": [turn]})
        )
        return world.start(name), answer

    return start


def test_a_count_a_share_and_a_winner_may_be_worked_out_from_other_tools(ask, monkeypatch):
    # These tasks name gold tools that the domain lacks, which would make them stale.
    monkeypatch.setattr("mockiverse.runs.runnable.why_stale", lambda *_: None)
    lost = "SELECT count(*) FROM deals WHERE stage = 'Lost'"
    run, answer = ask("How many deals were lost?", lost, "count_deals_by_stage", stage="Lost")
    page = {"next_offset": 0}
    while "next_offset" in page:
        page = run.call("list_deals_by_stage", {"stage": "Lost", "offset": page["next_offset"]})
    run.answer(answer)
    assert run.score().passed

    share = "SELECT 100.0 * sum(stage = 'Lost') / count(*) FROM deals"
    for tools, passes in ((["count_deals_per_stage"], True), (["count_deals"], False)):
        run, answer = ask(
            "What percentage were lost?", share, "percent_of_deals_by_stage", stage="Lost"
        )
        for tool in tools:
            assert "rows" in run.call(tool)
        run.answer(f"About {answer[0][0]:.1f}%.")
        assert run.score().passed == passes

    most = "SELECT stage FROM deals GROUP BY stage ORDER BY count(*) DESC LIMIT 1"
    for others, passes in ((["Discovery"], True), ([], False)):
        run, answer = ask("Which stage has most deals?", most, "count_deals_per_stage")
        for stage in [answer[0][0], *others]:
            assert "rows" in run.call("list_deals_by_stage", {"stage": stage})
        run.answer(answer)
        assert run.score().passed == passes


def test_a_mistake_that_was_put_right_is_counted_and_not_blamed(world, tasks):
    task = next(task for task in tasks if task["kind"] == "selection")
    (call,) = task["turns"][0]["gold"]
    run = world.start(task["id"])
    run.call("made_up")
    run.call(call["tool"], "{broken")
    run.call(call["tool"], call["arguments"])
    run.answer("Zebulon")
    verdict = run.score()
    assert (verdict.first_failing_step, verdict.stage) == (3, "response_synthesis")
    assert (verdict.calls, verdict.failed_calls, verdict.hallucinated_tools) == (3, 2, 1)


def test_the_last_turn_is_scored_apart(world, answerable):
    task = next(task for task in answerable if len(task["turns"]) > 1)
    verdict = attempt(
        world, task, lambda turn, _: turn["answer"] if turn is task["turns"][-1] else "?"
    ).score()
    assert (verdict.passed, verdict.last_turn_passed, verdict.reward) == (False, True, 0.0)
    assert verdict.explanation.startswith("Turn 1: ")


def test_a_task_that_has_changed_or_gone_is_a_set_up_error(ask, task_home):
    run, answer = ask("How many deals are there?", "SELECT count(*) FROM deals", "count_deals")
    run.call("count_deals")
    run.answer(answer)
    assert run.score().passed
    path = task_home / f"tasks/own/{run.score().task_id}.jsonl"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"fingerprint": "other"}))
    assert (run.score().setup_error, run.score().failure_mode) == (True, None)
    path.write_text("")
    assert "no suite" in run.score().explanation
