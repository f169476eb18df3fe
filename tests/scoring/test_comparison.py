"""The paired test, against enumeration and SciPy's figures, and what `--compare` makes of it."""

import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mockiverse.scoring.comparison import compare, sentences
from mockiverse.scoring.significance import Pair, PairedTest, adjusted_p
from tests.support.verdicts import runs_of

pytestmark = pytest.mark.quick


def once_each(broke, fixed, same=0):
    return [Pair(1, 1, 0, 1)] * broke + [Pair(0, 1, 1, 1)] * fixed + [Pair(1, 1, 1, 1)] * same


@st.composite
def pairs(draw, *, equal=True):
    before = draw(st.integers(1, 5))
    after = before if equal else draw(st.integers(1, 23))
    return Pair(draw(st.integers(0, before)), before, draw(st.integers(0, after)), after)


@given(st.lists(pairs(), min_size=1, max_size=8))
def test_p_values_are_those_of_trying_every_sign(tasks):
    changes = [Fraction(p.passed_after - p.passed_before, p.runs_before) for p in tasks]
    sums = [sum(flipped) for flipped in itertools.product(*((c, -c) for c in changes))]
    test, seen = PairedTest(tasks), sum(changes)
    assert test.p_drop == pytest.approx(sum(s <= seen for s in sums) / len(sums))
    assert test.p_value == pytest.approx(sum(abs(s) >= abs(seen) for s in sums) / len(sums))


@pytest.mark.parametrize(
    ("broke", "fixed", "p_value"), [(7, 1, 0.0703125), (25, 44, 0.029493), (540, 460, 0.012444)]
)
def test_with_one_run_of_each_task_it_is_mcnemars_test(broke, fixed, p_value):
    """The figures are from `scipy.stats.binomtest`."""
    assert PairedTest(once_each(broke, fixed, 50)).p_value == pytest.approx(p_value, rel=0.005)


@given(st.lists(pairs() | pairs(equal=False), min_size=1, max_size=30))
def test_the_interval_holds_the_change_and_agrees_with_the_test(tasks):
    test = PairedTest(tasks)
    low, high = test.interval()
    assert -1 <= low <= round(test.change, 4) <= high <= 1
    assert low <= 0 <= high if test.p_value > 0.05 else not low < 0 < high


def test_few_tasks_with_no_change_leave_a_wide_interval():
    assert PairedTest(once_each(0, 0, 20)).interval() == [-0.126, 0.126]


def test_a_group_adds_only_the_false_alarms_that_it_can_raise():
    hurt = (PairedTest(once_each(6, 0, 14)), 0.2)
    too_few = (PairedTest(once_each(2, 2)), 0.2)
    too_steady = (PairedTest(once_each(10, 9, 100)), 0.2)
    flaky = (PairedTest(once_each(5, 5, 10)), 0.2)
    assert adjusted_p(1 / 64, [hurt, too_few, too_steady]) == 1 / 64
    assert adjusted_p(1 / 64, [hurt, flaky]) == 1 / 64 + 11 / 1024  # nine or ten of its ten fall


def test_repeats_of_one_task_are_not_evidence_about_the_others():
    steady = ["+" * 50] * 9
    found = compare(runs_of("chain", [*steady, "+" * 50]), runs_of("chain", [*steady, "-" * 50]))
    assert (found["change"], found["p_value"], found["significant"]) == (-0.1, 1, False)


def test_more_runs_on_one_side_are_not_a_change():
    """An agent that fails one run in five: a single run mostly passes, and five mostly do not."""
    found = compare(runs_of("chain", ["+"] * 8), runs_of("chain", ["++-++"] * 8))
    assert not found["significant"]
    assert compare(runs_of("chain", ["+"] * 8), runs_of("chain", ["-----"] * 8))["significant"]


def test_a_flaky_agent_run_twice_is_within_noise():
    before = runs_of("chain", ["+"] * 28 + ["-"] * 20 + ["+"] * 62)
    after = runs_of("chain", ["-"] * 28 + ["+"] * 20 + ["+"] * 62)
    assert sentences(compare(before, after)) == [
        "-7.3 points on 110 shared tasks (95% interval -19.4 to +5.2). This is within noise."
    ]


def test_reruns_are_seldom_called_a_change_in_any_kind():
    draw, kinds = random.Random(0), ("chain", "selection", "multihop", "documents", "multisource")

    def run():
        tasks = {kind: ["".join(draw.choices("+-", k=3)) for _ in range(20)] for kind in kinds}
        return [verdict for kind in kinds for verdict in runs_of(kind, tasks[kind])]

    found = [compare(run(), run())["by_kind"].values() for _ in range(100)]
    assert sum(any(kind["significant"] for kind in each) for each in found) <= 5


def test_a_kind_that_collapses_is_named_even_where_the_total_is_level():
    before = runs_of("multihop", ["+"] * 10) + runs_of("chain", ["-"] * 10)
    after = runs_of("multihop", ["-"] * 10) + runs_of("chain", ["+"] * 10)
    assert sentences(compare(before, after))[1:] == [
        "The kind chain has a significant rise, of +100.0 points.",
        "The kind multihop has a significant drop, of -100.0 points.",
    ]


def test_set_up_errors_are_left_out_and_counted():
    before = runs_of("chain", ["++"] * 21)
    found = compare(before, runs_of("chain", ["!!"] * 10 + ["+!"] * 10))
    assert (found["change"], found["broke"], found["shared_tasks"]) == (0, [], 10)
    assert (found["setup_errors"], found["other_tasks"]) == (30, 1)
    assert sentences(compare(before, runs_of("chain", ["!"] * 21))) == [
        "They share no task that can be compared.",
        "Left out as set-up errors: 21 runs.",
    ]
