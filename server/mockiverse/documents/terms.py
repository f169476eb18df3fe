"""Turns text into search terms. Every back end gets these, and none sees a question's own text."""

import unicodedata

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

_STOP_WORDS = """
a about after all also am an and any are as at be been before being but by can could did do does
for from had has have he her here him his how i if in into is it its many me much my no not of on
or our s shall she should so some such t than that the their them then there these they this those
to us was we were what when where which while who whom whose why will with would you your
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
