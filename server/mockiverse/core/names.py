"""Turns any name into words and identifiers, and finds the name that a caller meant."""

import difflib
import hashlib
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

# Providers allow 64 characters. This leaves room for a client's prefix, such as
# `mcp__mockiverse__`.
TOOL_NAME_LENGTH = 47
# Of a tool or a parameter. The strictest providers allow no more.
DESCRIPTION_LENGTH = 1024

_ROW_HASHER = hashlib.blake2b(digest_size=16)
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def words(name: str) -> list[str]:
    """`BillingPostalCode` and `billing_postal-code` both give billing, postal, code."""
    return re.findall(r"[^\W_]+", _CAMEL_HUMP.sub(" ", unicodedata.normalize("NFC", name)).lower())


def folded(name: str) -> str:
    """The same for `credit_note`, `Credit Note` and `creditNote`."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFC", name)).casefold()


def slug(text: str) -> str:
    """Lower-case ASCII words joined by underscores. Never empty."""
    from anyascii import anyascii  # imported late, to keep `--help` quick

    return "_".join(re.findall(r"[a-z0-9]+", anyascii(text).lower())) or f"x{digest(text, 4)}"


def snake_case(name: str) -> str:
    """`slug`, which also splits at capitals: `BillingCode` gives `billing_code`."""
    return slug(" ".join(words(name)))


def digest(text: str | bytes, length: int) -> str:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return hashlib.sha256(data).hexdigest()[:length]


def hash_of_row(row: tuple[object, ...]) -> int:
    """A number, so that the sum for many rows does not depend on their order."""
    hasher = _ROW_HASHER.copy()  # which is quicker than making one
    hasher.update(ascii(row).encode())
    return int.from_bytes(hasher.digest())


def shorten(name: str, length: int = TOOL_NAME_LENGTH) -> str:
    """Cut a long name, ending it with a hash so that it stays distinct."""
    if len(name) <= length:
        return name
    return f"{name[: length - 7].rstrip('_')}_{digest(name, 6)}"


def numbered(name: str, start: int = 2) -> Iterator[str]:
    """`name`, `name_2`, `name_3` and so on, for the caller to take the first that is free."""
    yield name
    yield from (f"{name}_{number}" for number in itertools.count(start))


def settle_clashes(wanted: Mapping[str, str]) -> dict[str, str]:
    """Map each original name to its wanted name, adding a hash where several want the same one.

    A name that is already spelled as wanted gets no hash. The order of the names does not matter.
    """
    demand = Counter(wanted.values())
    return {
        original: name if demand[name] == 1 or name == original else f"{name}_{digest(original, 4)}"
        for original, name in wanted.items()
    }


def nearest(name: str, candidates: Iterable[str], count: int = 3) -> list[str]:
    """The candidates most like a mistaken name, best first."""
    folded = {candidate.lower(): candidate for candidate in candidates}
    wanted = name.lower()[:100]
    # A missing prefix is the most common mistake, and difflib gives it a low score.
    ending = sorted((known for known in folded if f"_{known}".endswith(f"_{wanted}")), key=len)
    close = difflib.get_close_matches(wanted, folded, count, cutoff=0.55)
    return [folded[known] for known in dict.fromkeys([*ending, *close])][:count]


def hint(name: str, candidates: Iterable[str], plural: str) -> str:
    """A sentence that helps a caller who sent the wrong name."""
    known = list(candidates)
    if not known:
        return f"There are no {plural}."
    close = nearest(name, known)
    if close:
        return f"Did you mean {listing(close, 'or')}?"
    more = f" and {len(known) - 20} more" if len(known) > 20 else ""
    return f"The {plural} are: {', '.join(known[:20])}{more}."


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def clip(text: str, length: int) -> str:
    """Cut prose to a length, between words where it can."""
    return text if len(text) <= length else text[: length - 3].rsplit(" ", 1)[0] + "..."
