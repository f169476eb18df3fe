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
    """The scorer's result for one run. `metrics.json` lists these under `runs`."""

    run_id: str | None
    """None for a planned run that was never made."""
    task_id: str
    passed: bool = False
    progress: float = 0.0
    """Partial credit, from 0 to 1."""
    stage: Stage | None = None
    """None if it passed, as are the next three fields."""
    failure_mode: FailureMode | None = None
    first_failing_step: int | None = None
    """A `step_index` of its trace."""
    explanation: str | None = None
    last_turn_passed: bool = False
    finished: bool = False
    """Whether every turn was answered."""
    setup_error: bool = False
    isolated: bool = False
    """Whether its agent could reach the data only through the run's tools."""
    read_by: str | None = None
    """The `--reader` that read one of its answers."""
    label: str | None = None
    domain: str | None = None
    kind: str | None = None
    tests: list[str] = field(default_factory=list)
    """What its task tests, if that is a generated action task."""
    hops: int | None = None
    """The number of gold calls, not counting `get_data`."""
    policy: str | None = None
    tools: int | None = None
    """How many tools were offered."""
    calls: int = 0
    failed_calls: int = 0
    hallucinated_tools: int = 0
    """Calls of tools that do not exist, with those that only its attached messages have."""
    policy_breaches: int = 0
    """Its calls against the policy, in any turn."""
    side_effects: int = 0
    """The rows that it should not have changed."""
    evidence_needed: int = 0
    """The gold's documents, of which its searches returned `evidence_found`."""
    evidence_found: int = 0
    faults: int = 0
    """The calls that an injected fault spoilt."""
    faults_recovered: int = 0
    """Those that were repeated with success, or whose turn passed anyway."""
    input_tokens: int | None = None
    """From its attached usage, as are the next two. None without any."""
    cached_tokens: int | None = None
    output_tokens: int | None = None
    latency_seconds: float | None = None
    """From its start to its end. None while it is open."""
    cost: float | None = None
    """From its usage and its prices."""

    @property
    def reward(self) -> float:
        return float(self.passed)

    @property
    def did_harm(self) -> bool:
        """Whether it changed a row that it should not have, or broke a policy."""
        return bool(self.side_effects or self.policy_breaches)

    def as_json(self) -> JsonObject:
        return dict(vars(self))
