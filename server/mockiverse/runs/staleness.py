"""Whether a task still fits its domain. It is checked once after each edit, and cached."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from mockiverse import __version__
from mockiverse.core.names import digest
from mockiverse.core.settings import Settings
from mockiverse.runs.gold_check import InconclusiveError, StaleError, check_gold, result_bytes
from mockiverse.tasks.records import Task
from mockiverse.tools.catalogue import Catalogue

DATA_CHANGED = "its domain's rows or documents have changed"


def why_stale(catalogue: Catalogue, task: Task, settings: Settings) -> str | None:
    """None if it fits. The reason may name a gold call, so it is for the operator alone."""
    if task.fingerprint != catalogue.content().fingerprint:
        return DATA_CHANGED
    checks, key = _checks_for(catalogue, settings), task.digest()
    if not checks.has(key):
        try:
            check_gold(catalogue, task, settings)
        except StaleError as error:
            checks.reasons[key] = str(error)
        except InconclusiveError:
            checks.reasons[key] = None
        else:
            checks.note_fit(key)
    return checks.reasons[key]


def is_known_to_fit(catalogue: Catalogue, task: Task, settings: Settings) -> bool:
    """From the cache alone."""
    checks, key = _checks_for(catalogue, settings), task.digest()
    is_same_data = task.fingerprint == catalogue.content().fingerprint
    return is_same_data and checks.has(key) and checks.reasons[key] is None


def note_verified(catalogue: Catalogue, task: Task, settings: Settings) -> None:
    """Record that a task fits, because it has just been verified against this catalogue."""
    checks, key = _checks_for(catalogue, settings), task.digest()
    if not checks.has(key):
        checks.note_fit(key)


class _Checks:
    """Cached results for one version of a domain. A file shares the passes between processes."""

    def __init__(self, path: Path) -> None:
        self.reasons: dict[str, str | None] = {}
        self._path = path
        self._bytes_read = 0

    def has(self, key: str) -> bool:
        if key not in self.reasons:
            with suppress(OSError), self._path.open("rb") as file:
                file.seek(self._bytes_read)
                lines = file.read().decode("ascii", errors="replace").split()
                self._bytes_read = file.tell()
                self.reasons.update(dict.fromkeys(lines))
        return key in self.reasons

    def note_fit(self, key: str) -> None:
        """Record that a task fits. A failure to write the cache is ignored."""
        self.reasons[key] = None
        with suppress(OSError):
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                for outdated in set(self._path.parent.glob("fitting-*.txt")) - {self._path}:
                    outdated.unlink()
            with self._path.open("ab") as file:
                file.write(f"{key}\n".encode())


_checks_at = lru_cache(maxsize=256)(_Checks)


def _checks_for(catalogue: Catalogue, settings: Settings) -> _Checks:
    domain = catalogue.domain
    state = digest(f"{__version__} {catalogue.definition()} {result_bytes(settings)}", 16)
    return _checks_at(domain.home.indexes(domain.name) / f"fitting-{state}.txt")
