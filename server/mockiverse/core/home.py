"""The folder that holds a user's domains, databases, documents and traces."""

import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock

from mockiverse.core.errors import InputError

# 40 characters, so that `query_<domain>` is a portable tool name.
DOMAIN_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
DOMAIN_NAME_RULE = "up to 40 lower-case letters, digits and underscores, starting with a letter"


@dataclass(frozen=True)
class Home:
    """The folder that holds a user's data, and the path of each file in it."""

    root: Path

    @classmethod
    def locate(cls, chosen: Path | None) -> "Home":
        here = Path.cwd()
        if chosen is not None:
            root = chosen.expanduser().resolve()
        elif (here / "domains").is_dir() and (here / "databases").is_dir():
            root = here
        else:
            root = cls.default().root
        if root.exists() and not root.is_dir():
            raise InputError(f"The home {root} is a file. Give a folder as --home.")
        return cls(root)

    @classmethod
    def default(cls) -> "Home":
        return cls(platformdirs.user_data_path("mockiverse", appauthor=False))

    @classmethod
    def built_in(cls) -> "Home":
        """Where the built-in domains lie: inside the wheel, or at the top of a checkout."""
        package = Path(__file__).resolve().parents[1]
        shipped = package / "_builtin"
        return cls(shipped if shipped.is_dir() else package.parents[1])

    @property
    def domains(self) -> Path:
        return self.root / "domains"

    @property
    def databases(self) -> Path:
        return self.root / "databases"

    @property
    def cache(self) -> Path:
        return self.root / ".cache"

    @property
    def trace_store(self) -> Path:
        return self.root / "traces" / "traces.sqlite"

    def domain_file(self, name: str) -> Path:
        return self.domains / f"{name}.yaml"

    def database(self, name: str) -> Path:
        return self.databases / name / f"{name}.sqlite"

    def routes(self, name: str) -> Path:
        return self.databases / name / "routes.json"

    def originals(self, name: str) -> Path:
        return self.databases / name / "originals.json"

    def documents(self, name: str) -> Path:
        return self.root / "documents" / name

    def indexes(self, name: str) -> Path:
        return self.cache / "indexes" / name

    def lock(self, name: str) -> BaseFileLock:
        """A lock among all threads and processes that use this home."""
        return FileLock(self.cache / "locks" / f"{name}.lock")
