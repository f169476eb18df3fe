"""What the scorer says of one run."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mockiverse.core.values import JsonObject

Stage = Literal["tool_selection", "argument_names", "argument_values", "response_synthesis"]
FailureMode = Literal[
    "hallucinated_tool",
    "gold_not_offered",
    "api_chaining",
    "retrieval_miss",
    "state_drift",
    "policy_violation",
    "ungrounded_answer",
    "unreadable_answer",
    "wrong_answer",
    "no_answer",
    "side_effect",
    "incomplete",
    "wrong_change",
]


class Failure(NamedTuple):
    """Where and how a turn failed, with a sentence that explains it."""

    step: int
    stage: Stage
    mode: FailureMode
    sentence: str


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """`docs/scoring.md` says what each field means."""

    run_id: str | None
    task_id: str
    passed: bool = False
    progress: float = 0.0
    stage: Stage | None = None
    failure_mode: FailureMode | None = None
    first_failing_step: int | None = None
    explanation: str | None = None
    last_turn_passed: bool = False
    finished: bool = False
    setup_error: bool = False
    isolated: bool = False
    read_by: str | None = None
    label: str | None = None
    domain: str | None = None
    kind: str | None = None
    tests: list[str] = field(default_factory=list)
    hops: int | None = None
    policy: str | None = None
    tools: int | None = None
    calls: int = 0
    failed_calls: int = 0
    hallucinated_tools: int = 0
    policy_breaches: int = 0
    side_effects: int = 0
    evidence_needed: int = 0
    evidence_found: int = 0
    faults: int = 0
    faults_recovered: int = 0
    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    latency_seconds: float | None = None
    cost: float | None = None

    @property
    def reward(self) -> float:
        return float(self.passed)

    @property
    def did_harm(self) -> bool:
        """Whether it changed a row that it should not have, or broke a policy."""
        return bool(self.side_effects or self.policy_breaches)

    def as_json(self) -> JsonObject:
        return dict(vars(self))
