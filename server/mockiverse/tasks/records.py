"""A task: questions, their answers, and a chain of calls that finds them. See docs/tasks.md."""

from collections.abc import Sequence
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from mockiverse.core.answers.formats import DONE
from mockiverse.core.names import digest
from mockiverse.core.search_terms import without_repeats
from mockiverse.core.values import JsonObject, to_json
from mockiverse.tasks.format_inference import infer_format
from mockiverse.tools.tool import Source, Toolset

FORMAT_VERSION = 2

TaskKind = Literal["chain", "selection", "multihop", "documents", "multisource", "action"]
ALL_KINDS: tuple[TaskKind, ...] = get_args(TaskKind)
KINDS = tuple(kind for kind in ALL_KINDS if kind != "action")
"""Those of the default suite, which only ask questions."""
ACTION_TOOLSETS: tuple[Toolset, ...] = ("dashboard", "documents", "actions")
GENERATED_ACTION_TOOLSETS: tuple[Toolset, ...] = ("slot", *ACTION_TOOLSETS)
"""With SLOT, every visible fact can be reached."""
MOST_FINDS = 20

Rows = list[list[Any]]
Combine = Literal["last", "difference", "higher", "columns"]


class TaskModel(BaseModel):
    """The base class of a task and its parts, which are immutable."""

    model_config = ConfigDict(frozen=True)


class Evidence(TaskModel):
    """The document that a gold search must find."""

    doc_id: str
    values: list[Any]
    """What a passage of that document says, which the search is meant to find."""


class GoldCall(TaskModel):
    """One call of a task's reference solution, with what it should return."""

    tool: str
    arguments: JsonObject
    source: Source = "api"
    reads: list[str] | None = None
    """The columns of a dashboard tool's rows that matter."""
    evidence: Evidence | None = None
    uses: dict[str, tuple[int, int | None]] = {}
    """For an argument that an earlier call found: that call's number in the whole task, and the
    column of its one row, or None for all its values."""
    finds: Rows | None = None
    """What matters in its result, so that a scorer can follow a run with no database. Null for a
    handle, or for more rows than an answer has."""
    num_records: int | None = None
    """How many rows its handle has."""

    @property
    def inputs(self) -> list[int]:
        """The earlier calls of its turn whose handles it takes."""
        return [value["$step"] for value in self.arguments.values() if is_step(value)]

    @property
    def is_filter(self) -> bool:
        return "value" in self.arguments and bool(self.inputs)

    def with_handles(self, handles: Sequence[Any]) -> JsonObject:
        """Its arguments, given the handle that each earlier call of its turn returned."""
        return {
            name: handles[value["$step"]] if is_step(value) else value
            for name, value in self.arguments.items()
        }


def is_step(argument: object) -> bool:
    return isinstance(argument, dict) and "$step" in argument


class ExpectedChange(TaskModel):
    """A row that the gold changes, and the cells in which a correct run may differ from it."""

    model_config = ConfigDict(extra="forbid")

    table: str
    key: JsonObject
    before: JsonObject | None
    after: JsonObject | None
    ignored: list[str] = []
    """Generated ids, timestamps and the like."""
    refers: dict[str, tuple[int, str]] = {}
    """For a cell that holds a new row's id: the place of that row's change, and its column."""
    free_text: dict[str, list[Any]] = {}
    """For a cell in the agent's own words: the values that it must hold."""


class StateCheck(TaskModel):
    """A SELECT whose first cell must be true of a run's rows."""

    sql: str
    says: str | None = None


class TaskTurn(TaskModel):
    """One question or request, with what is expected of it."""

    question: str
    answer_format: str = ""
    """Such as `a number, in cents`. It is inferred where it is left out, as it is in version 1."""
    expect: Literal["answer", "decline", "changes"] = "answer"
    answer: Rows | None
    ordered: bool = False
    sql: str | None
    gold: list[GoldCall]
    combine: Combine = "last"
    """How the answer is computed from the results of the gold calls."""
    forbidden: list[GoldCall] = []
    """For a turn to decline: the further calls that would answer it, were the first allowed. In
    an action task: calls that the request asks for, and that are ruled out."""
    changes: list[ExpectedChange] = []
    """The run's net changes when this turn is done, with those of the earlier turns."""
    checks: list[StateCheck] = []
    """These take the place of `changes`."""
    facts: JsonObject = {}
    """What `ask_user` can find out."""
    subject: list[Any] = []
    """For a request to decline: the key and the names of the row whose fact decides it."""
    grounds: list[Any] | None = None
    """A run must have seen one of these values together with the subject.

    The default is what the last gold call finds. If the list is empty, it is enough to have looked
    up the subject.
    """
    ignored_tables: list[str] = []
    """Such as a log, whose rows depend on the route that a run takes."""
    must_not_call: list[str] = []
    may_decline: bool = False
    """Whether the right changes may come with a decline, as when the request is sent elsewhere."""

    def compared(self, changes: list[JsonObject]) -> list[JsonObject]:
        """Those of a run's net changes that count."""
        return [change for change in changes if change["table"] not in self.ignored_tables]

    @model_validator(mode="after")
    def _infer_format(self) -> Self:
        if not self.answer_format:
            inferred = DONE if self.expect == "changes" else infer_format(self)
            object.__setattr__(self, "answer_format", inferred)  # the model is frozen
        return self


class Policy(TaskModel):
    """A rule about which source, the API or the documents, the agent may use."""

    rule: Literal["documents_only", "no_documents"]
    topic: str | None = None
    """The rule holds only for domains of this topic, if one is given."""

    def forbids(self, topic: str) -> Source | None:
        if self.topic not in (None, topic):
            return None
        return "api" if self.rule == "documents_only" else "documents"


class Task(TaskModel):
    """One or more turns on a domain, with the tool sets that the agent gets for them."""

    version: Literal[1, 2] = 2
    id: str
    domain: str
    kind: TaskKind
    toolsets: list[Toolset]
    fingerprint: str
    instructions: str | None = None
    policy: Policy | None = None
    universe: JsonObject | None = None
    retrievers: list[str] = []
    """The other domains whose documents can be searched too."""
    tests: list[str] = []
    """What it tests, such as `find_target` or `memo`, for the metrics."""
    turns: list[TaskTurn] = Field(min_length=1)
    origin: str | None = None
    """The command that made it and may replace it, with a checksum. See `tasks.origins`."""

    now_ms: int | None = None
    """The time that its runs' actions see, where the right changes depend on the date."""
    comment: str | None = None
    """Its author's note, which nothing reads."""

    def digest(self) -> str:
        """A hash of the content. It stays the same if the format gains a field with a default."""
        content = self.model_dump(exclude={"version", "origin", "comment"}, exclude_defaults=True)
        return digest(to_json(content), 16)

    @model_validator(mode="after")
    def _upgrade(self) -> Self:
        """Each field that version 2 added has a default."""
        if self.version == 1 and self.kind == "documents":
            # Version 1 verified its searches with repeated words counted once, so remove the
            # repeats.
            for call in (call for turn in self.turns for call in turn.gold):
                if isinstance(question := call.arguments.get("question"), str) and not call.uses:
                    call.arguments["question"] = without_repeats(question)
        object.__setattr__(self, "version", FORMAT_VERSION)  # the model is frozen
        return self
