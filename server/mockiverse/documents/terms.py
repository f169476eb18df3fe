"""Turns text into search terms. Every back end gets these, and builds its query of nothing else."""

import unicodedata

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
_ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.regex(rf"[{_UNSPACED}]|[\w--[_{_UNSPACED}]]+"))
    .filter(Filter.remove_long(100))
    .filter(Filter.ascii_fold())
    .filter(Filter.custom_stopword(_STOP_WORDS.split()))
    .filter(Filter.stemmer("english"))
    .build()
)


def terms(text: str) -> list[str]:
    return _ANALYZER.analyze(unicodedata.normalize("NFKC", text).casefold())
