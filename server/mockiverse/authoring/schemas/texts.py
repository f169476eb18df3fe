"""Writes the expressions for text, from what a column and its table are called."""

import math
import re
from typing import NamedTuple

from mockiverse.authoring.schemas import vocabulary
from mockiverse.authoring.schemas.model import Column
from mockiverse.authoring.schemas.patterns import shape_for
from mockiverse.authoring.schemas.plan import Made, Plan, field_of
from mockiverse.authoring.schemas.vocabulary import LISTS, PLACES
from mockiverse.core.names import slug
from mockiverse.domains.spec import Role

_FIRST_NAME = "^(first_?name|given_name|forename|fname)$"
_LAST_NAME = "^(last_?name|family_name|surname|lname)$"
_LEVELS = {
    "city": "city|town",
    "region": "state|province|region|district|county",
    "country": "country|nation",
}
_CODES: dict[str | None, set[str]] = {"country": {"code", "code3"}, "region": {"region_code"}}
_NUMBERED_LENGTH = 10
"""The least that holds some letters and a row's number."""
_TITLE = "pick({adjectives}) ~ ' ' ~ pick({nouns})"
_PERSON = "fake('first_name') ~ ' ' ~ fake('last_name')"


class _Text(NamedTuple):
    make: str
    role: Role = "detail"
    longest: int = 40
    variety: int = 0
    """How many rows it can give different values to, without the row's number."""
    example: str = ""
    """For a check's pattern to be tried on. It has every kind of character that a value has."""
    is_distinct: bool = False
    """It differs in every row by itself, as a country's code does in a list of countries."""


_BY_NAME = {
    "password|passwd|pwd|hash|digest|salt|token|secret|checksum|signature|api_key": _Text(
        "uuid() | replace('-', '')", longest=32, variety=10**7
    ),
    "uuid|guid": _Text("uuid()", "id", 36, 10**7),
    "phone|telephone|mobile|fax|tel|cell": _Text("phone()", longest=15, variety=700),
    "ip": _Text("'203.0.113.' ~ integer(1, 254)", longest=13, variety=100),
    "(url|uri|website|homepage|link)$": _Text(
        "'https://example.com/' ~ pattern('??????') | lower",
        "detail",
        26,
        10**7,
        "https://example.com/a",
    ),
    "image|photo|picture|avatar|logo|thumbnail": _Text(
        "pattern('img_########.jpg')", variety=10**7
    ),
    "(file|filename|file_name|path)$": _Text("pattern('doc_########.pdf')", variety=10**7),
    "(address|addr|line|street)_?2": _Text("'Suite ' ~ integer(1, 400)", longest=9),
    "(address|addr|street|line)_?1?$": _Text("fake('street_address')", "detail", 50, 10**5),
    "middle_name|nickname": _Text("fake('first_name')", longest=12),
    "first_?name$": _Text("fake('first_name')", longest=12),
    "last_?name$|surname$": _Text("fake('last_name')", longest=12),
    "(company|employer|supplier|vendor|manufacturer|publisher|brand)(_name)?$": _Text(
        "fake('company')", longest=45, variety=10**5
    ),
    f"({vocabulary.PEOPLE}|composer|artist|holder|recipient|by)(_name)?$": _Text(
        _PERSON, "detail", 25, 10**5
    ),
    "ssn": _Text("pattern('900-00-####')", longest=11, variety=5_000),
    "isbn(13)?|ean|barcode|upc": _Text("pattern('200##########')", "code", 13, 10**7),
    "slug|handle": _Text(f"slug({_TITLE}, '-')", "code", 18, 1_000, "a-b"),
    "version": _Text("pattern('#.#.#')", "category", 5, 500),
    "notes?|comments?|remarks?|message|body|content|text|feedback|review|memo|details?": _Text(
        "pick({remarks})", longest=30
    ),
}


def make_text(plan: Plan, column: Column, names_row: bool) -> Made:
    text, is_unique = _text(plan, column, names_row), column.name in plan.counted
    length, n = column.length or math.inf, plan.special("n")
    make, role = text.make, "name" if names_row else text.role
    if is_unique and role in ("detail", "category") and not plan.redrawn[column.name]:
        role = "code" if column.is_named("code|no|number|id|key|ref") else "detail"
    examples = (text.example, re.sub("[a-cA-C1]", lambda m: chr(ord(m[0]) + 7) * 6, text.example))
    if column.matches and not all(each and re.search(column.matches, each) for each in examples):
        shape, lower = shape_for(column.matches, column.shortest, column.length) or ("?", False)
        return Made(f"pattern({shape!r})" + " | lower" * lower, role)
    if text.is_distinct:
        return Made(make, "code")
    if (is_unique and length < _NUMBERED_LENGTH) or column.shortest == length:
        return Made(_cased(column, f"pattern('{'?' * int(min(length, 255))}')"), role)
    if names_row and not is_unique and text.variety >= 1_000 and length >= text.longest:
        plan.redrawn[column.name] = []
    is_cut = text.longest > length
    if column.name in plan.redrawn and (is_cut or text.variety < 10**7):
        variety, room = 0 if is_cut else text.variety, text.longest + 8 > length
        make = f"({make})[:{int(length) - 8}] | trim" if room and not variety else f"({make})"
        suffix = f"'{'-' if text.example else ' '}' ~ {n}"
        make += f" ~ ({suffix} if {n} > {variety} else '')" if variety else f" ~ {suffix}"
        make = f"({make})[-{length}:]" if room and variety else make
    elif is_cut:
        make = f"({make})[:{length}] | trim"
    if column.shortest > 1:
        make = f"({make}).ljust({column.shortest}, 'x')"
    return Made(_cased(column, make), role)


def text_capacity(column: Column) -> float:
    """Half of the texts that it could hold, so that a new one is soon drawn."""
    found = column.matches and shape_for(column.matches, column.shortest, column.length)
    if found:
        return max(26 ** min(found[0].count("?"), 9) * 10 ** min(found[0].count("#"), 9) // 2, 1)
    return 26.0 ** min(column.length or 9, 9) // 2


def naming_columns(plan: Plan) -> list[Column]:
    table = plan.table
    texts = [c for c in table.columns.values() if c.kind == "text" and not table.link_of(c.name)]
    texts = [column for column in texts if not column.values]
    person = [c for name in (_FIRST_NAME, _LAST_NAME) if (c := _named(texts, name))]
    if len(person) == 2:
        return person
    own = "|".join({re.escape(word) for word in (plan.noun.replace(" ", "_"), *plan.noun.split())})
    wanted = [f"({own})_?(name|title)", "name|full_?name|display_name", "subject|headline|label"]
    wanted += [] if plan.is_a(vocabulary.PEOPLE) else ["title"]
    wanted += [] if plan.is_a(f"address|text|{vocabulary.EVENTS}") else [own]
    wanted += ["company_name"] if plan.is_a(f"{vocabulary.COMPANIES}|customer") else []
    wanted += [f"({own}_)?description"] if len(table.columns) <= 3 else []
    return [c for name in wanted if (c := _named(texts, f"^({name})$"))][:1]


def list_names(plan: Plan) -> bool:
    """Writes out the rows of a table such as genres or countries, if that is what it is."""
    named = naming_columns(plan)
    if len(named) != 1 or named[0].matches or named[0].letter_case:
        return False
    (column,) = named
    level = next((level for level, nouns in _LEVELS.items() if plan.is_a(nouns)), None)
    users = [
        p.noun for p in plan.plans.values() for k in p.table.links if k.table == plan.table.name
    ]
    listed = _listed(plan.noun.replace(" ", "_"), [user.split()[0] for user in users])
    values = list(dict.fromkeys(place[level] for place in PLACES)) if level else listed or []
    fitting = _fitting(column, values)
    if len(fitting) < 2 or plan.table.is_in_case(column.name):
        return False
    plan.listed[column.name] = fitting
    limited = (c.high < len(values) or c.matches for c in plan.table.columns.values())
    if level and fitting == values and not any(limited):
        plan.place_level = level
        test = f"'{level}', 'eq', {plan.value(column)}"
        plan.local("place", f"{plan.constant('places')} | selectattr({test}) | first")
    return True


def _text(plan: Plan, column: Column, names_row: bool) -> _Text:
    texts = list(plan.table.columns.values())
    if column.is_named("(e_?mail|email_address)$"):
        return _email(plan, column)
    if column.is_named("^(user_?name|login|screen_name)$"):
        return _Text(f"slug({_person(plan)})", "code", 24, 0, "ab-1")
    if column.is_named(_FIRST_NAME) and (gender := _named(texts, "^(gender|sex)$")):
        kind = (
            f"'first_name_female' if ({plan.value(gender)} ~ '')[:1] in 'Ff' else 'first_name_male'"
        )
        return _Text(f"fake({kind})", longest=12)
    if column.is_named(f"{_FIRST_NAME}|{_LAST_NAME}"):
        return _Text(
            f"fake('{'first' if column.is_named(_FIRST_NAME) else 'last'}_name')", longest=12
        )
    if names_row:
        return _name(plan)
    if place := _place(plan, column):
        return place
    for name, text in _BY_NAME.items():
        if column.is_named(name):
            if text.make == "phone()" and (column.length or 15) < 15:
                return _Text("phone()[3:] | replace(' ', '')", longest=10, variety=700)
            return text._replace(make=_with_constants(plan, text.make))
    if column.is_named("description|desc|summary|bio|about|overview"):
        noun = f" {plan.noun}."
        return _Text(f"pick({plan.constant('qualities')}) ~ {noun!r}", longest=16 + len(noun))
    if listed := _listed(column.label.removesuffix("_name"), plan.noun.split()[-1:]):
        initials = list(dict.fromkeys(value[: column.length].upper() for value in listed))
        fitting = _fitting(column, listed)
        values = fitting if len(fitting) > 1 else _fitting(column, initials) or ["?"]
        return _Text(f"pick({values!r}, skew=0.6)", "category", max(map(len, values)))
    if column.is_named("(id|code|no|number|num|ref|reference|sku|serial|key)$"):
        stem = column.label.rpartition("_")[0] or (plan.noun if column.label != "sku" else "sku")
        shape = f"{slug(stem)[:3].upper()}-######"
        shape = shape if (column.length or 10) >= 10 else "??########"[: column.length]
        return _Text(f"pattern('{shape}')", "code", len(shape), 10**5, "A-1")
    if column.is_named("name|title|subject") or column.name in plan.counted:
        return _Text(_with_constants(plan, _TITLE), longest=17, variety=1_000)
    label = column.label.replace("_", " ").capitalize() or "Value"
    values = [f"{label} {letter}"[-(column.length or 0) :].strip() for letter in "ABCDE"]
    return _Text(
        f"pick({_fitting(column, values) or values!r}, skew=0.6)", "category", len(values[0])
    )


def _name(plan: Plan) -> _Text:
    if plan.is_a(vocabulary.PEOPLE):
        return _Text(_PERSON, longest=25, variety=10**5)
    if plan.is_a(f"{vocabulary.COMPANIES}|tenant|organi[sz]ation|org"):
        return _Text("fake('company')", longest=45, variety=10**5)
    make = _TITLE.replace("nouns", "goods") if plan.is_a(vocabulary.GOODS) else _TITLE
    variety = 1_000 if plan.is_a(vocabulary.GOODS) else 1_500
    return _Text(_with_constants(plan, make), longest=19, variety=variety)


def _person(plan: Plan) -> str:
    named = [c for c in naming_columns(plan) if not plan.table.is_in_case(c.name)]
    if len(named) == 2 or (named and plan.is_a(vocabulary.PEOPLE)):
        return " ~ ' ' ~ ".join(map(plan.value, named))
    return plan.local("person", _PERSON)


def _email(plan: Plan, column: Column) -> _Text:
    """At domains that RFC 2606 reserves. The row's number keeps it unique, however it is cut."""
    room = (column.length or 99) - len("1234567@example.com")
    name = f"slug({_person(plan)}, '.')" + (f"[:{max(room, 1)}]" if room < 30 else "")
    make = f"{name} ~ {plan.special('n')} ~ '@example.' ~ pick(['com', 'org', 'net'])"
    longest = min(max(column.length or 50, 17), 50)
    return _Text(make, "code", longest, 10**7, "ada.lee1@example.com")


def _place(plan: Plan, column: Column) -> _Text | None:
    """Columns with one prefix, such as `billing_`, tell of one place."""
    parts = f"{'|'.join(_LEVELS.values())}|nationality|zip|zipcode|postal|postcode|post_code"
    found = re.fullmatch(f"(.*?_)??({parts})(_name|_?code|_iso)?", column.label)
    length = column.length or 99
    if (
        found
        and found[2] == "state"
        and not _named(list(plan.table.columns.values()), "city|country|zip")
    ):
        return _Text(f"pick({_fitting(column, LISTS['status|stage']) or ['A']!r})", "category", 1)
    if found:
        prefix, word = found[1] or "", found[2].replace("nationality", "country")
        part = next((k for k, v in _LEVELS.items() if word in v.split("|")), "postcode")
        is_code = length <= 3 or "name" not in (found[3] or "name")
    elif plan.place_level in ("country", "region") and column.is_named("code|iso[23]?|alpha[23]"):
        prefix, part, is_code = "", plan.place_level or "", True
    else:
        return None
    if is_code and part == "country":
        part = "code3" if length == 3 or "3" in column.label else "code"
    elif is_code and part == "region":
        part = "region_code"
    place = plan.local(slug(f"{prefix}place"), _somewhere(plan))
    make = f"pattern({place}.postcode)" if part == "postcode" else f"{place}.{part}"
    longest = max(len(each[part]) for each in PLACES)
    is_own_code = part in _CODES.get(plan.place_level, ()) and longest <= length
    role: Role = "detail" if part == "postcode" else "category"
    return _Text(make, role, longest, is_distinct=is_own_code)


def _somewhere(plan: Plan) -> str:
    places = plan.constant("places")
    for level in _LEVELS:
        for link in plan.relations.values():
            parent = plan.plans[link.table]
            if parent.place_level == level and plan.is_filled(link):
                theirs = field_of(field_of(plan.parent(link), parent.free("place")), level)
                return f"pick({places} | selectattr('{level}', 'eq', {theirs}) | list)"
    return f"pick({places}, skew=1)"


def _listed(label: str, owners: list[str]) -> list[str] | None:
    """`status` in a table of orders is an order's status."""
    labels = [f"{owner}_{label}" for owner in owners] + [label]
    found = (
        (len(match[2]), values)
        for name, values in LISTS.items()
        for each in labels
        if (match := re.search(f"(^|_)({name})$", each))
    )
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]


def _fitting(column: Column, values: list[str]) -> list[str]:
    allowed = (value for value in values if value not in column.avoided)
    return [value for value in allowed if column.shortest <= len(value) <= (column.length or 99)]


def _named(columns: list[Column], pattern: str) -> Column | None:
    return next((column for column in columns if column.is_named(pattern)), None)


def _with_constants(plan: Plan, make: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: plan.constant(found[1]), make)


def _cased(column: Column, make: str) -> str:
    return f"({make}) | {column.letter_case}" if column.letter_case else make
