"""Names a statement's tool as the generated ones are named: what it gives, and by what."""

import re
from collections.abc import Iterator
from itertools import count, product

from sqlglot import exp

from mockiverse.core.names import TOOL_NAME_LENGTH, slug
from mockiverse.importers.sql.parameters import Lifted
from mockiverse.importers.sql.parsing import (
    COMPARISONS,
    Names,
    Node,
    bare,
    conjuncts,
    constant,
    definition,
    sort_keys,
)
from mockiverse.importers.sql.terms import Terms, is_count

_NAMED_OUTPUTS = 3
_REPEATED_NOUN = re.compile(r"_([a-z]+)_((?:(?!by_|with_)[a-z]+_)+and)_\1_(?!by_|and_|with_|\d)")


def tool_names(tree: exp.Query, lifted: Lifted, names: Names) -> Iterator[str]:
    """Candidate names: the fullest that fits, then variants for when that one is taken."""
    styles = [Terms(names), Terms(names, is_brief=True)]
    subjects = [list(dict.fromkeys(slug(t.short(s)) for s in lifted.subjects)) for t in styles]
    heads = [_heads(tree, terms) for terms in styles]
    wanted = [
        _unrepeated(heads[head][place] + _by(subjects[tail][:kept]))
        for kept in range(len(subjects[0]), -1, -1)
        for place, (head, tail) in product((0, 1), [(0, 0), (0, 1), (1, 1)])
    ]
    best = next(filter(_fits, wanted), None) or _cut(wanted[-1], TOOL_NAME_LENGTH)
    yield best
    others = []
    if tree.args.get("distinct"):
        others.append(best.replace("list_", "list_distinct_", 1))
    if lifted.parameters:
        others += [head + _by(list(lifted.parameters)) for head in [*heads[0], *heads[1]]]
    unsaid = [table for table in styles[0].tables_of(tree) if table.noun.slug not in best]
    others += [f"{best}_via_{table.plural.slug}" for table in unsaid]
    yield from filter(_fits, map(_unrepeated, others))
    yield from (f"{_cut(best, TOOL_NAME_LENGTH - len(f'_{n}'))}_{n}" for n in count(2))


def _heads(tree: exp.Query, terms: Terms) -> list[str]:
    """Names for the result, the longest first."""
    selects = [bare(output) for output in tree.selects]
    inner = tree.find(exp.Order)
    ranked = inner.parent if inner and inner.parent else tree
    keys, limit = sort_keys(ranked), ranked.args.get("limit")
    group, rest = tree.args.get("group"), ""
    if keys and limit:
        key, is_highest = bare(definition(keys[0][0])), keys[0][1]
        rest = f"_with_{'max' if is_highest else 'min'}_{slug(terms.short(key))}"
        if is_count(key):
            rest = f"_with_{'most' if is_highest else 'fewest'}_{slug(terms.counted(key).plural)}"
        if selects == [key] and not is_count(key):
            return [rest.replace("_with", "get", 1)] * 2
        selects = [output for output in selects if output != key] or selects
    elif group and (measures := [output for output in selects if output.find(exp.AggFunc)]):
        selects, rest = measures, f"_per_{slug(terms.short(group.expressions[0]))}"
    else:
        rest = "".join(_fixed(test, terms) for test in conjuncts(tree.args.get("where")))
    if len(selects) == 1 and is_count(selects[0]):
        return [f"count_{slug(terms.counted(selects[0]).plural)}{rest}"] * 2

    is_one_row = (
        constant(limit.expression) == 1 if limit else any(s.find(exp.AggFunc) for s in selects)
    )
    verb = "get" if is_one_row else "list"
    outputs = list(dict.fromkeys(slug(terms.short(output)) for output in selects))
    whole = "_and_".join(outputs)
    short = outputs[0] + "_etc" * (len(outputs) > 1)
    origins = list(filter(None, map(terms.names.origin, selects)))
    tables = {table for table, _ in origins}
    if len(origins) == len(selects) > 1 and len(tables) == 1:
        (table,) = tables
        short = f"{table.noun.slug}_details"
        if {column for _, column in origins} == set(table.named_by):
            whole = short = (table.noun if is_one_row else table.plural).slug
    whole = short if len(outputs) > _NAMED_OUTPUTS else whole
    return [f"{verb}_{whole}{rest}", f"{verb}_{short}{rest}"]


def _fixed(test: Node, terms: Terms) -> str:
    """A condition that takes no parameter."""
    is_negated = isinstance(test, exp.Not) or bool(test.args.get("negate"))
    test = bare(test.this) if isinstance(test, exp.Not) else test
    if isinstance(test, exp.Is) and isinstance(test.right, exp.Null):
        return f"_{'with' if is_negated else 'without'}_{slug(terms.short(test.left))}"
    found = test.right.find(exp.Min, exp.Max, exp.Avg) if isinstance(test, COMPARISONS) else None
    if found and not isinstance(found, exp.Avg):
        return f"_with_{found.key}_{slug(terms.short(found.this))}"
    side = "below" if isinstance(test, exp.LT | exp.LTE) else "above"
    return f"_{side}_{slug(terms.short(found))}" if found else ""


def _by(subjects: list[str]) -> str:
    return f"_by_{'_and_'.join(subjects)}" if subjects else ""


def _fits(name: str) -> bool:
    return len(name) <= TOOL_NAME_LENGTH


def _cut(name: str, length: int) -> str:
    """Truncate between words, and drop a trailing word such as `by`."""
    cut = f"{name}_"[: length + 1].rpartition("_")[0]
    return re.sub(r"(_(and|by|with|without|above|below|per|max|min|most|fewest))+$", "", cut)


def _unrepeated(name: str) -> str:
    """Drop the second `actor` from `actor_first_name_and_actor_last_name`."""
    shorter = _REPEATED_NOUN.sub(r"_\1_\2_", name).replace("first_name_and_last_name", "name")
    return name if shorter == name else _unrepeated(shorter)
