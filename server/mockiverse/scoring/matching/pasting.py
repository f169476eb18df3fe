"""Tells an answer from a copy of what the tools returned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mockiverse.core.values import JsonObject
from mockiverse.scoring.matching.expectation import Expectation
from mockiverse.scoring.matching.values import normalised

_TOKEN = re.compile(r"\w+(?:[-.:@]\w+)*")
_VALUES_FOR_A_WORD = 3
_ITEM_WITH_A_FIGURE = re.compile(
    r"^ *(?:[-*]|\d+[.)]) .*[:\u2013\u2014-] \W?[\d.,]+ *$", re.MULTILINE
)
_ASIDE = re.compile(r"\([^()\n]*\)|^ *\d+[.)] |^\| ?\d{1,3} ?\|", re.MULTILINE)


@dataclass(frozen=True)
class Returned:
    results: Sequence[JsonObject] = ()

    def has_result_in(self, answer: Any) -> bool:
        items = answer if isinstance(answer, list) else [answer]
        return any(item in self.results for item in items[:100] if isinstance(item, dict))


def without_passages(prose: str, returned: Returned) -> str:
    """A passage that is copied whole says nothing of which of its facts is the answer."""
    for result in returned.results:
        for passage in result.get("results", ()):
            # The same words, however their white space has been changed.
            if (
                (parts := passage["text"].split())
                and len(prose) > len(parts)
                and parts[-1] in prose
            ):
                flat = " ".join(prose.split())
                prose = flat.replace(" ".join(parts), " ") if " ".join(parts) in flat else prose
    return prose


def is_pasted(prose: str, expected: Expectation, returned: Returned) -> bool:
    """Whether it has stray values from the results, and hardly a word to explain them."""
    values: set[str] = set()
    keys: set[str] = set()
    for result in returned.results:
        for is_key, text in _texts(result):
            (keys if is_key else values).update(_tokens(text))
    ours = {token for row in expected.rows for cell in row for token in _tokens(str(cell))}
    asked = set(_tokens(expected.asked))
    tokens = [token for token in _tokens(_ASIDE.sub(" ", prose)) if token not in ours]
    stray = sum(token in values and token not in asked for token in tokens)
    # An item of a list may carry one figure, such as the one that it is ranked by.
    stray -= min(len(_ITEM_WITH_A_FIGURE.findall(prose)), len(expected.rows))
    return stray > _VALUES_FOR_A_WORD * sum(
        token not in values and token not in keys for token in tokens
    )


def _texts(value: Any) -> Iterator[tuple[bool, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield True, key
            if key == "name" and "dtype" in value:  # a preview names its columns in values
                yield True, item
            elif key != "text" or "score" not in value:  # a passage's words are anyone's
                yield from _texts(item)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    else:
        yield False, str(value)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(normalised(text).casefold())
