"""Guesses what each column is for, from its name and its values."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from mockiverse.core.english import is_plural
from mockiverse.core.names import words
from mockiverse.domains.spec import Role
from mockiverse.domains.statistics import ColumnStatistics


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IDENTIFIER = _vocabulary("id uuid guid rowguid key pk fk")
_CODE = _vocabulary(
    "code number no nr num ref reference sku isbn ean upc iban vin ssn email username login serial "
    "barcode slug symbol ticker"
)
_NEVER_ASKED_FOR = _vocabulary(
    "phone telephone mobile fax zip zipcode postal postcode url website address address2 street "
    "password hash token salt secret lat latitude lon lng longitude description note notes comment "
    "comments remarks summary body picture photo image path json timestamp epoch extension ext lock"
)
BOOKKEEPING_WORDS = _vocabulary("update updated modified synced")
PLACE_WORDS = _vocabulary(
    "city state country region province district county continent nationality"
)
_FLAG = _vocabulary("is has can flag active enabled deleted")
_CLASS = _vocabulary(
    "type status category class kind level tier grade stage priority position gender sex group "
    "month day weekday week quarter season round phase floor zone version rank"
)
_ADDS_UP = _vocabulary(
    "amount total subtotal quantity qty count num sales revenue income profit cost budget gross "
    "spend spent fee tax freight payment balance population area volume units stock goals points "
    "votes views visits clicks hours minutes seconds milliseconds bytes distance gnp gdp salary"
)
_DOES_NOT_ADD_UP = _vocabulary(
    "avg average mean median rate ratio pct percent percentage per unit min max density index"
)
_MEASURED = _ADDS_UP | _vocabulary(
    "price value score rating age height weight length width depth size duration speed time "
    "temperature capacity limit"
)

_NAMES_AN_IDENTIFIER = re.compile(
    r"[a-z]*(id|no|num|number|code)|identifier|key|pk|fk|nr|ref|reference|sku|isbn|ean|upc|gtin|by"
)
_ONLY_ENDS_LIKE_ONE = re.compile(
    r"[a-z]*(paid|valid|[ia]no)|(max|min|high|low|top)?bid|aid|medicaid|acid|covid|fluid|grid"
    r"|humid|hybrid|kid|lipid|liquid|mid|rapid|solid|void"
)
_COUNTING = _vocabulary("of per total max min avg average count")
_ENDINGS = {"no": "no", "nbr": "no", "cd": "code", "amt": "amount", "qty": "qty", "nm": "name"}
_YES_OR_NO = [{"0", "1"}, {"t", "f"}, {"y", "n"}, {"yes", "no"}, {"true", "false"}]

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_FORMATTED_NUMBER = re.compile(r"[$€£¥]\s?-?[\d.,]+|-?\d{1,3}(,\d{3})+(\.\d+)?|-?\d+,\d+|[\d.]+%")
_OTHER_DATE = re.compile(
    r"\d{1,4}([/.-])\d{1,2}\1\d{1,4}(\s.*)?|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4}"
    r"|[A-Za-z]{3,9}\.? \d{1,2}, \d{4}"
)


def naming_columns(noun: str, columns: Mapping[str, ColumnStatistics]) -> list[str]:
    """The column that people know a row by, or a person's first and last names."""
    texts = {
        "".join(words(name)): name
        for name, column in columns.items()
        if column.type == "text" and not column.sparse and not column.all_dates
    }
    first = next((texts[k] for k in ("firstname", "givenname", "forename") if k in texts), None)
    last = next((texts[k] for k in ("lastname", "familyname", "surname") if k in texts), None)
    if first and last:
        return [first, last]
    own = "".join(words(noun))
    varied = {key: name for key, name in texts.items() if columns[name].variety > 0.55}
    for key in (f"{own}name", "name", f"{own}title", "title", own, "fullname", "subject"):
        if key in varied:
            return [varied[key]]
    for key, name in varied.items():
        if key.endswith(("name", "title", "nm")) and columns[name].variety > 0.8:
            return [name]
    # A table of just a key and one text is a list of names, whatever that text is called.
    if len(columns) <= 2 and len(varied) == 1:
        (name,) = varied.values()
        column = columns[name]
        unique = column.values and column.variety == 1 and _is_short(column)
        if unique and not {*words(name)} & (_IDENTIFIER | _CODE | _NEVER_ASKED_FOR):
            return [name]
    return []


def guess_role(name: str, column: ColumnStatistics) -> Role:
    parts = _parts_of(name)
    named = set(parts)
    if parts[-1] in _IDENTIFIER or parts[0] == "id":
        return "id"
    if column.type == "blob" or (column.rows and not column.values):
        return "detail"
    if column.all_dates or (not column.rows and re.search("date|time", column.declared_type)):
        return "detail" if named & BOOKKEEPING_WORDS else "date"
    if parts[-1] in _NEVER_ASKED_FOR or named & {"postal", "zip", "phone", "password", "lock"}:
        return "code" if "email" in named and column.variety > 0.95 else "detail"
    if column.distinct == 1 and column.rows > 10 and not named & _ADDS_UP:
        return "detail"
    if _unreadable_form(column):
        return "detail"
    if (
        column.type == "text"
        and column.distinct == 2
        and {v.lower() for v in column.values} in _YES_OR_NO
    ):
        return "flag"
    numbers = _numbers(column)
    is_code = parts[-1] in _CODE and not named & _MEASURED - {"num"}
    if is_code and column.variety > 0.95:
        return "code"
    if numbers is None:
        return _role_of_text(named, column)
    if is_code and parts[-1] != "num":
        return "category" if column.distinct <= 60 else "id"
    return _role_of_number(parts, numbers, column)


def is_identifier(name: str) -> bool:
    """Whether a column of numbers labels things, so that no sum or average of it means anything."""
    *before, last = parts = _parts_of(name)
    if _COUNTING.intersection(parts):
        return False
    if last in ("num", "number", "no") and before and is_plural(before[-1]):
        return False
    if _NAMES_AN_IDENTIFIER.fullmatch(last) and not _ONLY_ENDS_LIKE_ONE.fullmatch(last):
        return True
    return bool({"id", "uid"}.intersection(before)) and last not in _MEASURED


def caution_about(name: str, role: Role, column: ColumnStatistics) -> str | None:
    """What the operator should know of how a column is served."""
    if role == "detail" and (form := _unreadable_form(column)):
        return f"holds {form}, so the dashboard has no ranges or sums of it."
    if role in ("measure", "amount") and column.type == "text":
        return "holds numbers as text. Tools compare them as numbers, and skip any other text."
    return None


def _unreadable_form(column: ColumnStatistics) -> str | None:
    """Says how a column spells dates or numbers in a way that SQL cannot compare."""
    if column.type == "integer" and _share(column, _is_packed_date) == 1:
        return "dates as numbers (20240131), and not as ISO 8601 (2024-01-31)"
    if column.type != "text" or column.all_dates:
        return None
    if _share(column, _OTHER_DATE.fullmatch) > 0.3:
        return "dates that are not all ISO 8601 (2024-01-31)"
    if _share(column, _FORMATTED_NUMBER.fullmatch) > 0.3:
        return "numbers with currency signs or separators"
    return None


def _role_of_number(parts: list[str], numbers: list[float], column: ColumnStatistics) -> Role:
    named = set(parts)
    whole = all(number % 1 == 0 for number in numbers) and column.type != "number"
    if parts[-1] in {"year", "yr"} or parts[0] == "year":
        plausible = sum(1000 <= number <= 2200 for number in numbers)
        if plausible * 2 >= len(numbers) and all(number % 1 == 0 for number in numbers):
            return "year"
    sounds_like_flag = parts[0] in _FLAG or parts[-1] in _FLAG or "bool" in column.declared_type
    yes_or_no = sounds_like_flag or (set(numbers) == {0, 1} and not named & _ADDS_UP)
    if column.type == "integer" and yes_or_no and set(numbers) <= {0, 1}:
        return "flag"
    if parts[-1] in {"date", "at", "on"}:
        return "detail"
    if whole and parts[-1] in _CLASS and column.distinct <= 60:
        return "category"
    is_unique = whole and column.variety == 1 and len(numbers) >= 50
    if is_unique and not named & _MEASURED and _look_like_ids(numbers, column.rows):
        return "id"
    adds_up = named & _ADDS_UP and not named & _DOES_NOT_ADD_UP
    return "amount" if adds_up else "measure"


def _look_like_ids(numbers: list[float], rows: int) -> bool:
    """Whether unique numbers look like ids: near a sequence, or of about one length."""
    low, high = min(numbers), max(numbers)
    return high - low < 50 * rows or 0 < high < 100 * low or low > 1e9


def _role_of_text(named: set[str], column: ColumnStatistics) -> Role:
    if column.type == "mixed" or not _is_short(column):
        return "detail"
    repeats = column.variety <= 0.6 or (column.distinct <= 20 and column.variety < 1)
    return "category" if repeats or named & (PLACE_WORDS | _CLASS) else "detail"


def _numbers(column: ColumnStatistics) -> list[float] | None:
    """The column's numbers, if numbers are what it is meant to hold."""
    if column.type in ("integer", "number"):
        return column.values
    numbers = [
        float(value)
        for value in column.values
        if isinstance(value, int | float)
        or (isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value))
    ]
    if column.type == "mixed":
        return numbers if len(numbers) * 2 >= len(column.values) else None
    # Leading zeros make it a code; a few stray words such as "n/a" do not make it text.
    padded = any(re.match(r"0\d", value) for value in column.values)
    return numbers if numbers and not padded and len(numbers) >= 0.9 * len(column.values) else None


def _is_packed_date(value: int) -> bool:
    return (
        1900 <= value // 10_000 <= 2100 and 1 <= value // 100 % 100 <= 12 and 1 <= value % 100 <= 31
    )


def _parts_of(name: str) -> list[str]:
    """A name's words, with `#` and the endings of names such as CUSTNO and TOTAMT spelled out."""
    spelled = words(name.replace("#", " no"))
    parts = [part.rstrip("0123456789") or part for part in spelled] or [name]
    if name.isupper() and len(parts) == 1 and len(name) > 4:
        parts += [word for end, word in _ENDINGS.items() if parts[0].endswith(end)]
    return [_ENDINGS.get(part, part) for part in parts]


def _is_short(column: ColumnStatistics) -> bool:
    return _share(column, lambda value: len(value) > 80 or value[0] in "{[") < 0.1


def _share(column: ColumnStatistics, test: Callable[[Any], object]) -> float:
    """The share of a column's values that pass a test."""
    spread = column.values[:: len(column.values) // 500 + 1]
    return sum(bool(test(value)) for value in spread) / max(len(spread), 1)
