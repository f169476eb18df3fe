"""Each real framework takes a scripted model through tasks, and agrees with `score`."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.support.gold_model import FAILING, check_runs, gold_model, sample_tasks
from tests.support.needs import IN_CI, ROOT, python_with
from tests.support.processes import COMMAND, cli, environment, serving, started, viewing

EXAMPLES = ROOT / "examples"
INSPECT = [sys.executable, "-m", "inspect_ai._cli.main"]
in_ci = pytest.mark.skipif(not IN_CI, reason="installing it is slow; set CI to do it")
on_request = pytest.mark.skipif(
    not os.environ.get("MOCKIVERSE_TEST_EXAMPLES"),
    reason="installing it is slow; set MOCKIVERSE_TEST_EXAMPLES to do it",
)


@pytest.fixture(scope="module")
def samples(gym, training_home):
    """They are also the suite `samples`."""
    tasks = sample_tasks(gym)
    (folder := training_home / "tasks/samples").mkdir()
    for task in tasks:
        with (folder / f"{task['domain']}.jsonl").open("a") as file:
            print(json.dumps(task), file=file)
    return tasks


@pytest.fixture(scope="module")
def variables(samples, training_home):
    with gold_model(samples) as of_the_model:
        yield environment(MOCKIVERSE_HOME=training_home, **of_the_model)


def output_of(command, variables, cwd=None):
    done = subprocess.run(command, env=variables, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def scored(home, label, tmp_path):
    return json.loads(cli(home, "score", "--label", label, "--json", cwd=tmp_path).stdout)


def python_for(example):
    return python_with(*(EXAMPLES / example / "requirements.txt").read_text().split())


def test_inspect_logs_our_verdicts(samples, variables, training_home, tmp_path):
    from inspect_ai.log import read_eval_log

    options = ["--model=openai-api/openai/m", "-T", "suite=samples", "-T", "label=inspect"]
    output_of([*INSPECT, "eval", "mockiverse/suite", *options], variables, tmp_path)
    log = read_eval_log(next(tmp_path.glob("logs/*.eval")))
    assert log.status == "success", log.error
    metrics = scored(training_home, "inspect", tmp_path)
    verdicts = check_runs(metrics, samples)
    assert log.results.scores[0].metrics["accuracy"].value == metrics["execution_success_rate"]
    for sample in log.samples:
        (score,), verdict = sample.scores.values(), verdicts[sample.id]
        assert (score.value == "C", score.metadata) == (verdict["passed"], verdict)
        assert score.explanation == verdict["explanation"]
    assert "had to decline" in verdicts[FAILING]["explanation"]


def test_inspects_limits_count_against_the_model_and_its_errors_do_not(gym, samples, tmp_path):
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from mockiverse.integrations.inspect_ai import suite

    def looping(*_):
        output = ModelOutput.for_tool_call("m", "get_balance", {"customer_id": 1})
        return output.model_copy(update={"usage": ModelUsage(input_tokens=5, output_tokens=1)})

    def broken(*_):
        raise ConnectionError("The provider is down.")

    found = {}
    for reply in (looping, broken):
        home, label = str(gym.runtime.executor.settings.home), reply.__name__
        inspect_ai.eval(
            suite("shop", limit=1, label=label, home=home),
            get_model("mockllm/model", custom_outputs=reply),
            message_limit=6,
            log_dir=str(tmp_path),
            display="none",
        )
        (found[label],) = gym.score(label)["runs"]
    assert (found["looping"]["setup_error"], found["looping"]["input_tokens"]) == (False, 10)
    assert "Inspect stopped it" in found["looping"]["explanation"]
    assert found["broken"]["setup_error"]


@in_ci
def test_the_openenv_client_gets_our_rewards(samples, variables, training_home, tmp_path):
    command = [*COMMAND, "openenv", "--suite=samples", "--label=openenv", "--port=0"]
    with started(command, env=variables) as http:
        client = [python_with("openenv==0.10.0"), EXAMPLES / "openenv_client.py"]
        ids = [task["id"] for task in samples]
        printed = output_of([*client, str(http.base_url), "m", *ids], variables)
    verdicts = check_runs(scored(training_home, "openenv", tmp_path), samples, has_usage=False)
    assert list(map(json.loads, printed.splitlines())) == [
        {"run_id": verdicts[task]["run_id"], "reward": verdicts[task]["passed"]} for task in ids
    ]


@pytest.mark.parametrize(
    "example",
    [
        pytest.param("langgraph_agent", marks=in_ci),
        pytest.param("openai_agents", marks=on_request),
        pytest.param("pydantic_ai_agent", marks=on_request),
    ],
)
def test_an_example_agent_attaches_its_messages(
    example, samples, variables, training_home, tmp_path
):
    agent = shlex.join([str(python_for(example)), str(EXAMPLES / example / "agent.py"), "m"])
    options = ["--suite=samples", f"--label={example}", "--max-tools=128"]
    output_of([*COMMAND, "run", f"--agent=command:{agent}", *options], variables, tmp_path)
    check_runs(scored(training_home, example, tmp_path), samples)


@on_request
def test_the_verifiers_taskset_gets_our_rewards(samples, variables, training_home, tmp_path):
    programs = python_for("verifiers_taskset").parent
    variables = variables | {
        "PATH": f"{programs}{os.pathsep}{variables['PATH']}",
        "PYTHONPATH": str(EXAMPLES / "verifiers_taskset"),
    }
    with serving(training_home) as http, viewing(training_home) as viewer:
        variables["MOCKIVERSE_VIEW_TOKEN"] = viewer.printed.params["token"]
        command = [programs / "vf-eval", "mockiverse-tasks", "--no-push", "--no-rich", "-m", "m"]
        command += ["--client.base-url", variables["OPENAI_BASE_URL"]]
        command += ["--client.api-key-var", "OPENAI_API_KEY", "--env.taskset.suite", "samples"]
        command += ["--env.server", str(http.base_url)]
        output_of(
            [*command, "--env.taskset.viewer", str(viewer.base_url).rstrip("/")],
            variables,
            tmp_path,
        )
    verdicts = check_runs(scored(training_home, "verifiers", tmp_path), samples)
    episodes = map(json.loads, next(tmp_path.rglob("traces.jsonl")).read_text().splitlines())
    traces = [trace for episode in episodes for trace in episode["traces"]]
    assert {t["task"]["data"]["id"]: t["rewards"]["passed"]["score"] for t in traces} == {
        task: verdict["passed"] for task, verdict in verdicts.items()
    }
