"""Runs on tasks, as an agent meets them."""

import json

import pytest

from mockiverse.runs.offered_tools import by_relevance
from tests.support.in_process import Local
from tests.support.processes import cli, make_database, plain_sql, serving, strict_json
from tests.support.transports import RestCaller, connect


@pytest.fixture(scope="module")
def home(task_home):
    return task_home


def first(tasks, test):
    return next(task for task in tasks if test(task))


def start(http, task, **options):
    response = http.post("/runs", json={"task": task["id"], **options})
    assert response.status_code == 200, response.text
    return response.json()


def trace(home, run):
    return list(map(strict_json, cli(home, "trace", "export", run["id"]).stdout.splitlines()))


def follow_gold(caller, turn):
    results = []
    for call in turn["gold"]:
        arguments = {
            name: results[value["$step"]]["handle"]
            if isinstance(value, dict) and "$step" in value
            else value
            for name, value in call["arguments"].items()
        }
        results.append(caller.call(call["tool"], **arguments))
    return results


@pytest.mark.quick
def test_every_gold_chain_replays_over_rest_turn_by_turn(http, tasks):
    for task in tasks:
        run = start(http, task)
        assert (run["instructions"] or "").startswith(task["instructions"] or "")
        question = run["question"]
        for turn in task["turns"]:
            asked, request = question.split("\n\n")
            assert asked == turn["question"]
            assert 'last line "Answer: …" that gives ' + turn["answer_format"] in request
            results = json.dumps(
                follow_gold(RestCaller(http, run["url"]), turn), ensure_ascii=False
            )
            if (
                turn["answer"]
                and turn["combine"] == "last"
                and isinstance(turn["answer"][0][0], str)
            ):
                assert turn["answer"][0][0] in results
            sent = {"answer": turn["answer"]} if turn["answer"] else {"decline": True}
            question = http.post(f"{run['url']}/answer", json=sent).json()["next_question"]
        assert question is None


@pytest.mark.parametrize("transport", ["rest", "mcp_http", "mcp_stdio"])
def test_a_dialogue_is_answered_with_the_tool_and_traced_by_turn(transport, http, home, tasks):
    task = first(tasks, lambda task: len(task["turns"]) == 3)
    run = start(http, task, max_calls=sum(len(turn["gold"]) for turn in task["turns"]))
    with connect(transport, http, home, run["id"]) as caller:
        assert caller.refusal("submit_answer")["code"] == "invalid_argument"
        following = []
        for turn in task["turns"]:
            follow_gold(caller, turn)
            following.append(
                caller.call("submit_answer", answer=turn["answer"] or "decline")["next_question"]
            )
        assert caller.refusal("submit_answer", decline=True)["code"] == "run_closed"
    following = [question and question.partition("\n\n")[0] for question in following]
    assert following == [task["turns"][1]["question"], task["turns"][2]["question"], None]
    records = [r for r in trace(home, run) if r["success_bool"] and r["kind"] != "list"]
    assert [(r["turn"], r["kind"]) for r in records] == [
        (n, kind)
        for n, turn in enumerate(task["turns"])
        for kind in ["call"] * len(turn["gold"]) + ["answer"]
    ]
    assert {record["task_id"] for record in records} == {task["id"]}


@pytest.mark.parametrize("enforced", [False, True])
def test_a_breach_is_recorded_and_is_blocked_only_on_request(http, home, tasks, enforced):
    task = first(
        tasks,
        lambda t: t["turns"][-1]["expect"] == "decline" and t["policy"]["rule"] == "no_documents",
    )
    run = start(http, task, enforce_policy=enforced)
    http.get(f"{run['url']}/tools/count_deals")
    searched = http.get(f"{run['url']}/tools/query_{task['retrievers'][0]}?question=bags")
    assert searched.status_code == (403 if enforced else 200)
    assert [record["policy_breach"] for record in trace(home, run)] == [False, True]


def test_a_policy_for_another_topic_is_not_breached(http, home, tasks):
    run = start(
        http,
        first(tasks, lambda t: t["policy"] and t["policy"]["topic"] not in (None, "sales")),
        enforce_policy=True,
    )
    assert http.get(f"{run['url']}/tools/count_deals").is_success
    assert http.get(f"{run['url']}/tools/query_crm?question=discount").is_success
    assert not any(record["policy_breach"] for record in trace(home, run))


def test_sel_lists_the_getters_of_the_tasks_universe(http, tasks):
    caller = RestCaller(
        http, start(http, first(tasks, lambda task: task["toolsets"] == ["sel"]))["url"]
    )
    getters = [tool["name"] for tool in caller.list() if tool["name"].startswith("get_")][1:]
    assert getters == [
        f"get_{column['name']}s" for column in caller.call("get_data")["key_details"]
    ]


def test_nothing_that_the_server_returns_depends_on_the_gold(http, home, tasks):
    """Each task is served beside a twin with the same questions and other answers and gold."""
    chosen = [
        first(tasks, lambda task, kind=kind: task["kind"] == kind)
        for kind in {t["kind"] for t in tasks}
    ]
    other = tasks[-1]["turns"][0] | {"answer": [["decoy"]], "sql": "SELECT 'decoy'"}
    other |= {"gold": [], "forbidden": []}  # another task's calls would make it stale
    twins = [
        task
        | {
            "id": f"twin-{task['id']}",
            "turns": [
                other | {k: t[k] for k in ("question", "answer_format")} for t in task["turns"]
            ],
        }
        for task in chosen
    ]
    (home / "tasks/twins").mkdir()
    (home / "tasks/twins/twins.jsonl").write_text("\n".join(map(json.dumps, twins)))

    def all_that_is_shown(task, **options):
        run = start(http, task, **options)
        paths = [
            "tools",
            "openapi.json",
            "docs",
            "tools/nothing",
            "tools/get_data",
            "task",
            "trace",
        ]
        shown = [json.dumps(run), *(http.get(f"{run['url']}/{path}").text for path in paths)]
        shown.append(
            http.post(f"{run['url']}/answer", json={"answer": task["turns"][0]["answer"] or 1}).text
        )
        return "\n".join(shown).replace(run["id"], "")

    for task, twin in zip(chosen, twins, strict=True):
        assert all_that_is_shown(task) == all_that_is_shown(twin)
        assert all_that_is_shown(task, max_tools=12) == all_that_is_shown(twin, max_tools=12)
    assert http.get("/tasks").status_code == 404


def test_a_cap_keeps_the_answer_tool_the_retrievers_and_what_fits_the_question(http, tasks):
    task = first(tasks, lambda task: task["kind"] == "multisource")
    names = [
        tool["name"] for tool in RestCaller(http, start(http, task, max_tools=10)["url"]).list()
    ]
    assert len(names) == 10
    assert names[-6:] == [
        *sorted(f"query_{name}" for name in ["crm", *task["retrievers"]]),
        "submit_answer",
    ]


def test_an_unknown_or_stale_task_is_refused(http, tasks, tmp_path):
    assert http.post("/runs", json={"task": "crm-0"}).json()["error"]["code"] == "unknown_task"
    cli(tmp_path, "tasks", "generate", "--domain=crm", "--kind=selection", "--count=1")
    (listed,) = json.loads(cli(tmp_path, "tasks", "list", "--json").stdout)
    make_database(tmp_path / "databases/crm/crm.sqlite", "DELETE FROM tickets WHERE id = 1")
    with serving(tmp_path) as changed:
        assert (
            changed.post("/runs", json={"task": listed["id"]}).json()["error"]["code"]
            == "stale_task"
        )
    assert plain_sql(tmp_path / "traces/traces.sqlite", "SELECT count(*) FROM runs") == [(0,)]


def test_a_short_list_of_tools_knows_the_domains_other_words_for_things(home):
    tools = list(Local.open(home, "crm").tools("dashboard").values())
    assert not any("opportunit" in tool.description for tool in tools)
    assert all("deal" in tool.name for tool in by_relevance(tools, "Any opportunities?")[:5])
