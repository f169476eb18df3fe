"""Checks on the built-in domains that need nothing of ours."""

import re

from tests.support.needs import ROOT
from tests.support.processes import plain_sql


def nonsense_in(name, database):
    """Those of a domain's statements that find rows."""
    return [statement for statement in nonsense_checks(name) if plain_sql(database, statement)]


def nonsense_checks(name):
    """Each looks for something that cannot be."""
    script = (ROOT / f"tests/data/nonsense/{name}.sql").read_text("utf-8")
    statements = [text for text in re.sub(r"--.*", "", script).split(";") if text.strip()]
    assert statements
    return statements
