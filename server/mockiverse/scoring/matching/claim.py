"""A value in prose, and how firmly it is put forward as the answer."""

from dataclasses import dataclass
from typing import NamedTuple

from mockiverse.scoring.matching.mentions import Mention

Span = tuple[int, int]


class Strength(NamedTuple):
    """Compared field by field, so each outweighs all that follow it."""

    stands: bool = False
    """Not denied, and no mere bound, operand or repetition of the question."""
    announced: bool = False
    outside_brackets: bool = False
    in_the_lead: bool = False
    stressed: bool = False
    concluded: bool = False
    direct: bool = False


@dataclass
class Claim:
    mention: Mention
    strength: Strength
    statement: Span
    before: str
    after: str
    is_asked: bool
    """Whether the question has this value too."""
    is_a_note: bool
    """Whether its paragraph starts with `Note`."""
    is_spelled_out: bool
    is_listed: bool = False
    """Whether it stands in one list with an expected value."""
