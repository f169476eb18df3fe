"""Ranks tools, and domains, by how well their words match a question."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Protocol

from mockiverse.core.answers.formats import without_request
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Column, Hop

# BM25's usual constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75


class Described(Protocol):
    """Anything that has a name and a description to search in."""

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


def rank_domains(bags: Mapping[str, Counter[str]], question: str) -> list[str]:
    """All their names, best first, given the `domain_terms` of each."""
    names, scores = list(bags), _scores(list(bags.values()), question)
    return [names[i] for i in sorted(range(len(names)), key=lambda i: -scores.get(i, 0))]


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
def domain_terms(domain: Domain) -> Counter[str]:
    """The words for its tables, columns and relations."""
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
    parts = f"{name} {name} {description} {context}".replace("_", " ").split()
    return Counter(chain.from_iterable(map(_terms_of, parts)))


@lru_cache(maxsize=65_536)
def _terms_of(word: str) -> list[str]:
    """Cached, since thousands of tools are described in the same few words."""
    return terms(" ".join(words(word)))
