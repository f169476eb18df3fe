"""Finds a shape for `pattern()` whose texts all match a regular expression."""

import re
import string

_PIECE = re.compile(r"(\[\^?\]?(?:\\.|[^\]])*\]|\\.|[^\\])(?:([?*+])|\{(\d+)(,\d*)?\})?\??")
_GROUP = re.compile(
    r"(?<!\\)\((?:\?:)?((?:\\.|[^()|\\])*)(?:\|[^()]*)?\)(?:([?*])|\+|\{(\d+).*?\})?"
)
_POSIX = {"[:digit:]": "0-9", "[:alpha:]": "A-Za-z", "[:alnum:]": "A-Za-z0-9", "[:space:]": r"\s"}
_POSIX |= {"[:upper:]": "A-Z", "[:lower:]": "a-z", r"\z": r"\Z"}
_USUAL_RUN = 6


def python_regex(text: str) -> str:
    for posix, python in _POSIX.items():
        text = text.replace(posix, python)
    return text


def regex_of_like(like: str, wildcards: str, has_classes: bool) -> str:
    marks = dict(zip(wildcards, (".*", "."), strict=True))
    pieces = re.findall(r"\[[^\]]+\]|." if has_classes else ".", like)
    return "^" + "".join(marks.get(p) or (p if p[1:] else re.escape(p)) for p in pieces) + "$"


def shape_for(regex: str, shortest: int, longest: int | None) -> tuple[str, bool] | None:
    """The shape, and whether to put its letters in lower case."""
    try:
        wanted = re.compile(regex)
        for run in (_USUAL_RUN, shortest, 3, 1):
            for lower in (False, True):
                shape = _shape(regex, lower, run)
                fits = max(shortest, 1) <= len(shape) <= (longest or len(shape))
                if fits and all(map(wanted.search, _examples(shape, lower))):
                    return shape, lower
    except (re.error, OverflowError):
        pass
    return None


def _shape(regex: str, lower: bool, run: int) -> str:
    """Takes each first alternative, and leaves out what is optional."""
    flags, count = re.IGNORECASE if regex.startswith("(?i)") else 0, 1
    text = regex.removeprefix("(?i)")
    while count and len(text) < 1000:
        text, count = _GROUP.subn(lambda m: "" if m[2] else m[1] * min(int(m[3] or 1), 50), text)
    letters, shape = string.ascii_lowercase if lower else string.ascii_uppercase, ""
    for piece, mark, least, most in _PIECE.findall(text):
        if piece == "|":
            break
        if piece in ("^", "$", r"\A", r"\Z") or mark == "?":
            continue
        allowed = "".join(re.findall(piece, string.printable, flags))
        times = run if mark else int(least or 1)
        times = max(times, min(run, int(most[1:] or run))) if most else times
        if set(letters) <= set(allowed):
            allowed = "?"
        elif set(string.digits) <= set(allowed):
            allowed = "#"
        shape += (allowed[:1] or piece) * min(times, 255)
    return shape


def _examples(shape: str, lower: bool) -> list[str]:
    fills = zip(string.ascii_uppercase, string.digits * 3, strict=False)
    texts = [shape.replace("?", letter).replace("#", digit) for letter, digit in fills]
    return [text.lower() for text in texts] if lower else texts
