"""Makes amounts add up: a total from its parts or its lines, and a refund within its payment."""

import re
from typing import Literal

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.lifecycle import has_reached
from mockiverse.importers.ddl.recipes.numbers import (
    MONEY_DIGITS,
    is_tax_rate,
    main_quantity,
    make_number,
)
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of, number

Part = Literal[
    "total", "net", "tax", "extra", "discount", "paid", "due", "refunded", "fee", "other"
]

_MONEY = (
    "(amount|amt|cents|total|subtotal|tax|vat|gst|discount|shipping|freight|tip|paid|due|fee|"
    "(total|shipping|freight|delivery)_(price|cost)|balance)s?$|^amount"
)
_NOT_AN_AMOUNT = (
    "unit|price_cents|min|minimum|max|maximum|limit|threshold|per|rate|percent|days|cached"
)
_FILLERS = {"amount", "amt", "cents", "precise", "value", "price", "cost", "in", "line", "ov"}
_PARTS: dict[str, Part] = {
    "(total_)?(paid|received)(_total)?": "paid",
    "(total_)?refund(ed)?(_total)?": "refunded",
    "balance_due|due|remaining|outstanding|balance": "due",
    "(grand_|gross_)?total(_due)?|gross|sum|(sub_)?total_incl[a-z]*_tax(es)?": "total",
    "sub_?total|net(_total)?|(sub_)?total_excl[a-z]*_tax(es)?": "net",
    "(total_)?(tax|taxes|vat|gst)(_total)?": "tax",
    "(total_)?(shipping|freight|delivery|tip)(_total|_fee)?": "extra",
    "(total_)?(discounts?|coupons?)(_total)?": "discount",
    "(.*_)?(fee|commission)(_total)?": "fee",
}
_REFUNDS = "refund|return|credit note|credit|chargeback|dispute|discount|adjustment"
_SHARES = f"{_REFUNDS}|payment|fee|allocation|settlement|application|tax"
_ROOM_FOR_EXTRAS = 0.7


def settle_amounts(plan: Plan) -> None:
    parts = _parts(plan)
    if (base := _base(parts)) is None:
        return
    has_formula = [column for column in plan.table.columns.values() if column.formula]
    if any(parts.get(column) != "total" for column in has_formula):
        return
    ledger = _Ledger(plan, parts, base)
    ledger.write_base()
    ledger.write_rest()


def amount_columns(plan: Plan) -> list[DeclaredColumn]:
    """The columns that other amounts may be computed from."""
    parts = _parts(plan)
    return [*(parts if _base(parts) else ()), *(_factors(plan) or ())]


def main_amount(plan: Plan) -> DeclaredColumn | None:
    return _first(_parts(plan), "total", "net")


def _parts(plan: Plan) -> dict[DeclaredColumn, Part]:
    """What each amount in the table is. A plain `amount` is the total, unless there is another."""
    parts: dict[DeclaredColumn, Part] = {}
    plain = []
    for column in plan.table.columns.values():
        is_sum = column.is_named("total_price") or not column.is_named(_NOT_AN_AMOUNT)
        if not (column.is_number and column.is_named(_MONEY) and is_sum):
            continue
        if column.values or plan.may_be_null(column.name) or plan.table.link_of(column.name):
            continue
        ignored = _FILLERS | {"item", *plan.noun.split()[-1:], *_owner_words(plan)}
        core = "_".join(word for word in column.label.split("_") if word not in ignored)
        plain += [] if core else [column]
        parts[column] = next((v for k, v in _PARTS.items() if re.fullmatch(k, core)), "other")
    has_parts = {"total", "tax"} & set(parts.values()) and "net" not in parts.values()
    parts |= dict.fromkeys(plain, "net" if has_parts else "total")
    if not {"total", "net"} & set(parts.values()):
        # `payment_total`, in a table that has no other.
        totals = (c for c in parts if c.is_named("total") and (c.digits or c.is_named("cents")))
        parts |= {column: "total" for column in totals if parts[column] == "other"}
    return parts


def _owner_words(plan: Plan) -> set[str]:
    """`invoice_total` in a table of invoice amounts is just the total."""
    return set(plan.noun.split()) - {"tax", "discount", "fee", "shipping", "delivery"}


def _core(column: DeclaredColumn) -> set[str]:
    return set(column.label.split("_")) - _FILLERS - {"total"}


def _first(parts: dict[DeclaredColumn, Part], *wanted: Part) -> DeclaredColumn | None:
    ordered = sorted(parts, key=lambda column: column.is_named("precise|sub"))
    return next((column for part in wanted for column in ordered if parts[column] == part), None)


def _base(parts: dict[DeclaredColumn, Part]) -> DeclaredColumn | None:
    return _first(parts, "net", "total")


def _unit(column: DeclaredColumn) -> int:
    return 100 if column.is_named("cents") else 1


def converted(value: str, source: DeclaredColumn, target: DeclaredColumn) -> str:
    if _unit(source) == _unit(target):
        return value
    return f"{value} * 100" if _unit(target) == 100 else f"{value} / 100"


def _plain_number(plan: Plan, pattern: str) -> DeclaredColumn | None:
    found = (c for c in plan.table.columns.values() if c.is_number and c.is_named(pattern))
    return next((c for c in found if not (plan.may_be_null(c.name) or c.formula or c.above)), None)


def _fraction(plan: Plan, rate: DeclaredColumn) -> str:
    return f"{plan.value(rate)} / (100 if {plan.value(rate)} >= 1 else 1)"


def _tax_fraction(plan: Plan) -> str | None:
    """The row's own rate of tax, or else that of the tax that it refers to."""
    if rate := _plain_number(plan, "^(tax|taxes|vat)_(rate|percent)$"):
        return _fraction(plan, rate)
    for link, parent in plan.parents:
        rate = _plain_number(parent, "(rate|percent)$")
        if rate and parent.is_a("tax|tax rate") and is_tax_rate(parent, rate):
            fraction = parent.local("fraction", _fraction(parent, rate))
            return plan.unless_null(link, field_of(plan.parent(link), fraction), "0")
    return None


def _factors(plan: Plan) -> tuple[DeclaredColumn, DeclaredColumn] | None:
    """A line's price and quantity."""
    price = _plain_number(
        plan, "^(unit_|list_|item_)?price(_cents)?$|^unit_(amount|cost)(_cents)?$"
    )
    quantity = main_quantity(plan)
    return (price, quantity) if price and quantity else None


def _lines_of(plan: Plan) -> Plan | None:
    """The table whose rows add up to this one's amount."""
    if plan.is_a(_SHARES):
        return None
    for lines in plan.plans.values():
        if lines.each is None or lines.each.table != plan.table.name:
            continue
        if _factors(lines) or (lines.is_a(vocabulary.LINES) and _base(_parts(lines))):
            return lines
    return None


class _Ledger:
    """One table's amounts, which all follow from the amount before tax."""

    def __init__(self, plan: Plan, parts: dict[DeclaredColumn, Part], base: DeclaredColumn) -> None:
        self.plan, self.parts, self.base = plan, parts, base
        self.total = _first(parts, "total") or base
        self.additions = [c for part in ("tax", "extra") if (c := _first(parts, part))]
        self.discount = _first(parts, "discount")
        self.net = plan.value(base)

    def write_base(self) -> None:
        plan, base = self.plan, self.base
        if not plan.is_free(base):
            return
        amount = self._sum_of_lines() or self._share_of_parents() or self._product()
        if parts := self.parts[base] == "total" and (self.additions or self.discount):
            drawn = amount or make_number(plan, base).make or "0"
            self.net = plan.local("net_amount", f"round({drawn}, {self._digits(base)})")
        if amount and not parts:
            self._write(base, amount)

    def write_rest(self) -> None:
        plan, base = self.plan, self.base
        if self.parts[base] == "total" and not plan.is_free(base) and base.name not in plan.made:
            self.net = f"{plan.value(base)} * {_ROOM_FOR_EXTRAS}"
        for column, part in self.parts.items():
            first = _first(self.parts, part) or column
            if not plan.is_free(column) or (column is base and self.net == plan.value(base)):
                continue
            if (
                first is not column
                and part in ("extra", "tax", "discount")
                and _core(first) != _core(column)
            ):
                self._write(column, "0")  # The total has only the first.
            elif first is not column and part not in ("other", "fee"):
                self._write(column, self._read(first, column))
            elif amount := self._amount(column, part):
                self._write(column, amount)

    def _amount(self, column: DeclaredColumn, part: Part) -> str | None:
        plan = self.plan
        net, total = converted(self.net, self.base, column), self._read(self.total, column)
        paid, refunded = has_reached(plan, "paid"), has_reached(plan, "refunded")
        match part:
            case "total":
                added = "".join(f" + {self._read(each, column)}" for each in self.additions)
                return (
                    net
                    + added
                    + (f" - {self._read(self.discount, column)}" if self.discount else "")
                )
            case "tax":
                return f"{net} * {_tax_fraction(plan) or 'pick([0.05, 0.1, 0.2])'}"
            case "extra":
                return f"{net} * pick([0, 0.05, 0.1])"
            case "discount":
                # In so narrow a column, a discount is a rate and not an amount.
                return None if column.high < 100 else f"{net} * pick({{0: 7, 0.1: 2, 0.2: 1}})"
            case "fee":
                return f"{net} * 0.03" if self.total is self.base and not self.additions else "0"
            case "paid":
                return f"{total} if {paid if paid not in (None, 'false') else 'chance(0.7)'} else 0"
            case "refunded":
                return (
                    f"{total} if {refunded} else 0"
                    if refunded and "refund" in refunded.lower()
                    else "0"
                )
            case "due" if settled := _first(self.parts, "paid"):
                return f"{total} - {self._read(settled, column)}"
            case "due":
                return f"0 if {paid if paid not in (None, 'false') else 'chance(0.7)'} else {total}"
        rate = _plain_number(plan, "^(tax_)?rate$")
        if rate and plan.is_a("tax") and column.is_named("fees|base|taxable"):
            return f"{net} / ({_fraction(plan, rate)} or 1)"
        return net if column.is_named("fees|base|gross") else "0"

    def _read(self, source: DeclaredColumn, target: DeclaredColumn) -> str:
        return converted(self.plan.value(source), source, target)

    def _digits(self, column: DeclaredColumn) -> int:
        return min(column.digits, MONEY_DIGITS)

    def _write(self, column: DeclaredColumn, amount: str) -> None:
        amount = f"round({amount}, {self._digits(column)})" if amount != "0" else amount
        amount = f"max({amount}, {number(column.low)})" if column.low > 0 else amount
        amount = f"min({amount}, {number(column.high)})" if column.high < 10**6 else amount
        self.plan.made[column.name] = Made(amount, "amount")

    def _product(self) -> str | None:
        if factors := _factors(self.plan):
            return f"{self._read(factors[0], self.base)} * {self.plan.value(factors[1])}"
        return None

    def _sum_of_lines(self) -> str | None:
        lines = _lines_of(self.plan)
        if lines is None or lines.each is None:
            return None
        # The lines' tax is left out only where this row adds its own.
        wanted: tuple[Part, ...] = ("net", "total") if self.additions else ("total", "net")
        if source := _first(_parts(lines), *wanted):
            name = source.name
        elif factors := _factors(lines):
            source = factors[0]
            name = lines.local("cost", " * ".join(map(lines.value, factors)))
        else:
            return None
        summed = f"{self.plan.children(lines, lines.each)} | sum(attribute={name!r})"
        return converted(summed, source, self.base)

    def _share_of_parents(self) -> str | None:
        """The rows that refer to one payment divide its amount, so together they stay within it."""
        plan, scale = self.plan, 10 ** self._digits(self.base)
        is_summed = plan.each and _lines_of(plan.plans[plan.each.table]) is plan
        if is_summed or (_factors(plan) and not plan.is_a(_REFUNDS)):
            return None
        limits, is_sure = [], False
        for link, parent in plan.parents:
            parts = _parts(parent)
            whole = _first(parts, "tax") if plan.is_a("tax") else _first(parts, "total", "net")
            is_event = parent.is_a(f"{vocabulary.EVENTS}|{_SHARES}|{vocabulary.LINES}")
            if whole and is_event and not parent.is_a("tax"):
                amount = converted(field_of(plan.parent(link), whole.name), whole, self.base)
                share = f"round({amount} * {scale}, 4)" if scale > 1 else f"({amount})"
                share += f" // ({plan.siblings(link)} | length)"
                limits.append(plan.unless_null(link, share, "10**9"))
                is_sure |= plan.is_filled(link)
        if not limits:
            return None
        limits += [] if is_sure else [f"({make_number(plan, self.base).make}) * {scale}"]
        amount = f"min({', '.join(limits)})" if limits[1:] else limits[0]
        factors = ["pick([1, 1, 0.5, 0.25])"] if plan.is_a(_REFUNDS) else []
        factors += [str(_ROOM_FOR_EXTRAS)] if self.additions else []
        amount = f"{amount} * {' * '.join(factors)} // 1" if factors else amount
        return f"{amount} / {scale}" if scale > 1 else amount
