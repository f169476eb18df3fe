"""Ranks tools, and domains, by how well their words match a question."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from mockiverse.core.answers.formats import without_request
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Column, Hop

# BM25's usual constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75


class Described(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def description(self) -> str: ...


def rank_tools(
    tools: Sequence[Described], question: str, contexts: Sequence[str] = ()
) -> list[int]:
    """The positions of the tools that share a term with the question, best first.

    `contexts` gives further words for each tool, such as its domain's name.
    """
    bags = [
        _bag(tool.name, tool.description, contexts[index] if contexts else "")
        for index, tool in enumerate(tools)
    ]
    scores = _scores(bags, question)
    return sorted(scores, key=lambda i: (tools[i].name != question.strip(), -scores[i], i))


def rank_domains(domains: Sequence[Domain], question: str) -> list[Domain]:
    """All of them, best first, by the words for their tables, columns and relations."""
    scores = _scores([_domain_bag(domain) for domain in domains], question)
    return [domains[i] for i in sorted(range(len(domains)), key=lambda i: -scores.get(i, 0))]


def _scores(bags: Sequence[Counter[str]], question: str) -> dict[int, float]:
    lengths = [bag.total() for bag in bags]
    usual_length = sum(lengths) / max(len(bags), 1)
    scores: dict[int, float] = {}
    for term in dict.fromkeys(terms(" ".join(words(without_request(question))))):
        holders = [index for index, bag in enumerate(bags) if term in bag]
        rarity = math.log(1 + (len(bags) - len(holders) + 0.5) / (len(holders) + 0.5))
        for index in holders:
            count = bags[index][term]
            padding = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths[index] / usual_length
            scores[index] = scores.get(index, 0) + rarity * count / (count + _SATURATION * padding)
    return scores


@lru_cache(maxsize=512)
def _domain_bag(domain: Domain) -> Counter[str]:
    spec = domain.file.spec
    texts = [domain.name, domain.title, domain.topic, spec.description or ""]
    texts += [f"{name} {tool.description}" for name, tool in spec.tools.items()]
    for table in domain.schema().tables.values():
        # A table's noun is in the name of nearly every tool about it.
        texts += [table.name, table.noun.text, table.plural.text, *table.wording.called]
        parts: list[Column | Hop] = [*table.columns.values(), *table.parents]
        texts += [text for part in parts for text in (part.term.text, *part.wording.called)]
    return Counter(terms(" ".join(words(" ".join(texts)))))


@lru_cache(maxsize=32_768)
def _bag(name: str, description: str, context: str) -> Counter[str]:
    return Counter(terms(" ".join(words(f"{name} {name} {description} {context}"))))
