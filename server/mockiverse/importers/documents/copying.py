"""Copies a user's documents into a domain. HTML, PDF and docx are stored as extracted text."""

import errno
import posixpath
import tempfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

import orjson

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import JSON_LINES_SUFFIXES
from mockiverse.core.names import clip, listing
from mockiverse.core.text_files import TextFile, bare_json
from mockiverse.core.values import to_json
from mockiverse.documents.corpus import SUFFIXES, TEXT_KEYS, read_documents
from mockiverse.domains.secrets.redaction import HIDDEN, redacted
from mockiverse.domains.secrets.values import unmistakable_secret
from mockiverse.importers.documents.page import Page, UnreadableError
from mockiverse.importers.documents.unpacking import Unpacker
from mockiverse.importers.sources.table import Report

_HTML = (".html", ".htm", ".xhtml")
DOCUMENT_SUFFIXES = (*SUFFIXES, *_HTML, ".pdf", ".docx")
_FIELDS = ("_id", "id", "doc_id", "title", "metadata")
_KINDS = "Markdown, text, HTML, PDF, docx or JSON Lines"


def copy_documents(
    source: Path, folder: Path, notes: list[str], report: Report, encoding: str | None = None
) -> None:
    """`folder` is new, and is thrown away if this fails."""
    if not source.exists():
        raise InputError(f"There is no file or folder {source} to take documents from.")
    skipped: dict[str, list[str]] = defaultdict(list)
    writer = _DocumentWriter(folder, encoding)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacker = Unpacker(
            DOCUMENT_SUFFIXES,
            Path(scratch),
            lambda name, reason: skipped[reason].append(name),
        )
        files = unpacker.files(source)
        # Pages first, since they name their attachments.
        names = sorted(files, key=lambda name: not name.lower().endswith(_HTML))
        for number, name in enumerate(names, start=1):
            report(f"Reading document {number:,} of {len(names):,}")
            try:
                writer.add(name, files[name])
            except UnreadableError as error:
                skipped[str(error)].append(name)
    said = [f"Skipped {listing(names)}: {reason}." for reason, names in skipped.items()]
    if others := unpacker.others:
        said.append(f"Skipped what is not a document ({_KINDS}): {clip(', '.join(others), 200)}")
    if not writer.ids:
        lack = f"{source} has no documents. They are {_KINDS} files with some text."
        raise InputError(" ".join([lack, *said]))
    notes += said
    notes += [f"{clip(listing(names), 200)}: {remark}." for remark, names in writer.remarks.items()]


class _DocumentWriter:
    def __init__(self, folder: Path, encoding: str | None) -> None:
        self.ids: set[str] = set()
        self.remarks: dict[str, list[str]] = defaultdict(list)
        """What was left out or guessed, with the files that it is true of."""
        self._folder, self._encoding = folder, encoding
        self._attachments: dict[str, str] = {}

    def add(self, name: str, path: Path) -> None:
        if name != name.encode(errors="replace").decode():
            raise UnreadableError("a name that is not valid text; rename it")
        if path.stat().st_size > limits.DOCUMENT_FILE_BYTES:
            limit = f"{limits.DOCUMENT_FILE_BYTES:,} bytes"
            raise UnreadableError(f"over the limit of {limit}; split it")
        if path.suffix.lower() in SUFFIXES:
            self._add_text(name, path)
        else:
            self._add_page(name, _convert(name, path, self._encoding))

    def _add_text(self, name: str, path: Path) -> None:
        """It is stored as UTF-8, so that its encoding is decided only once."""
        draft = self._folder.with_name(f".{self._folder.name}.document{path.suffix}")
        try:
            file = TextFile(path, self._encoding, name)
            text = file.read().replace("\0", "")
            draft.write_bytes((bare_json(text) if _is_json(path) else text).encode())
            ids = {document.id for document in read_documents({name: draft})}
            remarks = [*file.decoding.remarks, *_unread_fields(draft), *_redact(draft)]
            draft.replace(self._place(name, ids))
        except InputError as error:
            raise UnreadableError(str(error).replace(str(draft), name).rstrip(".")) from None
        finally:
            draft.unlink(missing_ok=True)
        for remark in remarks:
            self.remarks[remark].append(name)

    def _add_page(self, name: str, page: Page) -> None:
        within = posixpath.dirname(name)
        self._attachments |= {posixpath.join(within, p): n for p, n in page.attachments.items()}
        title = self._attachments.get(name) or page.title or PurePosixPath(name).stem
        record = to_json({"_id": name, "title": title, "text": page.text.replace("\0", "")})
        path = self._place(f"{name}.jsonl", {name} if page.text else set())
        path.write_bytes(record + b"\n")
        for remark in (*page.remarks, *_redact(path)):
            self.remarks[remark].append(name)

    def _place(self, name: str, ids: set[str]) -> Path:
        """An empty file for these documents."""
        if not ids:
            raise UnreadableError("there is no text")
        if repeated := ids & self.ids:
            raise UnreadableError(f"another file has the id {min(repeated)}; give each its own")
        path = self._folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError as error:
            if error.errno not in (errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EINVAL):
                raise
            raise UnreadableError(
                f"its path cannot be used ({error.strerror}); rename it"
            ) from None
        self.ids |= ids
        return path


def _is_json(path: Path) -> bool:
    return path.suffix.lower() in JSON_LINES_SUFFIXES


def _redact(path: Path) -> list[str]:
    """Hide the keys in a stored file. Returns what to tell the user."""
    text = path.read_bytes().decode()
    if not unmistakable_secret(text):
        return []
    records = map(_redacted_record, text.split("\n"))
    safe = "\n".join(records) if _is_json(path) else redacted(text)
    path.write_bytes(safe.encode())
    advice = "to show one, edit the copy in the home's `documents` folder"
    return [f"replaced keys or passwords with {HIDDEN}; {advice}"] if safe != text else []


def _redacted_record(line: str) -> str:
    record = orjson.loads(line) if unmistakable_secret(line) else None
    return line if (safe := redacted(record)) == record else to_json(safe).decode()


def _unread_fields(path: Path) -> list[str]:
    if not _is_json(path):
        return []
    unread: dict[str, None] = {}
    with path.open("rb") as lines:
        for record in map(orjson.loads, (line for line in lines if line.decode().strip())):
            fields = {key.strip().lower(): key for key, value in record.items() if value}
            texts = [key for key in TEXT_KEYS if key in fields]
            unread |= {k: None for low, k in fields.items() if low not in (*_FIELDS, *texts[:1])}
    advice = "put what should be searched in `text`, and the rest in `metadata`"
    return [f"left out the fields {clip(listing(list(unread)), 200)}; {advice}"] if unread else []


def _convert(name: str, path: Path, encoding: str | None) -> Page:
    suffix = path.suffix.lower()
    try:
        if suffix == ".pdf":
            from mockiverse.importers.documents.pdf import read_pdf

            return read_pdf(path)
        from mockiverse.importers.documents.markup import read_html
        from mockiverse.importers.documents.word import read_docx

        return read_docx(path) if suffix == ".docx" else read_html(name, path, encoding)
    except (UnreadableError, PermissionError):
        raise
    except InputError as error:
        raise UnreadableError(str(error).rstrip(".")) from None
    except RecursionError:
        raise UnreadableError("nested too deeply, as by tags that are never closed") from None
    except Exception as error:  # the parsers fail in every way on a damaged file
        cause = clip(str(error).rstrip("."), 80) or type(error).__name__
        raise UnreadableError(f"damaged, or not a {suffix} file ({cause}); save it again") from None
