"""Draws a chain task: some conditions, and one of several endings.

The words, the SQL and the calls are three separate accounts of it. What is drawn does not depend on
the tool set, so one seed gives the same questions in SLOT and in SEL.
"""

from collections.abc import Callable
from functools import partial

from mockiverse.generation.chains.calls import Script
from mockiverse.generation.chains.endings import ENDINGS, Ending
from mockiverse.generation.chains.rows import ChainDraft
from mockiverse.generation.drafts import Draft
from mockiverse.generation.material import Material, require, retrying
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.tools.tool import Toolset

_TRIES = 10
_MOST_CALLS = 12


def draw_chain(material: Material, phrases: Phrases, toolset: Toolset) -> Draft:
    return retrying(_TRIES, partial(_draw, material, phrases, toolset, phrases.draws.pick(ENDINGS)))


def _draw(
    material: Material, phrases: Phrases, toolset: Toolset, end: Callable[[ChainDraft], Ending]
) -> Draft:
    weights = {
        facets: material.weights[facets.table] * (len(facets.known) + 3 * len(facets.varying))
        for facets in material.facets
    }
    require(any(weights.values()), "no table has anything to filter by")
    chain = ChainDraft(material, phrases, phrases.draws.pick(weights))
    ending = end(chain)
    answer = material.select(ending.sql)

    fields = [*chain.fields, *(condition.field for condition in chain.conditions)]
    script = Script(material.schema, chain.table, fields, toolset)
    table = script.keep(0, chain.conditions)
    if chain.either:
        table = script.concatenate(*(script.keep(table, [side]) for side in chain.either))
    ending.write(script, table)
    # SEL takes one call more to read the first rows, and both sets must be able to ask this.
    calls = sum(call.tool not in ("get_data", "truncate") for call in script.calls)
    require(calls < _MOST_CALLS, "the chain is too long")
    draft = Draft([toolset], universe=script.universe.to_record())
    draft.ask(
        ending.question,
        ending.answer_format,
        answer,
        ending.sql,
        script.calls,
        ordered=ending.ordered,
    )
    return draft
