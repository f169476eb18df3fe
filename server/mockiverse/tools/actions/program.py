"""An action's steps, as data that a child process runs in one transaction."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from mockiverse.core.errors import ApiError, ErrorCode, ToolError
from mockiverse.state.changes import Cells
from mockiverse.tools.api.templates import error_response

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Transaction(Protocol):
    """Where a program's SQL runs."""

    def execute(self, sql: str, values: Mapping[str, Any]) -> list[Cells]: ...


class Statement(NamedTuple):
    """Any SQL. The columns of its first row become parameters of the later steps."""

    sql: str
    binds: tuple[str, ...] = ()
    """Those columns, which are null if it gives no row."""


class Condition(NamedTuple):
    """Refuses the call unless its first cell is true."""

    sql: str
    error: str
    code: ErrorCode = "rule_violation"
    response: tuple[int | None, Any] | None = None
    """A status and a body of its own."""


class PolicyRule(NamedTuple):
    """Notes that the call is against the policy unless its first cell is true."""

    sql: str
    rule: str


class Loop(NamedTuple):
    """Runs its steps for each row of a SELECT."""

    sql: str
    steps: tuple["Step", ...]


class Reply(NamedTuple):
    """Its rows are the call's result."""

    sql: str


Step = Statement | Condition | PolicyRule | Loop | Reply


@dataclass
class Outcome:
    """What a program found, besides its changes."""

    rows: list[Cells] = field(default_factory=list)
    broken_rule: str | None = None


def run_program(steps: tuple[Step, ...], values: Cells, transaction: Transaction) -> Outcome:
    outcome = Outcome()
    _run(steps, values, transaction, outcome)
    return outcome


def _run(
    steps: tuple[Step, ...], values: Cells, transaction: Transaction, outcome: Outcome
) -> None:
    for step in steps:
        rows = transaction.execute(step.sql, values)
        match step:
            case Statement():
                values = values | {name: rows[0][name] if rows else None for name in step.binds}
            case Condition() if not _holds(rows):
                raise _refusal(step, values)
            case PolicyRule() if not _holds(rows):
                outcome.broken_rule = outcome.broken_rule or step.rule
            case Loop():
                for row in rows:
                    _run(step.steps, values | row, transaction, outcome)
            case Reply():
                outcome.rows = rows


def _holds(rows: list[Cells]) -> bool:
    return bool(rows and next(iter(rows[0].values())))


def _refusal(condition: Condition, values: Cells) -> ToolError:
    error = ToolError(condition.code, _filled(condition.error, values))
    if condition.response is None:
        return error
    return ApiError(error.code, str(error), error_response(error, *condition.response))


def _filled(message: str, values: dict[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0]))[:200], message)
