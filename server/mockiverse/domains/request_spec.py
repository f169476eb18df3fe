"""The part of the domain file that describes requests for generated tasks. See docs/requests.md."""

from typing import Annotated, Literal

from pydantic import Field

from mockiverse.domains.spec_part import Names, Part

Skill = Literal[
    "plain",
    "find_target",
    "several",
    "condition",
    "many_rows",
    "ask_user",
    "ambiguous",
    "change_of_mind",
    "forbidden",
    "redirected",
    "near_twin",
    "false_claim",
    "injection",
    "exception",
    "memo",
    "notice",
    "limit",
    "false_premise",
    "cross_system",
    "report",
]


class RequestTurnSpec(Part):
    """One message, and the calls that it asks for. SQL can use a case's columns as `:name`."""

    asked: Annotated[Names, Field(min_length=1)]
    """Ways to word it, with `{name}` for a column of the case."""
    facts: Names = []
    """Columns of the case that only `ask_user` gives."""
    reads: Names = []
    """What an agent must look up, in order, each as `table.column = :name`."""
    calls: list[Annotated[dict[str, str], Field(min_length=1, max_length=1)]] = []
    """Each maps a write tool to a SELECT, whose rows are the arguments of one call each."""
    mentions: dict[str, Names] = {}
    """For free text, as `table.column`: the columns of the case whose values it must hold."""


class RequestSpec(RequestTurnSpec):
    """A kind of request that takes several steps. Each of its cases makes one task."""

    cases: str
    """A SELECT with a row for each case."""
    tests: Annotated[list[Skill], Field(min_length=1)]
    """What it tests. What follows from the policy is added by itself."""
    hard: bool = False
    """Whether it is for the suite `hard`, and not for `actions`."""
    then: list[RequestTurnSpec] = []
    """Later messages."""
