"""`score`'s outputs, and the gate that reads them."""

import json
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mockiverse
from mockiverse.cli.report import print_report
from mockiverse.scoring.metrics import summarise
from mockiverse.scoring.verdict import Verdict
from tests.support.needs import ROOT
from tests.support.plants import attempt
from tests.support.processes import cli, environment
from tests.support.verdicts import runs_of

MARKUP = '<b a="1">&\x1b[31m\x00]]>'


def verdicts(*tasks):
    return [
        Verdict(run_id="r", task_id=str(number), passed=bool(passed))
        for number, passes in enumerate(tasks)
        for passed in passes
    ]


def test_the_interval_is_wilsons_as_newcombe_tabulates_it():
    for passed, total, interval in (
        (81, 263, [0.2553, 0.3662]),
        (0, 20, [0, 0.1611]),
        (1, 29, [0.0061, 0.1718]),
    ):
        metrics = summarise(verdicts(*[[n < passed] for n in range(total)]))
        assert metrics["intervals"]["execution_success_rate"] == interval


def test_the_interval_holds_its_level_when_tasks_are_repeated():
    draw, covered = random.Random(0), 0
    for _ in range(300):
        chances = [draw.betavariate(0.6, 0.4) for _ in range(40)]
        metrics = summarise(verdicts(*[[draw.random() < p for _ in range(5)] for p in chances]))
        low, high = metrics["intervals"]["execution_success_rate"]
        covered += low <= 0.6 <= high
    assert 0.91 <= covered / 300 <= 0.99


def test_pass_k_is_the_chance_that_k_runs_all_pass():
    assert summarise(verdicts([1, 1, 0], [1, 1, 1]))["pass_k"] == pytest.approx(
        {"1": 5 / 6, "2": 2 / 3, "3": 1 / 2}
    )


def test_unreadable_answers_are_counted_apart(capsys):
    runs = runs_of("chain", "+-") + runs_of("multihop", "--", failure_mode="unreadable_answer")
    metrics = summarise(runs)
    assert (metrics["version"], metrics["unreadable_answers"]) == (2, 2)
    print_report(metrics, runs, Path("metrics.json"))
    assert "Unreadable answers: 2." in capsys.readouterr().out


@pytest.fixture(scope="module")
def scored(world, task_home, tasks, tmp_path_factory):
    """Ten tasks twice: `before` fails the first, and `after` the second to the fourth."""
    folder, ten = tmp_path_factory.mktemp("scored"), tasks[:50:5]
    for label, failing in (("before", {0}), ("after", {1, 2, 3})):
        for number, task in enumerate(ten):
            attempt(world, task, (lambda *_: MARKUP) if number in failing else None, label=label)
        cli(task_home, "score", "--label", label, "--out", folder / f"{label}.json")
    return folder, [task["id"] for task in ten]


def test_score_compares_writes_junit_and_is_the_same_every_time(task_home, scored):
    folder, ids = scored
    options = ["score", "--label=after", "--compare=before", "--junit=junit.xml"]
    printed = cli(task_home, *options, cwd=folder, PYTHONHASHSEED=1).stdout
    assert f"Fixed: {ids[0]}\nBroke: {', '.join(sorted(ids[1:4]))}\n" in printed
    assert "-20.0 points on 10 shared tasks (95% interval -55.5 to +22.2)" in printed
    assert "This is within noise.\nIt takes 6 changed tasks" in printed
    assert "\x1b" not in printed
    written = (folder / "metrics.json").read_bytes()
    again = cli(task_home, *options, "--json", cwd=folder, PYTHONHASHSEED=2).stdout
    assert (folder / "metrics.json").read_bytes() == written
    assert json.loads(again) == json.loads(written)
    suites = ElementTree.parse(folder / "junit.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("10", "3")
    assert {case.get("name") for case in suites.iterfind(".//failure/..")} == set(ids[1:4])
    assert "Did you mean after" in cli(task_home, "score", "--label=afte", status=2).stderr


def test_the_scorer_in_sql_agrees(task_home, scored):
    command = [sys.executable, ROOT / "examples/sql_scorer.py", task_home]
    assert subprocess.check_output(command, text=True) == "after: 7 of 10\nbefore: 9 of 10\n"


def test_the_python_api_is_small_and_its_example_passes(prepared_tasks, tmp_path):
    assert mockiverse.__all__ == [
        "AsyncMockiverse",
        "AsyncRun",
        "Mockiverse",
        "MockiverseError",
        "Run",
        "TrlEnvironment",
        "Turn",
        "Verdict",
        "__version__",
        "fastmcp_server",
    ]
    assert all(getattr(mockiverse, name) for name in mockiverse.__all__)
    store = f"sqlite:///{tmp_path}/traces.sqlite"
    variables = environment(MOCKIVERSE_HOME=prepared_tasks, MOCKIVERSE_TRACE_STORE=store)
    command = [sys.executable, "-m", "pytest", "-q", ROOT / "examples/test_my_agent.py"]
    assert "2 passed" in subprocess.check_output(command, env=variables, text=True)


def gate(folder, *options, status, config=None, **changes):
    metrics = json.loads((folder / "after.json").read_text()) | {"retrieval_recall": 0.8} | changes
    (folder / "gated.json").write_text(json.dumps(metrics))
    if config is not None:
        (folder / "gate.yaml").write_text(config)
        options += ("--config", "gate.yaml")
    done = cli(folder, "gate", "gated.json", "--json", *options, status=status, cwd=folder)
    if status == 2:
        return done.stderr
    return [check["name"] for check in json.loads(done.stdout)["checks"] if not check["passed"]]


def test_the_example_gate(scored):
    folder, _ = scored
    assert gate(folder, status=0) == []
    assert gate(folder, status=0, retrieval_recall=None) == []
    assert gate(folder, "--stage=canary", status=1) == ["planned_runs", "execution_success_rate"]
    assert (
        gate(folder, "--stage=production", status=0, planned_runs=300, execution_success_rate=0.9)
        == []
    )
    assert gate(folder, status=1, retrieval_recall=0.79, setup_errors=1) == [
        "retrieval_recall",
        "setup_errors",
    ]
    assert gate(folder, "--baseline=before.json", status=0) == []  # three broke and one was fixed
    assert gate(folder, "--baseline=before.json", status=1, tasks_digest="x") == ["baseline_tasks"]


def test_a_stage_overrides_the_limits_of_all(scored):
    config = (
        "max_hallucinated_tool_count: 0\nmax_step_failure_rate: 0.5\n"
        "stages: {pilot: {min_success_rate: 70%, max_step_failure_rate: 0.1}}"
    )
    failed = gate(
        scored[0], status=1, config=config, hallucinated_tool_count=1, step_failure_rate=0.2
    )
    assert failed == ["step_failure_rate", "hallucinated_tool_count"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("stages:\n  pilot:\n    min_succes_rate: 0.7", "line 3 (stages.pilot.min_succes_rate)"),
        ("stages:\n  pilot:\n    min_success_rate: 70", "a share from 0 to 1"),
        ("stages:\n  pilot: {}", "needs a min_success_rate"),
        ("stages:\n  canary: {min_success_rate: 0.8}", 'no stage "pilot"'),
        ("", "a mapping with `stages`"),
    ],
)
def test_a_bad_gate_is_an_error_and_never_a_pass(scored, config, message):
    assert message in gate(scored[0], status=2, config=config)
