"""The jobs that a child process does on a run's rows. It keeps its views between them."""

import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from mockiverse.core.child_process import ask_parent
from mockiverse.core.sqlite import Selected
from mockiverse.state.changes import encode_changes
from mockiverse.state.history import History
from mockiverse.state.transaction import Start, Transaction
from mockiverse.state.view import Views

T = TypeVar("T")

_OPEN_DATABASES = 16
# SQLite follows a cascade 1,000 levels down, and here each level takes a few frames.
_FRAMES = 6_000


def select(
    domain: str, key: str, sql: str, arguments: Mapping[str, Any], timeout: float
) -> Selected:
    """Run a SELECT. `domain` is a structure's id; the structure is fetched from the parent once."""
    return _views(domain).select_at(key, ask_parent, sql, arguments, timeout)


def write(
    domain: str,
    start: Start,
    history: History | None,
    no_cascade_to: Sequence[str],
    work: Callable[[Transaction], T],
) -> tuple[T, bytes | None]:
    """The result of `work`, and its changes. With no `history`, it is fetched from the parent."""
    transaction = _transaction(domain)
    catch_up_from = partial(history.catch_up, start.key) if history else ask_parent
    with transaction.begin(start, catch_up_from, no_cascade_to):
        result = work(transaction)
        changes = transaction.changes()
    return result, encode_changes(changes) if changes else None


@lru_cache(_OPEN_DATABASES)
def _views(domain: str) -> Views:
    return Views(*pickle.loads(ask_parent(None)))


@lru_cache(_OPEN_DATABASES)
def _transaction(domain: str) -> Transaction:
    sys.setrecursionlimit(_FRAMES)
    structure, _ = pickle.loads(ask_parent(None))
    return Transaction(structure)
