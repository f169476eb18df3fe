"""Replaces the keys and passwords in a document, where there is no column to hide."""

import re
from typing import Any

from mockiverse.domains.secrets.names import KEYS
from mockiverse.domains.secrets.values import PRIVATE_KEY, UNMISTAKABLE

HIDDEN = "[hidden]"

# The patterns for columns match only the start of a key. These take the rest of it too.
_REST = r"[\w/=+-]*(\.[\w/=+-]+)*"
_KEYS = [re.compile(f"{key}{_REST}") for key in UNMISTAKABLE[KEYS] if key != PRIVATE_KEY]
_KEY_BLOCK = re.compile(
    rf"({PRIVATE_KEY}[A-Z ]*-----\s+)(?:[\w-]+: .*\s+)*(?:[\w+/=]{{20,}}\s+)+[\w+/=]*"
)
# Manuals are full of URLs with a placeholder for the password.
_URL_PASSWORD = re.compile(
    r"(://[^\s/:@]{0,64}:)(?![<${*\[]|(?i:\w*pass\w*|secret|pwd?)@)[^\s/@]{1,128}(?=@\w)"
)


def redacted(value: Any) -> Any:
    """Text, or a JSON value that holds some."""
    if isinstance(value, dict):
        return {key: redacted(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(redacted, value))
    if not isinstance(value, str):
        return value
    for key in _KEYS:
        value = key.sub(HIDDEN, value)
    value = _KEY_BLOCK.sub(rf"\1{HIDDEN}", value)
    return _URL_PASSWORD.sub(rf"\1{HIDDEN}", value)
