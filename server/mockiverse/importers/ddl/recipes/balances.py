"""Makes an account's balance the sum of its transactions, and gives each a running balance."""

import re

from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes.money import converted, main_amount
from mockiverse.importers.ddl.recipes.numbers import MONEY_DIGITS, capped
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of
from mockiverse.importers.ddl.recipes.stages import opening_dates

_BEFORE = "before|previous|prev|old|opening|start|starting"
_AFTER = "after|running|new|closing|end|ending|current|resulting"
_BALANCE = re.compile(
    f"(({_BEFORE}|{_AFTER}|available|account)_)?balance(_({_BEFORE}|{_AFTER}))?(_cents)?"
)
_DEBITS = re.compile("debit|dr|withdraw[a-z]*|out[a-z]*|expense|spend|purchase|fee", re.IGNORECASE)
_LEAST_ROOM = 10**6


def settle_balances(entries: Plan) -> None:
    """For a table of amounts under an account. The account's other amounts are settled already."""
    amount, running = main_amount(entries), _balances(entries)
    is_ledger = entries.is_a("transaction|entry|ledger|movement")
    is_ledger |= any(column.is_named("running|after|before") for column in running)
    accounts = [(k, p) for k, p in entries.parents if entries.is_filled(k) and not main_amount(p)]
    accounts = [
        (link, parent)
        for link, parent in accounts
        if _balances(parent) or (running and parent.is_a("account|wallet"))
    ]
    if not (amount and is_ledger and accounts):
        return
    link, account = min(accounts, key=lambda pair: not pair[1].is_a("account|wallet"))
    if account.free("opening_balance") in account.let:
        return  # Another table holds its transactions.
    rows, change = account.children(entries, link), _change(entries, amount)
    # An account opens with enough for all of its debits, so no balance is negative.
    debits = f"{rows} | map(attribute={change!r}) | select('lt', 0) | sum"
    opening = account.local("opening_balance", f"0 - ({debits})")
    for column in _balances(account):
        total = f" + {rows} | sum(attribute={change!r})" * (not column.is_named(_BEFORE))
        _write(account, column, f"({opening}{total})", amount)
    if running:
        after = _balance_after(entries, link, change, opening)
        for column in running:
            value = f"({after} - {change})" if column.is_named(_BEFORE) else after
            _write(entries, column, value, amount)


def _balances(plan: Plan) -> list[DeclaredColumn]:
    return [
        column
        for column in plan.table.columns.values()
        if column.is_number and _BALANCE.fullmatch(column.label) and not column.values
        if plan.is_unconstrained(column) and column.low <= 0 and column.high >= _LEAST_ROOM - 1
    ]


def _change(entries: Plan, amount: DeclaredColumn) -> str:
    """The name of the amount with its sign, which is negative where a type says `debit`."""
    for column in entries.table.columns.values():
        if debits := [value for value in column.values or [] if _DEBITS.fullmatch(str(value))]:
            sign = f"(-1 if {entries.value(column)} in {debits!r} else 1)"
            return entries.local("change", f"{entries.value(amount)} * {sign}")
    return entries.local("change", entries.value(amount))


def _balance_after(entries: Plan, link: ForeignKey, change: str, opening: str) -> str:
    account, parent = entries.plans[link.table], entries.parent(link)
    rows = account.children(entries, link)
    for date in opening_dates(entries)[:1]:
        rows += f" | sort(attribute={entries.local('entered_at', entries.value(date))!r})"
    totals = account.local("balances", f"running_totals({rows}, {change!r}, {opening})")
    return entries.local("after_change", f"{field_of(parent, totals)}[{entries.special('row')}]")


def _write(plan: Plan, column: DeclaredColumn, value: str, amount: DeclaredColumn) -> None:
    digits = min(column.digits, MONEY_DIGITS)
    # Adding 0 turns the -0.0 of a rounding error into 0.
    make = capped(column, f"round({converted(value, amount, column)}, {digits}) + 0")
    plan.made[column.name] = Made(make, "amount")
    plan.nulls.pop(column.name, None)
