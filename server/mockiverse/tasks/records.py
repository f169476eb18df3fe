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
MOST_ROWS = 20
"""Of a generated answer, and of what a gold call `finds`."""

Rows = list[list[Any]]
Combine = Literal["last", "difference", "higher", "columns"]


class TaskModel(BaseModel):
    """The base class of a task and its parts, which are immutable."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Evidence(TaskModel):
    """The document that a gold search must find."""

    doc_id: str
    values: list[Any]
    """What a passage of that document says, which the search is meant to find."""


class GoldCall(TaskModel):
    """One call of a task's reference solution, with what it should return."""

    tool: str
    """The tool's name."""
    arguments: JsonObject
    """`{"$step": n}` stands for the handle that this turn's call n returned, counting from 0."""
    source: Source = "api"
    """Whether it reads the API or the documents, for the task's policy."""
    reads: list[str] | None = None
    """The columns of a dashboard tool's rows that matter."""
    evidence: Evidence | None = None
    """For a search: the document that it must find."""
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
    """A run serves it with a last sentence that asks for the answer's format."""
    answer_format: str = ""
    """Such as `a number, in cents`. It is inferred where it is left out, as it is in version 1."""
    expect: Literal["answer", "decline", "changes"] = "answer"
    """Whether the agent must answer, decline, or only change rows."""
    answer: Rows | None
    """The rows of the answer, or null. A person's first and last names are two cells."""
    ordered: bool = False
    """Whether the order of the rows matters."""
    sql: str | None
    """One statement that gives the answer, or the answer that was ruled out. Null for a fact that
    is only in prose.
    """
    gold: list[GoldCall]
    """The calls that find the answer, in order. For a turn to decline, those that are permitted."""
    combine: Combine = "last"
    """How the answer follows from the gold calls. `difference` and `higher` compare two branches,
    which are the last four calls: a row and its number, twice. With `columns`, each of the last
    calls gives one column.
    """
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
    """Tables whose changes are not compared, such as a log."""
    must_not_call: list[str] = []
    """Tools whose use is a policy violation."""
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


class Notice(TaskModel):
    """A notice to staff, which only the runs of its task can read."""

    number: str
    date: str
    sender: str
    text: str


class Task(TaskModel):
    """A line of `tasks/SUITE/DOMAIN.jsonl`: one or more turns on a domain."""

    version: Literal[1, 2] = 2
    """Version 1, which has no `answer_format`, is upgraded as it is read. A later version is
    refused, and so is an unknown field in a task of version 2.
    """
    id: str
    """Unique in its home. A generated id is a hash of the suite, the seed and the questions."""
    domain: str
    """The domain's name."""
    kind: TaskKind
    """The kind of task."""
    toolsets: list[Toolset]
    """The tool sets that the agent gets."""
    fingerprint: str
    """A hash of the domain's rows and documents, whatever their order or their files' bytes."""
    instructions: str | None = None
    """What the agent is told besides the questions, such as the policy in words."""
    policy: Policy | None = None
    """Which source the agent may use, if that is restricted."""
    universe: JsonObject | None = None
    """For a chain, what `get_data` loads: `sources` with their aliases and prefixes, and `joins`.
    """
    retrievers: list[str] = []
    """The other domains whose documents can be searched too."""
    notices: list[Notice] = []
    """With any, its runs have the tool `list_notices`."""
    tests: list[str] = []
    """What it tests, such as `find_target` or `memo`, for the metrics."""
    turns: list[TaskTurn] = Field(min_length=1)
    """The questions or requests, in order."""
    origin: str | None = None
    """The command that made it and may replace it, with a checksum of the task and its suite. Leave
    it out of a task of your own.
    """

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
