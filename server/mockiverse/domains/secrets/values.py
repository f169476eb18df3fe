"""Recognises a secret by its values, whatever its column is called."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from mockiverse.domains.secrets.check_digits import is_card_number, is_iban, is_national_id
from mockiverse.domains.secrets.names import (
    ACCOUNTS,
    CARDS,
    ENCRYPTED,
    HASHES,
    KEYS,
    NATIONAL_IDS,
    PASSWORDS,
    Candidate,
    secret_by_name,
    sounds_secret,
)
from mockiverse.domains.secrets.randomness import holds_random_tokens

PRIVATE_KEY = r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
# Nothing harmless looks like these, so one of them anywhere in a column is enough.
# Each starts with a literal, which `re` searches for many times faster than for an alternation.
UNMISTAKABLE = {
    HASHES: [
        r"\$(2[abxy]?\$\d\d|argon2(id|i|d)|scrypt|pbkdf2[\w-]*|apr1|[1567y])\$[\w./$=,+-]{16}",
        r"\$[PHS]\$[\w./]{31}",
        r"\{(S?SHA\d*|S?MD5|bcrypt)\}\S{16}",
        *(r"SCRAM-SHA-\d+\$", r"pbkdf2[_:]sha\d+[$:]\d", r"scrypt:\d+:\d"),
        *(r"\nAQAAAA[\w+/]{60}", r"\n\*[0-9A-F]{40}\n"),
    ],
    KEYS: [
        PRIVATE_KEY,
        r"eyJ[\w-]{8,400}\.eyJ[\w-]{8,2000}\.[\w-]{8}",
        *(r"k_(?<=[sr]k_)(live|test)_\w{10}", r"whsec_\w{16}", r"gh[pousr]_[A-Za-z0-9]{30}"),
        *(r"github_pat_\w{22}", r"glpat-[\w-]{20}", r"xox[abeprs]-\d[\w-]{9}", r"AIza[\w-]{35}"),
        r"IA(?<=\bA[KS]IA)[A-Z0-9]{16}\b",
        r"sk-(?<=\bsk-)[a-z0-9-]{0,12}(?=[\w-]{0,20}[A-Z])[\w-]{30}",
        r"_((?<=\bhf_)|(?<=\bnpm_)|(?<=\bshpat_))[A-Za-z0-9]{30}",
        *(r"SG\.[\w-]{20,24}\.[\w-]{30}", r"ya29\.[\w-]{20}", r"hooks\.slack\.com/services/\w"),
        r"Basic (?=[\w+/]{0,60}[\d=])(?=[\w+/]{0,60}[a-z][A-Z])[A-Za-z0-9+/]{16}",
        # A link that resets a password or confirms an address, as in a copy of an email.
        r"://\S{1,200}?(reset|recover|confirm|verif|activat|invit|magic)[\w/?&-]{0,40}[/=]"
        r"([A-Za-z0-9]{24}|[\da-f]{8}(-[\da-f]{4}){3}-)",
        r"Bearer (?=[\w.~+/-]{0,40}\d)[\w.~+/-]{20}",
    ],
    PASSWORDS: [r"://[^\s/:@]{0,64}:[^\s/@]{1,128}@\w"],
    NATIONAL_IDS: [rf"{name}\D{{0,12}}\d{{3}}-\d\d-\d{{4}}\b" for name in ("SSN", "ssn")],
    # Ciphertext with its initialization vector, as Rails stores it.
    ENCRYPTED: [r'"iv": ?"[\w+/]{16}'],
}
SHORTEST_UNMISTAKABLE = 12
_GROUPED_CARD = re.compile(r"\d(?<![\w-].)\d{3}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?![\w-])")
_PLAIN_CARD = re.compile(r"(?<![\w.-])\d{14,19}(?![\w-]|\.\d)")
_IBAN = re.compile(
    r"[A-Z](?<!\w.)[A-Z]\d\d(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: \d{1,3})?)\b"
)
# Known by their form alone: the United States, the United Kingdom, Brazil, Italy and India.
_NATIONAL_ID = re.compile(
    r"\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d"
    r"|[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]|[A-Z]{3}P[A-Z]\d{4}[A-Z]"
)
# A setting inside a value: in JSON or a Python dict, on a line of YAML, or in a URL or a DSN.
_SETTINGS = [
    re.compile(r"""["']([\w.-]{2,40})["'] ?: ?["']([^"'\n]{1,200})["']"""),
    re.compile(r"(?m)^ {0,16}:?([\w.-]{2,40}): (\S{1,200})$"),
    re.compile(r"\b([\w.]{2,40})=(?!=)([^\s;&,]{1,200})"),
    # In any other notation, such as XML or PHP's, only a long token is taken for a value.
    re.compile(r"\b(\w{2,40})[^\w\s]{1,8}(?:value>|s:\d+:.)?(?=[a-zA-Z]{0,19}\d)(\w{20,200})"),
]
_MOST_SETTINGS = 2_000
_MOST_NUMBERS = 2_000
_FEWEST_FOR_CHECK_DIGITS = 5


def secret_by_values(column: Candidate) -> str | None:
    """The kind of secret, if the column holds any."""
    if not column.values:
        return None
    text = "\n".join(["", *column.values, ""])
    if _mostly_pass(_grouped_cards(text) or _PLAIN_CARD.findall(text), is_card_number):
        return CARDS
    sample = column.sample
    if len(sample) >= _FEWEST_FOR_CHECK_DIGITS and _mostly_pass(sample, is_national_id):
        return NATIONAL_IDS
    if not column.is_text:
        return None
    if kind := unmistakable_secret(text):
        return kind
    if _mostly_pass(_IBAN.findall(text), is_iban):
        return ACCOUNTS
    if _mostly_pass(sample, _NATIONAL_ID.fullmatch):
        return NATIONAL_IDS
    if holds_random_tokens(column, sample):
        return KEYS
    return secret_among(setting for pattern in _SETTINGS for setting in pattern.findall(text))


def unmistakable_secret(text: str) -> str | None:
    """The kind of secret, if there is one in this text. Each value has a line end on both sides."""
    for kind, patterns in UNMISTAKABLE.items():
        if any(re.search(pattern, text) for pattern in patterns):
            return kind
    return None


def secret_in_batches(batches: Iterable[str]) -> str | None:
    """The kind of secret that is anywhere in a long column, given as batches of its text."""
    cards: list[str] = []
    ibans: list[str] = []
    for text in batches:
        if kind := unmistakable_secret(text):
            return kind
        cards += _grouped_cards(text) if len(cards) < _MOST_NUMBERS else []
        ibans += _IBAN.findall(text) if len(ibans) < _MOST_NUMBERS else []
    if _mostly_pass(cards, is_card_number):
        return CARDS
    return ACCOUNTS if _mostly_pass(ibans, is_iban) else None


def may_quote(column: str, value: str) -> bool:
    """Whether a message may show a value, before its column as a whole has been judged."""
    return not (sounds_secret(column) or secret_by_values(Candidate(column, [value])))


def secret_among(settings: Iterable[tuple[str, str]]) -> str | None:
    """The kind of secret, if one of these names and values is one."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for name, value in settings:
        if name in by_name or len(by_name) < _MOST_SETTINGS:
            by_name[name].append(value)
    # `is_key` turns off the rules for a bare `key` or `hash`, which are usually harmless here.
    found = (secret_by_name(Candidate(n, values, is_key=True)) for n, values in by_name.items())
    return next(filter(None, found), None)


def _mostly_pass(values: Sequence[str], test: Callable[[str], object]) -> bool:
    """Some numbers pass a check by chance, such as one in ten for a card's."""
    return sum(bool(test(value)) for value in values) > 0.6 * len(values)


def _grouped_cards(text: str) -> list[str]:
    return [re.sub(r"\D", "", match[0]) for match in _GROUPED_CARD.finditer(text)]
