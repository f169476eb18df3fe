"""Reads VAKRA's JSON files. Python wrote them, so they may contain a bare NaN."""

import json
from pathlib import Path
from typing import Any

from mockiverse.core import limits
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.files import read_text
from mockiverse.core.values import check_nesting


def read_json(path: Path) -> Any:
    if path.stat().st_size > limits.DOCUMENT_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {limits.DOCUMENT_FILE_BYTES:,} bytes.")
    try:
        content = json.loads(read_text(path), parse_constant=lambda _: None)
        check_nesting(content)
    except (ValueError, RecursionError, ToolError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    return content
