"""`gate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from mockiverse.cli.options import HomeOption, JsonOption
from mockiverse.cli.output import print_json, print_table, printable

if TYPE_CHECKING:
    from mockiverse.scoring.gate import Check

_GATE_CONFIG = Path("rollout_gate_config.yaml")


def gate(
    metrics: Annotated[Path, Argument(help="The metrics file that `score` wrote.")] = Path(
        "metrics.json"
    ),
    config: Annotated[
        Path | None,
        Option(
            help=f"The YAML file of limits. The default is {_GATE_CONFIG}, "
            "or the example's limits if there is no such file."
        ),
    ] = None,
    stage: Annotated[str, Option(help="Which stage of that file applies.")] = "pilot",
    baseline: Annotated[
        Path | None, Option(help="The metrics of the previous release, on the same tasks.")
    ] = None,
    as_json: JsonOption = False,
    _: HomeOption = None,
) -> None:
    """Pass or fail a release.

    The exit code is 1 if the metrics break a limit, and 2 if a file is wrong.

    --json prints stage, passed, rollback and checks. Each check has a name (such as
    kinds.multihop.drop_from_baseline), value, limit, passed and note. A drop also has its 95%
    interval and, if it reaches its limit, a p_value.
    """
    from mockiverse.core.home import Home
    from mockiverse.scoring.gate import decide, read_metrics
    from mockiverse.scoring.gate_config import read_limits

    if config is None and not _GATE_CONFIG.exists():
        config = Home.built_in().root / "examples" / _GATE_CONFIG
        print(f"Note: there is no {_GATE_CONFIG} here, so {config} applies.", file=sys.stderr)
    limits = read_limits(config or _GATE_CONFIG, stage)
    passed, rollback, checks = decide(
        read_metrics(metrics), limits, read_metrics(baseline) if baseline else None
    )
    if as_json:
        listed = [check._asdict() for check in checks]
        print_json({"stage": stage, "passed": passed, "rollback": rollback, "checks": listed})
    else:
        rows = [[c.name, _shown(c.value, c.interval), c.limit, _result(c)] for c in checks]
        print_table(["Check", "Value", "Limit", "Result"], rows)
        if notes := [printable(f"{c.name}: {c.note}") for c in checks if c.note]:
            print("", *notes, sep="\n")
        outcome = "passes." if passed else f"fails.{' Roll back.' * rollback}"
        print(f"\nThe {printable(stage)} gate {outcome}")
    if not passed:
        raise Exit(1)


def _result(check: "Check") -> str:
    if not check.passed:
        return "FAILED"
    return "ok" if check.p_value is None else "ok (within noise)"


def _shown(value: object, interval: list[float] | None) -> str:
    if value is None:
        return "not measured"
    if interval:
        return f"{value:z.3f} ({interval[0]:.3f} to {interval[1]:.3f})"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
