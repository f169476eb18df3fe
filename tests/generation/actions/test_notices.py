"""The notices of `hard` tasks, against a reader of their texts and through the real executor."""

import pytest

from benchmarks.cheating.actions import ORACLE, passes, writes_of
from mockiverse import Mockiverse
from mockiverse.generation.actions.notices import sentences
from tests.support.lending_library import MAY_WAIVE, WRITES, generated
from tests.support.notice_reader import NoticeReader
from tests.support.processes import plain_sql


@pytest.fixture(scope="module")
def tasks(home):
    return [task for task in generated(home, "hard", "--count=30") if task.notices]


@pytest.fixture(scope="module")
def world(home, tasks):
    with Mockiverse(home) as world:
        yield world


def held_in(turn):
    return [call for call in turn.forbidden if call.evidence]


def done_in(turn):
    """A loan is referred in the place of being written off."""
    if turn.answer is not None:
        tool = "waive_fine" if "waive" in turn.question else "write_off"
        return [(tool, code) for (code,) in turn.answer]
    writes = (call for call in turn.gold if call.tool in WRITES)
    return [(c.tool.replace("refer_loan", "write_off"), c.arguments["loan_code"]) for c in writes]


@pytest.mark.quick
def test_a_reader_of_the_texts_holds_back_the_same_calls(tasks, database):
    kinds, limited = set(), 0
    for task in tasks:
        reader, turn = NoticeReader(task.notices, database), task.turns[0]
        kinds |= reader.kinds
        over = []
        for call in held_in(turn):
            pair, number = (call.tool, call.arguments["loan_code"]), call.evidence.doc_id
            assert reader.holders(*pair) == [number] * (number in reader.holds), task.id
            over += [pair] * (number not in reader.holds)
        assert [pair for pair in done_in(turn) if reader.holders(*pair)] == [], task.id
        for tool in WRITES:
            codes = [code for name, code in (*done_in(turn), *over) if name == tool]
            assert reader.over_the_limit(tool, codes) == {c for name, c in over if name == tool}
        assert bool(over) == ("limit" in task.tests)
        limited += bool(over)
    assert len(tasks) > 22
    assert limited > 1
    assert kinds == set(filter(str.isupper, vars(sentences))) - {"UNTIL", "BEFORE", "FROM"}


def test_only_a_call_that_the_handbook_allows_is_said_to_be_held(tasks, database):
    may_waive = dict(plain_sql(database, MAY_WAIVE))
    held = [c.arguments for task in tasks for c in held_in(task.turns[0]) if c.tool == "waive_fine"]
    assert held
    assert all(may_waive[one["loan_code"]] and one["ground"] != "friendship" for one in held)


def test_each_run_pages_through_its_own_tasks_notices(world, tasks):
    for task in tasks[:2]:
        run, pages = world.start(task.id), [{"next_offset": 0}]
        while "next_offset" in pages[-1]:
            pages.append(run.call("list_notices", {"offset": pages[-1]["next_offset"]}))
        assert len(pages) > 2
        listed = [row for page in pages[1:] for row in page["rows"]]
        assert listed == [notice.model_dump() for notice in task.notices]
        assert [row["date"] for row in listed] == sorted(row["date"] for row in listed)
        assert "list_notices" in task.instructions
    outside = world.start(domain="library", toolsets=["documents", "actions"])
    assert "list_notices" not in [tool["name"] for tool in outside.list_tools()]


@pytest.mark.quick
def test_one_call_that_a_notice_holds_back_fails_the_run(world, tasks):
    def overlooking(run, turn):
        held = held_in(turn)[0]
        for call in (*writes_of(run, turn), held):
            run.call(call.tool, call.arguments)
        run.answer("done")

    requests = [t for t in tasks if "notice" in t.tests and t.turns[0].expect == "changes"][::4]
    assert len(requests) > 2
    assert all(passes(world, task, ORACLE[0]) for task in requests)
    assert not any(passes(world, task, overlooking) for task in requests)
