"""Writes the documents that state withheld facts.

A template sees only a row's name and the facts that it states. So no document can state
what a tool gives, and each fact has one source.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.names import digest, slug
from mockiverse.core.sqlite import qualified, quote
from mockiverse.documents.corpus import Document, title_of
from mockiverse.documents.templates import DocumentTemplate
from mockiverse.domains.domain import Domain
from mockiverse.domains.recipe.functions import Draws, Fakers


def spelled(values: Sequence[Any]) -> str:
    """A name or a value as documents write it."""
    return " ".join(str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values)


def document_id(template: DocumentTemplate, identity: Sequence[Any]) -> str:
    name = spelled(identity)
    return f"{template.name}/{slug(name)[:40].replace('_', '-')}-{digest(name, 6)}"


def render_documents(domain: Domain, template: DocumentTemplate) -> Iterator[Document]:
    fakers: Fakers = {}
    seen: Counter[str] = Counter()
    for identity, told in _rows(domain, template):
        name = document_id(template, identity)
        seen[name] += 1
        name += f"-{seen[name]}" if seen[name] > 1 else ""
        draws = Draws(name, fakers)
        stated = [(fact, value) for fact, value in zip(template.facts, told, strict=True) if value]
        if not (stated if template.facts else draws.chance(template.share)):
            continue
        context = draws.functions() | {
            fact.name: v for fact, v in zip(template.facts, told, strict=True)
        }
        phrases = [(f.phrase, f"{value} {f.unit}" if f.unit else value) for f, value in stated]
        about = {"name": spelled(identity), "noun": template.table.noun.text, "facts": phrases}
        try:
            text = template.text.render(context | about)
        except Exception as error:
            raise InputError(f"{template.origin}: {error}.") from None
        for fact, value in stated:
            if value not in text:
                raise InputError(f"{template.origin} must state {fact.name} in every document.")
        text = re.sub(r"\n{3,}", "\n\n", text).strip()
        yield Document(name, title_of(text), text, {})


def _rows(
    domain: Domain, template: DocumentTemplate
) -> Iterator[tuple[Sequence[Any], list[str | None]]]:
    """Each row's identity, and each fact as text, or None where the row lacks it."""
    groups = [[qualified("subject", column.name) for column in template.table.identity]]
    groups += [fact.value_sql for fact in template.facts]
    columns = ", ".join(column for group in groups for column in group)
    joins = "".join(fact.join_sql for fact in template.facts)
    select = (
        f'SELECT {columns} FROM {quote(template.table.name)} AS "subject"{joins} ORDER BY {columns}'
    )
    with domain.database().cursor() as cursor:
        for row in cursor.execute(select):
            cells = iter(row)
            identity, *facts = ([next(cells) for _ in group] for group in groups)
            if None not in identity:
                yield identity, [None if None in v else spelled(v).strip() or None for v in facts]
