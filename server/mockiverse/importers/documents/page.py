"""What reading one file gives."""

import re
from dataclasses import dataclass, field

NO_OCR = "any text in pictures was left out, since there is no OCR"
NO_EMBEDDED_FILES = "embedded files were left out; add them as documents of their own"


@dataclass(frozen=True)
class Page:
    """The text of one converted file."""

    title: str
    text: str
    """Markdown."""
    attachments: dict[str, str] = field(default_factory=dict)
    """The names that the page gives to the files that it links to, by their relative paths."""
    remarks: list[str] = field(default_factory=list)
    """What was left out or guessed."""


class UnreadableError(Exception):
    """Why a file is skipped, in words that suit one file or several."""


def first_heading(markdown: str) -> str:
    heading = re.match(r"#+ (.+)", markdown)
    return heading[1] if heading else ""
