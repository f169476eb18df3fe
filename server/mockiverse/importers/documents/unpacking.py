"""Lists the files of a folder or a zip, and of the zips inside them."""

import lzma
import re
import shutil
import stat
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.documents.corpus import find_files

Skip = Callable[[str, str], None]
"""Takes a file's name, and the reason."""

_CLUTTER = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_NOTION_WRAPPER = re.compile(r"(?:^|(?<=/))(?:[\da-f-]{36}_)?Export\w*-[\da-f-]{36}(?:-Part-\d+)?/")
_NOTION_HASH = re.compile(r" [\da-f]{32}(?=(?:\.\w+)?$|/)")
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError)
_ENCRYPTED, _UTF_8 = 0x1, 0x800


def familiar(name: str) -> str:
    """A path without what Notion adds to the names of its pages."""
    return _NOTION_HASH.sub("", _NOTION_WRAPPER.sub("", unicodedata.normalize("NFC", name)))


class Unpacker:
    """Extracts a zip's members to numbered files in `scratch`, which prevents path traversal."""

    def __init__(self, suffixes: Collection[str], scratch: Path, skip: Skip) -> None:
        self.others: list[str] = []
        """The files of other kinds, which are never unpacked."""
        self._suffixes, self._scratch, self._skip = {*suffixes, ".zip"}, scratch, skip
        self._files: dict[str, Path] = {}
        self._bytes = self._members = self._written = 0

    def files(self, source: Path) -> dict[str, Path]:
        """The files that have one of the suffixes, by their path in the folder or zip."""
        if source.is_file() and source.suffix.lower() == ".zip":
            self._unzip(source.name, source, "", 1)
        else:
            readable, others = find_files(source)
            for name in sorted([*readable, *others]):
                if self._is_wanted(name):
                    self._take(name, source / name if source.is_dir() else source, 0)
        demand = Counter(familiar(name).casefold() for name in self._files)
        return {
            familiar(name) if demand[familiar(name).casefold()] == 1 else name: path
            for name, path in sorted(self._files.items())
        }

    def _is_wanted(self, name: str) -> bool:
        if _CLUTTER.search(name):
            return False
        if PurePosixPath(name).suffix.lower() not in self._suffixes:
            self.others.append(familiar(name))
            return False
        return True

    def _take(self, name: str, path: Path, depth: int) -> None:
        if name.lower().endswith(".zip"):
            self._unzip(name, path, f"{name[:-4]}/", depth + 1)
        elif self._files.setdefault(_NOTION_WRAPPER.sub("", name), path) != path:
            self._skip(name, "another file has the same path")

    def _unzip(self, name: str, path: Path, prefix: str, depth: int) -> None:
        if depth > limits.ZIP_DEPTH:
            raise _past_limit(name, f"{limits.ZIP_DEPTH} zips, one inside another")
        try:
            archive = ZipFile(path)
        except (*_DAMAGE, NotImplementedError):
            self._skip(name, "damaged, or not a zip; export it again")
            return
        with archive:
            self._members += len(archive.infolist())
            if self._members > limits.ZIP_FILES:
                raise _past_limit(name, f"{limits.ZIP_FILES:,} files in zips")
            members = self._chosen(archive, prefix)
            # `zipfile` gives no more of a member than its declared size.
            self._bytes += sum(member.file_size for _, member in members)
            if self._bytes > limits.UNZIPPED_BYTES:
                raise _past_limit(name, f"{limits.UNZIPPED_BYTES:,} bytes of unzipped documents")
            for inner, member in members:
                if unpacked := self._extract(archive, member, inner):
                    self._take(inner, unpacked, depth)

    def _chosen(self, archive: ZipFile, prefix: str) -> list[tuple[str, ZipInfo]]:
        chosen = []
        for member in archive.infolist():
            given = _name_of(member)
            name = prefix + PurePosixPath(given).as_posix()
            if given.endswith("/"):
                continue
            if any(p == ".." or PureWindowsPath(p).drive for p in given.split("/")):
                self._skip(given, "a path that leads out of the zip")
            elif not self._is_wanted(name := re.sub("^/+|(?<=/)/+", "", name)):
                continue
            elif stat.S_ISLNK(member.external_attr >> 16):
                self._skip(name, "a link; zip the file itself")
            elif member.flag_bits & _ENCRYPTED:
                self._skip(name, "in an encrypted zip; unzip it, and give the folder")
            else:
                chosen.append((name, member))
        return chosen

    def _extract(self, archive: ZipFile, member: ZipInfo, name: str) -> Path | None:
        self._written += 1
        path = self._scratch / f"{self._written}{PurePosixPath(name).suffix}"
        try:
            with archive.open(member) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except NotImplementedError:
            self._skip(name, "compressed in an unusual way; unzip it, and give the folder")
        except _DAMAGE:
            self._skip(name, "damaged in the zip; export it again")
        else:
            return path
        return None


def _name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF_8:
        # macOS and Info-ZIP write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _past_limit(name: str, limit: str) -> InputError:
    return InputError(f"{name} goes past the limit of {limit}. Unzip it, and give the folder.")
