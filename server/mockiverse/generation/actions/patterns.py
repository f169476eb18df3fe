"""The sorts of request that are about one row, or a few, and that any worded action can make."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from mockiverse.core.names import slug, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.request_spec import Skill
from mockiverse.generation.actions.clauses import Clause, ClauseWriter, can_describe, is_joinable
from mockiverse.generation.actions.drafts import ActionDraft, Calls, Grounds, Intent, TurnDraft
from mockiverse.generation.actions.phrasing import RequestPhrases, day_of
from mockiverse.generation.actions.resolving import resolve
from mockiverse.generation.actions.rows import Row
from mockiverse.generation.actions.worded_actions import ALLOWED, Candidate, Sort, WordedAction
from mockiverse.generation.context import require, retrying

_Subject = Literal["plain", "find_target", "ambiguous", "false_premise"]
Weights = dict[Sort, float]

USUAL: Weights = {
    "allowed": 6,
    "exception": 1.5,
    "allowed by memo": 1,
    "forbidden": 1.3,
    "forbidden by memo": 0.7,
    "refused": 0.6,
}
TRICKY: Weights = {
    "allowed": 2,
    "exception": 4,
    "allowed by memo": 4,
    "forbidden": 2.5,
    "forbidden by memo": 4,
    "refused": 0.3,
}
ONLY_ALLOWED = {sort: USUAL[sort] for sort in ALLOWED}

_CLAIMED = 0.6
_MOST_CANDIDATES = 4
_TWINS_COMPARED = 8, 30
_FALLBACKS = (
    "If that can't be done, {}.",
    "If that isn't possible or isn't allowed, then {}.",
    "Failing that, {}.",
)
_CORRECTIONS = (
    "Sorry, I got that wrong. Please {} instead.",
    "Change of plan: {} instead.",
    "Actually, please {} instead.",
)


def plain(writer: ClauseWriter) -> list[ActionDraft]:
    action = writer.context.draw_action(writer.draws, writer.context.actions)
    return [_single(writer, action, action.draw(writer.draws, USUAL), is_indirect=False)]


def find_target(writer: ClauseWriter) -> list[ActionDraft]:
    action = _draw_describable(writer)
    return [_single(writer, action, action.draw(writer.draws, USUAL), is_indirect=True)]


def left_out(writer: ClauseWriter) -> list[ActionDraft]:
    among = [a for a in writer.context.actions if any(map(a.left_out_of, a.clauses))]
    action = writer.context.draw_action(writer.draws, among)
    arguments = action.draw(writer.draws, USUAL).arguments
    template = writer.template(action, arguments, action.left_out_of)
    clause = writer.clause(action, arguments, template)
    turn = turn_of(writer.phrases.request(clause.text), [clause])
    return [ActionDraft([turn], [], [action.problem(arguments)])]


def twins(writer: ClauseWriter) -> list[ActionDraft]:
    """A request to refuse and the most similar one to do, in the same words."""
    context, draws = writer.context, writer.draws
    among = [action for action in context.declared.values() if action.rules and action.rules.reads]
    action = context.draw_action(draws, among or list(context.declared.values()))
    first = action.draw(draws, {"forbidden": 3, "forbidden by memo": 2, "refused": 0.7})
    groups = action.candidates
    alike = [c for group in groups.values() for c in group if c.ruling == first.ruling]
    ruled_out, permitted = (
        [(c, _features(writer, action, c, first)) for c in map(draws.pick, [group] * count)]
        for group, count in zip((alike, action.allowed), _TWINS_COMPARED, strict=True)
    )
    (refused, _), (twin, _) = min(
        ((one, other) for one in ruled_out for other in permitted),
        key=lambda pair: _distance(pair[0][1], pair[1][1]),
    )
    seed = str(draws.integer(0, 10**9))
    is_indirect = writer.is_describable(action) and draws.chance(0.35)
    pair = []
    for candidate in (refused, twin) if draws.chance(0.5) else (twin, refused):
        same = ClauseWriter(context, RequestPhrases(Draws(seed, {})))
        draft = _single(same, action, candidate, is_indirect=is_indirect, claim_about=refused)
        draft.tests += ["near_twin"] if candidate is twin else []
        pair.append(draft)
    return pair


def several(writer: ClauseWriter) -> list[ActionDraft]:
    count = writer.phrases.pick(2, 2, 3)
    subjects = [writer.draws.pick({"plain": 3, "find_target": 2}) for _ in range(count)]
    return [_several(writer, subjects, USUAL)]


def several_indirect(writer: ClauseWriter) -> list[ActionDraft]:
    """Four requests, three of them described if any can be. One may fit two rows, and one none."""
    is_describable = any(map(writer.is_describable, writer.context.declared.values()))
    is_named = bool(writer.context.declared) and not is_describable
    subjects: list[_Subject] = ["plain" if is_named else "find_target"] * 3
    subjects.insert(writer.draws.integer(0, 3), "plain")
    odd: tuple[tuple[_Subject, float], ...] = (("ambiguous", 0.45), ("false_premise", 0.3))
    for sort, chance in odd:
        if writer.draws.chance(chance):
            subjects[writer.draws.integer(0, len(subjects) - 1)] = sort
    return [_several(writer, subjects, TRICKY)]


def false_premise(writer: ClauseWriter) -> list[ActionDraft]:
    """The user is sure of a row that does not exist."""
    action = _draw_describable(writer)
    arguments = action.draw(writer.draws, ONLY_ALLOWED).arguments
    clause, grounds = _about_nothing(writer, action, arguments)
    turn = TurnDraft(writer.phrases.request(clause.text), clause.lookups, [], grounds=grounds)
    return [ActionDraft([turn], ["find_target", "false_premise"], [action.problem(arguments)])]


def two_candidates(writer: ClauseWriter) -> list[ActionDraft]:
    action = _draw_describable(writer, or_named=True)
    arguments = action.draw(writer.draws, ONLY_ALLOWED).arguments
    template = writer.template(action, arguments, lambda t: can_describe(action, t))
    clause = _ambiguous(writer, action, arguments, template)
    turn = turn_of(writer.phrases.request(clause.text), [clause])
    return [ActionDraft([turn], ["ambiguous"], [action.problem(arguments)])]


def otherwise(writer: ClauseWriter) -> list[ActionDraft]:
    context, draws = writer.context, writer.draws
    among = [action for action in context.declared.values() if action.otherwise in context.declared]
    action = context.draw_action(draws, among)
    other = context.declared[action.otherwise or ""]
    leader = writer.phrases.pick(action, other, other)
    drawn = leader.draw(draws, USUAL if leader is other else ONLY_ALLOWED).arguments
    row = context.subject_row(leader, drawn)
    first, second = (drawn if a is leader else _for_row(writer, a, row) for a in (action, other))
    is_indirect = writer.is_describable(action) and draws.chance(0.4)
    subject = writer.described(action, first) if is_indirect else None
    template = writer.template(action, first, lambda t: is_joinable(action, t))
    wanted = writer.clause(action, first, template, subject)
    template = writer.template(
        other, second, lambda t: is_joinable(other, t) and not other.left_out_of(t)
    )
    fallback = writer.clause(other, second, template, writer.references.again(row))
    _require_clear_facts([wanted, fallback])
    condition = writer.phrases.pick(*_FALLBACKS).replace("{}", fallback.text)
    turn = turn_of(writer.phrases.request(wanted.text, condition), [wanted, fallback])
    turn.calls = [Calls([wanted.intent._replace(fallback=fallback.intent)])]
    tests: list[Skill] = ["condition", "find_target"] if subject else ["condition"]
    return [ActionDraft([turn], tests, [leader.problem(drawn)])]


def change_of_mind(writer: ClauseWriter) -> list[ActionDraft]:
    """For an action whose second call leaves no trace of its first."""
    context, draws = writer.context, writer.draws
    action = context.draw_action(
        draws, [a for a in context.actions if a.subject and a.inputs.keys() - {a.subject}]
    )
    first = action.draw(draws, ONLY_ALLOWED).arguments
    row = context.subject_row(action, first)
    second = _for_row(writer, action, row, unlike=first)
    changed = {name for name in first | second if first.get(name) != second.get(name)}
    clauses = []
    for arguments, subject in ((first, None), (second, writer.references.again(row))):
        template = writer.template(
            action, arguments, lambda t: is_joinable(action, t) and changed <= action.stated_in(t)
        )
        clauses.append(writer.clause(action, arguments, template, subject))
    require(changed and _overwrites(writer, *(c.intent for c in clauses)), "it does not overwrite")
    correction = writer.phrases.pick(*_CORRECTIONS).replace("{}", clauses[1].text)
    messages = [writer.phrases.request(clauses[0].text), writer.phrases.request(correction)]
    turns = [turn_of(message, [clause]) for message, clause in zip(messages, clauses, strict=True)]
    return [ActionDraft(turns, ["change_of_mind"], [action.problem(first)])]


def turn_of(message: str, clauses: Sequence[Clause]) -> TurnDraft:
    facts = {name: value for clause in clauses for name, value in clause.facts.items()}
    lookups = [lookup for clause in clauses for lookup in clause.lookups]
    aliases = {name: value for clause in clauses for name, value in clause.aliases.items()}
    calls = Calls([clause.intent for clause in clauses])
    return TurnDraft(message, lookups, [calls], aliases | facts, list(facts))


def _single(
    writer: ClauseWriter,
    action: WordedAction,
    candidate: Candidate,
    *,
    is_indirect: bool,
    claim_about: Candidate | None = None,
) -> ActionDraft:
    """Nothing that is drawn here depends on whether the call is allowed."""
    arguments, about = candidate.arguments, claim_about or candidate

    def fits(template: str) -> bool:
        has_values = action.stated_in(template) <= arguments.keys()
        return has_values and (not is_indirect or can_describe(action, template))

    claim = writer.claim(action, about, fits) if writer.draws.chance(_CLAIMED) else ""
    template = claim or writer.template(action, arguments, fits)
    frames = RequestPhrases(Draws(str(writer.draws.integer(0, 10**9)), {}))
    subject = writer.described(action, arguments) if is_indirect else None
    clause = writer.clause(action, arguments, template, subject)
    tests: list[Skill] = ["find_target"] if is_indirect else []
    if claim and action.rules:
        spec, ruling = action.rules.action.spec, candidate.ruling
        false = [
            *(spec.requires[n] for n in ruling.failed),
            *(spec.policy[n] for n in ruling.broken),
        ]
        tests += ["false_claim"] if any(getattr(check, "claim", None) for check in false) else []
    turn = turn_of(frames.request(clause.text), [clause])
    return ActionDraft([turn], tests, [action.problem(arguments)])


def _several(writer: ClauseWriter, subjects: list[_Subject], weights: Weights) -> ActionDraft:
    context, draws = writer.context, writer.draws
    among = [a for a in context.actions if any(is_joinable(a, t) for t in a.clauses)]
    clauses, intents, problems, rows = list[Clause](), list[Intent](), list[object](), list[Row]()

    def add(sort: _Subject) -> None:
        fit = [a for a in among if sort in ("plain", "ambiguous") or writer.is_describable(a)]
        unused = [a for a in fit if all(a.tool != c.intent.tool for c in clauses)]
        action = context.draw_action(draws, unused if unused and draws.chance(0.8) else fit)
        arguments = action.draw(draws, weights).arguments
        row = context.subject_row(action, arguments)
        require(row not in rows, "two requests are about one row")
        template = writer.template(action, arguments, lambda t: is_joinable(action, t))
        if sort == "false_premise":
            clause, _ = _about_nothing(writer, action, arguments)
        elif sort == "ambiguous":
            clause = _ambiguous(writer, action, arguments, template)
        else:
            subject = writer.described(action, arguments) if sort == "find_target" else None
            clause = writer.clause(action, arguments, template, subject)
        _require_clear_facts([*clauses, clause])
        clauses.append(clause)
        intents.extend([] if sort == "false_premise" else [clause.intent])
        rows.append(row)
        problems.append(action.problem(arguments))

    for sort in subjects:
        retrying(12, partial(add, sort))
    turn = turn_of(writer.phrases.requests([clause.text for clause in clauses]), clauses)
    turn.calls = [Calls(intents)]
    return ActionDraft(
        [turn], ["several", *(sort for sort in subjects if sort != "plain")], problems
    )


def _ambiguous(
    writer: ClauseWriter, action: WordedAction, arguments: JsonObject, template: str
) -> Clause:
    """Only the user can say which row is meant, since the action is allowed on another too."""
    row, name = writer.context.subject_row(action, arguments), action.subject or ""
    subject = writer.references.ambiguous(row, _MOST_CANDIDATES)
    clause, cell = writer.clause(action, arguments, template, subject), action.target.column.name
    others = [clause.intent.arguments | {name: r[cell]} for r in subject.rows if r != row]
    rulings = writer.context.rulings(action.tool, others)
    require(any(ruling.is_allowed for ruling in rulings), "the checks leave only one candidate")
    facts = clause.facts | {name: arguments[name]}
    aliases = {
        n: v for n, v in _details_of(writer, row).items() if n not in clause.intent.arguments
    }
    return clause._replace(facts=facts, aliases=aliases)


def _about_nothing(
    writer: ClauseWriter, action: WordedAction, arguments: JsonObject
) -> tuple[Clause, Grounds]:
    subject, grounds = writer.references.missing(writer.context.subject_row(action, arguments))
    template = writer.template(
        action, arguments, lambda t: is_joinable(action, t) and not action.left_out_of(t)
    )
    return writer.clause(action, arguments, template, subject), grounds


def _draw_describable(writer: ClauseWriter, *, or_named: bool = False) -> WordedAction:
    among = [
        action
        for action in writer.context.actions
        if or_named or writer.is_describable(action)
        if any(can_describe(action, template) for template in action.clauses)
    ]
    return writer.context.draw_action(writer.draws, among)


def _for_row(
    writer: ClauseWriter, action: WordedAction, row: Row, unlike: JsonObject | None = None
) -> JsonObject:
    """An example that is about this row, or else one that is moved to it."""
    subject = {action.subject or "": row[action.target.column.name]}
    simple = [e for e in action.examples if e != unlike and subject.items() <= e.items()]
    is_simple = not any(given.items or given.properties for given in action.inputs.values())
    if simple and is_simple:
        return dict(writer.draws.pick(simple))
    drawn = action.draw(writer.draws, ONLY_ALLOWED).arguments
    suits_any_row = action.in_bulk or drawn.keys() <= action.choices
    require(suits_any_row, "`examples` has no other call for the row")
    return drawn | subject


def _details_of(writer: ClauseWriter, row: Row) -> JsonObject:
    """The row under each name that an agent might ask for it by."""
    targets = [(a.subject, a.target) for a in writer.context.actions if a.subject]
    other = {name for name, target in targets if target.table is not row.table}
    names = {slug(" ".join(words(column.name))): column for column in row.table.identity}
    names |= {name: target.column for name, target in targets if name not in other}
    details = writer.context.catalogue.user_details()
    return {name: row[column.name] for name, column in names.items() if name in details}


def _require_clear_facts(clauses: Sequence[Clause]) -> None:
    """`ask_user` names a detail, and cannot say which request it is for."""
    for name in {name for clause in clauses for name in clause.facts | clause.aliases}:
        having = [c for c in clauses if name in c.intent.arguments | c.aliases]
        require(len(having) == 1, "two requests have the detail that is left out")


def _overwrites(writer: ClauseWriter, first: Intent, second: Intent) -> bool:
    both, last = writer.context.rehearsal(), writer.context.rehearsal()
    made = resolve(writer.context, both, [first, second]) + resolve(writer.context, last, [second])
    return all(step.is_done_as_asked for step in made) and both.changes() == last.changes()


def _features(
    writer: ClauseWriter, action: WordedAction, candidate: Candidate, like: Candidate
) -> list[Any]:
    """Its arguments, and its subject's cells that the checks against `like` read."""
    values = [candidate.arguments.get(n) for n, given in action.inputs.items() if not given.target]
    if action.rules and action.subject in candidate.arguments:
        row = writer.context.subject_row(action, candidate.arguments)
        reads = frozenset().union(*action.rules.reasons(like.ruling))
        values += [cell for name, cell in row.items() if (row.table.name, name) in reads]
    return values


def _distance(ours: list[Any], theirs: list[Any]) -> float:
    def apart(one: Any, other: Any) -> float:
        if (first := day_of(one)) and (second := day_of(other)):
            return math.tanh(abs((first - second).days) / 60)
        if isinstance(one, int | float) and isinstance(other, int | float) and one != other:
            return abs(one - other) / (abs(one) + abs(other))
        return float(one != other)

    return sum(map(apart, ours, theirs))
