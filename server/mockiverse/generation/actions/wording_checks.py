"""Finds the mistakes in a domain file's wording of its actions, rows and requests."""

import re
from collections.abc import Collection, Sequence
from contextlib import closing

from mockiverse.core.sqlite_dates import uses_clock
from mockiverse.core.yaml_files import Location
from mockiverse.domains.action_spec import ConditionSpec
from mockiverse.domains.description_spec import DescribedSpec, DescriptionSpec
from mockiverse.domains.request_spec import RequestSpec, RequestTurnSpec
from mockiverse.domains.schema import Table
from mockiverse.generation.actions.descriptions import DescriptionError, parse_description
from mockiverse.generation.actions.worded_actions import SLOT, subject_of
from mockiverse.tools.actions.checker import SqlChecker, SqlMistake
from mockiverse.tools.actions.declared import Action
from mockiverse.tools.actions.parameters import bound_names
from mockiverse.tools.catalogue import Catalogue

READ = re.compile(r"\s*(.+)\.(.+?)\s*=\s*:(\w+)\s*")


def check_wording(catalogue: Catalogue) -> None:
    with closing(SqlChecker(catalogue.data)) as sql:
        checker = _Checker(catalogue, sql)
        for action in catalogue.actions().values():
            checker.action(action)
        for name, described in catalogue.domain.file.spec.described.items():
            checker.described(name, described)
        for name, request in catalogue.domain.file.spec.requests.items():
            checker.request(request, ["requests", name])


def _subject_table(action: Action) -> Table | None:
    return next((given.target.table for given in action.inputs.values() if given.target), None)


class _Checker:
    def __init__(self, catalogue: Catalogue, sql: SqlChecker) -> None:
        self._catalogue, self._sql, self._file = catalogue, sql, catalogue.domain.file
        self._tables = catalogue.domain.schema().tables

    def action(self, action: Action) -> None:
        spec, where = action.spec, ["actions", action.name]
        names = dict(bound_names(action.inputs))
        self._templates(spec.asked, names, [*where, "asked"], "parameters")
        for setting, checks in (("requires", spec.requires), ("policy", spec.policy)):
            for place, check in enumerate(checks):
                if (isinstance(check, ConditionSpec) or setting == "policy") and (
                    claim := getattr(check, "claim", None)
                ):
                    self._claim(action, claim, [*where, setting, place, "claim"])
        for name, given in action.inputs.items():
            values = given.spec.enum or ["true", "false"] * (given.spec.type == "boolean")
            here = [*where, "parameters", name, "said"]
            self._file.check_names(here, list(given.spec.said), values, "values of its enum")
        if spec.in_bulk and not subject_of(action.inputs):
            raise self._file.mistake([*where, "in_bulk"], "it needs a parameter with `refers_to`")
        for place, group in enumerate(spec.in_bulk if isinstance(spec.in_bulk, list) else ()):
            at: Location = [*where, "in_bulk", place]
            self._description(_subject_table(action), group, at)
            self._templates(group.asked, names, [*at, "asked"], "parameters")
        if spec.otherwise:
            self._otherwise(action, spec.otherwise, [*where, "otherwise"])

    def described(self, name: str, spec: DescribedSpec) -> None:
        where: Location = ["described", name]
        self._file.check_names(where, [name], self._tables, "visible tables")
        for place, description in enumerate(spec.one):
            self._description(self._tables[name], description, [*where, "one", place])
        for column, words in spec.above.items():
            self._column(name, column, [*where, "above", column])
            self._one_gap(words, [*where, "above", column])
        if spec.named is not None:
            self._one_gap(spec.named, [*where, "named"])

    def _one_gap(self, words: str, where: Location) -> None:
        if not re.fullmatch(r"[^{}]*\{\}[^{}]*", words):
            raise self._file.mistake(where, "write words, with one {} for the value")

    def _description(self, table: Table | None, spec: DescriptionSpec, where: Location) -> None:
        assert table
        try:
            parse_description(table, spec)
        except DescriptionError as error:
            raise self._file.mistake(where, str(error)) from None

    def _claim(self, action: Action, claim: str, where: Location) -> None:
        self._templates([claim], dict(bound_names(action.inputs)), where, "parameters")
        subject = subject_of(action.inputs)
        if subject and subject not in dict(SLOT.findall(claim)):
            example = f"Please cancel {{{subject}}}, as it hasn't shipped yet."
            raise self._file.mistake(where, f'write the whole request, as in "{example}"')

    def _otherwise(self, action: Action, name: str, where: Location) -> None:
        actions = self._catalogue.actions()
        self._file.check_names(where, [name], actions, "actions")
        ours, theirs = _subject_table(action), _subject_table(actions[name])
        if ours is None or ours is not theirs:
            problem = f"the first `refers_to` of {name} must be to the same table as this action's"
            raise self._file.mistake(where, problem)
        if not actions[name].spec.asked:
            raise self._file.mistake(where, f"{name} needs `asked`, so that it can be worded")

    def request(self, request: RequestSpec, where: Location) -> None:
        columns = self._columns(request.cases, (), [*where, "cases"])
        self._turn(request, columns, where)
        for place, turn in enumerate(request.then):
            self._turn(turn, columns, [*where, "then", place])

    def _turn(self, turn: RequestTurnSpec, columns: Sequence[str], where: Location) -> None:
        check_names = self._file.check_names
        self._templates(turn.asked, columns, [*where, "asked"], "columns of `cases`")
        check_names([*where, "facts"], turn.facts, columns, "columns of `cases`")
        details, fix = self._catalogue.user_details(), "Or add it to `user_details`."
        check_names([*where, "facts"], turn.facts, details, "details that can be asked for", fix)
        for place, read in enumerate(turn.reads):
            here = [*where, "reads", place]
            if not (found := READ.fullmatch(read)):
                raise self._file.mistake(here, "write it as `table.column = :name`")
            self._column(found[1], found[2], here)
            check_names(here, [found[3]], columns, "columns of `cases`")
        if not (turn.reads or turn.calls):
            raise self._file.mistake(where, "give its `calls`, or the `reads` that show why not")
        for place, call in enumerate(turn.calls):
            ((tool, sql),) = call.items()
            self._call(tool, sql, columns, [*where, "calls", place])
        for name, mentioned in turn.mentions.items():
            here = [*where, "mentions", name]
            self._column(*name.rpartition(".")[::2], here)
            check_names(here, mentioned, columns, "columns of `cases`")

    def _call(self, name: str, sql: str, columns: Sequence[str], where: Location) -> None:
        tools = self._catalogue.tools(["actions"])
        self._file.check_names(where, [name], tools, "write tools")
        given, params = self._columns(sql, columns, where), tools[name].params
        self._file.check_names(where, list(given), [p.name for p in params], "parameters")
        for param in params:
            if param.required and param.name not in given:
                raise self._file.mistake(where, f"it must also give {param.name}")

    def _column(self, table: str, column: str, where: Location) -> None:
        self._file.check_names(where, [table], self._tables, "visible tables")
        self._file.check_names(where, [column], self._tables[table].columns, "visible columns")

    def _columns(self, sql: str, known: Collection[str], where: Location) -> Sequence[str]:
        if uses_clock(sql) and not self._file.spec.now:
            raise self._file.mistake(
                where, "it depends on today's date, so the file must set `now`"
            )
        try:
            return self._sql.compile(sql, known, may_write=False).columns
        except SqlMistake as error:
            raise self._file.mistake(where, str(error)) from None

    def _templates(
        self, templates: Sequence[str], known: Collection[str], where: Location, plural: str
    ) -> None:
        for place, template in enumerate(templates):
            here = [*where, place]
            self._file.check_names(
                here, [name for name, _ in SLOT.findall(template)], known, plural
            )
            if not template.strip() or re.search(r"[{}]", SLOT.sub("", template)):
                raise self._file.mistake(
                    here, "write words, with {name} or {name.bare} for a value"
                )
