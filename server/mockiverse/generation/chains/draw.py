"""Draws a chain task: some conditions, and one of several endings.

Its SQL comes from the query model and its calls are written separately, so each checks the other.
The draws do not depend on the tool set, so one seed gives the same questions in SLOT and in SEL.
"""

from collections.abc import Callable
from functools import partial

from mockiverse.generation.chains.calls import FieldWriter
from mockiverse.generation.chains.endings import ENDINGS, Ending
from mockiverse.generation.chains.rows import ChainDraft
from mockiverse.generation.context import GenerationContext, require, retrying
from mockiverse.generation.drafts import Draft
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.tasks.records import MOST_ROWS
from mockiverse.tools.tool import Toolset

_TRIES = 10
_MOST_CALLS = 12


def draw_chain(context: GenerationContext, phrases: Phrases, toolset: Toolset) -> Draft:
    return retrying(_TRIES, partial(_draw, context, phrases, toolset, phrases.draws.pick(ENDINGS)))


def _draw(
    context: GenerationContext,
    phrases: Phrases,
    toolset: Toolset,
    end: Callable[[ChainDraft], Ending],
) -> Draft:
    weights = {
        facets: context.weights[facets.table] * (len(facets.known) + 3 * len(facets.varying))
        for facets in context.facets
    }
    require(any(weights.values()), "no table has anything to filter by")
    chain = ChainDraft(context, phrases, phrases.draws.pick(weights))
    ending = end(chain)
    answer = context.select(ending.sql, MOST_ROWS)

    fields = [*chain.fields, *(condition.field for condition in chain.conditions)]
    writer = FieldWriter(context.schema, chain.table, fields, toolset)
    table = writer.keep(0, chain.conditions)
    if chain.either:
        table = writer.concatenate(*(writer.keep(table, [side]) for side in chain.either))
    ending.write(writer, table)
    # SEL takes one call more to read the first rows, and both sets must be able to ask this.
    calls = sum(call.tool not in ("get_data", "truncate") for call in writer.calls)
    require(calls < _MOST_CALLS, "the chain is too long")
    draft = Draft([toolset], universe=writer.universe.to_record())
    draft.ask(
        ending.question,
        ending.answer_format,
        answer,
        ending.sql,
        writer.calls,
        ordered=ending.ordered,
    )
    return draft
