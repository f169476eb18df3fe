"""Writes phone numbers that agree with a row's place and with their own country code."""

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.places import lives_at_children, located_parent, place_of
from mockiverse.importers.ddl.recipes.plan import Plan

_PHONE = "phone|telephone|mobile|tel|cell|fax"
PHONE_NUMBER = "(phone|telephone|mobile|tel)(_?(number|no))?$"
PHONE_COUNTRY = (
    f"(({_PHONE})(_number)?_country(_code|_iso)?|(dial|dial+ing|calling)_?code|phone_?prefix)$"
)
_NATIONAL_DIGITS = 10
_LONGEST = len("+33 2 61 91 00 00")


def phone_number(plan: Plan, column: DeclaredColumn) -> tuple[str, int]:
    """The expression, and its greatest length."""
    room, place = column.length or _LONGEST, _place(plan)
    if place:
        # A place has too few reserved numbers for a unique column.
        shape = "'000 ### ####'" if column.name in plan.redrawn else f"{place}.phone"
        code, national, longest = f"'+' ~ {place}.calling_code", f"pattern({shape})", _LONGEST
        whole = f"{code} ~ ' ' ~ {national}"
    else:
        whole, national, longest = "phone()", "phone()[3:]", len("+1 202 555 0100")
    if room >= longest and not plan.has_column(PHONE_COUNTRY):
        return whole, longest
    longest -= len("+33 " if place else "+1 ")
    if room >= longest:
        return national, longest
    return f"{national} | replace(' ', '')", _NATIONAL_DIGITS


def phone_country(plan: Plan, column: DeclaredColumn) -> str:
    """A calling code such as 44, unless the name asks for the country itself."""
    place = _place(plan)
    if column.is_named("(country|iso)$"):
        return f"{place}.code" if place else "'US'"
    return f"{place}.calling_code" if place else "'1'"


def _place(plan: Plan) -> str | None:
    columns = (c for c in plan.table.columns.values() if not c.is_named(PHONE_COUNTRY))
    is_located = any(column.is_named("city|country|^lat|^latitude") for column in columns)
    is_located |= bool(plan.place_level or located_parent(plan) or lives_at_children(plan))
    return place_of(plan, "") if is_located else None
