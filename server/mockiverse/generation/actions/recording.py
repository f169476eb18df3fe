"""Makes an action task's gold calls, and works out from their changes what any run must change."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mockiverse.core.answers.values import value_of
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, plain, to_json
from mockiverse.generation.actions.volatile import ColumnId, volatility
from mockiverse.generation.verify import WrongTaskError
from mockiverse.runs.notices import LIST_NOTICES, notices_tool
from mockiverse.runs.user import ASK_USER, ask_user_tool
from mockiverse.state.changes import changed_columns
from mockiverse.state.history import History
from mockiverse.tasks.findings import found_by
from mockiverse.tasks.records import MOST_ROWS, Evidence, ExpectedChange, GoldCall, Notice
from mockiverse.tools.actions.parameters import Input
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.rehearsal import Rehearsal
from mockiverse.tools.results import Result
from mockiverse.tools.tool import Toolset

_QUOTE = "[\"'\u2018\u2019\u201c\u201d]"


class MadeCall(NamedTuple):
    """A gold call as it was rehearsed."""

    turn: int
    tool: str
    arguments: JsonObject
    result: Result
    before: Rehearsal
    history: History

    @property
    def is_write(self) -> bool:
        return self.history is not self.before.history


class GoldRecorder:
    """For the turns of one task, in order."""

    def __init__(
        self,
        catalogue: Catalogue,
        toolsets: Iterable[Toolset],
        notices: Sequence[Notice] = (),
        *,
        may_stop_clock: bool = False,
    ) -> None:
        self._may_stop_clock = may_stop_clock
        self.now_ms: int | None = None
        """The time that the task's runs must see, if its changes depend on the date."""
        self._said = ""
        self._catalogue = catalogue
        tools = catalogue.tools(toolsets) | {ASK_USER: ask_user_tool(catalogue.user_details())}
        if notices:
            tools[LIST_NOTICES] = notices_tool([notice.model_dump() for notice in notices])
        self.rehearsal = Rehearsal(catalogue.data, tools)
        self._known = ""
        """All that the agent has been told, by the user and by the tools."""
        self._volatile: set[ColumnId] = set()
        self._arguments: list[tuple[str, Any]] = []
        self._own_words: dict[str, bool] = {}
        """Texts that an agent must write for itself, each with whether the request quotes it."""
        self._unstated: set[str] = set()
        self.gold: list[GoldCall] = []
        """The calls of this turn."""
        self.made: list[MadeCall] = []
        """The calls of all turns."""
        self._turn = -1

    @property
    def last_result(self) -> Result:
        return self.made[-1].result

    def tell(self, request: str, facts: JsonObject) -> None:
        """Begin a turn."""
        self._known += f"\n{request}\n{to_json(facts).decode()}".casefold()
        self._said += f"\n{request}\n{to_json(facts).decode()}"
        self.rehearsal.facts = facts
        self.gold, self._turn = [], self._turn + 1

    def call(
        self,
        tool: str,
        arguments: JsonObject,
        reads: list[str] | None = None,
        evidence: Evidence | None = None,
    ) -> GoldCall:
        """Raises `ToolError` if the call is refused, and `WrongTaskError` if it is no fair gold."""
        before = replace(self.rehearsal)
        gold = GoldCall(tool=tool, arguments=plain(arguments), reads=reads, evidence=evidence)
        sent = gold.with_handles([m.result.handle for m in self.made if m.turn == self._turn])
        result = self.rehearsal.call(tool, sent)
        if rule := self.rehearsal.broken_rule:
            raise WrongTaskError(f"{tool} breaks the policy: {rule}")
        if evidence and evidence.doc_id not in dict(result.passages()):
            raise WrongTaskError(f"a search misses {evidence.doc_id}")
        if self.rehearsal.history is not before.history:
            self._note_write(before, tool, sent)
        found = found_by(gold, result)
        if found is None:
            columns = ", ".join(result.rows()[0])
            raise WrongTaskError(f"the columns that {tool} gives are {columns}")
        self._known += to_json(result.body).decode().casefold()
        source = self.rehearsal.tools[tool].source or "api"
        is_kept = source == "api" and 0 < len(found) <= MOST_ROWS
        finds, size = found if is_kept else None, result.handle_size
        self.gold.append(
            gold.model_copy(update={"source": source, "finds": finds, "num_records": size})
        )
        self.made.append(MadeCall(self._turn, tool, sent, result, before, self.rehearsal.history))
        return self.gold[-1]

    def refused(self, tool: str, arguments: JsonObject) -> GoldCall:
        """The call that a request asks for, which the API or the policy must rule out."""
        trial = replace(self.rehearsal)
        try:
            trial.call(tool, arguments)
        except ToolError as error:
            if error.code not in ("rule_violation", "not_found"):
                raise
            return GoldCall(tool=tool, arguments=plain(arguments), finds=[[str(error)]])
        if trial.broken_rule is None:
            raise WrongTaskError(f"nothing rules out this call of {tool}")
        return GoldCall(tool=tool, arguments=plain(arguments))

    def expected(
        self,
        ignore: Sequence[ColumnId] = (),
        mentions: Mapping[ColumnId, list[Any]] = {},
        ignored_tables: Sequence[str] = (),
    ) -> list[ExpectedChange]:
        """The net changes so far, with the cells marked that another route would give otherwise."""
        changes = [c for c in self.rehearsal.changes() if c["table"] not in ignored_tables]
        ids = [self._generated_ids(change) for change in changes]
        expected = []
        for change, generated in zip(changes, ids, strict=True):
            table, after = change["table"], change["after"] or {}
            loose = self._volatile.intersection((table, n) for n in changed_columns(change))
            loose.update(ignore)
            marks = {
                "ignored": [name for name in after if name in generated or (table, name) in loose],
                "refers": dict(self._references(change, changes, ids)),
                "free_text": dict(self._free_text(change, mentions)),
            }
            expected.append(ExpectedChange.model_validate(change | marks))
        return expected

    def _note_write(self, before: Rehearsal, tool: str, arguments: JsonObject) -> None:
        action = self._catalogue.actions().get(tool)
        notes = {
            name: f"Another {arguments.get(name) or 'note'}."
            for name, given in (action.inputs.items() if action else ())
            if given.spec.type == "text"
            and not given.param.required
            and not self._is_quoted(arguments.get(name) or "")
        }
        columns, needs_its_date = volatility(before, self.rehearsal, tool, arguments, notes)
        self._volatile |= columns
        if needs_its_date:
            if not self._may_stop_clock:
                raise WrongTaskError(
                    f"{tool} depends on today's date; set `now` in the domain file"
                )
            self.now_ms = before.started_ms
        leaves = list(_leaves("", arguments))
        self._arguments += leaves
        if action:
            needed = {name: value for name, value in arguments.items() if name not in notes}
            for text in _texts(action.inputs, needed):
                self._own_words.setdefault(text, self._is_quoted(text))
        else:
            texts = (v for _, v in leaves if isinstance(v, str) and value_of(v).sort == "text")
            self._unstated |= {text for text in texts if not self._is_known(text)}

    def _is_quoted(self, text: str) -> bool:
        """Whether the user gives these very words: as a fact, or in quotation marks."""
        quoted = f"{_QUOTE}{re.escape(text.rstrip('.'))}[.,]?{_QUOTE}"
        return bool(text) and re.search(quoted, self._said, re.IGNORECASE) is not None

    def _is_known(self, text: str) -> bool:
        return any(t.casefold() in self._known for t in (text, to_json(text).decode()[1:-1]))

    def _generated_ids(self, change: JsonObject) -> set[str]:
        """A new row's key and unique codes, unless a caller gave them or they refer to a row."""
        if change["before"] is not None:
            return set()
        structure, name = self._catalogue.data.structure(), change["table"]
        stored, shown = structure.tables[name], self._catalogue.domain.schema().tables[name]
        names = {*stored.key, *(index[0][0] for index in stored.unique if len(index) == 1)}
        names |= {column.name for column in shown.identity}
        names -= {n for link in structure.references if link.child == name for n in link.columns}

        def was_given(column: str) -> bool:
            cell = change["after"][column]
            return any(
                value == cell and (isinstance(cell, str) or argument == column.lower())
                for argument, value in self._arguments
            )

        return {column for column in names if column in change["after"] and not was_given(column)}

    def _references(
        self, change: JsonObject, changes: Sequence[JsonObject], ids: Sequence[set[str]]
    ) -> Iterator[tuple[str, tuple[int, str]]]:
        after = change["after"] or {}
        for link in self._catalogue.data.structure().references:
            pairs = list(zip(link.columns, link.references, strict=True))
            if link.child != change["table"] or not set(link.columns) <= after.keys():
                continue
            for place, parent in enumerate(changes):
                is_new_parent = parent["table"] == link.parent and ids[place]
                if is_new_parent and all(after[n] == parent["after"].get(r) for n, r in pairs):
                    yield from ((n, (place, r)) for n, r in pairs if r in ids[place])

    def _free_text(
        self, change: JsonObject, mentions: Mapping[ColumnId, list[Any]]
    ) -> Iterator[tuple[str, list[Any]]]:
        table = self._catalogue.domain.schema().tables[change["table"]]
        for name in changed_columns(change) if change["after"] else ():
            if not isinstance(cell := change["after"][name], str):
                continue
            own = {text: is_quoted for text, is_quoted in self._own_words.items() if text in cell}
            is_prose = cell in self._unstated and table.columns[name].role == "detail"
            if own or is_prose or (table.name, name) in mentions:
                quoted = [text for text, is_quoted in own.items() if is_quoted]
                yield name, mentions.get((table.name, name), quoted)


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(name, item)
    else:
        yield name, value


def _texts(inputs: Mapping[str, Input], arguments: Any) -> Iterator[str]:
    """The arguments of the type `text`."""
    for name, given in inputs.items():
        value = arguments.get(name) if isinstance(arguments, dict) else None
        if given.spec.type == "text" and isinstance(value, str) and value.strip():
            yield value
        yield from _texts(given.properties, value)
        for item in value if given.items and isinstance(value, list) else ():
            yield from _texts({name: given.items} if given.items else {}, {name: item})
