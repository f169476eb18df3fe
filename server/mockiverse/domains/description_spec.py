"""The domain file's words for the rows of a request. See docs/writing-a-domain.md."""

from typing import Annotated

from mockiverse.domains.spec_part import Names, Part, short_for

Cell = str | int | float | None


class DescriptionSpec(Part):
    """A noun phrase for rows. It means those that have its values, and pass its `where`."""

    words: str
    """With `{relation}` for a parent and `{column}` for a value, also as `{relation.column}`.

    Either may end in a form: `.bare` for a name with no noun, `.lower` for a value in lower case,
    `.month` for a date's month, or `.latest` for "most recent" by that date.
    """
    where: dict[str, Cell | list[Cell]] = {}
    """What its other words mean, as `open` may: for columns, the value or values that they have."""


class GroupSpec(DescriptionSpec):
    """Rows that people ask for an action on, all at once."""

    asked: Names = []
    """Clauses for this group, in the place of the action's own."""
    whole: bool = False
    """Nobody would spare one of its rows, as when the words say that a branch is closing."""


Description = Annotated[DescriptionSpec, short_for("words", str | DescriptionSpec)]
Group = Annotated[GroupSpec, short_for("words", str | GroupSpec)]


class DescribedSpec(Part):
    """How requests speak of a table's rows."""

    named: str | None = None
    """The words around a name or a code, as in `the {} team`. By default only a code has a noun."""
    one: list[Description] = []
    """Ways to pick out a row without naming it, as in `{customer}'s order of {order_date}`."""
    above: dict[str, str] = {}
    """By column: words for the rows of a group that are above a sum, as in `any order over £{}`."""
