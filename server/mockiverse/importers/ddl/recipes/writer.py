"""Writes the tables of the recipe."""

import re
from collections.abc import Mapping
from typing import Any

from mockiverse.core.english import irregular_plural, noun_of, phrase_of, plural_of
from mockiverse.core.names import clip
from mockiverse.domains.spec import (
    ColumnSpec,
    ColumnType,
    RelationSpec,
    Role,
    RowsForEach,
    TableSpec,
    Wording,
)
from mockiverse.importers.ddl.inferred_references import infer_links
from mockiverse.importers.ddl.keys import narrow_targets, origins, table_nouns
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes.balances import settle_balances
from mockiverse.importers.ddl.recipes.checks import apply_checks
from mockiverse.importers.ddl.recipes.copies import (
    copy_from_parents,
    copy_from_siblings,
    count_children,
)
from mockiverse.importers.ddl.recipes.dates import (
    as_epoch,
    derive_from_dates,
    make_date,
    make_time,
    mark_epochs,
    note_creation,
)
from mockiverse.importers.ddl.recipes.formulas import expression
from mockiverse.importers.ddl.recipes.implications import reflect_children
from mockiverse.importers.ddl.recipes.lifecycle import align_actors, flag_values, plan_lifecycle
from mockiverse.importers.ddl.recipes.lists import fitting, listed_values
from mockiverse.importers.ddl.recipes.money import settle_amounts
from mockiverse.importers.ddl.recipes.naming import naming_columns
from mockiverse.importers.ddl.recipes.numbers import (
    is_flag,
    make_flag,
    make_number,
    order_ranges,
)
from mockiverse.importers.ddl.recipes.ownership import find_tenants, mark_shared_values
from mockiverse.importers.ddl.recipes.placeholders import (
    choose_alternatives,
    choose_nulls,
    leave_unknown_dates,
    leave_unknown_values,
    require_one_reference,
)
from mockiverse.importers.ddl.recipes.plan import Made, Plan
from mockiverse.importers.ddl.recipes.references import References
from mockiverse.importers.ddl.recipes.row_counts import in_order, lay_out
from mockiverse.importers.ddl.recipes.stages import order_by_names
from mockiverse.importers.ddl.recipes.texts import make_text
from mockiverse.importers.ddl.recipes.unlinked import fill_unlinked, is_unlinked
from mockiverse.importers.ddl.reference_names import drop_column_prefix

_TYPES: dict[str, ColumnType] = {"integer": "integer", "boolean": "integer", "decimal": "number"}
_LISTED = 10
_DATES = (
    "date$|^date_(of_[a-z]+|[a-z]+ed|start|end|from|to|due)$|dob|birthday|birthdate|[a-z]+ed_on$"
)
_TEXTS = (
    "[a-z]*(name|title|text|str|string)|label|subject|description|summary|comment|notes?|message|"
    "reason|search|query|terms?|keywords?|log|error|request|response|result|headers|display|"
    "abbrev[a-z]*|slug|url|path|e_?mail|city|country|language|status|type"
)
_TIME_WORDS = "date|time|day|stamp|dob|deadline|expiry|(^|_)(at|on|month|year|week|hour)$"
_JOINED_FLAG = "is(active|default|public|visible|admin|hidden|(?!su|ol)[a-z]{4,}ed)"
_LITERAL = re.compile(r"'[^']*'|[\d.]+")
_OTHERS = {
    "uuid": "uuid()",
    "interval": "'PT%dM' | format(5 * integer(1, 200))",
    "address": "pick(['192.0.2.', '198.51.100.', '203.0.113.']) ~ integer(1, 254)",
    "json": """'{"ref": %d}' | format(integer(1, 99999999))""",
    "array": "'[]'",
    "xml": "'<item id=\"%d\"/>' | format(integer(1, 99999999))",
}


def write_tables(
    tables: Mapping[str, DeclaredTable], dialect: str, constants: dict[str, Any], notes: list[str]
) -> dict[str, TableSpec]:
    """Adds to `constants` the lists that the expressions use."""
    nouns = table_nouns(tables)
    for table in tables.values():
        drop_column_prefix(table)
    inferred = infer_links(tables, nouns)
    for table in tables.values():
        _read_kinds_from_names(table)
        apply_checks(table, dialect, notes)
        require_one_reference(table)
        mark_epochs(table)
    if inferred := inferred + infer_links(tables, nouns, polymorphic=True):
        notes.append(f"Inferred from their names the relations {_first_few(inferred)}.")
    tenants, plans = find_tenants(tables, nouns), dict[str, Plan]()
    for place, table in enumerate(in_order(tables, nouns, tenants)):
        plans[table.name] = Plan(table, plans, constants, nouns, place, table.name in tenants)
    narrow_targets(tables)
    mark_shared_values(plans.values())
    for plan in plans.values():
        _list_key_values(plan)

    # Each step reads what the steps before it decided, in this table and in earlier ones.
    references = [References(plan, notes) for plan in plans.values()]
    for plan, own in zip(plans.values(), references, strict=True):
        lay_out(plan, notes)
        choose_nulls(plan)
        choose_alternatives(plan)
        own.settle()
        plan_lifecycle(plan)
    for own in references:
        own.close_cycles()
    for plan in plans.values():
        order_ranges(plan)
        copy_from_parents(plan)
        fill_unlinked(plan)
        order_by_names(plan)
        leave_unknown_dates(plan)
        count_children(plan)
        reflect_children(plan)
        derive_from_dates(plan)
        settle_amounts(plan)
        settle_balances(plan)
        leave_unknown_values(plan)
        align_actors(plan)
        copy_from_siblings(plan)
    columns = ((plans[name], c) for name, table in tables.items() for c in table.columns.values())
    if unsure := [f"{plan.table.name}.{c.name}" for plan, c in columns if is_unlinked(plan, c)]:
        notes.append(
            f"Could not tell which table is meant by {_first_few(unsure)}, so no tool follows "
            "them. To link one, declare its foreign key."
        )
    written = {name: _write_table(plan, notes) for name, plan in plans.items()}
    for plan in (plan for plan in plans.values() if plan.is_sorted):
        note_creation(plan)
    for name, plan in plans.items():
        written[name].let = plan.let
    return {name: written[name] for name in tables}


def _first_few(names: list[str]) -> str:
    more = f", and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more


def _read_kinds_from_names(table: DeclaredTable) -> None:
    """SQLite keeps dates as text, and most databases have kept flags as numbers."""
    for column in table.columns.values():
        room = column.length or 99
        if column.kind == "unknown" and any(column.name in names for names in table.unique_sets):
            column.kind = "text"
        if column.kind == "text" and not (column.values or table.link_of(column.name)):
            if column.is_named("at$|timestamp|datetime|last_update") and room >= 19:
                column.kind = "timestamp"
            elif column.is_named(_DATES) and room >= 10:
                column.kind = "date"
            elif room == 1 and is_flag(column) and column.default in (None, "Y", "N"):
                column.values = ["Y", "N"]
        elif column.kind == "blob" and column.is_named("(uuid|guid)$"):
            column.kind = "text" if column.length else "blob"
        elif column.kind == "blob" and column.length == 1 and column.default in ("0", "1"):
            column.kind, column.values = "integer", [1, 0]
        elif column.kind == "blob" and _holds_text(column):
            column.kind, column.default = "text", None if column.default else column.default
        elif column.kind == "integer" and is_flag(column) and not table.link_of(column.name):
            column.values = column.values or [1, 0]


def _holds_text(column: DeclaredColumn) -> bool:
    """MySQL schemas use VARBINARY and BLOB for text that is compared byte by byte."""
    is_fixed = column.declared in ("binary", "raw", "rowversion", "timestamp")
    is_encoded = column.is_named("enc|encrypted|hashed|compressed|packed")
    return column.is_named(f"({_TEXTS})$") and not (is_fixed or is_encoded)


def _list_key_values(plan: Plan) -> None:
    """In a key such as (product, language), the language takes each of its usual values."""
    table = plan.table
    for names in (names for names in table.unique_sets if any(map(table.link_of, names))):
        for column in (table.columns[name] for name in names if not table.link_of(name)):
            is_plain = column.kind == "text" and not (column.matches or column.letter_case)
            if (
                is_plain
                and not column.values
                and column.is_named("(locale|lang|language(_code)?)$")
            ):
                values = fitting(column, listed_values(plan, column) or [])
                column.values = values if len(values) > 1 else None


def _write_table(plan: Plan, notes: list[str]) -> TableSpec:
    table = plan.table
    named = naming_columns(plan)
    if len(named) == 2 and not {c.name for c in named} & {*plan.redrawn, *plan.made}:
        is_roomy = all((column.length or 99) >= 8 and not column.matches for column in named)
        together = [named[0].name] if is_roomy else None
    else:
        together = None
    columns = {}
    for name, column in table.columns.items():
        if plan.nulls.get(name) == 1:
            plan.made[name] = Made("none", "id" if table.link_of(name) else "detail")
        made = plan.made.get(name) or _make(plan, column, column in named, notes)
        if table.key == [name] and made.role not in ("name", "date"):
            is_code = column.kind == "text" and not table.link_of(name)
            made = made._replace(role="code" if is_code else "id")
        elif made.role == "id" and [name] in table.unique_sets and not table.link_of(name):
            made = made._replace(role="code")  # It finds one row, and groups none.
        within = together if together and column is named[1] else plan.redrawn.get(name)
        make = made.make and _with_nulls(plan, column, made.make)
        columns[name] = ColumnSpec(
            type=_type_of(plan, column),
            role=made.role,
            phrase=made.phrase or (None if table.link_of(name) else _phrase(plan, column)),
            description=clip(column.comment, 300) if column.comment else None,
            constant=bool(made.make and _LITERAL.fullmatch(made.make)),
            sparse=plan.nulls.get(name, 0) > 0.5,
            hidden=column.is_hidden or None,
            make=as_epoch(plan, column, make) if make and column.epoch else make,
            unique=within or within == [],
            null_as=column.null_as if plan.may_be_null(name) else None,
        )
    is_distinct = list(plan.nouns.values()).count(plan.noun) == 1
    noun = _noun_for_readers(plan)
    rows: int | RowsForEach | list[list[object]] = plan.size
    if plan.each:
        rows = RowsForEach(each=plan.relation(plan.each), count=plan.count)
    elif plan.listed:
        listed = [plan.listed[n] for n in table.columns if n in plan.listed and not columns[n].make]
        rows = [[values[place] for values in listed] for place in range(plan.size)]
    relations = {
        name: RelationSpec(
            table=link.table,
            columns=link.columns,
            references=link.references,
            sparse=columns[link.columns[0]].sparse,
            # A tool that followed it would never find a row.
            hidden=plan.nulls.get(link.columns[0]) == 1 or None,
        )
        for name, link in plan.relations.items()
    }
    # A profile that repeats its user's name must not be mistaken for that user.
    is_person = (len(named) == 2 or plan.is_person) and not any(c.name in plan.made for c in named)
    return TableSpec(
        noun=noun if is_distinct and noun != noun_of(table.name) else None,
        plural=irregular_plural(table.name, noun) if is_distinct else None,
        description=_sentence(table.comment) if table.comment else None,
        wording=Wording(person=is_person),
        key=table.key,
        named_by=[column.name for column in named] if len(named) == 2 else None,
        relations=relations,
        rows=rows,
        columns=columns,
    )


def _noun_for_readers(plan: Plan) -> str:
    """The last word of a table that extends another need not say what a row is: `events_month`."""
    parents = (parent for link, parent in plan.parents if plan.table.extends(link.table))
    is_extension = any(plan.noun.startswith(f"{parent.noun} ") for parent in parents)
    return f"{plan.noun} record" if is_extension and not plan.noun.endswith("record") else plan.noun


def _sentence(comment: str) -> str:
    """A table's comment stands between other sentences in a tool's description."""
    text = re.sub(r"^[a-z]+\b", lambda word: word[0].capitalize(), clip(comment.strip(), 300))
    return text if text.endswith((".", "!", "?", "。")) else f"{text}."


def _phrase(plan: Plan, column: DeclaredColumn) -> str | None:
    """A date called `created` is the created date, and `usr_email` is just the email."""
    found = column.is_dated and re.fullmatch("([a-z]+ed)|(.+)_(ts|dt)", column.label)
    if found:
        return f"{(found[1] or found[2]).replace('_', ' ')} date"
    if column.is_dated and (found := re.fullmatch("timestamp_(.+)", column.label)):
        return f"{found[1].replace('_', ' ')} timestamp"
    if column.is_dated and not re.search(_TIME_WORDS, column.label):
        return f"{column.label.replace('_', ' ')} date"
    if column.kind == "time" and (found := re.fullmatch("(.+)_(at|on)", column.label)):
        return f"{found[1].replace('_', ' ')} time"
    if flag_values(column) and (found := re.fullmatch(_JOINED_FLAG, column.label)):
        return f"is {found[1]}"
    prefixes = {other.prefix for other in plan.table.columns.values() if other.prefix}
    if bare := next(
        (column.label.removeprefix(p) for p in prefixes if column.label.startswith(p)), ""
    ):
        return phrase_of(bare)[0]  # `usr_uuid` keeps its prefix in its label
    prefixes.add(plan.noun.replace(" ", ""))
    prefixes.add(f"{plural_of(plan.noun).replace(' ', '_')}_")
    if plan.table.key == [column.name] and column.label.removesuffix("id") in prefixes:
        return "id"
    return phrase_of(column.label)[0] if column.prefix else None


def _make(plan: Plan, column: DeclaredColumn, names_row: bool, notes: list[str]) -> Made:
    name = column.name
    if name in plan.listed and plan.table.key == [name] and column.kind != "text":
        # Without a `make`, a recipe would number the rows from 1.
        return Made(f"{plan.listed[name]!r}[{plan.special('n')} - 1]")
    if name in plan.listed:
        return Made(None, "name" if names_row else "code" if len(plan.listed) == 1 else "category")
    if column.values:
        is_yes_no = {str(value).lower() for value in column.values} in ({"0", "1"}, {"y", "n"})
        role: Role = "flag" if is_yes_no else "category"
        if case := _case(plan, column):
            return Made(case, role)
        if len(column.values) == 1:
            return Made(repr(column.values[0]))
        if is_yes_no and column.kind != "text" and name not in plan.redrawn:
            return make_flag(column)
        values = sorted(column.values, key=lambda value: str(value) != column.default)
        skew = "" if name in plan.redrawn else ", skew=0.4"
        return Made(f"pick({values!r}{skew})", role)
    if column.kind == "json" and name not in plan.counted:
        return Made(repr("[]" if column.default == "[]" else "{}"))
    if column.is_number:
        return make_number(plan, column)
    if column.is_dated:
        return make_date(plan, column)
    if column.kind == "time":
        return make_time(plan, column)
    if column.formula:
        return Made(expression(plan, column.formula))
    if column.kind == "text":
        return make_text(plan, column)
    if column.kind == "blob":
        size = max(min(column.length or 16, 16), column.shortest)
        is_bytes = _type_of(plan, column) == "blob"
        if is_bytes and name not in plan.redrawn and not column.differs:
            return Made(f"{'placeholder'.ljust(column.shortest, '.')[: column.length]!r}.encode()")
        return Made(f"pattern('{'?' * size}')" + ".encode()" * is_bytes)
    if column.kind == "unknown":
        notes.append(f"{plan.table.name}.{name} is empty text: its type is not known.")
        return Made("''")
    if column.kind == "address" and name not in plan.redrawn:
        return Made(plan.local("own_ip", _OTHERS["address"]))
    return Made(_OTHERS[column.kind], "id" if column.kind == "uuid" else "detail")


def _case(plan: Plan, column: DeclaredColumn) -> str | None:
    for place, cases in enumerate(plan.table.cases, 1):
        if column.name in cases[0]:
            case = plan.local("case" if place == 1 else f"case_{place}", f"pick({cases!r})")
            return f"{case}[{column.name!r}]"
    return None


def _with_nulls(plan: Plan, column: DeclaredColumn, make: str) -> str:
    is_own_value = column.values and not plan.table.link_of(column.name)
    tests = [case] if (case := _case(plan, column)) and not is_own_value else []
    if column.name in plan.filled_when:
        tests.append(plan.filled_when[column.name])
    elif 0 < (share := plan.nulls.get(column.name, 0)) < 1:
        # Nothing is delivered that was not shipped.
        tests += [
            plan.value(c) for c in column.above if c.is_dated and plan.nulls.get(c.name) == 0.2
        ]
        tests.append(f"chance({1 - share:.2g})")
    if tests and " if " in make:
        make = f"({make})"
    return f"{make} if {' and '.join(tests)} else none" if tests else make


def _type_of(plan: Plan, column: DeclaredColumn) -> ColumnType:
    tables = {name: other.table for name, other in plan.plans.items()}
    table, origin = [(plan.table, column), *origins(tables, plan.table, column.name)][-1]
    # A key is text, so that it can be given to a tool.
    if origin.kind == "blob" and not any(origin.name in names for names in table.unique_sets):
        return "blob"
    return "integer" if origin.epoch else _TYPES.get(origin.kind, "text")
