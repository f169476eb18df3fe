"""`gate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mockiverse.cli.options import HomeOption, JsonOption
from mockiverse.cli.output import print_json, print_table

_GATE_CONFIG = Path("rollout_gate_config.yaml")


def gate(
    metrics: Annotated[Path, Argument(help="What `score` wrote.")] = Path("metrics.json"),
    config: Annotated[Path | None, Option(help=f"The default is {_GATE_CONFIG}.")] = None,
    stage: Annotated[str, Option(help="A stage of that file.")] = "pilot",
    baseline: Annotated[
        Path | None, Option(help="The metrics of the release before, on the same tasks.")
    ] = None,
    as_json: JsonOption = False,
    _: HomeOption = None,
) -> None:
    """Pass or fail a release. Exits with 1 if it fails."""
    from mockiverse.core.home import Home
    from mockiverse.scoring.gate import checks, read_limits, read_metrics

    if config is None and not _GATE_CONFIG.exists():
        config = Home.built_in().root / "examples" / _GATE_CONFIG
        print(f"Note: there is no {_GATE_CONFIG} here, so {config} applies.", file=sys.stderr)
    limits = read_limits(config or _GATE_CONFIG, stage)
    made = list(checks(read_metrics(metrics), limits, read_metrics(baseline) if baseline else None))
    failed = [check.name for check in made if not check.passed]
    rollback = "drop_from_baseline" in failed
    if as_json:
        listed = [check._asdict() for check in made]
        print_json({"stage": stage, "passed": not failed, "rollback": rollback, "checks": listed})
    else:
        print_table(
            ["Check", "Value", "Limit", "Result"],
            ([c.name, _shown(c.value), c.limit, "ok" if c.passed else "FAILED"] for c in made),
        )
        print(f"\nThe {stage} gate {'fails' if failed else 'passes'}.{' Roll back.' * rollback}")
    if failed:
        raise Exit(1)


def _shown(value: object) -> str:
    if value is None:
        return "not measured"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
