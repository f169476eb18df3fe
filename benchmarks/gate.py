"""How often the gate fails an unchanged flaky agent, and how often it sees a kind collapse.

See docs/benchmarks.md.
"""

import argparse
import itertools
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mockiverse.scoring.comparison import compare
from mockiverse.scoring.gate import Metrics, decide
from mockiverse.scoring.gate_config import read_limits
from mockiverse.scoring.metrics import totals
from mockiverse.scoring.verdict import Verdict

EXAMPLE = Path(__file__).parents[1] / "examples/rollout_gate_config.yaml"
# The example's limits on a drop. Its floors are off, since they would fail a weak agent each time.
LIMITS = read_limits(EXAMPLE, "pilot").model_copy(update={"min_success_rate": 0})
HURT, OTHERS = "multihop", ("chain", "selection", "documents", "multisource")

# How each task's chance of passing is drawn.
AGENTS = {
    "uniform": lambda draw: draw.random(),
    "bimodal": lambda draw: draw.choice((0.05, 0.95)),
    "constant 0.5": lambda _: 0.5,
    "constant 0.8": lambda _: 0.8,
    "constant 0.3": lambda _: 0.3,
}


class Setting(NamedTuple):
    agent: str
    tasks: int
    repeats: tuple[int, int]  # in the baseline, and in the new runs
    kind_size: int = 20
    kept: float = 0  # the share of its chance of passing that each task of the kind keeps


class Rates(NamedTuple):
    false_alarms: float  # the gate fails a rerun
    caught: float  # it fails the damaged agent, and names the kind
    false_findings: float  # --compare calls a rerun's change significant
    covered: float  # --compare's interval holds the damaged agent's true change


@cache
def verdict(number, kind, passed):
    return Verdict(run_id="run", task_id=f"task-{number}", kind=kind, passed=passed, finished=True)


def scored(draw, kinds, chances, repeats):
    runs = [
        verdict(number, kind, draw.random() < chance)
        for number, (kind, chance) in enumerate(zip(kinds, chances, strict=True))
        for _ in range(repeats)
    ]
    return Metrics(**totals(runs), runs=runs)


def trial(setting, draw):
    size, (before, after) = setting.kind_size, setting.repeats
    kinds = [HURT] * size + [*itertools.islice(itertools.cycle(OTHERS), setting.tasks - size)]
    chances = [AGENTS[setting.agent](draw) for _ in kinds]
    lowered = [chance * setting.kept for chance in chances[:size]] + chances[size:]
    baseline = scored(draw, kinds, chances, before)
    rerun, damaged = (scored(draw, kinds, these, after) for these in (chances, lowered))
    failed = [check.name for check in decide(damaged, LIMITS, baseline).checks if not check.passed]
    low, high = compare(baseline.runs, damaged.runs)["interval"]
    return Rates(
        false_alarms=not decide(rerun, LIMITS, baseline).passed,
        caught=f"kinds.{HURT}.drop_from_baseline" in failed,
        false_findings=compare(baseline.runs, rerun.runs)["significant"],
        covered=low <= (sum(lowered) - sum(chances)) / len(kinds) <= high,
    )


def simulate(setting, trials, seed):
    draw = random.Random(f"{seed} {tuple(setting)}")
    outcomes = [trial(setting, draw) for _ in range(trials)]
    return Rates(*(sum(column) / trials for column in zip(*outcomes, strict=True)))


USUAL = list(AGENTS)[:4]
SIZES = (20, 60, 100, 200, 500)
PARTS = {
    "once": [Setting(agent, tasks, (1, 1)) for agent in USUAL for tasks in SIZES],
    "repeated": [
        Setting(agent, tasks, (repeats, repeats))
        for repeats in (2, 5)
        for agent in USUAL
        for tasks in SIZES
    ],
    "unequal": [Setting(agent, 100, repeats) for repeats in ((1, 5), (5, 1)) for agent in USUAL],
    "weak": [
        Setting(agent, 100, (repeats, repeats), size, kept)
        for agent, size, kept in (
            ("constant 0.3", 20, 0),
            ("uniform", 20, 0.2),
            ("uniform", 20, 0.5),
            ("constant 0.8", 20, 0.5),
            ("uniform", 10, 0),
            ("uniform", 5, 0),
        )
        for repeats in (1, 2, 5)
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trials", type=int, default=1_000, help="for each setting")
    parser.add_argument("--part", choices=PARTS, action="append")
    options = parser.parse_args()
    print("part", *Setting._fields, *Rates._fields, sep="\t")
    for part in options.part or PARTS:
        for setting in PARTS[part]:
            rates = simulate(setting, options.trials, options.seed)
            print(part, *setting, *(f"{rate:.1%}" for rate in rates), sep="\t", flush=True)


if __name__ == "__main__":
    main()
