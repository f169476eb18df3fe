"""The files in a domain's folder of documents, as they were when first looked at."""

import math
import time
from pathlib import Path

from mockiverse.core.files import stamp
from mockiverse.core.lazy import Lazy
from mockiverse.documents.corpus import find_files
from mockiverse.documents.templates import template_files
from mockiverse.domains.domain import Domain

_SECONDS_BETWEEN_CHECKS = 1.0
_SHARE_OF_TIME_FOR_CHECKS = 0.05

Stamps = dict[str, object]


class DocumentFolder:
    """Detects edits. Each file's stamp is taken before it is read, so no edit is missed."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self.template_stamps = self._stamp_templates()
        self.files = Lazy(self._find)
        self.stamps = Lazy(lambda: _stamps(self.files()))
        self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS

    @property
    def is_check_due(self) -> bool:
        return time.monotonic() > self._next_check

    def has_changed(self) -> bool:
        """Whether a file was edited, added or deleted. It looks only if a check is due."""
        if not self.is_check_due:
            return False
        started = time.monotonic()
        self._next_check = math.inf  # so that other threads skip the check
        try:
            known = self.stamps(), self.template_stamps
            return known != (_stamps(self._find()), self._stamp_templates())
        finally:
            pause = (time.monotonic() - started) / _SHARE_OF_TIME_FOR_CHECKS
            self._next_check = time.monotonic() + max(pause, _SECONDS_BETWEEN_CHECKS)

    def _find(self) -> dict[str, Path]:
        return find_files(self._domain.documents)[0]

    def _stamp_templates(self) -> Stamps:
        return _stamps({path.name: path for path in template_files(self._domain)})


def _stamps(files: dict[str, Path]) -> Stamps:
    return {name: stamp(path) for name, path in files.items()}
