"""Document templates: a header that says which rows and facts, and then Jinja text."""

import re
from collections.abc import MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mockiverse.core.errors import InputError, first_problem
from mockiverse.core.files import read_text
from mockiverse.core.names import hint
from mockiverse.domains.domain import Domain
from mockiverse.domains.facts import Fact
from mockiverse.domains.schema import Table


class _Sandbox(ImmutableSandboxedEnvironment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, which is slow for Jinja's own ChainMap."""
        return {**self.globals, **(d or {})}


_SANDBOX = _Sandbox(undefined=StrictUndefined, lstrip_blocks=True, optimized=False)
del _SANDBOX.filters["random"], _SANDBOX.globals["lipsum"]  # they would not follow the seed

# For the facts that no template of the domain states. The phrases are values, never template text.
_PLAIN = _SANDBOX.from_string("""# {{ noun | capitalize }} record: {{ name }}

{% for phrase, value in facts %}{{ pick([
  "The " ~ phrase ~ " of the " ~ noun ~ " " ~ name ~ " is " ~ value ~ ".",
  "For the " ~ noun ~ " " ~ name ~ ", our records give the " ~ phrase ~ " as " ~ value ~ ".",
  name ~ " is on file with the following " ~ phrase ~ ": " ~ value ~ ".",
]) }}
{% endfor %}""")


class _Header(BaseModel):
    model_config = ConfigDict(extra="forbid")

    table: str
    tells: list[str] = []
    share: float = Field(1, gt=0, le=1)


@dataclass(frozen=True, eq=False)
class DocumentTemplate:
    """A template that gives one document for each row of a table."""

    name: str
    table: Table
    facts: tuple[Fact, ...]
    share: float
    """For a template that states no fact: the share of the rows that get a document."""
    text: Template
    origin: str


def template_files(domain: Domain) -> list[Path]:
    return sorted(domain.documents.glob("[!.]*.j2"))


def load_templates(domain: Domain) -> list[DocumentTemplate]:
    """The domain's own, and a plain one for each table that has facts with no template."""
    untold = list(domain.facts())
    templates = [_load(domain, path, untold) for path in template_files(domain)]
    for table in dict.fromkeys(fact.table for fact in untold):
        facts = tuple(fact for fact in untold if fact.table is table)
        name = f"{table.plural.slug}-records"
        templates.append(
            DocumentTemplate(name, table, facts, 1, _PLAIN, f"The record of {table.name}")
        )
    return templates


def _load(domain: Domain, path: Path, untold: list[Fact]) -> DocumentTemplate:
    parts = re.fullmatch(r"\s*--- *\n(.*?)\n--- *\n(.*)", read_text(path), re.DOTALL)
    if parts is None:
        raise InputError(f"{path} must start with a header between two lines of ---.")
    try:
        header = _Header.model_validate(yaml.safe_load(parts[1]))
        text = _SANDBOX.from_string(parts[2])
    except ValidationError as error:
        is_mapping = bool(error.errors()[0]["loc"])
        message = first_problem(error) if is_mapping else "the header needs `table: NAME`"
        raise InputError(f"{path}: {message}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: the header is not valid YAML: {error}") from None
    except TemplateSyntaxError as error:
        line = error.lineno + parts.string.count("\n", 0, parts.start(2))
        raise InputError(f"{path}, line {line}: {error.message}.") from None

    tables = {name: table for name, table in domain.schema().tables.items() if table.identity}
    if header.table not in tables:
        raise InputError(
            f"{path}: there is no {header.table}. {hint(header.table, tables, 'tables')}"
        )
    free = {fact.name: fact for fact in untold if fact.table.name == header.table}
    for name in header.tells:
        if name not in free:
            known = hint(name, free, "withheld facts that no other template tells")
            raise InputError(f"{path} cannot tell {name}. {known}")
    facts = tuple(free[name] for name in dict.fromkeys(header.tells))
    for fact in facts:
        untold.remove(fact)
    name = path.name.split(".")[0]
    return DocumentTemplate(name, tables[header.table], facts, header.share, text, str(path))
