"""Makes trial calls, with no run and no trace, to find out what they would do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import orjson

from mockiverse.core.clock import now_ms
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject, plain, show, to_json
from mockiverse.state.changes import net_changes
from mockiverse.state.data import DomainData, RunData
from mockiverse.state.history import NO_CHANGES, History
from mockiverse.tools.arguments import check_arguments
from mockiverse.tools.results import Result
from mockiverse.tools.tool import Call, MemoryHandles, Tool


@dataclass
class Rehearsal:
    """A dry run. Each call sees the changes of earlier ones. `dataclasses.replace` forks it."""

    source: DomainData
    tools: Mapping[str, Tool]
    history: History = NO_CHANGES
    started_ms: int = field(default_factory=now_ms)
    salt: str = ""
    timeout: float = Settings.query_timeout
    max_bytes: int = Settings.max_result_bytes
    fingerprint: str | None = None
    facts: JsonObject = field(default_factory=dict)
    handles: MemoryHandles = field(default_factory=MemoryHandles)
    shows_previews: bool = True
    broken_rule: str | None = None
    """The rule of the policy that the last call broke."""

    @property
    def data(self) -> RunData:
        return RunData(self.source, self.history, self.started_ms, self.salt)

    def call(self, name: str, arguments: JsonObject) -> Result:
        if (tool := self.tools.get(name)) is None:
            advice = hint(name, self.tools, "tools")
            raise ToolError("unknown_tool", f"There is no tool {show(name)}. {advice}")
        data = self.data
        call = Call(
            data,
            self.handles,
            self.timeout,
            self.max_bytes,
            self.fingerprint,
            self.facts,
            self.shows_previews,
        )
        output = tool.run(check_arguments(tool, plain(arguments), self.history), call)
        self.history, self.broken_rule = data.after_call(), data.broken_rule
        return Result(tool.result, orjson.loads(to_json(output)))

    def changes(self) -> list[JsonObject]:
        return net_changes(self.history.changes())

    def holds(self, sql: str) -> bool:
        """Whether the first cell of a user's SELECT is true of the rows as they now are."""
        with self.data.select_confined(sql, {}, self.timeout) as (_, rows):
            return bool(next(rows, [False])[0])
