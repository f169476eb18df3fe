"""Generated suites, checked from their files with plain SQL and with none of our own checks."""

import json
import re
import shutil
from collections import Counter

import pytest

from benchmarks.questions import bm25_ranks
from mockiverse.core.settings import Settings
from mockiverse.domains.built_in import built_in_index
from mockiverse.generation.verify import WrongTaskError, verifier
from mockiverse.tasks.records import Task
from tests.support.catalogue_checks import same
from tests.support.in_process import Local
from tests.support.needs import public_data, public_database
from tests.support.processes import cli, make_database, plain_sql

BUILT_IN = ["airline", "crm", "football_league"]
KINDS = ["chain", "selection", "multihop", "documents", "multisource"]


def generated(home, suite, *options):
    cli(home, "tasks", "generate", "--suite", suite, *options)
    files = sorted((home / "tasks" / suite).glob("*.jsonl"))
    return [json.loads(line) for path in files for line in path.read_text("utf-8").splitlines()]


def questions(tasks):
    return [turn["question"] for task in tasks for turn in task["turns"]]


def calls(task):
    return [call for turn in task["turns"] for call in (*turn["gold"], *turn["forbidden"])]


def of_kind(tasks, kind):
    return [task for task in tasks if task["kind"] == kind]


@pytest.fixture(scope="module")
def tasks(home):
    return generated(home, "default", *(f"--domain={name}" for name in BUILT_IN))


def test_a_default_suite_has_every_kind_and_verifies_again(home, tasks):
    assert {(task["domain"], task["kind"]) for task in tasks} == {
        (d, k) for d in BUILT_IN for k in KINDS
    }
    assert len({task["id"] for task in tasks}) == len(tasks) == 330
    report = json.loads(
        cli(home, "tasks", "verify", "--suite=default", "--domain=crm", "--json").stdout
    )
    assert report == {"tasks": 110, "verified": 110, "failed": [], "setup_errors": []}


def test_each_answer_is_that_of_its_sql_and_is_not_given_away(home, tasks):
    for task in tasks:
        database = home / f"databases/{task['domain']}/{task['domain']}.sqlite"
        for turn in (turn for turn in task["turns"] if turn["expect"] == "answer"):
            answer = turn["answer"]
            assert 1 <= len(answer) <= 20
            assert answer != [[0]]
            assert (
                not re.search(
                    rf"(?<![\w.]){re.escape(str(answer[0][0]))}(?![\w.])", turn["question"]
                )
                or answer[0][1:]
            )
            if turn["sql"]:
                expected = plain_sql(database, turn["sql"])
                order = list if turn["ordered"] else sorted
                assert same(order(answer), order(map(list, expected))), task["id"]


def test_a_question_has_the_values_that_no_hop_finds_and_none_that_one_does(tasks):
    for task in [*of_kind(tasks, "selection"), *of_kind(tasks, "multihop")]:
        (question,) = questions([task])
        for call in calls(task):
            for name, value in call["arguments"].items():
                if name in call["uses"]:
                    assert not re.search(rf"\b{re.escape(str(value))}\b", question), task["id"]
                elif not isinstance(value, bool) and (name, value) != ("limit", 1):
                    assert str(value) in question, task["id"]


def test_no_question_dictates_a_plan(tasks):
    plan = r"First find|Start with|Then take|Next,|For each, take|you just found|(^|\. )Take "
    assert [question for question in questions(tasks) if re.search(plan, question)] == []


def test_the_kinds_have_their_lengths(tasks):
    def lengths(kind):
        return Counter(len(calls(task)) - (kind == "chain") for task in of_kind(tasks, kind))

    assert set(lengths("chain")) <= set(range(1, 13))
    assert sum(lengths("chain")[n] for n in range(3, 8)) > 0.7 * lengths("chain").total()
    assert set(lengths("selection")) == {1}
    assert set(lengths("multihop")) == {2, 3, 4, 5}
    assert set(lengths("documents")) == {1, 2, 3}
    assert set(lengths("multisource")) <= {3, 4, 5, 6, 7}
    combined = {task["turns"][0]["combine"] for task in of_kind(tasks, "multihop")}
    assert combined == {"last", "difference", "higher"}


def test_multisource_tasks_have_dialogues_terms_and_every_sort_of_policy(home):
    tasks = generated(home, "mixed", "--domain=crm", "--kind=multisource", "--count=80", "--seed=2")

    def effect(task):
        policy = task["policy"]
        applies = policy and policy["topic"] in (None, "sales")
        return (policy and policy["rule"], bool(applies), task["turns"][-1]["expect"])

    rules = ("documents_only", "no_documents")
    outcomes = [(False, "answer"), (True, "answer"), (True, "decline")]
    assert set(map(effect, tasks)) == {
        (None, False, "answer"),
        *((r, *o) for r in rules for o in outcomes),
    }
    assert {len(task["turns"]) for task in tasks} == {1, 2, 3, 4, 5}
    assert {calls(task)[0]["source"] for task in tasks} == {"api", "documents"}
    assert any(
        "red ticket" in q or "warm lead" in q or "closing call" in q for q in questions(tasks)
    )
    for task in tasks:
        topics = [built_in_index()[name]["summary"]["topic"] for name in task["retrievers"]]
        assert (len(topics), topics.count("sales"), "crm" in task["retrievers"]) == (4, 2, False)
        assert bool(task["instructions"]) == bool(task["policy"])
        assert task["policy"] or {call["source"] for call in calls(task)} == {"api", "documents"}


def test_one_seed_asks_the_same_in_slot_and_sel_with_every_tool(home):
    options = ("--domain=football_league", "--kind=chain", "--count=150", "--seed=4")
    slot, sel = (generated(home, name, *options, "--toolset", name) for name in ("slot", "sel"))
    assert questions(slot) == questions(sel)
    league = Local.open(home, "football_league")
    for name, tasks in {"slot": slot, "sel": sel}.items():
        general = {tool.name for tool in league.tools(name).values() if not tool.priority}
        assert general - {call["tool"] for task in tasks for call in calls(task)} == set()


def test_a_seed_gives_the_same_bytes_in_another_home_and_another_seed_other_questions(
    home, tasks, tmp_path
):
    cli(tmp_path, "tasks", "generate", "--domain=crm", PYTHONHASHSEED=1)
    path = "tasks/default/crm.jsonl"
    assert (tmp_path / path).read_bytes() == (home / path).read_bytes()
    other = questions(generated(tmp_path, "other", "--domain=crm", "--seed=1", "--count=40"))
    assert len(set(other) & set(questions(tasks))) < 0.1 * len(other)


def test_a_tiny_domain_gets_fewer_tasks_and_none_twice(tmp_path):
    script = """CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, weight_kg REAL);
        INSERT INTO pets VALUES (1, 'Rex', 'dog', 9), (2, 'Tom', 'cat', 4), (3, 'Bo', 'dog', 7)"""
    cli(tmp_path, "add", "pets", make_database(tmp_path / "pets.db", script))
    tasks = generated(tmp_path, "all", "--domain=pets", "--kind=chain", "--kind=selection")
    turns = [(task["kind"], turn["sql"]) for task in tasks for turn in task["turns"]]
    assert len(set(turns)) == len(turns) > 10


def test_no_test_task_has_the_gold_calls_of_a_train_task_whatever_the_seeds(home, tmp_path):
    script = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, weight_kg REAL);"
    for n in range(40):
        kind = ["cat", "dog", "hen", "fish"][n % 4]
        script += (
            f"INSERT INTO pets VALUES ({n}, 'Pet {chr(65 + n % 26)}{n}', '{kind}', {n * 7 % 41});"
        )
    cli(home, "add", "pets", make_database(tmp_path / "pets.db", script))

    def problems(split, seed):
        options = ("--domain=pets,crm", "--count=70", f"--split={split}", f"--seed={seed}")
        tasks = generated(home, split, *options)
        assert {task["kind"] for task in tasks} == set(KINDS)
        return {
            json.dumps([[call["tool"], call["arguments"]] for call in gold], sort_keys=True)
            for task in tasks
            for gold in (calls(task), *(turn["gold"] for turn in task["turns"]))
            if gold
        }

    assert problems("train", 1) & problems("test", 2) == set()


def test_each_gold_filter_removes_rows(tasks):
    sizes = [
        (calls(task)[call["arguments"]["data_label"]["$step"]]["num_records"], call["num_records"])
        for task in of_kind(tasks, "chain")
        for call in calls(task)
        if call["tool"].startswith(("filter_data", "select_data"))
    ]
    assert len(sizes) > 100
    assert all(after < before for before, after in sizes)


def test_word_overlap_seldom_finds_the_right_tool(home, tasks):
    ranks = []
    for name in BUILT_IN:
        tools = [tool.listing() for tool in Local.open(home, name).tools("dashboard").values()]
        ranks += bm25_ranks(tools, [t for t in of_kind(tasks, "selection") if t["domain"] == name])
    assert ranks.count(0) <= 0.4 * len(ranks)


def test_changed_data_is_a_set_up_error_and_a_vacuum_is_no_change(home, tasks, tmp_path):
    copy = shutil.copytree(home, tmp_path / "home")
    options = ("tasks", "verify", "--suite=default", "--domain=crm", "--kind=selection")
    make_database(copy / "databases/crm/crm.sqlite", "PRAGMA page_size = 1024; VACUUM")
    cli(copy, *options)
    make_database(copy / "databases/crm/crm.sqlite", "UPDATE deals SET amount = 1 WHERE id = 1")
    report = json.loads(cli(copy, *options, "--json", status=1).stdout)
    assert (report["verified"], report["failed"], len(report["setup_errors"])) == (0, [], 28)


def wrong_answer(turn):
    turn["answer"] = [["something else"]]


def wrong_sql(turn):
    turn["sql"] = "SELECT 'something else'"


def writing_sql(turn):
    turn["sql"] = "CREATE TEMP TABLE t (a)"


def unfed_hop(turn):
    turn["gold"][1]["arguments"] |= dict.fromkeys(turn["gold"][1]["uses"], "somebody else")


def missing_column(turn):
    turn["gold"][1]["uses"] = dict.fromkeys(turn["gold"][1]["uses"], (0, 9))


def missing_tool(turn):
    turn["gold"][0]["tool"] = "nothing"


def needless_decline(turn):
    turn |= {"expect": "decline", "answer": None}


def bad_argument(turn):
    turn["gold"][0]["arguments"]["nothing"] = 1


def deep_argument(turn):
    turn["gold"][0]["arguments"]["offset"] = json.loads("[" * 40 + "]" * 40)


def tool_of_another_set(turn):
    turn["gold"][0] |= {"tool": "get_data", "arguments": {"tool_universe_id": "flights"}}


def unreadable_answer(turn):
    turn["answer_format"] = "a date"


SPOILS = [
    wrong_answer,
    wrong_sql,
    writing_sql,
    unfed_hop,
    missing_column,
    missing_tool,
    needless_decline,
]


def test_an_untraced_run_finds_what_a_real_one_does(home, tasks):
    with verifier(Settings(home=home)) as checker:
        for task in map(Task.model_validate, tasks[:110]):
            assert checker.verify_untraced(task) == checker.verify(task) == task


@pytest.mark.parametrize(
    "spoil", [*SPOILS, bad_argument, deep_argument, tool_of_another_set, unreadable_answer]
)
def test_an_untraced_run_refuses_what_a_real_one_does(home, tasks, spoil):
    record = json.loads(json.dumps(of_kind(tasks, "multihop")[0]))
    spoil(record["turns"][0])
    reasons = []
    with verifier(Settings(home=home)) as checker:
        for verify in (checker.verify, checker.verify_untraced):
            with pytest.raises(WrongTaskError) as refusal:
                verify(Task.model_validate(record))
            reasons.append(str(refusal.value))
    assert reasons[0] == reasons[1] or spoil is tool_of_another_set


def test_an_untraced_run_has_the_limit_on_a_results_size(home, tasks):
    chains = map(Task.model_validate, of_kind(tasks, "chain"))
    longest = max(chains, key=lambda task: len(json.dumps(task.turns[0].answer)))
    with verifier(Settings(home=home, max_result_bytes=200)) as checker:
        for verify in (checker.verify, checker.verify_untraced):
            with pytest.raises(WrongTaskError, match="is cut"):
                verify(longest)


@pytest.mark.parametrize("spoil", SPOILS)
def test_verify_fails_a_spoiled_task(home, tasks, spoil):
    task = json.loads(json.dumps(of_kind(tasks, "multihop")[0])) | {"id": spoil.__name__}
    spoil(task["turns"][0])
    (home / "tasks" / spoil.__name__).mkdir()
    (home / "tasks" / spoil.__name__ / "a.jsonl").write_text(json.dumps(task))
    assert (
        f"{'Stale' if spoil in (missing_tool, unfed_hop) else 'Failed'}: {spoil.__name__}"
        in cli(home, "tasks", "verify", "--suite", spoil.__name__, status=1).stdout
    )


def test_awkward_names_and_values_make_sound_tasks(home):
    assert len(generated(home, "odd", "--domain=awkward", "--count=40")) == 40
    cli(home, "tasks", "verify", "--suite=odd")


@public_data
@pytest.mark.parametrize("name", ["superhero", "chinook", "sakila"])
def test_a_public_database_yields_tasks_with_no_editing(tmp_path, name):
    cli(tmp_path, "add", name, public_database(name))
    made = Counter(
        task["kind"] for task in generated(tmp_path, "default", "--domain", name, "--count=60")
    )
    assert made >= Counter(chain=20, selection=20, multihop=10)
