"""What the trace store holds."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

import orjson

from mockiverse.core.answers.formats import with_request
from mockiverse.core.clock import now_ms
from mockiverse.core.values import JsonObject
from mockiverse.tools.results import ResultKind
from mockiverse.traces.run_state import Revision

Kind = Literal["call", "list", "answer"]
Transport = Literal["rest", "mcp_http", "mcp_stdio", "cli", "python", "fastmcp", "http"]
Fault = Literal["delay", "timeout", "lost_reply", "rate_limit", "server_error", "cut_off"]


def spoils(fault: Fault | None) -> bool:
    """Whether an injected fault keeps a call's result from the agent."""
    return fault not in (None, "delay")


@lru_cache(maxsize=256)
def _names(text: str) -> tuple[str, ...]:
    """Parse a list of tool names. Cached, since thousands of open runs share one list."""
    return tuple(orjson.loads(text))


def new_run_id() -> str:
    """A new run id. Its random part is the only secret that protects the run.

    It starts with the time, so that open runs stay on a few pages of the store's indexes.
    """
    return f"run_{int(time.time()):08x}{secrets.token_hex(16)}"


@dataclass(frozen=True)
class Assignment:
    """The part of a task that is stored with its run. It has none of the answers."""

    task_id: str
    fingerprint: str
    questions: list[str]
    instructions: str | None
    universe: JsonObject | None
    retrievers: list[str]
    forbidden: str | None
    """The source that the task's policy rules out here, if any."""
    enforced: bool
    answer_formats: list[str] = field(default_factory=list)
    """One for each question. A run from version 1 of the store has none."""
    task_digest: str | None = None
    """Which of the tasks that have had this id it was. Version 1 did not record it."""
    definition: str | None = None
    """A digest of the domain file that the run began under. Version 1 did not record it."""

    facts: list[JsonObject] | None = None
    """For an action task: what its user knows in each turn."""
    notices: list[JsonObject] = field(default_factory=list)

    now_ms: int | None = None
    """The time that its actions see, if the task sets one."""

    def served_question(self, turn: int) -> str | None:
        """What the agent is asked in a turn, with its format; or None after the last turn."""
        if turn >= len(self.questions):
            return None
        if not self.answer_formats:
            return self.questions[turn]
        may_decline = self.instructions is not None or self.facts is not None
        return with_request(
            self.questions[turn], self.answer_formats[turn], may_decline=may_decline
        )


@dataclass(frozen=True)
class RunRecord:
    """A run, as it was started."""

    id: str
    domain: str | None
    standing: bool = False
    """Holds the requests made outside any run. It has no URL, and is never scored."""
    toolsets: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    max_calls: int | None = None
    faults: JsonObject | None = None
    prices: JsonObject | None = None
    """The prices of its agent's tokens, if they are known."""
    label: str | None = None
    metadata: JsonObject = field(default_factory=dict)
    assignment: Assignment | None = None
    fingerprint: str | None = None
    """The fingerprint of the data that it began on. A worker with other data refuses the run."""
    isolated: bool = False
    """Whether its agent could reach the data only through this run's tools."""
    created_ms: int = field(default_factory=now_ms)
    """Also the time that its actions see."""

    @property
    def clock_ms(self) -> int:
        return (self.assignment and self.assignment.now_ms) or self.created_ms

    @property
    def turns(self) -> int:
        return len(self.assignment.questions) if self.assignment else 1

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> "RunRecord":
        return cls(
            id=row["id"],
            domain=row["domain"],
            standing=bool(row["standing"]),
            toolsets=tuple(orjson.loads(row["toolsets"])),
            tools=_names(row["tools"]),
            max_calls=row["max_calls"],
            faults=row["faults"] and orjson.loads(row["faults"]),
            prices=row["prices"] and orjson.loads(row["prices"]),
            label=row["label"],
            metadata=orjson.loads(row["metadata"]),
            assignment=row["assignment"] and Assignment(**orjson.loads(row["assignment"])),
            fingerprint=row["fingerprint"],
            isolated=bool(row["isolated"]),
            created_ms=row["created_ms"],
        )

    @classmethod
    def standing_for(cls, domain: str | None) -> "RunRecord":
        return cls(f"standing:{domain}" if domain else "standing", domain, standing=True)


@dataclass
class TraceRecord:
    """One request and its reply. The executor fills it in as it goes."""

    kind: Kind
    transport: Transport
    timestamp_ms: int
    tool_name: str | None = None
    args: object = None
    args_used: JsonObject | None = None
    output: bytes = b""
    result_kind: ResultKind | None = None
    """What the tool declares of its output."""
    error_code: str | None = None
    duration_ms: float = 0
    turn: int = 0
    policy_breach: bool = False
    fault: Fault | None = None
    """What was injected into a call that would otherwise have succeeded."""
    traceparent: str | None = None
    request_key: str | None = None
    """The idempotency key. Of several requests with one key, only the first is stored."""
    is_counted: bool = False
    """Whether it is to take one of the run's `max_calls`."""
    plans: JsonObject = field(default_factory=dict)
    """The handles that the call made, which are stored along with it or not at all."""
    revision: Revision | None = None
    """The run's changes as the call saw them, in a scope that can write."""
    changes: bytes | None = None
    """What the call changed. This record is the only place that holds it."""
    broken_rule: str | None = None
    """The rule of the domain's policy that the call broke."""
    fault_draw: int | None = None
