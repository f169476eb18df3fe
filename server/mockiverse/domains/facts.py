"""The facts that a domain leaves out of its tools, so that only its documents state them."""

from dataclasses import dataclass

from mockiverse.core.english import phrase_of
from mockiverse.core.names import words
from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.schema import Schema, Table
from mockiverse.domains.spec import DomainSpec, Wording


@dataclass(frozen=True, eq=False)
class Fact:
    """A withheld column of a table's rows, or the row that a withheld reference leads to."""

    table: Table
    name: str
    """The name of the column or of the relation."""
    phrase: str
    wording: Wording
    unit: str | None = None
    target: Table | None = None
    pairs: tuple[tuple[str, str], ...] = ()

    @property
    def subject_sql(self) -> list[str]:
        return [qualified("subject", column.name) for column in self.table.identity]

    @property
    def value_sql(self) -> list[str]:
        if self.target is None:
            return [qualified("subject", self.name)]
        return [qualified(f"the {self.name}", column.name) for column in self.target.identity]

    @property
    def join_sql(self) -> str:
        if self.target is None:
            return ""
        alias = f"the {self.name}"
        on = " AND ".join(
            f"{qualified(alias, b)} = {qualified('subject', a)}" for a, b in self.pairs
        )
        return f" LEFT JOIN {quote(self.target.name)} AS {quote(alias)} ON {on}"

    @property
    def from_sql(self) -> str:
        return f'FROM {quote(self.table.name)} AS "subject"{self.join_sql}'


def withheld_facts(spec: DomainSpec, schema: Schema) -> list[Fact]:
    """The withheld facts of the tables whose rows a document can identify by name, code or key."""
    facts = []
    for table in (table for table in schema.tables.values() if table.identity):
        written = spec.tables[table.name]
        withheld = [name for name, column in written.columns.items() if column.withheld]
        for name, relation in written.relations.items():
            target, columns = schema.tables.get(relation.table), relation.columns or []
            if target and target.identity and set(columns) & set(withheld):
                pairs = tuple(zip(columns, relation.references or [], strict=True))
                phrase = " ".join(words(name))
                facts.append(Fact(table, name, phrase, relation.wording, None, target, pairs))
                withheld = [column for column in withheld if column not in columns]
        for name in withheld:
            column, (phrase, unit) = written.columns[name], phrase_of(name)
            if column.type != "blob":
                phrase, unit = column.phrase or phrase, column.unit or unit
                facts.append(Fact(table, name, phrase, column.wording, unit))
    return facts
