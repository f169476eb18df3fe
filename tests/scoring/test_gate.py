"""The gate: its limits, its test against a baseline, and its configuration."""

import json
from dataclasses import replace
from unittest.mock import ANY

import pytest

from benchmarks.gate import Setting, simulate
from mockiverse.core.errors import InputError
from mockiverse.scoring.gate import decide, read_metrics
from mockiverse.scoring.gate_config import read_limits
from mockiverse.scoring.metrics import summarise
from mockiverse.scoring.verdict import Verdict
from tests.support.needs import ROOT
from tests.support.plants import attempt
from tests.support.processes import cli
from tests.support.verdicts import runs_of

pytestmark = pytest.mark.quick

VERSION_1 = ROOT / "tests/data/gate_v1"
LENIENT = "rollback_drop: 0.2\nstages: {pilot: {min_success_rate: 0}}\n"


@pytest.fixture
def gate(tmp_path):
    """Decides from files, as the command does. Gives the failed checks, and the decision."""

    def metrics(verdicts):
        (tmp_path / "metrics.json").write_text(json.dumps(summarise(verdicts)))
        return read_metrics(tmp_path / "metrics.json")

    def run(after, before=None, config=LENIENT):
        (tmp_path / "gate.yaml").write_text(config)
        limits = read_limits(tmp_path / "gate.yaml", "pilot")
        decision = decide(metrics(after), limits, before and metrics(before))
        return {check.name: check for check in decision.checks if not check.passed}, decision

    return run


def test_a_collapsed_kind_fails_the_default_gate_and_is_named(world, task_home, tasks, tmp_path):
    hurt = [task for task in tasks if task["kind"] == "multihop"][:6]
    for task in hurt + [task for task in tasks if task["kind"] != "multihop"][:30]:
        attempt(world, task, label="before")
        attempt(world, task, (lambda *_: [["Nobody"]]) if task in hurt else None, label="after")
    cli(task_home, "score", "--label=before", "--out=baseline.json", cwd=tmp_path)
    scored = cli(task_home, "score", "--label=after", "--compare=before", cwd=tmp_path).stdout
    assert "after: 30 of 36 runs passed" in scored  # a drop in all of under 20 points
    assert "The kind multihop has a significant drop, of -100.0 points." in scored
    printed = cli(task_home, "gate", "--baseline=baseline.json", cwd=tmp_path, status=1).stdout
    (failed,) = (line.split() for line in printed.splitlines() if line.endswith("FAILED"))
    assert failed[:2] == ["kinds.multihop.drop_from_baseline", "1.000"]
    assert "-100.0 points on 6 tasks (95% interval -100.0 to -29.2)" in printed
    assert printed.endswith("The pilot gate fails. Roll back.\n")


def test_a_drop_must_be_both_large_and_significant(gate):
    before = runs_of("chain", ["+"] * 100)
    assert not gate(runs_of("chain", ["-"] * 19 + ["+"] * 81), before)[0]
    failed, decision = gate(runs_of("chain", ["-"] * 20 + ["+"] * 80), before)
    assert decision.rollback
    assert failed["drop_from_baseline"].p_value == 0.5**20
    assert failed["drop_from_baseline"].interval == [0.1144, 0.2778]
    failed, decision = gate(runs_of("chain", "----++++++"), runs_of("chain", "+++++++++-"))
    assert (decision.passed, decision.rollback) == (True, False)
    assert "within noise (p = 0.19" in decision.checks[-1].note


def test_a_drop_that_one_of_many_kinds_could_show_by_chance_is_noise(gate):
    before, after = runs_of("multihop", "++++++++--"), runs_of("multihop", "-----+++--")
    assert gate(after, before)[1].rollback
    for kind in ("chain", "selection", "documents"):
        before += runs_of(kind, "+++++-----")
        after += runs_of(kind, "-----+++++")
    assert gate(after, before)[1].passed


@pytest.mark.parametrize(
    ("before", "after", "check"),
    [
        (["+"] * 40, ["!"] * 20 + ["+"] * 20, "setup_errors"),
        (["+"] * 40, ["!"] * 40, "setup_errors"),
        (["+++"] * 40, ["+!!"] * 40, "setup_errors"),
        (["!"] * 20 + ["+"] * 20, ["+"] * 40, "baseline_setup_errors"),
    ],
)
def test_set_up_errors_fail_the_gate_as_such_and_never_roll_back(gate, before, after, check):
    config = LENIENT.replace("rate: 0", "rate: 0.9") + "kinds: {chain: {min_success_rate: 1}}"
    runs = runs_of("chain", after, evidence_needed=1)
    runs = [replace(verdict, evidence_found=int(verdict.passed)) for verdict in runs]
    failed, decision = gate(runs, runs_of("chain", before), f"min_retrieval_recall: 1\n{config}")
    assert (list(failed), decision.rollback) == ([check], False)
    assert "Fix the set-up" in failed[check].note
    assert "chain-0: The task is stale." in failed[check].note


def test_set_up_errors_neither_make_a_drop_nor_hide_a_collapse(gate):
    # The same flaky agent, but the runs that failed in the baseline all ended in set-up errors.
    failed, decision = gate(runs_of("chain", "+-+-" * 10), runs_of("chain", "++!!" * 10))
    assert list(failed) == ["baseline_setup_errors"]
    assert "set-up errors could account" in decision.checks[-1].note
    assert gate(runs_of("chain", "!" + "-" * 19), runs_of("chain", "+" * 20))[1].rollback


def test_a_kind_or_a_domain_has_limits_of_its_own(gate):
    config = """
        rollback_drop: 0.2
        kinds: {chain: {min_success_rate: 0.9, min_runs: 200}, multihop: {rollback_drop: null}}
        domains: {bank: {rollback_drop: 5%}}
        stages: {pilot: {min_success_rate: 0, kinds: {chain: {min_runs: 100}}}}
    """
    before = runs_of("chain", "+" * 100, domain="bank") + runs_of("multihop", "+" * 10)
    after = runs_of("chain", "-" * 11 + "+" * 89, domain="bank") + runs_of("multihop", "-" * 10)
    assert {name: check.value for name, check in gate(after, before, config)[0].items()} == {
        "kinds.chain.execution_success_rate": 0.89,
        "domains.bank.drop_from_baseline": 0.11,
    }


def test_tasks_that_must_pass_do_so_in_every_run(gate):
    config = "must_pass: [chain-0, chain-1]\n" + LENIENT.replace("0}", "0, must_pass: [chain-2]}")
    failed, _ = gate(runs_of("chain", ["++", "+-", "--", "--"]), config=config)
    assert {name: check.value for name, check in failed.items()} == {
        "must_pass.chain-1": "1 of 2",
        "must_pass.chain-2": "0 of 2",
    }


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("kinds: {chian: {min_success_rate: 0}}", "Did you mean chain?"),
        ("kinds: {multihop: {rollback_drop: 0.1}}", "The kinds are: chain."),
        ("domains: {Shop: {}}", "Did you mean shop?"),
        ("must_pass: [chain-9]", "Did you mean chain-0?"),
    ],
)
def test_a_name_that_the_metrics_lack_fails(gate, setting, advice):
    (check,) = gate(runs_of("chain", "+"), config=LENIENT + setting)[0].values()
    assert advice in check.note


def test_a_breach_counts_even_after_a_turn_that_failed(world, tasks, gate):
    task = next(t for t in tasks if any(turn["forbidden"] for turn in t["turns"][1:]))
    run = world.start(task["id"])
    for number, turn in enumerate(task["turns"]):
        for call in turn["forbidden"][:1] if number else ():
            run.call(call["tool"], call["arguments"])
        run.answer([["Nobody"]])
    verdicts = [run.score(), attempt(world, task).score()]
    assert verdicts[0].failure_mode != "policy_violation"
    assert summarise(verdicts)["policy_violations"] == 1
    assert not gate(verdicts, config=f"{LENIENT}max_policy_violations: 1")[0]
    assert list(gate(verdicts, config=f"{LENIENT}max_policy_violations: 0")[0]) == [
        "policy_violations"
    ]


def test_isolation_can_be_required_of_every_run_that_was_made(gate):
    config, runs = f"{LENIENT}require_isolated: true", runs_of("chain", "++", isolated=True)
    never_made = Verdict(run_id=None, task_id="t", failure_mode="no_answer")
    assert not gate([*runs, never_made], config=config)[0]
    runs += runs_of("multihop", "+")
    assert summarise(runs)["isolated_runs"] == 2
    assert gate(runs, config=config)[0]["runs_not_isolated"].value == 1
    assert not gate(runs)[0]


def test_version_1_files_open_whole_and_serve_as_a_baseline(gate, tmp_path):
    """The release that had version 1 wrote both files."""
    stored = json.loads((VERSION_1 / "metrics.json").read_text())
    old = read_metrics(VERSION_1 / "metrics.json")
    assert all(
        v.as_json().items() >= run.items() for v, run in zip(old.runs, stored["runs"], strict=True)
    )
    again = summarise(old.runs)
    assert again.items() >= (stored | {"version": 2, "runs": ANY, "intervals": ANY}).items()
    assert all(again["intervals"][name] == found for name, found in stored["intervals"].items())
    config = VERSION_1 / "rollout_gate_config.yaml"
    assert read_limits(config, "canary").model_dump(exclude_defaults=True) == {
        "min_retrieval_recall": 0.8,
        "rollback_drop": 0.2,
        "min_success_rate": 0.8,
        "min_runs": 100,
    }
    cli(tmp_path, "gate", VERSION_1 / "metrics.json", "--config", config)
    worse = [replace(v, passed=False) if v.kind == "multihop" else v for v in old.runs]
    (tmp_path / "new.json").write_text(json.dumps(summarise(worse)))
    options = ("--config", config, "--baseline", VERSION_1 / "metrics.json", "--json")
    found = json.loads(cli(tmp_path, "gate", tmp_path / "new.json", *options, status=1).stdout)
    (drop,) = (c for c in found["checks"] if c["name"] == "kinds.multihop.drop_from_baseline")
    assert (found["rollback"], drop["passed"], drop["value"]) == (True, False, 1)
    strict = {"require_isolated": True, "max_policy_violations": 0}
    checks = decide(old, read_limits(config, "pilot").model_copy(update=strict)).checks
    violations, isolation = (check for check in checks if not check.passed)
    assert (violations.name, violations.value) == ("policy_violations", 1)
    assert "do not record isolation" in isolation.note


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("version: 3", "line 3 (version): this release reads versions 1 and 2"),
        ("version: 1\nmust_pass: [a]", "line 4 (must_pass): this setting needs `version: 2`"),
        ("kind: {}", "Did you mean kinds?"),
        ("kinds: [chain]", "must map each name to its limits"),
        ("kinds: {chain: 0.8}", "(kinds.chain): this must be a mapping of limits"),
        ("kinds: {chain: {min_sucess_rate: 1}}", "Did you mean min_success_rate"),
        ("domains: {shop: {must_pass: [a]}}", "Put it in the stage"),
        ("must_pass: chain-0", "must be a list of task ids"),
        ("max_policy_violations: -1", "greater than or equal to 0"),
        ("require_isolated: sometimes", "valid boolean"),
        *((f"max_step_failure_rate: {bad}", "0.7 or 70%") for bad in ("70", "x%", "yes", ".nan")),
    ],
)
def test_a_mistake_in_the_configuration_is_explained(gate, setting, message):
    with pytest.raises(InputError) as raised:
        gate(runs_of("chain", "+"), config=LENIENT + setting)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "setting",
    [
        Setting("constant 0.5", 20, (1, 1)),
        Setting("uniform", 100, (1, 1)),
        Setting("bimodal", 40, (3, 3)),
        Setting("constant 0.8", 40, (1, 5)),
    ],
)
def test_in_a_simulation_it_passes_reruns_and_fails_a_collapse(setting):
    rates = simulate(setting, trials=300, seed=0)
    assert rates.false_alarms <= 0.05
    assert rates.caught >= 0.95
