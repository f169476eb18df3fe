"""Fingerprints of each built-in domain's tools and rows. Users' programs and results need both.

`python -m tests.support.pins` pins the domains that have no pin yet, and changes no other.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from mockiverse.core.processes import in_processes
from mockiverse.domains.built_in import built_in_index
from tests.support.catalogue_checks import fingerprint
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import plain_sql

PATH = ROOT / "tests/data/pins.json"
PINS = json.loads(PATH.read_text("utf-8"))


def pin_of(local):
    tables = local.catalogue.domain.spec().tables
    rows = [plain_sql(local.database, f'SELECT * FROM "{name}" ORDER BY rowid') for name in tables]
    digest = hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:12]
    return {"tools": fingerprint(local), "rows": digest}


def _new_pin(name):
    with tempfile.TemporaryDirectory() as home:
        return name, pin_of(Local.open(Path(home), name))


if __name__ == "__main__":
    pins = PINS | dict(in_processes(_new_pin, [n for n in built_in_index() if n not in PINS]))
    lines = (f"  {json.dumps(name)}: {json.dumps(pins[name])}" for name in sorted(pins))
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
