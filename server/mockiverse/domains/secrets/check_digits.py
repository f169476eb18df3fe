"""Recognises card numbers, bank accounts and national ids by their check digits."""

import re
from collections.abc import Callable, Iterable
from itertools import cycle

_CARD_ISSUERS = re.compile(
    r"3[0689]\d{12}|3[47]\d{13}|(4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}(\d{3})?"
)
_MONTH_AND_DAY = r"(0[1-9]|1[0-2])[0-3]\d"


def is_card_number(digits: str) -> bool:
    """By its issuer's prefix and Luhn's check (ISO/IEC 7812)."""
    return bool(_CARD_ISSUERS.fullmatch(digits)) and _passes_luhn(digits)


def is_iban(text: str) -> bool:
    """By the check of ISO 13616."""
    plain = text.replace(" ", "")
    return int("".join(str(int(sign, 36)) for sign in plain[4:] + plain[:4])) % 97 == 1


def is_national_id(text: str) -> bool:
    plain = re.sub(r"[ .-]", "", text)
    return any(
        re.fullmatch(form, plain, re.ASCII) and passes(plain) for form, passes in _NATIONAL_IDS
    )


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * weight for digit, weight in zip(reversed(digits), cycle((1, 2))))
    return sum(sum(divmod(number, 10)) for number in doubled) % 10 == 0


def _weighted_sum(digits: str, weights: Iterable[int]) -> int:
    return sum(int(digit) * weight for digit, weight in zip(digits, weights, strict=False))


def _is_brazilian(digits: str) -> bool:
    checks = (_weighted_sum(digits, range(n + 1, 1, -1)) * 10 % 11 % 10 for n in (9, 10))
    return digits[9:] == "".join(map(str, checks))


def _is_chinese(text: str) -> bool:
    total = _weighted_sum(text[:17], (2**power for power in range(17, 0, -1)))
    return text[17] == "10X98765432"[total % 11]


_NATIONAL_IDS: list[tuple[str, Callable[[str], bool]]] = [
    (r"\d{11}", _is_brazilian),
    (rf"\d{{6}}(19|20)\d\d{_MONTH_AND_DAY}\d{{3}}[\dX]", _is_chinese),
    # France
    (r"[12]\d{14}", lambda digits: 97 - int(digits[:13]) % 97 == int(digits[13:])),
    # Poland
    (
        r"\d\d[0-3]\d[0-3]\d{6}",
        lambda digits: _weighted_sum(digits, [1, 3, 7, 9] * 2 + [1, 3, 1]) % 10 == 0,
    ),
    # South Africa
    (rf"\d\d{_MONTH_AND_DAY}\d{{4}}[01]\d\d", _passes_luhn),
    # Spain
    (r"\d{8}[A-Z]", lambda text: text[8] == "TRWAGMYFPDXBNJZSQVHLCKE"[int(text[:8]) % 23]),
    # Sweden
    (rf"(19|20)?\d\d{_MONTH_AND_DAY}\d{{4}}", lambda digits: _passes_luhn(digits[-10:])),
]
