"""Tells a secret by the look of its values, whatever its column is called."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from mockiverse.core.names import words
from mockiverse.domains.secrets.names import (
    ACCOUNTS,
    CARDS,
    HASHES,
    KEYS,
    NATIONAL_IDS,
    PASSWORDS,
    Candidate,
    secret_by_name,
    sounds_secret,
)

# Nothing harmless looks like these, so one of them anywhere in a value is enough.
_UNMISTAKABLE = [
    (
        HASHES,
        r"\$(2[abxy]?\$\d\d|argon2(id|i|d)|scrypt|pbkdf2[\w-]*|apr1|[1567y])\$[\w./$=,+-]{16}",
    ),
    (HASHES, r"\$[PHS]\$[\w./]{31}|\{(S?SHA\d*|S?MD5|bcrypt)\}\S{16}|SCRAM-SHA-\d+\$"),
    (HASHES, r"pbkdf2[_:]sha\d+[$:]\d|scrypt:\d+:\d|\nAQAAAA[\w+/]{60}|\n\*[0-9A-F]{40}\n"),
    (KEYS, r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY"),
    (KEYS, r"eyJ[\w-]{8,400}\.eyJ[\w-]{8,2000}\.[\w-]{8}"),
    (KEYS, r"[sr]k_(live|test)_\w{10}|whsec_\w{16}|gh[pousr]_[A-Za-z0-9]{30}|github_pat_\w{22}"),
    (KEYS, r"glpat-[\w-]{20}|xox[abeprs]-\d[\w-]{9}|\bA[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{35}"),
    (KEYS, r"\bsk-[a-z0-9-]{0,12}(?=[\w-]{0,20}[A-Z])[\w-]{30}|SG\.[\w-]{20,24}\.[\w-]{30}"),
    (KEYS, r"\b(hf|npm|shpat)_[A-Za-z0-9]{30}|ya29\.[\w-]{20}|hooks\.slack\.com/services/\w"),
    (KEYS, r"Bearer (?=[\w.~+/-]{0,40}\d)[\w.~+/-]{20}"),
    (PASSWORDS, r"://[^\s/:@]{0,64}:[^\s/@]{1,128}@\w"),
    (NATIONAL_IDS, r"(SSN|ssn)\D{0,12}\d{3}-\d\d-\d{4}\b"),
]
_GROUPED_CARD = re.compile(r"(?<![\w-])\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?![\w-])")
_PLAIN_CARD = re.compile(r"(?<![\w.-])\d{14,19}(?![\w-]|\.\d)")
_CARD_ISSUERS = re.compile(
    r"3[0689]\d{12}|3[47]\d{13}|(4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}(\d{3})?"
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: \d{1,3})?)\b")
# These have no check digit worth trusting, so most of a column's values must be one.
_NATIONAL_ID = re.compile(
    r"\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d"
)
_RANDOM = re.compile(r"(?=(.*\d){2})(?=(.*[a-z]){5})(?=(.*[A-Z]){5})[\w+/-]{32,128}={0,2}")
_PUBLIC = re.compile(
    r"\b(\w*id|ids|ref|reference|url|uri|path|slug|name|title|checksum|etag|hash|digest|sha\d*|md5"
    r"|fingerprint|public|pub|address|wallet|cursor|sku|key)\b"
)
# A setting inside a value: in JSON or a Python dict, on a line of YAML, or in a URL or a DSN.
_SETTINGS = [
    re.compile(r"""["']([\w.-]{2,40})["'] ?: ?["']([^"'\n]{1,200})["']"""),
    re.compile(r"(?m)^ {0,16}:?([\w.-]{2,40}): (\S{1,200})$"),
    re.compile(r"\b([\w.]{2,40})=([^\s;&,]{1,200})"),
]
_MOST_SETTINGS = 2_000


def secret_by_values(column: Candidate) -> str | None:
    """The kind of secret, if the column holds any."""
    if not column.values:
        return None
    text = "\n".join(["", *column.values, ""])
    if _mostly_pass(_card_numbers(text), _is_card_number):
        return CARDS
    if not column.is_text:
        return None
    for kind, pattern in _UNMISTAKABLE:
        if re.search(pattern, text):
            return kind
    if _mostly_pass(_IBAN.findall(text), _is_iban):
        return ACCOUNTS
    spread = column.values[:: len(column.values) // 200 + 1]
    if _mostly_pass(spread, _NATIONAL_ID.fullmatch):
        return NATIONAL_IDS
    is_public = column.is_key or _PUBLIC.search(" ".join(words(column.name)))
    if not is_public and _mostly_pass(spread, _is_random):
        return KEYS
    return secret_among(setting for pattern in _SETTINGS for setting in pattern.findall(text))


def may_quote(column: str, value: str) -> bool:
    """Whether a message may show a value, before its column as a whole has been judged."""
    return not (sounds_secret(column) or secret_by_values(Candidate(column, [value])))


def secret_among(settings: Iterable[tuple[str, str]]) -> str | None:
    """The kind of secret, if one of these names and values is one."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for name, value in settings:
        if name in by_name or len(by_name) < _MOST_SETTINGS:
            by_name[name].append(value)
    # Alone, `key` is as often the name of a setting, and `hash` that of a file.
    found = (secret_by_name(Candidate(n, values, is_key=True)) for n, values in by_name.items())
    return next(filter(None, found), None)


def _mostly_pass(values: Sequence[str], test: Callable[[str], object]) -> bool:
    """Some numbers pass a check by chance, such as one in ten for a card's."""
    return sum(bool(test(value)) for value in values) > 0.6 * len(values)


def _card_numbers(text: str) -> list[str]:
    grouped = [re.sub(r"\D", "", match[0]) for match in _GROUPED_CARD.finditer(text)]
    return grouped or _PLAIN_CARD.findall(text)


def _is_card_number(digits: str) -> bool:
    """By its issuer's prefix and Luhn's check (ISO/IEC 7812)."""
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return (
        bool(_CARD_ISSUERS.fullmatch(digits))
        and sum(sum(divmod(n, 10)) for n in weighted) % 10 == 0
    )


def _is_iban(text: str) -> bool:
    """By the check of ISO 13616."""
    plain = text.replace(" ", "")
    return int("".join(str(int(sign, 36)) for sign in plain[4:] + plain[:4])) % 97 == 1


def _is_random(value: str) -> bool:
    """Long, and changing between capitals, small letters and digits more often than words do."""
    runs = re.findall(r"[A-Z]+|[a-z]+|\d+", value) if len(value) <= 130 else []
    return len(runs) * 2.2 > len(value) and bool(_RANDOM.fullmatch(value))
