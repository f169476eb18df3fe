"""The unit that a column's name gives."""

from mockiverse.core.names import words
from mockiverse.domains.english import phrase_of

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


def unit_in(name: str) -> str | None:
    """`amount_cents` is in cents, and `height_cm` in cm."""
    return phrase_of(name)[1] or _ENDINGS.get("".join(words(name)[-1:]))
