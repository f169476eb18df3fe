"""The kinds of scope that a request can be sent to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mockiverse.core.errors import ToolError
from mockiverse.core.values import show
from mockiverse.runs.dialect import Dialect
from mockiverse.tools.tool import READ_TOOLSETS, TOOLSETS, Tool, Toolset
from mockiverse.traces.records import RunRecord

ALL_TOOLSETS = "+".join(TOOLSETS)
ALL_READ_TOOLSETS = "+".join(READ_TOOLSETS)


class DomainAddress(NamedTuple):
    """Some tool sets of one domain, used outside any run."""

    domain: str
    toolsets: str = ALL_TOOLSETS


class RunAddress(NamedTuple):
    """The tools of one run."""

    run_id: str


class RootAddress(NamedTuple):
    """The root scope, whose three tools reach every domain."""


class PilotAddress(NamedTuple):
    """A label's tasks one after another, through four tools."""

    label: str
    suite: str | None = None
    limit: str | None = None


@dataclass(frozen=True, eq=False)
class DialectAddress:
    """A run with its own tools and dialect, which an integration supplies."""

    run: RunRecord
    tools: dict[str, Tool]
    dialect: Dialect

    def __repr__(self) -> str:
        """The same in every process, since a request's key is made from it."""
        return f"DialectAddress({self.run.id})"


Address = DomainAddress | RunAddress | RootAddress | PilotAddress | DialectAddress


def parse_toolsets(names: str | Iterable[str]) -> tuple[Toolset, ...]:
    # A `+` that went through a form's decoding arrives as a space.
    wanted = re.split(r"[+, ]+", names if isinstance(names, str) else "+".join(names))
    for name in wanted:
        if name not in TOOLSETS:
            raise ToolError(
                "unknown_toolset",
                f"There is no tool set {show(name)}. They are {', '.join(TOOLSETS)}, and combine "
                "with +, as in dashboard+documents.",
            )
    return tuple(toolset for toolset in TOOLSETS if toolset in wanted)
