"""Reads documents from Markdown, text and BEIR-style JSON Lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.files import JSON_LINES_SUFFIXES, read_text
from mockiverse.core.values import JsonObject, check_nesting, to_json

SUFFIXES = (".md", ".markdown", ".mdx", ".txt", *JSON_LINES_SUFFIXES)

_HEADING = re.compile(r"\s*(?:---\n(?:.+\n)*?(?:title:(.+)|---\s+# (.+))|# (.+))")
TEXT_KEYS = ("text", "contents", "content", "page_content")
_METADATA_BYTES = 2_000


@dataclass(frozen=True)
class Document:
    """One document, as read from a file or rendered from a template."""

    id: str
    title: str
    text: str
    metadata: JsonObject


def find_files(source: Path) -> tuple[dict[str, Path], list[str]]:
    """The documents' files by relative name, and the names of the files of other kinds."""
    if source.is_file():
        found = {source.name: source}
    else:
        named = {path.relative_to(source).as_posix(): path for path in source.rglob("*")}
        found = {n: p for n, p in sorted(named.items()) if "/." not in f"/{n}" and p.is_file()}
    readable = {name: path for name, path in found.items() if path.suffix.lower() in SUFFIXES}
    return readable, [name for name in found if name not in readable]


def read_documents(files: dict[str, Path]) -> Iterator[Document]:
    """Each document that has any text."""
    origins: dict[str, str] = {}
    for name, path in files.items():
        for origin, document in _read_file(name, path):
            if document.id in origins:
                raise InputError(
                    f"{origin} repeats the id {document.id} of {origins[document.id]}. "
                    "Give each document its own id."
                )
            origins[document.id] = origin
            if document.text or document.title:
                yield document


def title_of(text: str) -> str:
    heading = _HEADING.match(text[:2000])
    return heading[heading.lastindex or 0].strip(" \t#\"'") if heading else ""


def _read_file(name: str, path: Path) -> Iterator[tuple[str, Document]]:
    if path.stat().st_size > limits.DOCUMENT_FILE_BYTES:
        limit = f"{limits.DOCUMENT_FILE_BYTES:,} bytes"
        raise InputError(f"{path} is over the limit of {limit}. Split it into several files.")
    text = read_text(path)
    if "\0" in text:
        raise InputError(f"{path} is not text. Remove it, or save it as UTF-8.")
    if path.suffix.lower() not in JSON_LINES_SUFFIXES:
        yield str(path), Document(name, title_of(text), text.strip(), {})
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            origin = f"{path}, line {number}"
            try:
                yield origin, _from_record(orjson.loads(line), f"{name}:{number}")
            except (ValueError, ToolError) as error:
                reason = error.msg if isinstance(error, orjson.JSONDecodeError) else error
                raise InputError(
                    f'{origin}: {reason}. Each line is an object such as {{"_id": "1", '
                    '"title": "...", "text": "..."}.'
                ) from None


def _from_record(record: Any, default_id: str) -> Document:
    if not isinstance(record, dict):
        raise ValueError("this is not an object")
    check_nesting(record)
    fields = {key.strip().lower(): value for key, value in record.items()}
    text = next((fields[key] for key in TEXT_KEYS if key in fields), 0)
    if not isinstance(text, str | None):
        raise ValueError("it has no text")
    metadata = fields.get("metadata")
    metadata = metadata if isinstance(metadata, dict) else {}
    if len(to_json(metadata)) > _METADATA_BYTES:
        raise ValueError(f"its metadata is over {_METADATA_BYTES:,} bytes")
    ids = (fields.get(key) for key in ("_id", "id", "doc_id"))
    given_id = next((str(value) for value in ids if value not in (None, "")), default_id)
    return Document(
        given_id, str(fields.get("title") or "").strip(), (text or "").strip(), metadata
    )
