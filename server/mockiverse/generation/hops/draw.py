"""Draws the kinds of task that are made of hops: selection, multihop and documents."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from mockiverse.domains.facts import Fact
from mockiverse.domains.schema import Table
from mockiverse.generation.context import GenerationContext, require, retrying
from mockiverse.generation.drafts import Draft
from mockiverse.generation.hops.api_hop import LinkedInput, add_api_hop, can_supply_input
from mockiverse.generation.hops.document_hop import add_fact_hop, add_reverse_hop, add_term_hop
from mockiverse.generation.hops.hop_chain import HopChain, HopValue
from mockiverse.generation.splits import require_split
from mockiverse.generation.wording.phrases import Phrases, is_person
from mockiverse.generation.wording.questions import ask_higher
from mockiverse.generation.wording.references import (
    INTRODUCTIONS,
    Referent,
    as_follow_up,
    compose,
    head_noun,
)
from mockiverse.queries.model import Field
from mockiverse.tools.tool import Source

_TRIES = 8
_LONG_PHRASE = 65


class TaskBuilder:
    """Adds hops that each take the last one's result, and groups them into turns."""

    def __init__(self, context: GenerationContext, phrases: Phrases, draft: Draft) -> None:
        self.chain = HopChain(context, phrases)
        self.draft = draft
        self._context = context
        self._phrases = phrases
        self._asked = 0
        """How many hops belong to the turns so far."""
        self._referred = 0
        """How many hops come before the latest reference."""
        self._referents: list[Referent] = []
        """The earlier results that this turn refers to."""

    def extend(self, source: Source, *, feeds: bool) -> None:
        """Add a hop. One that `feeds` finds something for a later hop to take."""
        add = self._add_api if source == "api" else self._add_document
        given = self._reference() if self.chain.hops else None
        self._try(lambda: add(given, feeds))

    def _try(self, add: Callable[[], None]) -> None:
        length = len(self.chain.hops)

        def attempt() -> None:
            del self.chain.hops[length:]
            add()
            if length == self._asked:  # checked here too, so that only this hop is drawn again
                require_split(self._context.split, [self.chain.hops[length].call])

        retrying(_TRIES, attempt)

    def _reference(self) -> HopValue:
        """The last hop's result, in words: its phrase if that is short, or else a reference."""
        last, phrases = self.chain.hops[-1], self._phrases
        assert last.gives is not None
        is_new_turn = len(self.chain.hops) == self._asked
        is_nested = any(place[0] >= self._referred for place in last.call.uses.values())
        is_short = len(last.phrase) < _LONG_PHRASE and not is_nested
        if not is_new_turn and is_short and last.gives.names_row:
            return self.chain.last_result()
        introduction = None if is_new_turn else phrases.pick(*INTRODUCTIONS)
        self._referred, table = len(self.chain.hops), last.gives.table
        is_row = last.gives.names_row
        noun = phrases.as_in(table, last.phrase) if is_row else phrases.column(last.gives)
        general = "person" if is_row and is_person(table) else noun
        if self._could_mean_another(general, table) or general == "person":
            reference = f"the {general} {'you just named' if is_new_turn else 'in question'}"
        else:
            reference = f"{phrases.pick('that', 'that', 'this')} {noun}"
        query = self._context.queries.get(last.call.tool)
        # A ranking's phrase may start with an adjective, and always uses the table's own noun.
        role = noun if query and query.order else head_noun(last.phrase) or noun
        self._referents.append(
            Referent(last.phrase, reference, role if is_row else None, introduction)
        )
        return self.chain.last_result(reference)

    def _could_mean_another(self, noun: str, table: Table) -> bool:
        """Whether the hops have led from one client to another, so "that client" is ambiguous."""
        *earlier, last = self.chain.hops
        after_head = " ".join(last.phrase.split()[4:])
        facts = self._context.fact_templates if last.call.evidence else {}
        return (
            any(word in after_head for word in (noun, self._phrases.one(table)))
            or any(hop.gives and hop.gives.table is table for hop in earlier)
            or any(fact.table is fact.target is table for fact in facts)
        )

    def _add_api(self, given: HopValue | None, feeds: bool) -> None:
        context = self._context
        choices: Sequence[tuple[str, Field | None]]
        if given is None:
            choices = [(name, None) for name in context.queries]
        else:
            choices = context.tools_accepting(self.chain.hops[-1].gives)
        choices = [
            choice
            for choice in choices
            if not feeds or can_supply_input(context.queries[choice[0]])
        ]
        require(choices, "no tool takes it")
        if given:
            name, field = self._phrases.pick(*choices)
        else:
            tables = {choice: context.queries[choice[0]].table for choice in choices}
            name, field = self._phrases.draws.pick(context.starting_points(tables))
        add_api_hop(
            self.chain, name, {field: LinkedInput(given)} if given and field else {}, feeds=feeds
        )
        require(self.chain.hops[-1].gives or not feeds, "no later hop can use its result")

    def _add_document(self, given: HopValue | None, feeds: bool) -> None:
        facts = list(self._context.fact_templates)
        if given is None and facts and self._phrases.draws.chance(0.3):
            return add_reverse_hop(self.chain, self._first_fact(facts))
        if given is not None:
            gives = self.chain.hops[-1].gives
            facts = [fact for fact in facts if gives and fact.table.identity == gives.columns]
        facts = [fact for fact in facts if fact.target or not feeds]
        require(facts, "no document is about it")
        fact = self._phrases.pick(*facts) if given else self._first_fact(facts)
        return add_fact_hop(self.chain, fact, given)

    def _first_fact(self, facts: list[Fact]) -> Fact:
        weights = self._context.starting_points({fact: fact.table for fact in facts})
        fact: Fact = self._phrases.draws.pick(weights)
        return fact

    def extend_with_term(self) -> None:
        """End on a tool that takes both the last hop's result and a term of the glossary."""
        context, given, gives = self._context, self._reference(), self.chain.hops[-1].gives
        choices = [
            (tool, field, name, condition.field)
            for tool, field in context.tools_accepting(gives)
            for condition in context.queries[tool].filters
            for name, term in context.glossary.items()
            if not condition.field.path
            and (condition.field.table.name, condition.field.column.name, condition.test)
            == (term.table, term.column, term.test)
            and condition.field != field
        ]
        require(choices, "no tool takes a term")

        def add() -> None:
            tool, field, name, defined = self._phrases.pick(*choices)
            linked = {field: LinkedInput(given), defined: add_term_hop(self.chain, name)}
            add_api_hop(self.chain, tool, linked, feeds=False)

        self._try(add)

    def end_turn(self) -> None:
        """Ask for what the last hop finds."""
        chain, last = self.chain, self.chain.hops[-1]
        previous = self.draft.turns[-1].question if self.draft.turns else ""
        question = compose(self._referents, last.question, previous)
        has_context = any(referent.introduction for referent in self._referents)
        if previous and not has_context and self._phrases.draws.chance(0.5):
            opening = self._phrases.pick("And", "Thanks. Now,", "OK, and", "Thanks. Also,")
            question = as_follow_up(opening, question)
        hops = chain.hops[self._asked :]
        sql = chain.statement(last.sql, len(chain.hops) - 1)
        calls, found = [hop.call for hop in hops], [hop.rows[0] for hop in hops[:-1]]
        self.draft.ask(
            question, last.answer_format, last.rows, sql, calls, found, ordered=last.ordered
        )
        self._asked, self._referents = len(chain.hops), []


def draw_selection(context: GenerationContext, phrases: Phrases) -> Draft:
    require(context.queries, "there are no dashboard tools")
    tables = {name: query.table for name, query in context.queries.items()}
    tool = phrases.draws.pick(context.starting_points(tables))

    def draw() -> Draft:
        builder = TaskBuilder(context, phrases, Draft(["dashboard"]))
        add_api_hop(builder.chain, tool, {}, feeds=False)
        builder.end_turn()
        return builder.draft

    return retrying(_TRIES, draw)


def draw_multihop(context: GenerationContext, phrases: Phrases) -> Draft:
    if phrases.draws.chance(0.25):
        return retrying(_TRIES, partial(_draw_two_branches, context, phrases))
    length = phrases.draws.pick({2: 5, 3: 4, 4: 2, 5: 1})
    return retrying(_TRIES, partial(_draw_sequence, context, phrases, "api", length))


def draw_documents(context: GenerationContext, phrases: Phrases) -> Draft:
    if context.glossary and phrases.draws.chance(0.04):
        chain, draft = HopChain(context, phrases), Draft(["documents"])
        tables = {n: context.schema.tables[term.table] for n, term in context.glossary.items()}
        add_term_hop(chain, phrases.draws.pick(context.starting_points(tables)))
        (hop,) = chain.hops
        draft.ask(hop.question, hop.answer_format, hop.rows, None, [hop.call])
        return draft
    length = phrases.draws.integer(1, 3)
    return retrying(_TRIES, partial(_draw_sequence, context, phrases, "documents", length))


def _draw_sequence(
    context: GenerationContext, phrases: Phrases, source: Source, length: int
) -> Draft:
    builder = TaskBuilder(
        context, phrases, Draft(["dashboard" if source == "api" else "documents"])
    )
    for number in range(1, length + 1):
        builder.extend(source, feeds=number < length)
    builder.end_turn()
    return builder.draft


def _draw_two_branches(context: GenerationContext, phrases: Phrases) -> Draft:
    """Two rows, each found by a hop, compared on a number that one tool gives for each."""
    builder = TaskBuilder(context, phrases, Draft(["dashboard"]))
    chain = builder.chain
    builder.extend("api", feeds=True)
    finder, gives = chain.hops[0].call.tool, chain.hops[0].gives
    assert gives is not None
    measuring = [
        (name, field)
        for name, field in context.tools_accepting(gives)
        if len((query := context.queries[name]).filters) == 1
        and (
            query.shape == "total"
            or (query.shape == "attribute" and query.outputs[0].column.is_numeric)
        )
    ]
    require(gives.names_row and measuring, "nothing measures it")
    tool, field = phrases.pick(*measuring)
    noun = "person" if is_person(gives.table) else phrases.as_in(gives.table, chain.hops[0].phrase)
    add_api_hop(chain, tool, {field: LinkedInput(chain.last_result(f"that {noun}"))}, feeds=False)
    add_api_hop(chain, finder, {}, feeds=True)
    add_api_hop(chain, tool, {field: LinkedInput(chain.last_result(f"that {noun}"))}, feeds=False)

    first, measured, second, other = chain.hops
    require(second.gives and None not in (*measured.rows[0], *other.rows[0]), "one has no number")
    require(measured.rows != other.rows, "they tie")
    figure = re.sub(rf"\bth(at|is) {re.escape(noun)}\b", "each", measured.phrase)
    require(not re.search(r"\bis each\b", figure), "nobody says `whose client is each`")
    lead = f"I'm comparing {first.phrase} with {second.phrase}."
    if phrases.draws.chance(0.5):
        combine = "difference"
        ending = f"{phrases.pick('What is the difference in', 'How big is the gap in')} {figure}?"
        sql = "SELECT abs(hop2.v1 - hop4.v1) FROM hop2, hop4"
    else:
        combine, ending = "higher", ask_higher(phrases, gives.table, figure)
        sql = "SELECT hop1.* FROM hop1, hop2, hop4 WHERE hop2.v1 > hop4.v1 UNION ALL "
        sql += "SELECT hop3.* FROM hop3, hop2, hop4 WHERE hop4.v1 > hop2.v1"
    calls, found = [hop.call for hop in chain.hops], [first.rows[0], second.rows[0]]
    builder.draft.ask(
        f"{lead} {ending}",
        (measured if combine == "difference" else first).answer_format,
        chain.select(sql),
        chain.statement(sql, 4),
        calls,
        found,
        combine=combine,
    )
    return builder.draft
