"""Writes the expressions for numbers and flags."""

import math
import re

from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.checks import put_above
from mockiverse.importers.ddl.recipes.formulas import expression
from mockiverse.importers.ddl.recipes.lifecycle import has_reached
from mockiverse.importers.ddl.recipes.places import place_of
from mockiverse.importers.ddl.recipes.plan import Made, Plan, number
from mockiverse.importers.ddl.recipes.vocabulary import TODAY

QUANTITIES = "quantity|qty|^units"
MONEY_DIGITS = 2
LIVE_FLAGS = "(is)?(active|enabled|visible|available|public)"
EPOCHS = (
    "at|ts|epoch|[a-z]*stamp|(?!update|validate|candidate)[a-z]*date|^time|[a-z]+ed_on|"
    "^(created|modified|updated|changed)|expires?|expiry|until|^date_[a-z]+|"
    "^(time|date)_?((?!elaps|estim|us)[a-z]+ed|start|end)|"
    "(start|end|mod|modification|(cre|upd|expir|add|delet|insert|regist)[a-z]*|login|post|log|"
    "(?!elaps|estim|us)[a-z]+ed)_?time|"
    "last_?(sync|read|login|seen|access|visit|activity|active|update|used)(_?time)?"
)
"""How the name of a whole number ends, if it holds a time."""
_FLAGS = (
    "^(is|has|can|show|enable|allow|use)_|^(is|no)[a-z]{6,}$|flag$|"
    "(^|_)(active|inactive|public|visible|hidden|hide|required|[a-z]+able|(en|dis)abled|deleted|"
    "verified|published|archived|discontinued|confirmed|synced|included|locked|custom)$"
)
_SPOILT = "rejected|scrapped|returned|refunded"
_PROGRESS = f"received|recd|sent|shipped|done|invoiced|inv|issued|delivered|{_SPOILT}"
_POSITION = "(sort|order|position|index|seq|sequence|line(_no|_number)?|(sequential|sequence)_id)$"
COUNTERS = "count|cnt|num|nb|^number_of|^total|cached|[a-z]+[^su]s$|discount|tax|vat|votes?|time$"
_PRICE = "((unit|list|sale|sell|selling|retail)_?)?price"
_COST = "((unit|standard)_?)?cost|(cost|buy|purchase|wholesale)_?price"
_YEARS = "[a-z]?year|yr|^year.*"
_TAX_RATES = "(tax|taxes|vat)_(rate|percent)"
_OPPOSITES = {"min": "max", "minimum": "maximum", "start": "end", "low": "high", "from": "to"}
_Range = tuple[float, float | None, float, Role]
"""The minimum, median and maximum, and the role. With no median, the draw is uniform."""
# By how a name ends, since `tax_status` is no amount of tax.
_RANGES: dict[str, _Range] = {
    EPOCHS: (1_700_000_000, None, 1_750_000_000, "detail"),
    "birth_year|year_of_birth": (1950, None, 2004, "year"),
    "exp[a-z]*_year": (TODAY.year + 1, None, TODAY.year + 5, "detail"),
    # Before any row was made.
    _YEARS: (1995, None, 2019, "year"),
    "^((exp|birth)[a-z]*_)?month": (1, None, 12, "category"),
    "lat|latitude": (-60, None, 70, "detail"),
    "lon|lng|longitude": (-180, None, 180, "detail"),
    "^age": (18, None, 80, "measure"),
    "^(rating|stars)": (1, None, 5, "measure"),
    "^(tip|freight|shipping)": (0, 4, 60, "amount"),
    "cents": (100, 4_000, 200_000, "amount"),
    "salary|^(annual_)?income": (24_000, 60_000, 250_000, "amount"),
    "^(budget|revenue|population)": (5_000, 250_000, 20_000_000, "amount"),
    "^(balance|credit_limit)": (0, 2_500, 100_000, "amount"),
    "^milliseconds": (30_000, 240_000, 900_000, "amount"),
    "^(bytes|file_?size|byte_size)": (50_000, 600_000, 90_000_000, "amount"),
    "stock|on_hand": (0, 60, 2_000, "amount"),
    f"({QUANTITIES}).*": (1, 2, 20, "amount"),
    "total|subtotal|amount|amt|^(net|gross)": (1, 60, 5_000, "amount"),
    "price|cost|^fee|(hourly|daily|nightly|rental)_rate|msrp": (1, 20, 900, "measure"),
    "^(minutes|runtime|duration|duration_minutes)": (10, 95, 240, "measure"),
    "^(nights|hours|credits|guests)": (1, 4, 30, "measure"),
    "^capacity": (2, 40, 400, "measure"),
    "^(distance|mileage)|kg|km": (1, 25, 500, "measure"),
}


def is_flag(column: DeclaredColumn) -> bool:
    return bool(re.search(_FLAGS, column.label)) and not column.is_named("id|count|table|date")


def main_quantity(plan: Plan) -> DeclaredColumn | None:
    """What was ordered, as against what was received or rejected."""
    columns = (c for c in plan.table.columns.values() if c.is_number and not c.formula)
    found = (
        c for c in columns if c.is_named(QUANTITIES) and not c.is_named(f"{_PROGRESS}|min|max")
    )
    return next((c for c in found if not plan.may_be_null(c.name)), None)


def order_ranges(plan: Plan) -> None:
    """Puts `max_price` above `min_price`, a cost below its price, and receipts within orders."""
    free = {c.label: c for c in plan.table.columns.values() if c.is_number and plan.is_free(c)}
    # A line's `item_cost_price` is a copy of its item's, and is not made from its other price.
    copies = {
        f"{plan.relation(link)}_{column.label}"
        for link, parent in plan.parents
        for column in parent.table.columns.values()
        if column.is_named("price|cost") and plan.is_filled(link)
    }
    free = {label: column for label, column in free.items() if label not in copies}
    for label, lower in free.items():
        whole = main_quantity(plan)
        if whole and lower.is_named(_PROGRESS) and lower.is_named(QUANTITIES) and lower.low <= 0:
            is_done = has_reached(plan, "shipped") or plan.local("is_fulfilled", "chance(0.8)")
            part = "0" if lower.is_named(_SPOILT) else f"{plan.value(whole)} if {is_done} else 0"
            plan.made[lower.name] = Made(part, "amount")
            continue
        price = next((c for name, c in free.items() if re.fullmatch(_PRICE, name)), None)
        price = price or next((c for c in free.values() if c.is_named("price$")), None)
        is_roomy = price and lower.digits >= 2 and lower.low <= 0 and lower.high >= price.high
        if price and is_roomy and re.fullmatch(_COST, label) and not plan.may_be_null(price.name):
            cost = f"round({plan.value(price)} * number(0.4, 0.8), {MONEY_DIGITS})"
            plan.made[lower.name] = Made(cost, "measure")
            continue
        is_other_price = lower is not price and lower.is_named(r"(price|price_\w+_tax|msrp)$")
        if price and is_roomy and is_other_price and lower.digits >= price.digits:
            is_bound = lower.is_named("total|cents|min|max|minimum|maximum")
            if not (is_bound or plan.may_be_null(price.name)):
                plan.made[lower.name] = Made(plan.value(price), "measure")
                continue
        higher = free.get("_".join(_OPPOSITES.get(word, word) for word in label.split("_")))
        if higher in (None, lower) and "_" in label and usual_range(lower):
            higher = free.get(f"total_{label.partition('_')[2]}")
        if label == "balance":
            higher = free.get("credit_limit")
        is_known = (
            usual_range(lower) and lower.default is None and not lower.is_named("price|cost|amount")
        )
        if higher and higher is not lower and is_known and not (lower.values or higher.values):
            put_above(higher, lower)


def usual_range(column: DeclaredColumn) -> _Range | None:
    """For a number whose meaning is known. `guest_count` is a number of guests."""
    if column.declared == "year":
        return _RANGES[_YEARS]
    if column.digits and column.is_named(f"({EPOCHS})$"):
        return None  # It is as likely to be a duration.
    counted = re.fullmatch("(?:num|number_of|no_of)_(.+?)s|(.+?)s?_count", column.label)
    label = f"{counted[1] or counted[2]}s" if counted else re.sub("^(min|max)_", "", column.label)
    if label == "years" or (not column.digits and re.search("(?<!sub)_total$", label)):
        return None  # A length of time, and a count of something unknown.
    found = (usual for name, usual in _RANGES.items() if re.search(f"(^|_)({name})$", label))
    return None if column.is_named("cached") else next(found, None)


def is_bounded(column: DeclaredColumn) -> bool:
    """Whether a check, and not just its type, says what range it has."""
    return column.low >= 0 and column.high <= 100


def is_tax_rate(plan: Plan, column: DeclaredColumn) -> bool:
    is_own = column.label in ("rate", "percent") and "tax" in plan.noun.split()
    return is_own or column.is_named(f"{_TAX_RATES}$")


def is_position(plan: Plan, column: DeclaredColumn) -> bool:
    return bool(plan.each) and column.is_named(_POSITION) and column.low <= 1 and column.high > 100


def neutral_number(column: DeclaredColumn) -> float | None:
    """Its default, or else 0 for a counter. Anything else may be a flag, a code or a factor."""
    first = 0 if column.is_named(COUNTERS) else 1
    options = (value for value in (_default(column), first, 1 - first) if value is not None)
    return next((v for v in options if column.low <= v <= column.high), None)


def make_number(plan: Plan, column: DeclaredColumn) -> Made:
    known = usual_range(column)
    low, usual, high, role = known or (1, None, 10, "detail")
    if column.is_named("min|max|minimum|maximum|default|threshold|page|width"):
        # A setting, on which statistics mean nothing.
        role = "detail" if role in ("measure", "amount") else role
    if column.formula:
        return Made(f"round({expression(plan, column.formula)}, {column.digits})", role)
    if column.name in plan.counted:
        return _counting(plan, column, role)
    if fixed := _fixed(plan, column, known):
        return fixed
    if usual and (default := _default(column) or 0) > 1:
        low, usual, high = min(low, default / 3), default, default * 3
    low, high = _within(column, low, high)
    if usual is not None and not low < usual < high:
        usual = None
    digits = column.digits
    if (role == "category" or column.is_named(f"{QUANTITIES}|cents")) and low % 1 == high % 1 == 0:
        digits = 0
    elif role in ("amount", "measure") and high > 1:
        digits = digits if round(low, MONEY_DIGITS) != low else min(digits, MONEY_DIGITS)
    if usual:
        spread = min(round(math.log(high / usual) / 3, 1), 1)
        draw = f"round(skewed({number(usual)}, {spread}), {digits})"
        draw = f"min(max({draw}, {number(low)}), {number(high)})"
    elif column.digits:
        draw = f"number({number(low)}, {number(high)}, {digits})"
    else:
        draw = f"integer({number(low)}, {number(high)})"
    if role == "year" and not (column.above or plan.table.is_ordered(column) or column.differs):
        # Drawn apart, a closing year could come before an opening year.
        draw = plan.shared_draw(column, draw)
    if column.above:
        # Draw the gap, since clamping a free draw would put most rows just above the other.
        widest = usual / 2 if usual else min((high - low) / 20, 3600)
        gap = f"{number(column.step)} + number(0, {number(widest)})"
        floors = [f"({plan.value(below)} or 0) + {gap}" for below in column.above]
        floors += (
            [] if column.digits >= max(c.digits for c in column.above) else [f"{floors[0]} + 1"]
        )
        # The end of a range lies near its start.
        floors += [draw] if usual or column.low > 0 else [number(low)]
        draw = capped(column, f"round(max({', '.join(floors)}), {column.digits})")
    return Made(draw, "measure" if role == "year" and not 1000 < low <= high < 2200 else role)


def make_flag(column: DeclaredColumn) -> Made:
    return Made(f"1 if chance({0.85 if usual_flag(column) else 0.2}) else 0", "flag")


def usual_flag(column: DeclaredColumn) -> int:
    if column.default:
        return int(column.default.lower() in ("1", "true", "t", "y", "yes", "b'1'"))
    return int(column.is_named(f"({LIVE_FLAGS}|(is)?(verified|published|valid))$"))


def _fixed(plan: Plan, column: DeclaredColumn, known: _Range | None) -> Made | None:
    """A coordinate, a tax rate, or one value for a column whose name says too little."""
    if column.above or plan.table.is_ordered(column):
        return None
    is_degrees = column.digits > 1 and column.low <= -90 and column.high >= 90
    if is_degrees and column.is_named("(lat|latitude|lon|lng|longitude)$"):
        axis = "latitude" if column.is_named("lat|latitude") else "longitude"
        offset = plan.local(f"{axis}_offset", "number(-0.05, 0.05, 6)")
        near = f"{place_of(plan, column.label.rpartition('_')[0])}.{axis} + {offset}"
        fits = axis == "latitude" or (column.low <= -180 and column.high >= 180)
        return Made(f"round({near}, {column.digits})") if fits else None
    if is_tax_rate(plan, column):
        rates = [5, 10, 20] if column.high >= 100 or column.digits < 2 else [0.05, 0.1, 0.2]
        if column.low <= rates[0] and rates[-1] <= column.high:
            return Made(f"pick({rates})", "measure")
    if is_position(plan, column):
        return Made(plan.special("nth"))
    value = None if known or is_bounded(column) else neutral_number(column)
    if value is None or not column.low <= value <= column.high:
        return None
    return Made(number(value) or "0")


def _counting(plan: Plan, column: DeclaredColumn, role: Role) -> Made:
    counter = plan.counted[column.name]
    if column.above:
        floors = ", ".join(f"{plan.value(below)} or 0" for below in column.above)
        floor = f"max({floors}, {number(max(column.low, min(0, column.high - 100)))})"
        ceiling = capped(column, f"{floor} + 10000")
        draw = f"number({floor} + {number(column.step)}, {ceiling}, {column.digits})"
        return Made(capped(column, draw), role)
    if not plan.redrawn.pop(column.name):
        counter = plan.special("n")
    if role == "year" and column.high >= TODAY.year and column.low < 1950:
        return Made(f"{TODAY.year + 1} - {counter}", role)
    first = column.low if column.high < 1 else max(column.low, 1)
    role = "id" if column.name in plan.table.key else "detail" if "nth" in counter else "code"
    if column.digits and column.high < 10**6:
        return Made(f"round({number(first)} + ({counter} - 1) * {number(column.step)}, 6)", role)
    if first == 1 and plan.table.key == [column.name]:
        return Made(None, role)
    return Made(counter if first == 1 else f"{number(first - 1)} + {counter}", role)


def capped(column: DeclaredColumn, expression: str) -> str:
    return f"min({expression}, {number(column.high)})" if column.high < 10**7 else expression


def _default(column: DeclaredColumn) -> float | None:
    text = column.default or ""
    return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None


def _within(column: DeclaredColumn, low: float, high: float) -> tuple[float, float]:
    """The usual range within the column's bounds, or else the allowed range nearest to it."""
    low, high = round(low, column.digits), round(high, column.digits)
    least, most = max(low, column.low), min(high, column.high)
    if least < most:
        is_narrow = column.low >= 0 and column.high <= 100
        return (column.low, column.high) if is_narrow and high > column.high else (least, most)
    if column.low >= high:
        return column.low, min(column.high, max(column.low * 5, column.low + 100))
    floor = 0 if column.high > 0 else column.high - 500
    return max(column.low, floor), column.high
