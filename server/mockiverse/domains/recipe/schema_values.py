"""Writes recipe expressions whose values fit a JSON Schema."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from mockiverse.core.names import words
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas, choices_in, required_in
from mockiverse.domains.recipe.expressions import Expression
from mockiverse.domains.recipe.functions import Draws

if TYPE_CHECKING:
    from jsonschema import FormatChecker

Override = Callable[[str, JsonObject], str | None]

_YEAR = "2025-01-01", "2025-12-31"
# A record is made in the first half of that year and changed in the second, so never before.
_HALVES = {
    **dict.fromkeys(["created", "creation", "create"], ("2025-01-01", "2025-06-30")),
    **dict.fromkeys(["updated", "modified", "update"], ("2025-07-01", "2025-12-31")),
}
_TIME, _DATE = f"moment{_YEAR}.isoformat() ~ 'Z'", f"day{_YEAR} | string"
_EMAIL = "slug(fake('first_name') ~ ' ' ~ fake('last_name'), '.') ~ '@example.com'"
_URL = "'https://example.com/' ~ pattern('######')"
_PHONE = "phone() | replace(' ', '')"
_MONEY = "'%.2f' | format(number(5, 500))"
_BY_FORMAT = {
    **dict.fromkeys(["date-time", "date-time-rfc-2822"], _TIME),
    **dict.fromkeys(["uri", "url", "uri-reference"], _URL),
    "date": _DATE,
    "uuid": "uuid()",
    "email": _EMAIL,
    "phone-number": _PHONE,
    "time": "'09:30:00Z'",
    "duration": "'P1D'",
    "hostname": "'example.com'",
    "byte": "'AA=='",
    "ipv4": "'192.0.2.' ~ integer(1, 254)",
    "ipv6": "'2001:db8::' ~ integer(1, 9999)",
}
# By the last words of a name. These are better than an example, which every row would share.
_PERSONAL = {
    **dict.fromkeys(["first name", "given name"], "fake('first_name')"),
    **dict.fromkeys(["last name", "family name", "surname"], "fake('last_name')"),
    **dict.fromkeys(["full name"], "fake('first_name') ~ ' ' ~ fake('last_name')"),
    **dict.fromkeys(["file name", "filename"], "'file-' ~ pattern('####') ~ '.txt'"),
    **dict.fromkeys(["user name", "username"], "slug(fake('last_name')) ~ pattern('##')"),
    **dict.fromkeys(["email", "email address"], _EMAIL),
    **dict.fromkeys(["phone", "phone number"], _PHONE),
    **dict.fromkeys(["name", "company"], "fake('company')"),
    **dict.fromkeys(["title", "subject"], "fake('color_name') ~ ' ' ~ fake('street_name')"),
    "city": "fake('city')",
    "street": "fake('street_address')",
}
# The same, where there is no example.
_USUAL = {
    **dict.fromkeys(["currency", "currency code"], "pick(['USD', 'EUR', 'GBP'])"),
    **dict.fromkeys(["country", "country code"], "pick(['US', 'GB', 'DE'])"),
    **dict.fromkeys(["postcode", "postal code", "zip"], "fake('postcode')"),
    **dict.fromkeys(["amount", "price", "value", "total"], _MONEY),
    **dict.fromkeys(["time", "at", "date time"], _TIME),
    **dict.fromkeys(["url", "href", "uri"], _URL),
    "date": _DATE,
    "quantity": "integer(1, 9) | string",
    "id": "pattern('??########')",
}
_SERIAL_WORDS = ("number", "reference", "id")
_TEXT_RULES = ("pattern", "minLength", "maxLength")
_TRIAL_DRAWS = 12
_MOST_CHOICES = 8
_OPTIONAL_PROPERTIES = 4
_DEEPEST = 8


def evaluate(expression: str, draws: Draws, count: int = 1) -> list[Any]:
    return list(Expression(expression).evaluate(range(count), [], draws.functions()))


class SchemaValues:
    """Makes up values for schemas. A request's values have no read-only property."""

    def __init__(
        self, schemas: Schemas, *, is_request: bool = False, override: Override = lambda *_: None
    ) -> None:
        """`override` may give the expression for a property, from its name and its flat schema."""
        self._schemas, self._override = schemas, override
        self._left_out = "readOnly" if is_request else "writeOnly"
        self._trials = Draws("trials", {})
        self._is_sound: dict[tuple[str, str], bool] = {}

    def draw(self, name: str, schema: JsonObject, draws: Draws, example: Any = None) -> Any:
        """A value with only its required properties, and those that the example has."""
        return evaluate(self.expression(name, schema, example, extras=0), draws)[0]

    def constant(self, name: str, schema: JsonObject, preferred: Any = None) -> Any:
        """The preferred value if it fits, and else the same made-up one each time."""
        return (
            preferred if self.fits(preferred, schema) else self.draw(name, schema, Draws(name, {}))
        )

    def repaired(self, name: str, schema: JsonObject, example: Any) -> Any:
        """The example, with made-up values in place of only those parts that do not fit."""
        flat = self._schemas.flat(schema)
        if example is None and flat.get("nullable"):
            return None
        if isinstance(example, list) and "items" in flat:
            example = [self.repaired(name, flat["items"], item) for item in example]
        elif isinstance(example, dict) and (known := flat.get("properties")):
            names = [n for n in known if n in example or n in required_in(flat)]
            example = {n: self.repaired(n, known[n], example.get(n)) for n in names}
        return self.constant(name, schema, example)

    def expression(
        self, name: str, schema: Any, example: Any = None, *, extras: int = 2, depth: int = 0
    ) -> str:
        """With no example, objects get some optional properties, `extras` levels down."""
        flat = self._schemas.flat(schema)
        flat = flat.get("first", flat)
        if own := self._override(name, flat):
            return own
        if flat["type"] == "object":
            return self._object(flat, example, extras, depth)
        if flat["type"] == "array":
            return self._array(name, flat, example, extras, depth)
        is_exact = example is not None
        example = next(
            (
                e
                for e in (example, flat.get("example"), flat.get("default"))
                if self.fits(e, schema)
            ),
            None,
        )
        if choices := choices_in(flat):
            if len(choices) > _MOST_CHOICES and example is not None:
                return repr(example)
            return f"pick({choices[:_MOST_CHOICES]!r})" if len(choices) > 1 else repr(choices[0])
        if flat["type"] == "boolean":
            return "chance(0.5)"
        if flat["type"] in ("integer", "number"):
            # The numbers of one example may add up, so they are kept.
            return (
                repr(example) if is_exact and example is not None else _number(name, flat, example)
            )
        if flat["type"] == "null" or (flat["type"] is None and example is not None):
            return repr(example)
        texts = (t.replace(str(_YEAR), str(_period(name))) for t in _texts(name, flat, example))
        return next((text for text in texts if self.always_fits(text, flat)), "''")

    def fits(self, value: Any, schema: JsonObject) -> bool:
        return value is not None and self._schemas.validator(schema, _formats()).is_valid(value)

    def always_fits(self, expression: str, flat: JsonObject) -> bool:
        """Whether the texts that it gives have the schema's pattern and length, in a trial."""
        rules = {key: flat[key] for key in _TEXT_RULES if key in flat}
        if not rules:
            return True
        key = expression, repr(rules)
        if key not in self._is_sound:
            self._is_sound[key] = False
            with suppress(ValueError, re.error):
                drawn = evaluate(expression, self._trials, _TRIAL_DRAWS)
                # Names vary in length, and a longer one may come.
                margin = 2 if "fake(" in expression else 1
                is_short = max(map(len, drawn)) * margin <= rules.get("maxLength", 10**9)
                self._is_sound[key] = is_short and all(self.fits(text, rules) for text in drawn)
        return self._is_sound[key]

    def _object(self, flat: JsonObject, example: Any, extras: int, depth: int) -> str:
        shown = example if isinstance(example, dict) else {}
        declared = flat.get("properties", {})
        if not declared:
            return repr(shown if self.fits(shown, _without_summary(flat)) else {})
        usable = {
            n: s for n, s in declared.items() if not self._schemas.flat(s).get(self._left_out)
        }
        wanted = {*required_in(flat), *(n for n in shown if shown[n] is not None)}
        count = max(_OPTIONAL_PROPERTIES * (extras > 0 and not shown), flat.get("minProperties", 0))
        wanted.update(list(usable)[:count])
        cells = [
            f"{n!r}: {self.expression(n, s, shown.get(n), extras=extras - 1, depth=depth + 1)}"
            for n, s in usable.items()
            if n in wanted and depth < _DEEPEST
        ]
        return f"{{{', '.join(cells)}}}"

    def _array(self, name: str, flat: JsonObject, example: Any, extras: int, depth: int) -> str:
        items = example[:3] if isinstance(example, list) else [None] * (extras > 0 or depth == 0)
        items += [None] * (min(flat.get("minItems", 0), 20) - len(items))
        cells = [
            self.expression(name, flat.get("items"), item, extras=extras, depth=depth + 1)
            for item in (items[: flat.get("maxItems")] if depth < _DEEPEST else ())
        ]
        return f"[{', '.join(cells)}]"


@cache
def _formats() -> "FormatChecker":
    """Those that examples most often break. jsonschema checks URIs only with another package."""
    from jsonschema import FormatChecker

    checker = FormatChecker(["date", "uuid", "email"])
    checker.checks("uri")(lambda text: not isinstance(text, str) or re.match(r"\w+:\S+$", text))
    return checker


def _without_summary(flat: JsonObject) -> JsonObject:
    return {key: value for key, value in flat.items() if key not in ("mixed", "first", "nullable")}


def _period(name: str) -> tuple[str, str]:
    """The first and the last day for a time of this name."""
    return next((_HALVES[word] for word in words(name) if word in _HALVES), _YEAR)


def _number(name: str, flat: JsonObject, example: Any) -> str:
    if flat.get("format") == "unix-time" or words(name)[-1:] in (["at"], ["created"], ["updated"]):
        first, last = (int(datetime.fromisoformat(f"{d}T00Z").timestamp()) for d in _period(name))
        return f"integer({first}, {last})"
    low, high = (example / 2, example * 2) if example and example > 0 else (1, 100)
    least = flat.get("minimum", flat.get("exclusiveMinimum", -(2**40)) + 1)
    most = flat.get("maximum", flat.get("exclusiveMaximum", 2**40) - 1)
    if step := flat.get("multipleOf"):
        return repr(step * -(-max(least, min(step, most)) // step))
    if not least <= low <= most:
        low, high = (least, least + 100) if least > low else (max(least, most - 100), most)
    high = max(low, min(high, most))
    if flat["type"] == "integer":
        return f"integer({int(-(-low // 1))}, {max(int(high), int(-(-low // 1)))})"
    return f"number({low}, {high})"


def _texts(name: str, flat: JsonObject, example: Any) -> Iterator[str]:
    """Candidates, the most lifelike first."""
    parts = words(name)
    endings = [" ".join(parts[-2:]), " ".join(parts[-1:])]
    if flat.get("format") in _BY_FORMAT:
        yield _BY_FORMAT[flat["format"]]
    yield from (_PERSONAL[ending] for ending in endings if ending in _PERSONAL)
    if example:
        if endings[1] in _SERIAL_WORDS and re.fullmatch(r"[^#?]*\d[^#?]*", example):
            yield f"pattern({re.sub(r'[0-9]', '#', example)!r})"
        yield repr(example)
    yield from (_USUAL[ending] for ending in endings if ending in _USUAL)
    shortest, longest = flat.get("minLength", 1), flat.get("maxLength")
    label = " ".join(parts[-2:]).capitalize() or "Text"
    yield f"{label + ' '!r} ~ pattern('####')"
    yield from (_TIME, _DATE, "pattern('????????')", "pattern('########')")
    yield f"pattern({'?' * min(max(shortest, min(longest or 8, 8)), 1000)!r})"
    if "pattern" in flat:
        yield f"matching({flat['pattern']!r}, {shortest}, {longest})"
