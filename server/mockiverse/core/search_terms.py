"""Turns text into search terms. Every back end gets these, and builds its query of nothing else."""

import unicodedata
from functools import lru_cache
from itertools import chain

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

_STOP_WORDS = """
a about after again against all also am an and any anyone anything are as at be because been before
being between both but by can could did do does doing done during each for from further had has have
having he her here him his how i if in into is it its itself just many me more most much must my no
nor not of on once only or other our own s same shall she should so some such t than that the their
them then there these they this those through to too under until upon us very was we were what when
where whether which while who whom whose why will with within would you your
"""

# Scripts that put no spaces between words are searched character by character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = rf"[{_UNSPACED}]|[\w--[_{_UNSPACED}]]+"
_SPLITTER = TextAnalyzerBuilder(Tokenizer.regex(_WORD)).build()
_ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.regex(_WORD))
    .filter(Filter.remove_long(100))
    .filter(Filter.ascii_fold())
    .filter(Filter.custom_stopword(_STOP_WORDS.split()))
    .filter(Filter.stemmer("english"))
    .build()
)
_SHORT_QUESTION_TERMS = 12
# Stemming is most of the work, and words repeat.
_cached_terms = lru_cache(4_096)(_ANALYZER.analyze)
_LONGEST_CACHED_WORD = 60


def terms(text: str) -> list[str]:
    words = unicodedata.normalize("NFKC", text).casefold().split()
    is_spaced = max(map(len, words), default=0) <= _LONGEST_CACHED_WORD
    return list(chain.from_iterable(map(_cached_terms if is_spaced else _ANALYZER.analyze, words)))


def question_terms(question: str) -> list[str]:
    """The search terms of a question. Repeated terms are kept only if it is long.

    In a long question, repeats show what it is about. In a short one they are mostly chance, as in
    "the account manager of the account Acme", and would outweigh the name that identifies the
    document.
    """
    found = terms(question)
    return found if len(found) > _SHORT_QUESTION_TERMS else list(dict.fromkeys(found))


def without_repeats(question: str) -> str:
    """A question with the same terms, each of which has the same weight."""
    wanted = question_terms(question)
    if len(set(wanted)) == len(wanted):
        return question
    words = _SPLITTER.analyze(unicodedata.normalize("NFKC", question))
    return " ".join({tuple(terms(word)): word for word in words if terms(word)}.values())
