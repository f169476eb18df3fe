"""Which results bear an answer out, on traces that are written here."""

import pytest

from mockiverse.core.answers.values import _value_of
from mockiverse.scoring.scorer import judge
from mockiverse.tasks.records import GoldCall, Task, TaskTurn
from mockiverse.traces.archive import Step, TracedRun
from mockiverse.traces.records import Assignment, RunRecord

pytestmark = pytest.mark.quick


def verdict_on(tool, arguments, right, calls, answer=None):
    """The gold is one call that finds `right`. Each of `calls` is a tool, arguments and rows."""
    gold = GoldCall(tool=tool, arguments=arguments, finds=right)
    turn = TaskTurn(question="Which?", answer=right, sql=None, gold=[gold])
    task = Task(id="t", domain="d", kind="selection", toolsets=[], fingerprint="f", turns=[turn])
    given = Assignment("t", "f", ["Which?"], None, None, [], None, False)
    requests = [("call", name, sent, {"rows": rows}) for name, sent, rows in calls]
    requests += [("answer", "", {"answer": answer or right, "decline": False}, {})]
    steps = [
        Step(index, 0, kind, name, sent, sent, result, None, False, None, 0, 0, "rows")
        for index, (kind, name, sent, result) in enumerate(requests)
    ]
    return judge(
        TracedRun(RunRecord("r", "d", tools=(tool,), assignment=given), steps, 1, None), task
    )


@pytest.mark.parametrize("name", ["stage", "condition", "operation", "operation_date", "key_name"])
def test_a_count_of_something_else_grounds_nothing_whatever_its_column_is_called(name):
    tool = f"count_parts_by_{name}"
    for value, mode in (("Weld", None), ("Paint", "ungrounded_answer")):
        calls = [(tool, {name: value}, [{"count": 7}])]
        assert verdict_on(tool, {name: "Weld"}, [[7]], calls).failure_mode == mode


@pytest.mark.parametrize(
    ("cell", "held", "lacking"),
    [
        ("2021-03-04 05:06:07", [2021, "2021-03", "2021-03-04"], [3, "2021-04", "2021-03-05"]),
        (-12.5, [-12.5, 12.5, 12.500000000001], [12, 12.51]),
        (12.5, ["12.50"], [-12.5]),
    ],
)
def test_a_date_holds_its_year_and_its_month_and_a_number_its_size(cell, held, lacking):
    calls = [("get_part", {}, [{"name": "Axle", "fact": cell}])]
    for value in (*held, *lacking):
        assert verdict_on("get_part", {}, [[value]], calls).passed == (value in held), value


def test_a_total_for_two_things_needs_calls_that_involve_both():
    wanted = {"stage": "Weld", "supplier": "Acme"}
    per_stage = ("count_parts_per_stage", {}, [{"stage": "Weld", "n": 7}, {"stage": "Cut", "n": 3}])
    of_acme = ("count_parts_per_stage_for_supplier", {"supplier": "Acme"}, per_stage[2])
    for call, passes in ((per_stage, False), (of_acme, True)):
        assert verdict_on("count_parts_by_both", wanted, [[7]], [call]).passed == passes


def test_the_rows_of_a_ranking_that_was_cut_are_no_count():
    for limit, passes in ((1, False), (10, True)):
        call = ("rank_parts_for_stage", {"stage": "Weld", "limit": limit}, [{"name": "Axle"}])
        assert verdict_on("count_parts_by_stage", {"stage": "Weld"}, [[1]], [call]).passed == passes


def test_a_long_result_is_not_read_again_for_each_value_of_the_answer():
    rows = [{"name": f"Part {n}"} for n in range(1_000)]

    def cells_read(length):
        right = [[row["name"]] for row in rows[-length:]]
        answer = [name.upper() for (name,) in right]
        _value_of.cache_clear()
        assert verdict_on("list_parts", {}, right, [("list_parts", {}, rows)], answer).passed
        return sum(_value_of.cache_info()[:2])

    assert cells_read(8) < cells_read(2) + len(rows)
