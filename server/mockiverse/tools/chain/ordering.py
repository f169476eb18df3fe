"""Looks at a column's text before it is put in order, since it may spell dates or numbers.

A `measure`, `amount` or `year` that is stored as text compares as numbers. Other text that is
mostly numbers is ordered as numbers, unless it is an `id` or a `code`.

Among dates, a word such as `TBD` sorts last, fails a comparison with a date, and stays as it is in
a date part. An aggregate reports it in `skipped_non_dates`. Sorts and aggregates allow for time
zones.

On VAKRA's databases, all text compares by code point, and is never refused for spelling a date or
an amount.
"""

from typing import Literal, NamedTuple

from mockiverse.tools.arguments import unconverted
from mockiverse.tools.chain.columns import FrameColumn, Origin
from mockiverse.tools.chain.frame import Fetch, Frame
from mockiverse.tools.kinds import FORMATTED_NUMBER, NUMBER_PATTERN

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"([ T,]+(at )?\d\d?:\d\d.*)?"
_ISO_DATE = rf"\d{{4}}-\d\d-\d\d{_TIME}"
_PLAIN_DATE = r"\d{4}-\d\d-\d\d([ T][\d:.]+(Z|\+00:00)?)?"
_OTHER_DATES = (
    r"[0-3]?\d[-/][0-3]?\d[-/](\d\d|\d{4})|[0-3]?\d\. ?[01]?\d\. ?\d{4}|[0-3]\d\.[01]\d\.\d\d",
    r"\d{4}[-/.](\d[-/.]\d\d?|\d\d[-/.]\d)",
    rf"\d\d?(st|nd|rd|th|\.)?[-/ ]?{_MONTH}[-/, ]*\d{{2,4}}|{_MONTH} \d\d?[a-z]*,? \d{{4}}",
)
_UNORDERED = rf"(?i) *(([a-z]+,? )?({'|'.join(_OTHER_DATES)}){_TIME}|{FORMATTED_NUMBER}) *"


class TextOrder(NamedTuple):
    """How to order text that holds dates or numbers, perhaps with a few words among them."""

    kind: Literal["dates", "numbers"]
    key: str
    """SQL that orders them, and is null for the words."""
    words: int


def check_order(fetch: Fetch, frame: Frame, column: FrameColumn) -> TextOrder | None:
    """How to sort text that holds dates or numbers, or None to sort it as usual.

    Raises an error if they are in a format that cannot be sorted.
    """
    if column.holds_numbers or frame.is_literal:
        return None
    if column.origin and _sorts_as_text(fetch, column.origin):
        return None
    text = column.as_text
    is_iso, is_odd, is_number = (
        f"regexp_full_match({text}, '{pattern}')"
        for pattern in (_ISO_DATE, _UNORDERED, NUMBER_PATTERN)
    )
    tests = (f"{text} IS NOT NULL", is_iso, is_odd, is_number)
    filled, iso, odd, numbers = frame.aggregates(fetch, *(f"count(*) FILTER ({t})" for t in tests))
    if not (iso or odd or (numbers and column.may_spell_numbers)):
        return None
    is_date = rf"regexp_matches({text}, '^\d{{4}}(-|$)')"  # a year or a month alone too
    words, dates, zones, example = frame.aggregates(
        fetch,
        f"count(DISTINCT {text}) FILTER (NOT ({is_iso} OR {is_odd} OR {is_number} OR {text} = ''))",
        f"count(*) FILTER ({is_date})",
        rf"count(DISTINCT regexp_extract({text}, ':\d\d[.\d]*([-+][\d:]+)$', 1)) FILTER ({is_iso})",
        f"min({text}) FILTER ({is_odd})",
    )
    if odd and words <= iso + odd + numbers:
        raise unconverted(column.name, example)
    if column.storage == "mixed":
        return None
    if iso and words <= iso and (dates < filled or zones > 1):
        moment = f"TRY_CAST({text} AS TIMESTAMPTZ)" if zones > 1 else text
        return TextOrder("dates", f"CASE WHEN {is_date} THEN {moment} END", filled - dates)
    if column.may_spell_numbers and numbers > max(iso, words):
        return TextOrder("numbers", column.as_number, filled - numbers)
    return None  # such as titles, one of which is a date or a number


def _sorts_as_text(fetch: Fetch, origin: Origin) -> bool:
    """Whether the whole column is ISO dates, or is all words. If so, later steps skip the check."""

    def has_any(test: str) -> bool:
        return bool(fetch(f"SELECT 1 FROM {origin.table} WHERE {test} LIMIT 1", {}))

    if origin.sorts_as_text is None:
        is_plain_date = f"regexp_full_match({origin.column}, '{_PLAIN_DATE}')"
        # This pattern takes milliseconds to compile, so it comes last.
        no_word = f"{_PLAIN_DATE}|{_ISO_DATE}|{NUMBER_PATTERN}|{_UNORDERED}"
        is_no_word = f"regexp_full_match({origin.column}, '{no_word}')"
        origin.sorts_as_text = not (has_any(f"NOT {is_plain_date}") and has_any(is_no_word))
    return origin.sorts_as_text
