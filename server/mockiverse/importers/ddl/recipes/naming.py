"""Finds the columns that name a table's rows."""

import re

from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.plan import Plan

FIRST_NAME = "^(first|first_?name|given_name|forename|fname)$"
LAST_NAME = "^(last|last_?name|family_name|surname|lname)$"
GENDER = "(gender|sex)$"
_NAMELESS = f"address|text|email|token|secret|key|version|file|domain|{vocabulary.EVENTS}"
USERNAME = "^(user_?name|login|screen_name)$"


def naming_columns(plan: Plan) -> list[DeclaredColumn]:
    table = plan.table
    texts = [c for c in table.columns.values() if c.kind == "text" and not table.link_of(c.name)]
    texts = [column for column in texts if not (column.values or column.formula)]
    person = [c for name in (FIRST_NAME, LAST_NAME) if (c := first_named(texts, name))]
    if len(person) == 2:
        return person
    parts = [re.escape(word) for word in plan.noun.split()]
    whole, last = "_?".join(parts), parts[-1]
    own = f"{whole}|{last}"
    wanted = [f"({own})_?(name|title)", "name|full_?name|display_name", "subject|headline|label"]
    wanted += ["real_?name"] if plan.is_a(vocabulary.PEOPLE) else ["title", "english_name"]
    wanted += [] if plan.is_a(_NAMELESS) else [f"{whole}|{last}"]
    wanted += ["company_name"] if plan.is_a(f"{vocabulary.COMPANIES}|customer") else []
    wanted += [f"({own}_)?description"] if len(table.columns) <= 3 else []
    found = [c for name in wanted if (c := first_named(texts, f"^({name})$"))]
    return sorted(found, key=lambda column: column.is_named(USERNAME))[:1]


def first_named(columns: list[DeclaredColumn], pattern: str) -> DeclaredColumn | None:
    return next((column for column in columns if column.is_named(pattern)), None)
