"""Words that pick some rows by one of their attributes, with the rows that they pick."""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from mockiverse.core.english import is_plural
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Table
from mockiverse.generation.actions.notices.attributes import Attribute, Sort
from mockiverse.generation.actions.phrasing import written_amount, written_day, written_month
from mockiverse.generation.context import require

_COMPARISONS: dict[Sort, dict[str, Callable[[Any, Any], bool]]] = {
    "number": {
        "more than": operator.gt,
        "at least": operator.ge,
        "less than": operator.lt,
        "at most": operator.le,
    },
    "day": {
        "after": operator.gt,
        "on or after": operator.ge,
        "before": operator.lt,
        "on or before": operator.le,
    },
    "count": {"more than": operator.gt, "at least": operator.ge, "fewer than": operator.lt},
}
_WEIGHTS: dict[Sort, float] = {"name": 3, "text": 1.5, "number": 1, "day": 1, "count": 2}
_RELATED = 1.5


@dataclass(frozen=True)
class Criterion:
    """A test of one attribute."""

    attribute: Attribute
    predicate: str
    """As in `at least 4`."""
    places: frozenset[int]
    value: Any = None
    comparison: str = ""

    @property
    def words(self) -> str:
        return about(self.attribute, self.predicate)

    @property
    def stated(self) -> str:
        is_count = self.attribute.sort == "count"
        return str(self.value) if is_count else stated(self.attribute, self.value)

    @property
    def is_own_name(self) -> bool:
        return self.attribute.sort == "name" and not self.attribute.label and bool(self.value)


class Criteria:
    """For some rows of one table, which are known by their places."""

    def __init__(
        self, table: Table, attributes: Sequence[Attribute], draws: Draws, requested: int
    ) -> None:
        """The first `requested` rows are those that the request is about."""
        self.table, self.attributes, self._draws = table, attributes, draws
        self._requested = requested
        self._names = next((a for a in attributes if a.sort == "name" and not a.label), None)

    def attribute(self, fits: Callable[[Attribute], object]) -> Attribute:
        weights = {a: _WEIGHTS[a.sort] * (_RELATED if a.reads else 1) for a in self.attributes}
        fitting = {attribute: weight for attribute, weight in weights.items() if fits(attribute)}
        require(fitting, "the rows have too few attributes")
        attribute: Attribute = self._draws.pick(fitting)
        return attribute

    def covering(self, place: int, attribute: Attribute, *, may_be_wide: bool = False) -> Criterion:
        """One that this row meets."""
        draws, value = self._draws, attribute.values[place]
        require(attribute.can_state(value), "the row's value cannot be stated")
        if attribute.sort == "day" and draws.chance(0.25):
            month = value.replace(day=1)
            words = f"in {written_month(month)}"
            return self._where(attribute, words, lambda day: day.replace(day=1) == month)
        if attribute.sort in _COMPARISONS:
            bound = self.bound(attribute, place)
            tests = [n for n, test in _COMPARISONS[attribute.sort].items() if test(value, bound)]
            return self.compared(attribute, draws.pick(tests), bound)
        other = draws.pick(attribute.values)
        is_other = other != value and attribute.can_state(other) and attribute.label
        if is_other and may_be_wide and None not in attribute.values and draws.chance(0.4):
            return self._where(attribute, f"not {stated(attribute, other)}", other.__ne__)
        if is_other and draws.chance(0.2):
            words = f"{stated(attribute, value)} or {stated(attribute, other)}"
            return self._where(attribute, words, {value, other}.__contains__)
        if attribute.sort == "name" and attribute.label and draws.chance(0.25):
            return self._same_as_a_row(attribute, value)
        return self.equal(attribute, value)

    def equal(self, attribute: Attribute, value: Any) -> Criterion:
        require(attribute.can_state(value), "the row's value cannot be stated")
        return self._where(attribute, stated(attribute, value), value.__eq__, value)

    def bound(self, attribute: Attribute, place: int) -> Any:
        """A round value at or near this row's."""
        value = attribute.values[place]
        require(value is not None, "the row has no such value")
        if isinstance(value, date):
            return value + timedelta(self._draws.integer(-2, 2))
        if attribute.sort == "count":
            return max(value + self._draws.integer(-1, 1), 2)
        bound = float(f"{value:.2g}")
        # A sum of floats may fall on either side of it.
        require(not (attribute.is_derived and bound in attribute.values), "a sum is on the bound")
        return bound

    def compared(self, attribute: Attribute, comparison: str, bound: Any) -> Criterion:
        test = _COMPARISONS[attribute.sort][comparison]
        words = f"{comparison} {stated(attribute, bound)}"
        return self._where(attribute, words, lambda value: test(value, bound), bound, comparison)

    def phrase(self, criterion: Criterion, *, is_formal: bool = False) -> str:
        """As in `any order whose customer is “Ann”`, or `any order placed by “Ann”`."""
        noun, having = self.table.noun.text, criterion.attribute.having
        if having and criterion.value and not is_formal and self._draws.chance(0.7):
            return f"any {noun} {self._draws.pick(having).replace('{}', criterion.predicate)}"
        return f"{'the' if criterion.is_own_name else 'any'} {noun} {criterion.words}"

    def _same_as_a_row(self, attribute: Attribute, value: str) -> Criterion:
        names = self._names
        alike = [n for n in range(self._requested) if attribute.values[n] == value]
        if not (names and alike and names.can_state(names.values[n := self._draws.pick(alike)])):
            return self.equal(attribute, value)
        words = f"the same as that of the {self.table.noun.text} {stated(names, names.values[n])}"
        return self._where(attribute, words, value.__eq__)

    def _where(
        self,
        attribute: Attribute,
        predicate: str,
        test: Callable[[Any], object],
        value: Any = None,
        comparison: str = "",
    ) -> Criterion:
        places = (n for n, cell in enumerate(attribute.values) if cell is not None and test(cell))
        return Criterion(attribute, predicate, frozenset(places), value, comparison)


def about(attribute: Attribute, predicate: str) -> str:
    if attribute.sort == "count":
        return f"{f'whose {attribute.label}' if attribute.label else 'that'} has {predicate}"
    is_column = attribute.sort in ("number", "text") and not attribute.is_derived
    verb = "are" if is_column and is_plural(attribute.label) else "is"
    return f"whose {attribute.label} {verb} {predicate}" if attribute.label else predicate


def stated(attribute: Attribute, value: Any) -> str:
    if isinstance(value, str):
        return f"“{value}”"
    if isinstance(value, date):
        return written_day(value)
    figure = written_amount(value) if attribute.is_amount else f"{value:,.10g}"
    return f"{figure} {attribute.unit}".strip().replace(" %", "%")


def places_of(criteria: Collection[Criterion]) -> frozenset[int]:
    return frozenset[int]().union(*(criterion.places for criterion in criteria))
