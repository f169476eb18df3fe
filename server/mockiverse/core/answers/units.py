"""The unit that a column's name gives."""

from mockiverse.core.english import phrase_of
from mockiverse.core.names import words

_ENDINGS = {
    **{unit: unit for unit in ["cents", "pence", "pounds", "dollars", "euros", "percent"]},
    **{unit: unit for unit in ["milliseconds", "seconds", "minutes", "hours", "days", "weeks"]},
    **{unit: unit for unit in ["months", "years", "grams", "metres", "meters", "miles", "bytes"]},
    "cent": "cents",
    "pct": "percent",
    "percentage": "percent",
    "millis": "milliseconds",
    "secs": "seconds",
    "mins": "minutes",
    "hrs": "hours",
}
_BEGINNINGS = ("percent", "percentage", "pct", "seconds", "minutes", "hours", "days")


def unit_in(name: str) -> str | None:
    """`amount_cents` is in cents, `height_cm` in cm, and `days_absent` in days."""
    first, *rest = words(name) or [""]
    is_leading = first in _BEGINNINGS
    return phrase_of(name)[1] or _ENDINGS.get(first if is_leading else [first, *rest][-1])
