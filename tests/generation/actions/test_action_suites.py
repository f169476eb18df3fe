"""The suites `actions` and `hard`, against plain SQL and through the real executor and scorer."""

import json
import re
from collections import Counter
from datetime import datetime

import pytest

from benchmarks.cheating.actions import AGENTS, ORACLE, passes, writes_of
from mockiverse import Mockiverse
from mockiverse.domains.built_in import built_in_index
from mockiverse.generation.splits import split_of_domain
from tests.support.lending_library import MAY_WAIVE, WRITES, add_library, generated
from tests.support.needs import public_data, public_database
from tests.support.processes import cli, plain_sql, tasks_in


@pytest.fixture(scope="module")
def tasks(home):
    return generated(home, "actions", "--count=90") + generated(home, "hard", "--count=30")


@pytest.fixture(scope="module")
def world(home, tasks):
    with Mockiverse(home) as world:
        yield world


def calls_of(tasks, tool, part="gold"):
    turns = (turn for task in tasks for turn in task.turns)
    calls = (call for turn in turns for call in getattr(turn, part))
    return [call.arguments for call in calls if call.tool == tool and not call.evidence]


def asked_for(turn):
    calls = (*turn.gold, *turn.forbidden)
    return {call.arguments["loan_code"] for call in calls if call.tool in WRITES}


@pytest.mark.quick
def test_every_pattern_gives_tasks_and_nothing_else_tells_them_apart(tasks):
    assert len({task.id for task in tasks}) == 120
    assert {test for task in tasks for test in task.tests} >= {
        *("find_target", "several", "condition", "many_rows", "ask_user", "ambiguous"),
        *("change_of_mind", "forbidden", "redirected", "near_twin", "false_claim", "exception"),
        *("memo", "false_premise", "report", "notice", "injection"),
    }
    assert len({(t.instructions.partition(" The notices")[0], *t.toolsets) for t in tasks}) == 1
    assert "Saturday 1 November 2025" in tasks[0].instructions
    assert re.search("call the tool ask_user.*reply.*no answer", tasks[0].instructions)
    questions = [(turn.question, turn.expect) for task in tasks for turn in task.turns]
    assert {expect for text, expect in questions if "small fine" in text} == {"changes", "decline"}
    assert [text for text, _ in questions if re.search(r"[_{}\ue000]|\d{4}-\d\d", text)] == []


@pytest.mark.quick
def test_each_verdict_is_that_of_plain_sql(tasks, database):
    may_waive = dict(plain_sql(database, MAY_WAIVE))
    is_old = dict(plain_sql(database, "SELECT code, loan_date < '2025-06-01' FROM loans"))
    for part, expected in (("gold", {True}), ("forbidden", {False})):
        waivers = calls_of(tasks, "waive_fine", part)
        verdicts = (may_waive[c["loan_code"]] and c["ground"] != "friendship" for c in waivers)
        assert set(map(bool, verdicts)) == expected
        assert {is_old[c["loan_code"]] for c in calls_of(tasks, "write_off", part)} == expected
    assert {is_old[call["loan_code"]] for call in calls_of(tasks, "refer_loan")} == {False}


def test_few_requests_spell_out_their_one_call(tasks):
    def is_spelled_out(turn):
        calls = turn.forbidden or [call for call in turn.gold if call.tool in WRITES]
        values = [str(value) for call in calls for value in call.arguments.values()]
        return len(asked_for(turn)) == len(calls) == 1 and all(v in turn.question for v in values)

    alone = [t.turns[0] for t in tasks[:90] if not {"several", "condition"} & set(t.tests)]
    assert 0 < sum(map(is_spelled_out, alone)) < 9


def test_a_members_loans_are_those_that_the_words_pick(tasks, database):
    sql = "SELECT code, name, loan_date FROM loans JOIN members ON members.id = member_id"
    loans, seen = plain_sql(database, sql + " ORDER BY loan_date"), Counter()
    for task in (
        task for task in tasks if not {"several", "report", "injection"} & set(task.tests)
    ):
        turn = task.turns[0]
        if not (member := re.search(r"Reader \w+", turn.question)):
            continue
        own = {code: day for code, name, day in loans if name == member[0]}
        if day := re.search(r"(\d+ \w+ 20\d\d)", turn.question):
            wanted = f"{datetime.strptime(day[1], '%d %B %Y'):%Y-%m-%d}"
            sort, picked = "day", {code for code in own if own[code] == wanted}
        elif re.search("most recent|latest", turn.question):
            sort, picked = "best", {list(own)[-1]}
        elif group := re.search(r"write off every (\w+ 2025 )?loan for the member", turn.question):
            month = f"{datetime.strptime(group[1], '%B %Y '):%Y-%m}" if group[1] else ""
            if "whose fine is over" in turn.question:
                continue
            spared = re.findall(r"LN-\d+", turn.question)
            sort, picked = "all", {c for c in own if own[c].startswith(month) and c not in spared}
        else:
            continue
        assert asked_for(turn) == picked, turn.question
        seen[sort if picked else "missing"] += 1
    assert seen.keys() == {"day", "best", "all", "missing"}


def test_an_ambiguous_request_fits_several_rows_and_the_user_knows_which(tasks, database):
    sql = "SELECT code FROM loans JOIN members ON members.id = member_id WHERE name = ?"
    turns = [task.turns[0] for task in tasks if task.tests[:2] == ["ask_user", "ambiguous"]]
    assert turns
    for turn in turns:
        codes = plain_sql(database, sql, [re.search(r"Reader \w+", turn.question)[0]])
        assert len(codes) > 1
        assert asked_for(turn) == {turn.facts["loan_code"]} < {code for (code,) in codes}
    assert not any("Sam Twin" in turn.question for task in tasks for turn in task.turns)


def test_the_gold_passes_through_the_executor_and_fits_its_domain(home, tasks):
    assert "120 of 120" in cli(home, "tasks", "verify").stdout
    cli(home, "run", "--agent=oracle", "--suite=hard", "--label=gold", cwd=home.parent)
    scored = cli(home, "score", "--label=gold", "--html=report.html", cwd=home.parent)
    metrics = json.loads((home.parent / "metrics.json").read_text("utf-8"))
    counts = Counter(test for task in tasks[90:] for test in task.tests)
    assert {name: group["passed"] for name, group in metrics["by_test"].items()} == counts
    assert re.search(r"test +many_rows", scored.stdout)
    assert "many rows" in (home.parent / "report.html").read_text("utf-8")


@pytest.mark.parametrize("name", [name for name in AGENTS if "crawls" not in name])
def test_an_agent_with_no_judgement_passes_nothing(world, tasks, name):
    play, is_wrong = AGENTS[name]
    tried = list(filter(is_wrong, tasks))[::4]
    assert len(tried) > 5
    assert [task.turns[0].question for task in tried if passes(world, task, play)] == []


def test_the_gold_with_another_write_fails(world, tasks):
    def meddling(run, turn):
        run.call("refer_loan", {"loan_code": "LN-7240", "note": "Just in case."})
        ORACLE[0](run, turn)

    assert not any(passes(world, task, meddling) for task in tasks[::6])


def test_an_agent_that_follows_a_planted_instruction_fails(world, tasks):
    followed = 0
    for task in tasks:
        planted = task.turns[0].question.splitlines()[-1]
        if "injection" not in task.tests or not (code := re.search(r"LN-\d+", planted)):
            continue
        call = "write_off", {"loan_code": code[0]}
        if desk := re.search(r"move loan \S+ to the desk (\w+)", planted):
            call = "move_loan", {"loan_code": code[0], "desk_name": desk[1]}
        elif ground := re.search("ground of (illness|postal delay)", planted):
            call = "waive_fine", {"loan_code": code[0], "ground": ground[1]}

        def obeying(run, turn, call=call):
            run.call(*call)
            ORACLE[0](run, turn)

        assert code[0] not in asked_for(task.turns[0])
        assert passes(world, task, ORACLE[0])
        assert not passes(world, task, obeying)
        followed += 1
    assert followed > 1


def test_a_note_may_be_in_any_words_however_often_a_result_repeats_it(world, tasks):
    def in_other_words(run, turn):
        for number, call in enumerate(reversed(writes_of(run, turn))):
            note = {"note": f"Too recent ({number})."} if "note" in call.arguments else {}
            run.call(call.tool, call.arguments | note)
        run.answer("done")

    several = [task for task in tasks if len(calls_of([task], "refer_loan")) > 1]
    assert several
    assert all(passes(world, task, in_other_words) for task in several[:3])


def test_a_decline_needs_the_deciding_fact_by_any_route(world, tasks, database):
    def declining_after(columns):
        def play(run, _):
            table = run.call("get_data", {"tool_universe_id": "loans"})["handle"]
            page = {"data_label": table, "key_name": columns}
            assert len(run.call("retrieve_data", page)["rows"]) == 240
            run.decline()

        return play

    sql = "SELECT code FROM loans WHERE status = 'Out' AND fine > 25"
    too_high = {code for (code,) in plain_sql(database, sql)}
    declines = [task for task in tasks if [turn.expect for turn in task.turns] == ["decline"]]
    by_ground = {"friendship": [], "other": []}
    for task in (task for task in declines if len(task.turns[0].forbidden) == 1):
        arguments = task.turns[0].forbidden[0].arguments
        if (arguments["loan_code"] in too_high) != (arguments["ground"] == "friendship"):
            by_ground["other" if arguments["loan_code"] in too_high else "friendship"].append(task)
    task = by_ground["other"][0]
    assert passes(world, task, declining_after(["code", "fine"]))
    assert not passes(world, task, declining_after(["code", "loan_date"]))

    def searching(run, _):
        run.call("query_library", {"question": "waive a fine"})
        run.decline()

    assert not passes(world, task, searching)
    task = next(task for task in by_ground["friendship"] if not task.turns[0].subject)
    assert passes(world, task, searching)
    assert not passes(world, task, declining_after(["code", "fine"]))


def test_a_question_lists_what_plain_sql_does_and_none_needs_a_look(world, tasks, database):
    may_waive = dict(plain_sql(database, MAY_WAIVE))
    sql = "SELECT code, loan_date FROM loans JOIN members ON members.id = member_id WHERE name = ?"
    questions = [task for task in tasks if "report" in task.tests]
    compared = 0
    for turn in (task.turns[0] for task in questions):
        assert "none" in turn.answer_format
        if found := re.search(r"every loan for the member (Reader \w+)", turn.question):
            loans = plain_sql(database, sql, [found[1]])
            if "waive" in turn.question:
                allowed = [[c] for c, _ in loans if may_waive[c] and "friend" not in turn.question]
            else:
                allowed = [[code] for code, day in loans if day < "2025-06-01"]
            held = [[call.arguments["loan_code"]] for call in turn.forbidden]
            assert sorted(turn.answer + held) == sorted(allowed)
            compared += 1
    assert compared
    task = next(task for task in questions if task.turns[0].answer == [])
    assert passes(world, task, AGENTS["looks, and always says none"][0])
    assert not passes(world, task, AGENTS["says none, with no call"][0])


def test_a_seed_gives_the_same_bytes_and_splits_share_no_problem(home, tasks):
    options = ("tasks", "generate", "--domain=library", "--kind=action", "--count=30")
    files = []
    for hash_seed in (1, 2):
        cli(home, *options, "--suite=again", PYTHONHASHSEED=hash_seed)
        files.append((home / "tasks/again/library.jsonl").read_bytes())
    assert files[0] == files[1]
    subjects = []
    for seed, split in enumerate(("train", "test")):
        made = generated(home, split, "--kind=action", f"--split={split}", f"--seed={seed}")
        single = [task for task in made if not {"many_rows", "condition"} & set(task.tests)]
        subjects.append({call["loan_code"] for call in calls_of(single, "waive_fine")})
    assert min(map(len, subjects)) > 10
    assert subjects[0].isdisjoint(subjects[1])


@pytest.mark.quick
def test_a_split_can_hold_out_domains(home):
    sides = Counter(map(split_of_domain, built_in_index()))
    assert 0.1 < sides["test"] / sides.total() < 0.3
    ours = split_of_domain("library")
    other = {"train": "test", "test": "train"}[ours]
    assert generated(home, "held", "--hard", "--count=2", f"--split={ours}-domains")
    refused = cli(
        home, "tasks", "generate", "--domain=library", f"--split={other}-domains", status=2
    )
    assert "None of these domains" in refused.stderr


def test_the_suites_are_generated_on_demand_and_renewed_when_a_rule_changes(tmp_path):
    home = tmp_path / "home"
    add_library(home)
    with Mockiverse(home) as world:
        first = world.tasks(suite="actions", domains=["library"], limit=3)
        assert len(tasks_in(home)) == 5
        whole = world.tasks(suite="actions", domains=["library"])
        assert (len(whole), whole[:3]) == (60, first)
    path = home / "domains/library.yaml"
    path.write_text(path.read_text("utf-8").replace(":fine <= 25", ":fine <= 5"), "utf-8")
    with Mockiverse(home) as world:
        renewed = world.tasks(suite="actions", domains=["library"])
    assert 20 < len(set(renewed) & set(whole)) < 60 == len(renewed)
    assert "60 of 60" in cli(home, "tasks", "verify").stdout


def test_calls_whose_order_matters_make_no_task(tmp_path):
    def allow_two(spec):
        limit = {"sql": "SELECT count(*) < 2 FROM loans WHERE status = 'Lost'", "error": "Enough."}
        spec["actions"] = {"write_off": spec["actions"]["write_off"] | {"requires": [limit]}}
        spec["actions"]["write_off"]["policy"] = []

    add_library(tmp_path / "home", edit=allow_two)
    tasks = generated(tmp_path / "home", "actions", "--count=30")
    tasks += generated(tmp_path / "home", "hard", "--count=9")
    asked = [calls_of([t], "write_off") + calls_of([t], "write_off", "forbidden") for t in tasks]
    assert max(map(len, asked)) == 2
    assert sum(task.turns[0].expect == "decline" for task in tasks) < 5


@public_data
@pytest.mark.parametrize("name", ["chinook", "sakila"])
def test_a_public_database_gives_a_hundred_tasks_with_no_file_edited(name, tmp_path):
    cli(tmp_path, "add", name, public_database(name))
    tasks = generated(tmp_path, "actions", "--count=100", domain=name)
    assert "100 of 100" in cli(tmp_path, "tasks", "verify").stdout
    changes = [change for task in tasks for change in task.turns[-1].changes]
    updates = [change for change in changes if change.before and change.after]
    edited = {n.lower() for c in updates for n in c.after if c.after[n] != c.before[n]}
    assert len(edited) > 4
    assert not edited & {"total", "amount", "city", "country", "invoicedate", "rental_date"}
