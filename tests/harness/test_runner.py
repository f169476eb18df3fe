"""`run`, with agents that work and agents that do not."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from mockiverse import Mockiverse, MockiverseError
from tests.support.processes import COMMAND, cli, environment, plain_sql, serving

AGENTS = """
import asyncio, sys, time

def plain(turn):
    print("noise on standard output")
    assert dict(turn).keys() == {"question", "instructions", "history", "run_url", "mcp_url"}
    assert turn.list_tools()[-1]["name"] == "submit_answer"
    return f"turn {len(turn.history)}"

async def submitting(turn):
    await asyncio.sleep(0)
    assert all(earlier["answer"] == "decline" for earlier in turn.history)
    turn.call("submit_answer", {"answer": "decline"})
    return "ignored"

ways = iter([lambda: 1 / 0, lambda: sys.exit(3), object, lambda: time.sleep(600), lambda: None,
    lambda: 10**5000])

def troubled(turn):
    return next(ways)()
"""

COMMAND_AGENT = """
import json, os, sys, urllib.error, urllib.request
turn = json.load(sys.stdin)
ours = {name: value for name, value in os.environ.items() if "MOCKIVERSE" in name}
urls = {"RUN": turn["run_url"], "MCP": turn["mcp_url"], "HTTP": turn["run_url"] + "/http"}
assert ours == {f"MOCKIVERSE_{name}_URL": url for name, url in urls.items()}, ours
urlopen = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
urlopen(turn["run_url"] + "/tools")
try:
    urlopen(turn["run_url"].split("/runs/")[0] + "/domains")
except urllib.error.HTTPError as refusal:
    print(f"{refusal.code} on turn {len(turn['history'])}")
"""


@pytest.fixture(scope="module")
def served(task_home):
    with serving(task_home, MOCKIVERSE_TOKEN="secret") as http:
        yield ["--server", str(http.base_url), "--token", "secret"]


@pytest.fixture(scope="module")
def dialogue(tasks):
    return next(task for task in tasks if len(task["turns"]) == 2)


def run(home, agent, *options, status=0, cwd=None):
    return json.loads(
        cli(home, "run", "--json", "--agent", agent, *options, status=status, cwd=cwd).stdout
    )


def answers(home, run_id):
    records = json.loads(cli(home, "trace", "export", run_id, "--json").stdout)
    return [record["args"]["answer"] for record in records if record["kind"] == "answer"]


def test_one_run_and_one_score_give_a_pilot_from_a_fresh_home(tmp_path, tasks):
    home = tmp_path / "home"
    made = run(home, "oracle", "--limit=10")
    printed = cli(home, "score", cwd=tmp_path).stdout
    assert "10 of 10 runs passed" in printed
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert [kind["runs"] for kind in metrics["by_kind"].values()] == [2] * 5
    assert {path.name for path in home.glob("databases/*")} == set(metrics["by_domain"])
    assert len(metrics["by_domain"]) == 2
    with Mockiverse(home) as world:
        ten = world.tasks(limit=10)
        assert sorted(ten) == sorted(outcome["task_id"] for outcome in made["runs"])
        assert world.tasks(limit=12)[:10] == ten
    # They are the first tasks of the whole suite, so generating that keeps the runs scorable.
    assert {task_id for task_id in ten if task_id.startswith("crm-")} <= {t["id"] for t in tasks}


@pytest.mark.quick
def test_the_store_is_one_whole_file_after_a_run(task_home, tasks, tmp_path):
    store = tmp_path / "traces.sqlite"
    run(task_home, "oracle", "--task", tasks[0]["id"], "--trace-store", f"sqlite:///{store}")
    copy = shutil.copy(store, tmp_path / "copy.sqlite")
    assert plain_sql(copy, "SELECT task_id FROM runs") == [(tasks[0]["id"],)]


def test_the_ceiling_and_the_floors(task_home, served, world):
    for agent, least, most in (("oracle", 1, 1), ("silent", 0, 0), ("lexical", 0, 0.3)):
        run(task_home, agent, "--label", agent, *served)
        metrics = world.score(agent)
        assert metrics["planned_runs"] == 50
        assert least <= metrics["execution_success_rate"] <= most
    assert any(verdict["calls"] > verdict["failed_calls"] for verdict in metrics["runs"])


@pytest.mark.parametrize(
    ("function", "given"), [("plain", ["turn 0", "turn 1"]), ("submitting", ["decline"] * 2)]
)
def test_a_python_agent_answers_each_turn(task_home, served, dialogue, tmp_path, function, given):
    (tmp_path / "agents.py").write_text(AGENTS)
    made = run(
        task_home, f"python:agents:{function}", "--task", dialogue["id"], *served, cwd=tmp_path
    )
    assert answers(task_home, made["runs"][0]["run_id"]) == given


def test_the_runner_outlives_its_agent(task_home, served, world, tmp_path):
    (tmp_path / "agents.py").write_text(AGENTS)
    options = ["--limit=6", "--concurrency=1", "--timeout=3", "--label=troubled", *served]
    agent = f"python:{tmp_path}/agents.py:troubled"
    made = run(task_home, agent, *options)
    endings = [outcome["ending"] for outcome in made["runs"]]
    assert endings == ["crashed", "crashed", "crashed", "timed_out", "gave_no_answer", "crashed"]
    metrics = world.score("troubled")
    assert (metrics["unfinished_runs"], metrics["failure_modes"]) == (6, {"no_answer": 6})
    assert "ZeroDivisionError at agents.py, line " in metrics["runs"][0]["explanation"]
    # An agent's own failure is a result, which resuming does not get to try again.
    assert run(task_home, agent, "--label=troubled", "--resume", *served)["runs"] == []


@pytest.mark.parametrize(
    "command",
    [
        "exit 127",
        "head -c 3000000 /dev/zero | tr '\\0' x",
        "printf '\\377\\0' >&2; exit 1",
    ],
)
def test_no_way_of_failing_gets_a_command_another_try(task_home, served, world, command):
    made = run(task_home, f"command:{command}", "--limit=1", *served)
    metrics = world.score(made["label"])
    assert (metrics["passed_runs"], metrics["setup_errors"]) == (0, 0)
    again = run(task_home, f"command:{command}", "--label", made["label"], "--resume", *served)
    assert again["runs"] == []


def test_a_command_is_told_neither_the_home_nor_the_token(task_home, dialogue):
    command = shlex.join([sys.executable, "-c", COMMAND_AGENT])
    (outcome,) = run(task_home, f"command:{command}", "--task", dialogue["id"])["runs"]
    assert answers(task_home, outcome["run_id"]) == ["401 on turn 0", "401 on turn 1"]


def is_alive(process_id):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process_id], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_a_command_that_overruns_is_ended_with_its_children(task_home, served, tmp_path):
    command = f"command:sleep 600 & echo $! > {tmp_path}/child; wait"
    (outcome,) = run(task_home, command, "--limit=1", "--timeout=1", *served)["runs"]
    assert outcome["ending"] == "timed_out"
    assert not is_alive((tmp_path / "child").read_text().strip())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_label_counts_all_that_it_planned_and_resumes(
    task_home, served, world, tmp_path, stop
):
    label, started = f"stopped-{stop}", tmp_path / "started"
    waiting = f"echo $$ > {started}.new; mv {started}.new {started}; exec sleep 600"
    agent = f"command:test -e {started} || {{ {waiting}; }}; echo 'Answer: decline'"
    options = ["--limit=3", "--repeat=2", "--concurrency=1", "--label", label]
    command = [*COMMAND, "run", "--agent", agent, *options, *served]
    with subprocess.Popen(command, env=environment(MOCKIVERSE_HOME=task_home)) as runner:
        while not started.exists() and runner.poll() is None:
            time.sleep(0.05)
        runner.send_signal(stop)
    sleeper = started.read_text().strip()
    if stop == signal.SIGKILL:
        os.kill(int(sleeper), signal.SIGKILL)
    else:
        assert not is_alive(sleeper)
    metrics = world.score(label)
    assert (metrics["planned_runs"], metrics["unfinished_runs"]) == (6, 6)
    refusal = cli(task_home, "run", "--agent=oracle", *options, *served, status=2).stderr
    assert "--resume" in refusal
    resuming = ["--label", label, "--resume", *served]
    assert "another agent" in cli(task_home, "run", "--agent=oracle", *resuming, status=2).stderr
    assert len(run(task_home, agent, *resuming)["runs"]) == 6
    metrics = world.score(label)
    assert (metrics["planned_runs"], metrics["unfinished_runs"]) == (6, 0)


def test_a_stale_task_is_a_set_up_error_and_a_failure(task_home, served, world, tasks):
    lines = [tasks[0] | {"id": "sound"}, tasks[0] | {"id": "stale", "fingerprint": "other"}]
    (task_home / "tasks/edited").mkdir()
    (task_home / "tasks/edited/crm.jsonl").write_text("\n".join(map(json.dumps, lines)))
    run(task_home, "oracle", "--suite=edited", "--label=edited", *served, status=1)
    metrics = world.score("edited")
    assert (metrics["execution_success_rate"], metrics["setup_errors"]) == (0.5, 1)
    assert "have changed" in metrics["runs"][1]["explanation"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--agent=gpt"], "Give openai:MODEL"),
        (["--agent=python:nowhere:f"], "No module named 'nowhere'"),
        (["--agent=command:no-such-program", "--limit=1"], "cannot be run"),
        (["--agent=oracle", "--resume"], "needs the --label"),
        (["--agent=oracle", "--resume", "--label=never"], "nothing to resume"),
        (["--agent=oracle", "--suite=mixd"], "Did you mean mixed"),
        (["--agent=oracle", "--token=wrong"], "MOCKIVERSE_TOKEN or --token"),
    ],
)
def test_bad_input_names_the_cause(task_home, served, options, message):
    assert message in cli(task_home, "run", *served, *options, status=2).stderr


@pytest.mark.parametrize(
    ("domain", "advice"),
    [("airline", "`mockiverse tasks generate --domain airline` adds it"), ("crn", "mean crm")],
)
def test_a_domain_that_the_default_suite_lacks_is_explained(tmp_path, domain, advice):
    (tmp_path / "tasks/default").mkdir(parents=True)
    (tmp_path / "tasks/default/crm.jsonl").touch()
    with Mockiverse(tmp_path) as world, pytest.raises(MockiverseError, match=advice):
        world.tasks(domains=[domain])
