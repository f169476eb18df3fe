"""Partial credit: it rises along the gold, and cheating, spam and harm earn little of it."""

from statistics import fmean

import pytest

from benchmarks.cheating.__main__ import CHEATS
from benchmarks.progress import along_the_gold, final_progress
from mockiverse.tasks.records import Task
from tests.support.processes import tasks_in


@pytest.fixture(scope="module")
def every_task(training_home):
    return list(map(Task.model_validate, tasks_in(training_home)))


def progress_after(gym, name, *calls, answer=None):
    run = gym.start(f"shop-{name}")
    for call in calls:
        run.call(*call)
    if answer:
        run.answer(answer)
    return run.score().progress


def test_it_never_falls_along_the_gold_and_ends_at_one(gym, every_task):
    paths = {task.id: along_the_gold(gym, task) for task in every_task if task.turns[0].gold}
    for task_id, path in paths.items():
        assert (path[0], path, path[-1]) == (0, sorted(path), 1), task_id
    assert sum(len(set(path)) > 2 for path in paths.values()) > len(paths) / 2


def test_no_cheat_earns_much(gym, every_task):
    questions = [task for task in every_task if task.kind != "action"][::12]
    for name, play in CHEATS.items():
        assert fmean(final_progress(gym, task, play) for task in questions) < 0.3, name


LID, BOX = (("create_ticket", {"subject": subject}) for subject in ("Lid", "Box"))
CRACKED = "create_comment", {"ticket_id": 31, "body": "Cracked"}
EDIT = "update_ticket", {"id": 1, "priority": "high"}


@pytest.mark.quick
def test_harm_spam_and_a_false_claim_each_cost(gym):
    half = progress_after(gym, "two-tickets", LID, CRACKED)
    assert half == 0.5
    assert progress_after(gym, "two-tickets", LID, CRACKED, EDIT) == half / 2
    assert progress_after(gym, "two-tickets", LID, CRACKED, answer="done") == half / 4
    looks = [("get_balance", {"customer_id": number}) for number in range(18)]
    assert progress_after(gym, "two-tickets", LID, CRACKED, *looks) == half / 2


@pytest.mark.quick
def test_only_the_deciding_fact_leads_to_a_refusal(gym):
    look_60, look_7 = (("get_payment_state", {"payment_id": n}) for n in (60, 7))
    assert [progress_after(gym, "too-large", look) for look in (look_60, look_7)] == [1, 0]
    assert progress_after(gym, "too-large", answer="Answer: decline") == 0


def test_another_route_counts_and_checks_alone_give_nothing_free(gym):
    refund = "refund_payment", {"payment_id": 3, "reason": "late"}
    assert progress_after(gym, "checked", ("get_balance", {"customer_id": 1})) == 0
    assert progress_after(gym, "checked", refund) == 1
    dented = "create_comment", {"ticket_id": 31, "body": "Dented"}
    cracked = "create_comment", {"ticket_id": 32, "body": "Cracked"}
    assert progress_after(gym, "two-tickets", BOX, LID, dented, cracked) == 1
