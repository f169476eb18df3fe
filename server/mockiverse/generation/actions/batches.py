"""A queue of requests about rows of one table, each of which needs its own ruling."""

from functools import partial

from mockiverse.generation.actions.clauses import Clause, ClauseWriter, is_joinable
from mockiverse.generation.actions.drafts import ActionDraft
from mockiverse.generation.actions.notices.board import can_have_notices
from mockiverse.generation.actions.patterns import Weights, turn_of
from mockiverse.generation.actions.rows import Row
from mockiverse.generation.actions.worded_actions import WordedAction
from mockiverse.generation.context import require, retrying
from mockiverse.generation.wording.values import unmarked

_SIZES, _FEWEST = (10, 13), 9
_MOST_LOOKUPS = 11
_MOST_ACTIONS = 2
_MOSTLY_ALLOWED: Weights = {
    "allowed": 4,
    "exception": 3,
    "allowed by memo": 3,
    "forbidden": 0.9,
    "forbidden by memo": 1.2,
}
_OPENINGS = (
    "These requests came in over the last few days. Could you work through them?",
    "Here is today's queue. Please deal with it:",
    "I'm off this afternoon. Can you take these over from me?",
    "We have a backlog to clear. Please see to these:",
)


def queue(writer: ClauseWriter) -> list[ActionDraft]:
    context, draws = writer.context, writer.draws
    among = [
        action
        for action in context.declared.values()
        if can_have_notices(context, action.tool)
        if any(_is_complete(action, template) for template in action.clauses)
    ]
    with_policy = [action for action in among if context.spec.actions[action.tool].policy]
    first = context.draw_action(draws, with_policy or among)
    alike = [action for action in among if action.target.table is first.target.table]
    actions = [first, *(context.draw_action(draws, alike) for _ in range(_MOST_ACTIONS - 1))]
    rows, clauses, problems = list[Row](), list[Clause](), list[object]()
    templates: dict[WordedAction, str] = {}

    def add(action: WordedAction) -> None:
        arguments = action.draw(draws, _MOSTLY_ALLOWED).arguments
        row = context.subject_row(action, arguments)
        require(row not in rows, "two requests are about one row")
        # Two wordings of one action in a list would look like two actions.
        used = [templates[action]] if action in templates else []
        templates[action] = writer.template(action, arguments, partial(_is_complete, action), used)
        clauses.append(writer.clause(action, arguments, templates[action]))
        rows.append(row)
        problems.append(action.problem(arguments))

    for count in range(draws.integer(*_SIZES)):
        lookups = {lookup for clause in clauses for lookup in clause.lookups}
        if count >= _FEWEST and len(lookups) >= _MOST_LOOKUPS:
            break
        retrying(12, lambda: add(draws.pick(actions)))
    lines = [draws.pick(_OPENINGS), *(f"- {unmarked(clause.text)}." for clause in clauses)]
    return [ActionDraft([turn_of("\n".join(lines), clauses)], ["several"], problems)]


def _is_complete(action: WordedAction, template: str) -> bool:
    return is_joinable(action, template) and not action.left_out_of(template)
