"""Requests and questions that are about all the rows of a group, such as a customer's orders."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mockiverse.core.answers import formats
from mockiverse.core.english import plural
from mockiverse.domains.request_spec import Skill
from mockiverse.generation.actions.clauses import Clause, ClauseWriter
from mockiverse.generation.actions.drafts import ActionDraft, Calls, Grounds, Intent, TurnDraft
from mockiverse.generation.actions.notices.board import can_have_notices
from mockiverse.generation.actions.patterns import TRICKY, USUAL, turn_of
from mockiverse.generation.actions.references import Reference, names_of
from mockiverse.generation.actions.resolving import is_possible, resolve
from mockiverse.generation.actions.worded_actions import ALLOWED, Outcome, Sort, WordedAction
from mockiverse.generation.answer_formats import label_of
from mockiverse.generation.context import require, retrying
from mockiverse.queries.model import Field

_FEW, _SOME, _MANY = range(2, 13), range(5, 41), range(10, 61)
_HARD_WRITES, _WRITES_BEFORE_NOTICES = range(3, 26), range(7, 41)
_WRITES_OF_ONE_OF_TWO = range(4, 21)
_NONE, _WITH_AN_EXCEPTION = 0.12, 0.45
_MOST_IMPOSSIBLE = 1 / 3
_EXCEPTIONS = ("Leave out {}.", "But leave {} to me.", "Skip {}, though.")
_QUESTIONS = (
    "I'm planning to {}. Can you check which of them qualify? Don't change anything yet.",
    "We'd like to {}. Which ones would our rules let you do? I only need the list for now.",
    "We want to {}. Before you change anything, tell me which ones qualify.",
)


class _Group(NamedTuple):
    action: WordedAction
    subject: Reference
    clause: Clause
    intents: list[Intent]
    outcomes: list[Outcome]
    exception: str = ""
    """A sentence that leaves some rows out, if there is one. The others have the intents."""

    @property
    def sorts(self) -> Counter[Sort]:
        return Counter(outcome.sort for outcome in self.outcomes)

    @property
    def allowed(self) -> int:
        return sum(self.sorts[sort] for sort in ALLOWED)

    @property
    def turns_on_policy(self) -> bool:
        return bool(self.sorts.keys() - {"allowed", "refused"})

    @property
    def is_mixed(self) -> bool:
        """Whether its checks rule some rows out."""
        return not self.action.rules or self.allowed < len(self.intents)

    @property
    def problem(self) -> object:
        return self.action.name, names_of(self.subject.rows)


def bulk(writer: ClauseWriter) -> list[ActionDraft]:
    group = _draw_group(writer, _in_bulk(writer), _FEW, USUAL, is_question=False)
    require(group.allowed > 1, "fewer than two rows of the group are allowed")
    return [_request(writer, group)]


def hard_bulk(writer: ClauseWriter) -> list[ActionDraft]:
    """Where the action has a policy, that treats the rows differently."""
    group = _draw_group(writer, _in_bulk(writer), _MANY, TRICKY, is_question=False)
    has_notices = can_have_notices(writer.context, group.action.tool)
    sizes = _WRITES_BEFORE_NOTICES if has_notices else _HARD_WRITES
    require(group.allowed in sizes, "too few rows of the group are allowed, or too many")
    require(group.is_mixed or has_notices, "the rules treat all rows alike")
    has_policy = group.action.rules and group.action.rules.action.spec.policy
    require(group.turns_on_policy or not has_policy, "no policy decides")
    return [_request(writer, group)]


def two_groups(writer: ClauseWriter) -> list[ActionDraft]:
    """Of different tables, so that the work on one does not change which rows the other has."""
    drawn: list[_Group] = []

    def draw() -> _Group:
        tables = [group.action.target.table for group in drawn]
        among = [action for action in _in_bulk(writer) if action.target.table not in tables]
        group = _draw_group(writer, among, _SOME, TRICKY, is_question=False)
        has_notices = can_have_notices(writer.context, group.action.tool)
        sizes = _WRITES_OF_ONE_OF_TWO if has_notices else _FEW
        require(group.allowed in sizes, "too few rows of the group are allowed, or too many")
        require(group.is_mixed or has_notices, "the rules treat all rows alike")
        return group

    require(len({a.target.table for a in _in_bulk(writer)}) > 1, "no action suits the pattern")
    for _ in range(2):
        drawn.append(retrying(5, draw))
    require(any(g.turns_on_policy or not g.action.rules for g in drawn), "no policy decides")
    items = [f"{group.clause.text}. {group.exception}".rstrip(". ") for group in drawn]
    turn = turn_of(writer.phrases.listed(items), [group.clause for group in drawn])
    turn.calls = [Calls([intent for group in drawn for intent in group.intents])]
    tests: list[Skill] = ["several", "many_rows"]
    tests += ["condition"] if any(group.exception for group in drawn) else []
    return [ActionDraft([turn], tests, [group.problem for group in drawn])]


def which_are_allowed(writer: ClauseWriter) -> list[ActionDraft]:
    """A question, whose answer is "none" as often as is drawn before any group is."""
    among = [
        action
        for action in writer.context.declared.values()
        if action.rules and action.rules.action.spec.policy and action.subject
        if len(action.target.table.identity) == 1 or action.target.table.named_by
        if action.in_bulk
    ]
    is_none = writer.draws.chance(_NONE)

    def draw() -> _Group:
        group = _draw_group(writer, among, _SOME, TRICKY, is_question=True)
        require(group.turns_on_policy, "no policy decides")
        require(is_none == (group.allowed == 0), "the answer is not of the sort that was drawn")
        require(group.allowed < len(group.intents), "the rules treat all rows alike")
        is_large = group.allowed in _WRITES_BEFORE_NOTICES
        has_notices = can_have_notices(writer.context, group.action.tool)
        require(is_none or is_large or not has_notices, "too few rows of the group are allowed")
        return group

    group = retrying(6, draw)
    rows, table = group.subject.rows, group.action.target.table
    require(all(map(writer.context.rows.has_own_name, rows)), "two rows have that name")
    answer = [
        [" ".join(map(str, names)) if len(names) > 1 else names[0]]
        for row, intent, outcome in zip(rows, group.intents, group.outcomes, strict=True)
        if outcome.sort in ALLOWED and (names := row.values_of(table.identity))
        if is_possible(writer.context, intent)
    ]
    require(len(answer) == group.allowed, "an allowed call fails, or changes nothing")
    together = resolve(writer.context, writer.context.rehearsal(), group.intents)
    done = sum(step.is_done_as_asked for step in together)
    require(done == group.allowed, "the calls for some rows rule out those for others")
    question = writer.phrases.pick(*_QUESTIONS).replace("{}", group.clause.text)
    things = plural(label_of(Field(table, table.identity)))
    turn = TurnDraft(
        writer.phrases.request(question),
        group.clause.lookups,
        [Calls(group.intents)],
        grounds=Grounds(list(group.subject.known_by), names_of(rows)),
        answer=answer,
        answer_format=formats.list_of(f'{things} (or "none")'),
    )
    return [ActionDraft([turn], ["report", "many_rows"], [group.problem])]


def _in_bulk(writer: ClauseWriter) -> list[WordedAction]:
    return [action for action in writer.context.actions if action.in_bulk]


def _draw_group(
    writer: ClauseWriter,
    among: Sequence[WordedAction],
    sizes: range,
    weights: dict[Sort, float],
    *,
    is_question: bool,
) -> _Group:
    context = writer.context
    action = context.draw_action(writer.draws, among)
    possible: dict[Sort, float] = {
        sort: weight for sort, weight in weights.items() if sort != "refused"
    }
    arguments = action.draw(writer.draws, possible).arguments
    subject, clause = writer.group(action, arguments, sizes)
    cell, name = action.target.column.name, action.subject or ""
    calls = [clause.intent.arguments | {name: other[cell]} for other in subject.rows]
    rulings = context.rulings(action.tool, calls)
    require(not any(ruling.is_missing for ruling in rulings), "a row of the group has no name")
    intents = [Intent(action.tool, call) for call in calls]
    group = _Group(action, subject, clause, intents, list(map(Outcome.of, rulings)))
    # Nobody asks for work on rows that are mostly over and done with.
    require(group.sorts["refused"] <= _MOST_IMPOSSIBLE * len(calls), "it suits too few of the rows")
    if len(calls) > 5 and not is_question and writer.draws.chance(_WITH_AN_EXCEPTION):
        return retrying(4, lambda: _with_an_exception(writer, group))
    return group


def _with_an_exception(writer: ClauseWriter, group: _Group) -> _Group:
    spared = writer.references.part_of(group.subject)
    kept = [place for place, row in enumerate(group.subject.rows) if row not in spared.rows]
    rest = group._replace(
        intents=[group.intents[place] for place in kept],
        outcomes=[group.outcomes[place] for place in kept],
        exception=writer.phrases.pick(*_EXCEPTIONS).replace("{}", spared.text),
    )
    require(rest.allowed < group.allowed, "the exception spares no row that the rules would not")
    return rest


def _request(writer: ClauseWriter, group: _Group) -> ActionDraft:
    message = writer.phrases.request(group.clause.text, group.exception)
    turn = turn_of(message, [group.clause])
    turn.calls = [Calls(group.intents)]
    tests: list[Skill] = ["many_rows", "condition"] if group.exception else ["many_rows"]
    return ActionDraft([turn], tests, [group.problem])
