"""Faults that a run asks for, injected into calls that would otherwise succeed."""

import asyncio
import math
import random
from typing import Any, get_args

from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, from_json, from_settings, show, to_json
from mockiverse.tools import kinds
from mockiverse.tools.arguments import invalid, validate
from mockiverse.tools.tool import Param
from mockiverse.traces.records import Fault, RunRecord, TraceRecord

FAULTS: tuple[Fault, ...] = get_args(Fault)

_TIMEOUTS = ("timeout", "lost_reply")

_PARAMS = (
    *(Param(fault, kinds.NUMBER, "Its share of calls.", False, 0, 0, 1) for fault in FAULTS),
    Param(
        "seconds", kinds.NUMBER, "How long a delay, a time-out or a limit lasts.", False, 1, 0, 300
    ),
    Param("seed", kinds.INTEGER, "The same seed gives a task the same faults.", False, 0),
)
_FORMS = "a share of calls such as 0.2, or settings such as rate_limit=0.1,delay=0.2,seed=1"


def read_faults(sent: Any) -> JsonObject:
    """Parse fault settings: an object, `name=value,...`, or one rate to divide among all faults."""
    if isinstance(sent, str) and sent.lstrip().startswith("{"):
        sent = from_json(sent, "faults")
    elif isinstance(sent, str) and "=" in sent:
        sent = from_settings(sent)
    if not isinstance(sent, dict):
        try:
            share = kinds.as_number(sent)
        except ValueError:
            raise invalid("faults", _FORMS, sent) from None
        # For a read, `timeout` and `lost_reply` look the same, so together they get one share.
        part = share / (len(FAULTS) - 1)
        sent = dict.fromkeys(FAULTS, part) | dict.fromkeys(_TIMEOUTS, part / 2)
    names = [param.name for param in _PARAMS]
    for name in sent.keys() - names:
        message = f"faults has no setting {show(name)}. {hint(name, names, 'settings')}"
        raise ToolError("invalid_argument", message)
    faults = validate(_PARAMS, sent)
    if math.fsum(faults[fault] for fault in FAULTS) > 1 + 1e-9:
        raise ToolError("invalid_argument", "The shares of the faults add up to more than 1.")
    return faults


def wait_after_commit(run: RunRecord, record: TraceRecord) -> float:
    """The seconds to wait after committing a write, so that a client's retry finds it applied."""
    is_slow = record.changes and record.fault in ("delay", "lost_reply")
    return float(run.faults["seconds"]) if run.faults and is_slow else 0


async def inject(run: RunRecord, call_number: int, record: TraceRecord) -> None:
    """Inject a fault into a finished call, at random. All runs of a task get the same sequence."""
    faults, task = run.faults or {}, run.assignment.task_id if run.assignment else run.domain
    shares = [faults.get(fault, 0) for fault in FAULTS]
    draw = random.Random(f"{faults['seed']} {task} {call_number}")
    choices: list[Fault | None] = [*FAULTS, None]
    (record.fault,) = draw.choices(choices, [*shares, max(0, 1 - sum(shares))])
    if record.fault == "lost_reply" and not record.changes:
        record.fault = "timeout"
    if record.fault in ("timeout", "rate_limit", "server_error"):
        record.changes = None
    if record.fault in ("delay", "timeout") and not record.changes:
        await asyncio.sleep(faults["seconds"])
    match record.fault:
        case "timeout" | "lost_reply":
            raise ToolError("gateway_timeout", "The service did not answer in time.")
        case "rate_limit":
            wait = math.ceil(faults["seconds"])
            raise ToolError("rate_limited", f"Too many requests. Retry after {wait} s.", wait)
        case "server_error":
            raise ToolError("internal_error", "The service failed unexpectedly.")
        case "cut_off":
            # Still JSON, which every transport and every reader of the trace relies on.
            start = record.output[: len(record.output) // 2].decode(errors="ignore")
            record.output = to_json({"cut_off": True, "partial": start})
