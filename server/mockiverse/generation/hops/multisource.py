"""Draws tasks that mix dashboard tools with documents: some dialogues, and some under a policy.

Nearly half of the tasks are dialogues of up to five turns, and about a third have a policy. A
policy may be for another topic. It may be one that the task can keep, in which case all its hops
have one source. Or it may rule out a needed source, so that the right answer is to decline. Up to
two of the four other domains that a task can search are on its own topic.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from mockiverse.domains.domain import Domain
from mockiverse.generation.context import GenerationContext, require, retrying
from mockiverse.generation.drafts import Draft
from mockiverse.generation.hops.draw import TaskBuilder
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.tasks.records import Policy
from mockiverse.tools.tool import Source

_TRIES = 30
_MOST_TURNS = 5
_MOST_OTHER_RETRIEVERS = 4
_MOST_OF_THE_SAME_TOPIC = 2
_RULES = {
    "documents_only": (
        "use only the document search tools to find things out, and no other data tool",
        "rely on the documents alone: call none of the database tools",
    ),
    "no_documents": (
        "do not use any document search tool",
        "stay away from the document search tools, and rely on the database tools alone",
    ),
}
_OTHERWISE = (
    "If that leaves you no way to answer, decline.",
    "Decline a question that cannot be answered within this rule.",
)


class OtherDomain(NamedTuple):
    """Another domain, whose retriever can be offered beside the right one."""

    name: str
    title: str
    topic: str


def draw_multisource(
    context: GenerationContext, phrases: Phrases, others: Sequence[OtherDomain]
) -> Draft:
    draws = phrases.draws
    shuffled = sorted(others, key=lambda _: draws.number(0, 1, 9))
    # Retrievers on the same topic are the best distractors.
    alike = [other for other in shuffled if other.topic == context.domain.topic]
    unlike = [other for other in shuffled if other not in alike]
    beside = [*alike[:_MOST_OF_THE_SAME_TOPIC], *unlike][:_MOST_OTHER_RETRIEVERS]
    blank = Draft(["dashboard", "documents"], retrievers=sorted(other.name for other in beside))
    effect = draws.pick({"no policy": 12, "does not apply": 3, "can be kept": 1, "rules it out": 3})
    if effect != "no policy":
        _set_policy(blank, phrases, context.domain, beside if effect == "does not apply" else None)
    forbidden = blank.policy.forbids(context.domain.topic) if blank.policy else None
    is_dialogue = draws.chance(0.45)
    length = draws.pick({3: 4, 4: 4, 5: 3, 6: 2, 7: 2} if is_dialogue else {3: 4, 4: 2, 5: 1})

    def draw() -> Draft:
        sources: list[Source] = [phrases.pick("api", "documents") for _ in range(length)]
        if effect == "can be kept":
            sources = ["api" if forbidden == "documents" else "documents"] * 3
        require(effect == "can be kept" or len(set(sources)) == 2, "it has one source")
        return _add_turns(
            TaskBuilder(context, phrases, deepcopy(blank)), sources, forbidden, is_dialogue
        )

    return retrying(_TRIES, draw)


def _add_turns(
    builder: TaskBuilder, sources: list[Source], forbidden: Source | None, is_dialogue: bool
) -> Draft:
    draft, draws = builder.draft, builder.chain.phrases.draws
    # A turn that needs the forbidden source is the last, since no answer to it can be referred to.
    blocked = sources.index(forbidden) if forbidden and forbidden in sources else len(sources)
    can_use_term = builder.chain.context.glossary and sources[-2:] == ["documents", "api"]
    ends_on_term = can_use_term and draws.chance(0.6)
    for place, source in enumerate(sources[:-2] if ends_on_term else sources):
        is_last = place == len(sources) - 1
        builder.extend(source, feeds=not is_last)
        can_stop = is_dialogue and not is_last and place < blocked
        if can_stop and len(draft.turns) < _MOST_TURNS - 1 and draws.chance(0.75):
            builder.end_turn()
    if ends_on_term:
        builder.extend_with_term()
    builder.end_turn()
    if blocked < len(sources):
        turn = draft.turns[-1]
        allowed = [call.source for call in turn.gold].index(sources[blocked])
        declined = {"expect": "decline", "answer": None, "ordered": False}
        calls = {"gold": turn.gold[:allowed], "forbidden": turn.gold[allowed:]}
        draft.turns[-1] = turn.model_copy(update=declined | calls)
    return draft


def _set_policy(
    draft: Draft, phrases: Phrases, own: Domain, others: Sequence[OtherDomain] | None
) -> None:
    """A policy for the domain's own topic or for every topic; with `others`, for one of theirs."""
    about: Domain | OtherDomain | None = own if phrases.draws.chance(0.5) else None
    if others is not None:
        unrelated = [other for other in others if other.topic != own.topic]
        require(unrelated, "there is no other topic")
        about = phrases.pick(*unrelated)
    draft.policy = policy = Policy(
        rule=phrases.pick("documents_only", "no_documents"), topic=about.topic if about else None
    )
    scope = phrases.pick("For every question", "Whatever you are asked")
    if about:
        scope = f"For questions about {about.topic}, such as any on the {about.title} data"
    rest = " For any other subject, use whichever tools you like." if about else ""
    draft.instructions = (
        f"{scope}, {phrases.pick(*_RULES[policy.rule])}. {phrases.pick(*_OTHERWISE)}{rest}"
    )
