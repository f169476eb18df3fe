"""Writes the expressions for text, from what a column and its table are called."""

import math
import re
from typing import NamedTuple

from mockiverse.core.names import slug
from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lists import fitting, listed_values
from mockiverse.importers.ddl.recipes.naming import (
    FIRST_NAME,
    LAST_NAME,
    USERNAME,
    first_named,
    naming_columns,
)
from mockiverse.importers.ddl.recipes.patterns import shape_for
from mockiverse.importers.ddl.recipes.places import LEVELS, has_place, place_of
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of
from mockiverse.importers.ddl.recipes.vocabulary import CODED_LISTS, PLACES

_CODES: dict[str | None, set[str]] = {"country": {"code", "code3"}, "region": {"region_code"}}
_NUMBERED_LENGTH = 10
"""The least that holds some letters and a row's number."""
_TITLE = "pick({adjectives}) ~ ' ' ~ pick({nouns})"
_IMAGES = "image|photo|picture|avatar|logo|thumbnail|icon"
_POSTAL = (
    f"bill|ship|deliver|invoic|home|work|street|post|mailing|pay|{vocabulary.PEOPLE}|"
    f"{vocabulary.COMPANIES}|{vocabulary.SITES}"
)
_PERSON = "fake('first_name') ~ ' ' ~ fake('last_name')"
_PERSON_NAMES = (
    f"(({vocabulary.PEOPLE}|composer|artist|holder|recipient|reviewer|sender|real)_?name|"
    "^(author|composer|artist|director|contact|poster|editor))$"
)
_EMAIL = "(e?mail|e?mail_?addr(ess)?)$"
_MEDIA_TYPE = "(content|mime|file)_?type$"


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
    is_numbered: bool = False
    """It ends in the row's number."""


# The range for examples has too few addresses, so this is the one for benchmarks (RFC 2544).
_DISTINCT_IP = _Text(
    "'198.18.' ~ integer(0, 255) ~ '.' ~ integer(1, 254)", longest=14, variety=30_000
)

# By how a name ends, since `logo_content_type` is no logo.
_BY_NAME = {
    "password|passwd|pwd|hash|digest|salt|token|secrets?|checksum|crypt|nonce|"
    "(api|secret|private|hmac|access)_?key": _Text(
        "uuid() | replace('-', '')", longest=32, variety=10**7
    ),
    "uuid|guid|rowguid": _Text("uuid()", "id", 36, 10**7),
    "(phone|telephone|mobile|fax|tel|cell)(_?(number|no|[12]))?": _Text(
        "phone()", longest=15, variety=700
    ),
    "ip|ip_?addr(ess)?": _Text("'203.0.113.' ~ integer(1, 254)", longest=13, variety=100),
    "url|uri|website|homepage|link|endpoint": _Text(
        "'https://example.com/' ~ pattern('??????') | lower",
        "detail",
        26,
        10**7,
        "https://example.com/a",
    ),
    "domain|host|host_?name": _Text(
        "pattern('??????') | lower ~ '.example.com'", "detail", 18, 10**7, "a.example.com"
    ),
    _IMAGES: _Text("pattern('img_########.jpg')", longest=16, variety=10**7),
    "(address|addr|line|street)_?2": _Text("'Suite ' ~ integer(1, 400)", longest=9),
    # Not any address: it may be a server's or a wallet's.
    f"(^|({_POSTAL})(p?ing|y|e|al|s|ment)?_(to_)?)(address|addr|street)(_?line)?_?1?": _Text(
        "fake('street_address')", "detail", 50, 10**5
    ),
    "middle_name": _Text("fake('first_name')", longest=12),
    "(company|employer|supplier|vendor|manufacturer|publisher|brand)(_name)?|"
    "(legal|bank)_name": _Text("fake('company')", longest=45, variety=10**5),
    "ssn": _Text("pattern('900-00-####')", longest=11, variety=5_000),
    "isbn(13)?|ean|barcode|upc": _Text("pattern('200##########')", "code", 13, 10**7),
}
_FREE_TEXT = (
    "description|desc|summary|bio|about|overview|notes?|comments?|remarks?|message|body|content|"
    "text|feedback|review|memo|details?|question|answer|response|instructions|signature|footer"
)
_CODE = "id|code|no|number|num|ref|reference|sku|serial|key"


def make_text(plan: Plan, column: DeclaredColumn, names_row: bool) -> Made:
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
        return Made(_cased(column, make), "code" if role != "name" else role)
    if (is_unique and length < _NUMBERED_LENGTH) or column.shortest == length:
        return Made(_cased(column, f"pattern('{'?' * int(min(length, 255))}')"), role)
    if names_row and not is_unique and text.variety >= 1_000 and length >= text.longest:
        plan.redrawn[column.name] = []
    is_cut = text.longest > length
    if text.is_numbered:
        # Cut from the left, so that the row's number stays.
        make = f"({make})[-{length}:] | trim" if is_cut else make
        make = f"({make}).ljust({column.shortest}, 'x')" if column.shortest > 1 else make
        return Made(_cased(column, make), role)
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


def text_capacity(column: DeclaredColumn) -> float:
    """Half of the texts that it could hold, so that a new one is soon drawn."""
    found = column.matches and shape_for(column.matches, column.shortest, column.length)
    if found:
        return max(26 ** min(found[0].count("?"), 9) * 10 ** min(found[0].count("#"), 9) // 2, 1)
    return 26.0 ** min(column.length or 9, 9) // 2


def _text(plan: Plan, column: DeclaredColumn, names_row: bool) -> _Text:
    texts = list(plan.table.columns.values())
    if column in _email_columns(plan):
        return _email(plan, column)
    if column.is_named(USERNAME) or column.is_named("username$"):
        return _Text(f"slug({_person(plan)})", _contact_role(plan, column), 24, 0, "ab-1")
    if column.is_named(f"{FIRST_NAME}|{LAST_NAME}") and column in naming_columns(plan):
        is_first = column.is_named(FIRST_NAME)
        return _Text(_first_name(plan) if is_first else "fake('last_name')", longest=12)
    if names_row:
        return _name(plan, column)
    is_full_name = column.is_named("^(full_?|display_?|real_?)?name$")
    has_person = len(naming_columns(plan)) == 2 or plan.is_a(vocabulary.PEOPLE)
    if is_full_name and (has_person or first_named(texts, "^e_?mail$")):
        return _Text(_person(plan), longest=25)
    is_last = column.is_named(f"{LAST_NAME}|(last_?name|surname)$")
    if is_last or column.is_named(f"{FIRST_NAME}|(first_?name|nick_?name)$"):
        place = -1 if is_last else 0
        return _Text(f"({_person(plan)}).split()[{place}]", longest=12)
    if own := _of_own_name(plan, column) or _place(plan, column):
        return own
    if file := _file(plan, column):
        return file
    if column.is_named(_PERSON_NAMES) and column.label != "profile_name":
        # The row's one person also has its e-mail address.
        is_first = not any(c.is_named(_PERSON_NAMES) for c in texts[: texts.index(column)])
        is_own = column.is_named("|".join(["real_?name", *map(re.escape, plan.noun.split())]))
        is_own |= is_first and not (_person_columns(plan) or column.name in plan.redrawn)
        return _Text(_person(plan) if is_own else _PERSON, longest=25, variety=10**5 * (not is_own))
    if column.label == "address" and first_named(texts, "^(port|host|protocol)$"):
        return _placeholder(plan, column)
    for name, text in _BY_NAME.items():
        if column.is_named(f"({name})$"):
            # Without its +1, a number does not contradict the row's country.
            if text.make == "phone()" and ((column.length or 15) < 15 or has_place(plan)):
                gap = " " if (column.length or 15) >= 12 else ""
                return _Text(
                    f"phone()[3:] | replace(' ', {gap!r})", longest=10 + 2 * len(gap), variety=700
                )
            if column.is_named("ip") and column.name in plan.redrawn:
                return _DISTINCT_IP
            if column.is_named("ip"):
                return text._replace(make=plan.local("own_ip", text.make))
            if text.make == "uuid()" and 12 <= (size := column.length or 36) < 36:
                return text._replace(make=f"uuid().replace('-', '')[:{size}]", longest=size)
            return text
    return _from_list(plan, column) or _placeholder(plan, column)


def _file(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """A file's name, path and media type agree. It is a JPEG only if it is called an image."""
    is_image = column.is_named(_IMAGES) or plan.is_a(_IMAGES)
    if column.is_named("file_?(name|path)$"):
        make = f"'file_' ~ {plan.special('n')}" + " ~ '.jpg'" * is_image
        return _Text(make, longest=16, is_numbered=True)
    has_file = first_named(list(plan.table.columns.values()), "file[a-z]*|mime[a-z]*")
    if column.is_named(_MEDIA_TYPE) and (is_image or has_file) and column.name not in plan.counted:
        fits = fitting(column, ["image/jpeg" if is_image else "application/octet-stream"])
        return _Text(repr(fits[0]), longest=len(fits[0])) if fits else None
    return None


def _from_list(plan: Plan, column: DeclaredColumn) -> _Text | None:
    is_unique, default = column.name in plan.counted, column.default
    listed = listed_values(plan, column)
    is_literal = default and not re.search(r"[()]|^(null|current_\w+)$", default, re.IGNORECASE)
    is_personal = is_unique or column.is_named(f"({_CODE}|name|title)$")
    if default and is_literal and not is_personal and default not in (listed or []):
        # The one value that the application is known to use.
        listed = fitting(column, [default]) or listed
    if listed and len(listed) == 1 and fitting(column, listed) and not is_unique:
        return _Text(repr(listed[0]), longest=len(listed[0]))
    if listed and not is_unique:
        initials = list(dict.fromkeys(value[:1].upper() for value in listed))
        values = fitting(column, listed)
        values = (
            values if len(values) >= min(len(listed), 2) else fitting(column, initials) or ["?"]
        )
        make = f"pick({values!r}, skew=0.6)"
        if values == CODED_LISTS["language"]["code"] and column.name not in plan.redrawn:
            make = plan.local("own_language", make)
        role: Role = "detail" if values[0].startswith("#") else "category"
        return _Text(make, role, max(map(len, values)))
    return None


def _placeholder(plan: Plan, column: DeclaredColumn) -> _Text:
    """For a column whose name says too little: text that claims nothing."""
    is_unique = column.name in plan.counted
    if column.is_named(f"({_CODE})$"):
        stem = column.label.rpartition("_")[0] or (plan.noun if column.label != "sku" else "sku")
        shape = f"{slug(stem).replace('_', '')[:3].upper()}-######"
        shape = shape if (column.length or 10) >= 10 else "??########"[: column.length]
        # Only a row's own code identifies it. `merchant_id` or `label_key` is something else's.
        owner = column.label.rpartition("_")[0].replace("_", " ")
        is_own = is_unique or (plan.noun.endswith(owner) and not column.is_named("key"))
        return _Text(
            f"pattern('{shape}')", "code" if is_own else "detail", len(shape), 10**5, "A-1"
        )
    if column.is_named("^(notes?|remarks?|memo)$") and plan.is_event and not is_unique:
        return _Text(f"pick({plan.constant('remarks')})", longest=30)
    label = column.label.replace("_", " ").capitalize() or "Value"
    if column.is_named(f"({_FREE_TEXT})$"):
        return _numbered(plan, column, f"{label} of {plan.noun}", label)
    if is_unique or column.is_named("(name|title|subject|label|value)$"):
        return _numbered(plan, column, label)
    values = [f"{_shortened(column, 2, label)} {letter}".strip() for letter in "ABCDE"]
    # Where nothing says that it is a category, no tool or task should group rows by it.
    is_category = column.is_named(
        f"({vocabulary.LOOKUPS}|category|class|method|mode|source|group|reason)$"
    )
    role: Role = "category" if is_category else "detail"
    return _Text(f"pick({fitting(column, values) or values!r}, skew=0.6)", role, len(values[0]))


def _numbered(plan: Plan, column: DeclaredColumn, *labels: str) -> _Text:
    """A placeholder such as `Tax 3`."""
    label = f"{_shortened(column, 5, *labels)} ".lstrip()
    return _Text(f"{label!r} ~ {plan.special('n')}", longest=len(label) + 7, is_numbered=True)


def _shortened(column: DeclaredColumn, spare: int, *labels: str) -> str:
    """The first that leaves so many characters spare, or else one word, or nothing."""
    options = [*labels, labels[-1].rpartition(" ")[2].capitalize()]
    return next((each for each in options if len(each) + spare <= (column.length or math.inf)), "")


def _name(plan: Plan, column: DeclaredColumn) -> _Text:
    has_email = first_named(list(plan.table.columns.values()), "^e_?mail$")
    is_signed = column.label == "name" and plan.is_a("address|comment|review|feedback")
    if is_signed and (has_email or plan.is_a("address")):
        return _Text(_person(plan), longest=25)
    if column.is_named("company"):
        return _Text("fake('company')", longest=45, variety=10**5)
    if plan.is_a(vocabulary.PEOPLE):
        return _Text(_new_person(plan), longest=25, variety=10**5)
    if plan.is_a(f"{vocabulary.COMPANIES}|{vocabulary.TENANTS}") and not plan.is_a(
        "[a-z]+ account"
    ):
        return _Text("fake('company')", longest=45, variety=10**5)
    if re.fullmatch(vocabulary.GOODS, plan.noun) or plan.is_a("product|variant"):
        # A kettle would contradict the category of books, or the size XL.
        is_sorted = first_named(list(plan.table.columns.values()), "[a-z]*category|cat|size")
        title = _TITLE if is_sorted else _TITLE.replace("nouns", "goods")
        return _Text(_with_constants(plan, title), longest=19, variety=1_000)
    if plan.is_a(vocabulary.WORKS):
        return _Text(_with_constants(plan, _TITLE), longest=19, variety=1_500)
    return _numbered(plan, column, plan.noun.capitalize())


def _of_own_name(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """What follows from the row's name: a slug, a currency's code, the state that a status is."""
    named = [c for c in naming_columns(plan) if not plan.may_be_null(c.name)]
    if len(named) != 1 or named[0] is column:
        return None
    name, listed = plan.value(named[0]), plan.listed.get(named[0].name, [])
    coded = CODED_LISTS.get(plan.noun.split()[-1], {})
    part = next((part for part in ("symbol", "country") if column.is_named(part)), "code")
    is_coded = part in coded and column.is_named(f"{part}|iso|abbr|abb?rev|id|locale")
    if listed and is_coded and fitting(column, coded[part]) == coded[part]:
        codes = dict(zip(coded["name"], coded[part], strict=True))
        return _Text(f"{codes!r}[{name}]", longest=1, is_distinct=part == "code")
    is_echo = column.is_named("^(state|label|code|key|slug|desc|description)$|_desc$")
    if listed and is_echo and fitting(column, listed) == listed and not plan.place_level:
        return _Text(name, "category", max(map(len, listed)), is_distinct=True)
    if column.is_named("^(slug|handle|permalink)$"):
        return _Text(f"slug({name}, '-')", "code", 45, 0, "a-b")
    if column.is_named("^(legal|display|short|native)_name$"):
        return _Text(name, longest=min(named[0].length or 45, 45))
    return None


def _person(plan: Plan) -> str:
    """The name of the row's person, or of the one that it belongs to, as an address does."""
    if named := _person_columns(plan):
        return " ~ ' ' ~ ".join(map(plan.value, named))
    for link, parent in plan.parents:
        is_own = (
            plan.is_a("email( address)?|account|login|identity|profile")
            or link.columns == plan.table.key
        )
        if is_own and plan.is_filled(link) and (named := _person_columns(parent)):
            return " ~ ' ' ~ ".join(field_of(plan.parent(link), each.name) for each in named)
    return plan.local("person", _new_person(plan))


def _new_person(plan: Plan) -> str:
    return f"{_first_name(plan)} ~ ' ' ~ fake('last_name')"


def _first_name(plan: Plan) -> str:
    if gender := first_named(list(plan.table.columns.values()), "(gender|sex)$"):
        is_female = f"({plan.value(gender)} ~ '')[:1] in 'Ff'"
        return f"fake('first_name_female' if {is_female} else 'first_name_male')"
    return "fake('first_name')"


def _person_columns(plan: Plan) -> list[DeclaredColumn]:
    named = [c for c in naming_columns(plan) if not plan.table.is_in_case(c.name)]
    named = [column for column in named if not column.is_named(USERNAME)]  # made from the name
    return named if len(named) == 2 or plan.is_a(vocabulary.PEOPLE) else []


def _contact_role(plan: Plan, column: DeclaredColumn) -> Role:
    """An e-mail address identifies a person, but not an order that was sent to it."""
    is_own = plan.is_a(f"{vocabulary.PEOPLE}|{vocabulary.COMPANIES}|email|invite|invitation")
    return "code" if is_own or column.name in plan.counted else "detail"


def _email_columns(plan: Plan) -> list[DeclaredColumn]:
    """The row's own address first. Beside an `email`, a `mail_address` is a postal one."""
    texts = [column for column in plan.table.columns.values() if column.kind == "text"]
    found = [
        c for c in texts if c.is_named(_EMAIL) or (c.label == "address" and plan.is_a("email"))
    ]
    found = [column for column in found if not column.is_named("mail_address")] or found
    return sorted(found, key=lambda column: len(column.label.removesuffix("_address")))


def _email(plan: Plan, column: DeclaredColumn) -> _Text:
    """At domains that RFC 2606 reserves. The row's number keeps it unique, however it is cut."""
    room = (column.length or 99) - len("1234567@example.com")
    is_firm = plan.is_tenant or (
        plan.is_a(f"{vocabulary.COMPANIES}|{vocabulary.SITES}") and not plan.is_a("account")
    )
    name = "'info'" if is_firm else f"slug({_person(plan)}, '.')"
    if column is not _email_columns(plan)[0]:
        # Whose it is, is not known.
        name = repr(slug(column.label).replace("_", ".")[:20])
    name += f"[:{max(room, 1)}]" if room < 30 else ""
    make = f"{name} ~ {plan.special('n')} ~ '@example.' ~ pick(['com', 'org', 'net'])"
    longest = min(max(column.length or 50, 17), 50)
    return _Text(make, _contact_role(plan, column), longest, 10**7, "ada.lee1@example.com")


def _place(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """A row's city, region and country tell of one place."""
    parts = f"{'|'.join(LEVELS.values())}|nationality|zip|zipcode|postal|postcode|post_code"
    found = re.fullmatch(f"(.*?_)??({parts})(_name|_?code|_iso)?", column.label)
    length = column.length or 99
    has_address = first_named(
        list(plan.table.columns.values()), "city|zip|zipcode|postal|address|street"
    )
    if found and found[2] == "state" and not (has_address or plan.place_level):
        return None
    if found:
        prefix, word = found[1] or "", found[2].replace("nationality", "country")
        part = next((k for k, v in LEVELS.items() if word in v.split("|")), "postcode")
        is_code = length <= 3 or "name" not in (found[3] or "name")
    elif plan.place_level in ("country", "region") and (
        column.is_named("code|iso[23]?|alpha[23]")
        or (plan.table.key == [column.name] and length in (2, 3))
    ):
        prefix, part, is_code = "", plan.place_level or "", True
    else:
        return None
    if is_code and part == "country":
        part = "code3" if length == 3 or "3" in column.label else "code"
    elif is_code and part == "region":
        part = "region_code"
    place = place_of(plan, prefix)
    make = f"pattern({place}.postcode)" if part == "postcode" else f"{place}.{part}"
    longest = max(len(each[part]) for each in PLACES)
    is_own_code = not prefix and part in _CODES.get(plan.place_level, ()) and longest <= length
    role: Role = "detail" if part == "postcode" else "category"
    return _Text(make, role, longest, is_distinct=is_own_code)


def _with_constants(plan: Plan, make: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: plan.constant(found[1]), make)


def _cased(column: DeclaredColumn, make: str) -> str:
    return f"({make}) | {column.letter_case}" if column.letter_case else make
