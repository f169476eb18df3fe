"""Writes the expressions for text, from what a column and its table are called."""

import math
import re
from typing import NamedTuple

from mockiverse.core.names import slug
from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import phones, vocabulary
from mockiverse.importers.ddl.recipes.lists import fitting, listed_values
from mockiverse.importers.ddl.recipes.naming import (
    FIRST_NAME,
    GENDER,
    LAST_NAME,
    USERNAME,
    first_named,
    naming_columns,
)
from mockiverse.importers.ddl.recipes.patterns import count_matches
from mockiverse.importers.ddl.recipes.places import LEVELS, place_of
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of
from mockiverse.importers.ddl.recipes.vocabulary import CODED_LISTS, PLACES
from mockiverse.importers.ddl.reference_names import is_plainly_named

_CODES: dict[str | None, set[str]] = {"country": {"code", "code3"}, "region": {"region_code"}}
_NUMBERED_LENGTH = 10
"""The shortest column with room for a few letters and the row's number."""
_SHORT_NUMBERED_LENGTH = 7
"""The shortest with room for the number alone."""
_TITLE = "pick({adjectives}) ~ ' ' ~ pick({nouns})"
_IMAGES = "image|photo|picture|avatar|logo|thumbnail|icon"
_PERSON = "fake('first_name') ~ ' ' ~ fake('last_name')"
_PERSON_NAMES = (
    f"^(({vocabulary.SURELY_PEOPLE}|contact|composer|holder|recipient|reviewer|sender|real)_?name|"
    "author|composer|artist|director|contact|poster)$"
)
_EMAIL = "(e_?mail|^mail|contact_mail|e?mail_?addr(ess)?)$"
_MEDIA_TYPE = "^(content|mime)_?type$"


class _Text(NamedTuple):
    make: str
    role: Role = "detail"
    longest: int = 40
    variety: int = 0
    """How many rows it can give different values to, without the row's number."""
    example: str = ""
    """A sample to test against a CHECK pattern. It has every kind of character that occurs."""
    is_distinct: bool = False
    """It differs in every row by itself, as a country's code does in a list of countries."""
    is_numbered: bool = False
    """It ends in the row's number."""


# The range for examples has too few addresses, so this is the one for benchmarks (RFC 2544).
_DISTINCT_IP = _Text(
    "'198.18.' ~ integer(0, 255) ~ '.' ~ integer(1, 254)", longest=14, variety=30_000
)

_HASH = _Text("uuid() | replace('-', '')", longest=32, variety=10**7)
_STREET = _Text("fake('street_address')", longest=50, variety=10**5)
_COMPANY = _Text("fake('company')", longest=45, variety=10**5)
_URL = "'https://example.com/' ~ pattern('??????') | lower"
_HOST = "pattern('??????') | lower ~ '.example.com'"

# By how a name ends, since `url_title` is no URL.
_BY_NAME = {
    "password|passwd|pwd|password_?(hash|digest)": _HASH,
    "uuid|guid|rowguid": _Text("uuid()", "id", 36, 10**7),
    "ip|ip_?addr(ess)?": _Text("'203.0.113.' ~ integer(1, 254)", longest=13, variety=100),
    "url|website|homepage": _Text(_URL, "detail", 26, 10**7, "https://example.com/a"),
    "host_?name|domain_name": _Text(_HOST, "detail", 18, 10**7, "a.example.com"),
    "(bill|ship|deliver|home|street|post)(p?ing|y|al)?_(to_)?address|street(_line)?_?1?": _STREET,
    "^(company|employer|supplier|vendor|manufacturer|publisher)(_name)?": _COMPANY,
    "isbn(_?13)?": _Text("pattern('978##########')", "code", 13, 10**7),
    "upc(_code)?": _Text("pattern('2###########')", "code", 12, 10**7),
    "(ean|gtin)(_?13)?|barcode": _Text("pattern('200##########')", "code", 13, 10**7),
}
_SECRET = "(hash|digest|salt|token|secret|checksum|nonce|(api|secret|private|access)_?key)$"
_FREE_TEXT = "description|desc|summary|bio|notes?|comments?|remarks?|message|body|content|text"
_CODE = "code|no|number|ref|reference|sku|serial"


def is_known_text(plan: Plan, column: DeclaredColumn) -> bool:
    return _known_text(plan, column) is not None


def is_content(column: DeclaredColumn) -> bool:
    """Whether a row would look incomplete with a null here, so that a placeholder is better."""
    return column.is_named(
        f"^([a-z]*(name|title)|subject|label|value|{_FREE_TEXT})$|^{vocabulary.CATEGORIES}"
    )


def is_own_category(plan: Plan, column: DeclaredColumn) -> bool:
    """A row's `status` or `type` is worth a tool, whatever its values. A `media_type` is not."""
    rest = set(column.label.split("_")) - {*plan.noun.split(), "id", "code"}
    return len(rest) <= 1 and column.is_named(vocabulary.CATEGORIES)


def make_text(plan: Plan, column: DeclaredColumn) -> Made:
    text = _known_text(plan, column) or _placeholder(plan, column)
    names_row, is_unique = column in naming_columns(plan), column.name in plan.counted
    length, n = column.length or math.inf, plan.special("n")
    make, role = text.make, "name" if names_row else text.role
    if is_unique and role in ("detail", "category") and not plan.redrawn[column.name]:
        role = "code" if column.is_named("code|no|number|id|key|ref") else "detail"
    examples = (text.example, re.sub("[a-cA-C1]", lambda m: chr(ord(m[0]) + 7) * 6, text.example))
    if _match_count(column) and not all(
        each and re.search(column.matches or "", each) for each in examples
    ):
        lengths = f", {max(column.shortest, 1)}, {column.length or 'none'}"
        return Made(_cased(column, f"matching({column.matches!r}{lengths})"), role)
    if text.is_distinct:
        return Made(_cased(column, make), "code" if role != "name" else role)
    shortest = _SHORT_NUMBERED_LENGTH if text.is_numbered else _NUMBERED_LENGTH
    if (is_unique and length < shortest) or column.shortest == length:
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
    return max((_match_count(column) or 26 ** min(column.length or 9, 9)) // 2, 1)


def _match_count(column: DeclaredColumn) -> int:
    return count_matches(column.matches, column.shortest, column.length) if column.matches else 0


def _known_text(plan: Plan, column: DeclaredColumn) -> _Text | None:
    texts = list(plan.table.columns.values())
    emails = _email_columns(plan)
    if column in emails and (column.required or _is_own_email(plan, column)):
        return _email(plan, column)
    if column.is_named(USERNAME) or column.is_named("username$"):
        return _Text(f"slug({_person(plan)})", _contact_role(plan, column), 24, 0, "ab-1")
    if column in naming_columns(plan) and len(naming_columns(plan)) == 2:
        is_first = column.is_named(FIRST_NAME)
        return _Text(_first_name(plan) if is_first else "fake('last_name')", longest=12)
    if column in naming_columns(plan):
        return _name(plan, column)
    is_full_name = column.is_named("^(full_?|display_?|real_?)?name$")
    has_person = len(naming_columns(plan)) == 2 or plan.is_person
    if is_full_name and (has_person or plan.has_column("^e_?mail$")):
        return _Text(_person(plan), longest=25)
    is_last = column.is_named(f"{LAST_NAME}|(last_?name|surname)$")
    if is_last or column.is_named(f"{FIRST_NAME}|first_?name$"):
        place = -1 if is_last else 0
        return _Text(f"({_person(plan)}).split()[{place}]", longest=12)
    if own := _phone(plan, column) or _of_own_name(plan, column) or _place(plan, column):
        return own
    if file := _file(plan, column):
        return file
    if column.is_named(_PERSON_NAMES) and not _has_owner(plan):
        # The first such name is the one that the row's e-mail address is made from.
        is_first = not any(c.is_named(_PERSON_NAMES) for c in texts[: texts.index(column)])
        is_own = column.is_named("|".join(["real_?name", *map(re.escape, plan.noun.split())]))
        is_own |= is_first and not (_person_columns(plan) or column.name in plan.redrawn)
        return _Text(_person(plan) if is_own else _PERSON, longest=25, variety=10**5 * (not is_own))
    # An address may also be a server's or a wallet's.
    has_street = plan.is_person or plan.is_a("address") or plan.has_column("city|zip|postal|phone")
    if has_street and column.is_named("^addr(ess)?(_line)?_?1?$") and not plan.table.find("port"):
        return _STREET
    for name, text in _BY_NAME.items():
        if column.is_named(f"({name})$"):
            if column.is_named("ip") and column.name in plan.redrawn:
                return _DISTINCT_IP
            if column.is_named("ip"):
                return text._replace(make=plan.local("own_ip", text.make))
            if column.is_named("isbn") and (column.length or 13) < 13:
                return text._replace(make="pattern('0#########')", longest=10)
            if text.make == "uuid()" and 12 <= (size := column.length or 36) < 36:
                return text._replace(make=f"uuid().replace('-', '')[:{size}]", longest=size)
            return text
    return _from_list(plan, column) or _own_code(plan, column)


def _phone(plan: Plan, column: DeclaredColumn) -> _Text | None:
    if column.is_named(phones.PHONE_COUNTRY):
        return _Text(phones.phone_country(plan, column), longest=2)
    if column.is_named(phones.PHONE_NUMBER):
        make, longest = phones.phone_number(plan, column)
        return _Text(make, longest=longest, variety=700)
    return None


def _file(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """A file's name, path and media type agree. It is a JPEG only if it is called an image."""
    is_image = plan.is_a(_IMAGES)
    if column.is_named("^(original_)?file_?(name|path)$"):
        make = f"'file_' ~ {plan.special('n')}" + " ~ '.jpg'" * is_image
        return _Text(make, longest=16, is_numbered=True)
    has_file = plan.has_column("file[a-z]*|mime[a-z]*")
    if column.is_named(_MEDIA_TYPE) and (is_image or has_file) and column.name not in plan.counted:
        fits = fitting(column, ["image/jpeg" if is_image else "application/octet-stream"])
        return _Text(repr(fits[0]), longest=len(fits[0])) if fits else None
    return None


def _from_list(plan: Plan, column: DeclaredColumn) -> _Text | None:
    listed, default = listed_values(plan, column), column.literal_default
    if listed and column.name not in plan.counted and (not default or default in listed):
        initials = list(dict.fromkeys(value[:1].upper() for value in listed))
        values = fitting(column, listed)
        values = (
            values if len(values) >= min(len(listed), 2) else fitting(column, initials) or ["?"]
        )
        make = f"pick({values!r}, skew=0.6)"
        if values[1:] and not (values[0].startswith("#") or column.name in plan.redrawn):
            # Two languages or two job titles in a row are the same one.
            make = plan.shared_draw(column, make)
        make = make if values[1:] else repr(values[0])
        role: Role = "detail" if values[0].startswith("#") or not values[1:] else "category"
        return _Text(make, role, max(map(len, values)))
    return None


def _own_code(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """A code that identifies the row, such as `sale_no` in sales. An `error_code` does not."""
    owner, is_unique = column.label.rpartition("_")[0], column.name in plan.counted
    is_own = is_unique or plan.noun.endswith(owner.replace("_", " "))
    if not (is_own and column.is_named(f"({_CODE}{'|id' * is_unique})$")):
        return None
    stem = owner or (plan.noun if column.label != "sku" else "sku")
    shape = f"{slug(stem).replace('_', '')[:3].upper()}-######"
    shape = shape if (column.length or 10) >= 10 else "??########"[: column.length]
    return _Text(f"pattern('{shape}')", "code", len(shape), 10**5, "A-1")


def _placeholder(plan: Plan, column: DeclaredColumn) -> _Text:
    """For a column of unknown meaning that needs a value: text that is plainly made up."""
    is_unique = column.name in plan.counted
    if column.is_named(_SECRET):
        return _HASH
    label = column.label.replace("_", " ").capitalize() or "Value"
    if column.is_named(f"({_FREE_TEXT})$"):
        return _numbered(plan, column, f"{label} of {plan.noun}", label)
    if is_unique or column.is_named("([a-z]*name|[a-z]*title|subject|label|value|key|id)$"):
        return _numbered(plan, column, label)
    values = [f"{_shortened(column, 2, label)} {letter}".strip() for letter in "ABCDE"]
    role: Role = "category" if is_own_category(plan, column) else "detail"
    return _Text(f"pick({fitting(column, values) or values!r}, skew=0.6)", role, len(values[0]))


def _numbered(plan: Plan, column: DeclaredColumn, *labels: str) -> _Text:
    """A placeholder such as `Tax 3`."""
    label = f"{_shortened(column, 5, *labels)} ".lstrip()
    return _Text(f"{label!r} ~ {plan.special('n')}", longest=len(label) + 7, is_numbered=True)


def _shortened(column: DeclaredColumn, spare: int, *labels: str) -> str:
    """The first label that fits with `spare` characters left, or its last word, or nothing."""
    options = [*labels, labels[-1].rpartition(" ")[2].capitalize()]
    return next((each for each in options if len(each) + spare <= (column.length or math.inf)), "")


def _is_signed(plan: Plan) -> bool:
    """Whether the row's `name` is that of the person who wrote it, or who lives there."""
    is_anonymous = plan.has_column("^e_?mail$") and not _has_owner(plan)
    is_written = is_anonymous and plan.is_a("comment|review|feedback")
    return (is_written or plan.is_a("address")) and plan.has_column("^name$")


def _name(plan: Plan, column: DeclaredColumn) -> _Text:
    if _is_signed(plan):
        return _Text(_person(plan), longest=25)
    if plan.is_person and not column.is_named("company"):
        return _Text(_new_person(plan), longest=25, variety=10**5)
    is_company = plan.is_a(f"{vocabulary.COMPANIES}|{vocabulary.TENANTS}")
    if column.is_named("company") or (is_company and not plan.is_a("account")):
        return _COMPANY
    if plan.is_a("product"):
        # A name such as "Kettle" would contradict a category such as Books, or a size.
        is_sorted = plan.has_column("[a-z]*category|cat|size")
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
    is_coded &= not column.is_named("decimals?|thousands?|position")
    is_coded = is_coded and set(listed) <= set(coded["name"])
    if listed and is_coded and fitting(column, coded[part]) == coded[part]:
        codes = dict(zip(coded["name"], coded[part], strict=True))
        return _Text(f"{codes!r}[{name}]", longest=1, is_distinct=part == "code")
    is_echo = column.is_named("^(state|label|code|key|desc|description)$|_desc$")
    if listed and is_echo and fitting(column, listed) == listed and not plan.place_level:
        return _Text(name, "category", max(map(len, listed)), is_distinct=True)
    if column.is_named("^(slug|handle|permalink)$"):
        return _Text(f"slug({name}, '-')", "code", 45, 0, "a-b")
    if column.is_named("^(legal|display)_name$"):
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
            or (plan.is_a("user") and is_plainly_named(plan.table, link, parent.noun))
        )
        if is_own and plan.is_filled(link) and (named := _person_columns(parent)):
            return " ~ ' ' ~ ".join(field_of(plan.parent(link), each.name) for each in named)
    return plan.local("person", _new_person(plan))


def full_name(plan: Plan) -> str:
    """The name in `let` of the whole name of the row's person."""
    return plan.local("full_name", _person(plan))


def _new_person(plan: Plan) -> str:
    return f"{_first_name(plan)} ~ ' ' ~ fake('last_name')"


def _first_name(plan: Plan) -> str:
    return f"fake('first_name_female' if {is_female(plan)} else 'first_name_male')"


def is_female(plan: Plan) -> str:
    """The name in `let` of whether the row's person is a woman."""
    gender = first_named(list(plan.table.columns.values()), GENDER)
    test = f"({plan.value(gender)} ~ '')[:1] in 'Ff'" if gender else "chance(0.5)"
    return plan.local("is_female", test)


def _person_columns(plan: Plan) -> list[DeclaredColumn]:
    named = [c for c in naming_columns(plan) if not plan.table.is_in_case(c.name)]
    named = [column for column in named if not column.is_named(USERNAME)]  # made from the name
    return named if len(named) == 2 or plan.is_person else []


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


def _has_owner(plan: Plan) -> bool:
    above = [plan.plans[name] for name in plan.scopes if name in plan.plans]
    return any(other.is_person for other in [*above, *(parent for _, parent in plan.parents)])


def _is_own_email(plan: Plan, column: DeclaredColumn) -> bool:
    """A comment with an author is not given the address of some other person."""
    is_holder = _contact_role(plan, column) == "code" or plan.has_column("(first|last)_?name")
    return column is _email_columns(plan)[0] and (
        is_holder or plan.is_tenant or not _has_owner(plan)
    )


def _email(plan: Plan, column: DeclaredColumn) -> _Text:
    """At domains that RFC 2606 reserves. The row's number keeps it unique, however it is cut."""
    room = (column.length or 99) - len("1234567@example.com")
    is_thing = naming_columns(plan) and not _person_columns(plan) and not _is_signed(plan)
    is_firm = plan.is_tenant or bool(is_thing and not plan.is_a(f"account|{vocabulary.EVENTS}"))
    is_firm &= not plan.has_column(f"{_PERSON_NAMES}|{USERNAME}") or plan.is_tenant
    name = "'info'" if is_firm else f"slug({_person(plan)}, '.')"
    if not _is_own_email(plan, column):
        # It is not known whose address this is.
        name = repr(slug(column.label).replace("_", ".")[:20])
    name += f"[:{max(room, 1)}]" if room < 30 else ""
    make = f"{name} ~ {plan.special('n')} ~ '@example.' ~ pick(['com', 'org', 'net'])"
    longest = min(max(column.length or 50, 17), 50)
    return _Text(make, _contact_role(plan, column), longest, 10**7, "ada.lee1@example.com")


def _place(plan: Plan, column: DeclaredColumn) -> _Text | None:
    """A row's city, region and country all come from one place."""
    parts = f"{'|'.join(LEVELS.values())}|nationality|zip|zipcode|postal|postcode|post_code"
    found = re.fullmatch(f"(.*?_)??({parts})(_name|_?code|_iso)?", column.label)
    length = column.length or 99
    has_address = plan.has_column("city|country|zip|zipcode|postal|^address|street")
    if found and found[2] in LEVELS["region"].split("|") and not (has_address or plan.place_level):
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
