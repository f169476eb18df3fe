"""Keeps a new domain's tools and tasks away from framework tables and settings columns."""

import re
from collections import Counter

from mockiverse.core.english import noun_of, phrase_of
from mockiverse.core.names import clip, words
from mockiverse.domains.roles import is_identifier
from mockiverse.domains.spec import ColumnSpec, DomainSpec, TableSpec

_APPLICATION_TABLES = 25
"""From this size, it is taken to be an application's database, with many settings columns."""
_FRAMEWORK_TABLE = re.compile(
    r"(\w+_)?((schema|data|django|knex|prisma|doctrine|ef|gorp|seaql|sqlx)_migrations?"
    r"(_history|_lock|_versions)?|(alembic|db|schema|migrate)_versions?|flyway_schema_history"
    r"|databasechangelog(lock)?|ar_internal_metadata|sequelize_meta|typeorm_metadata"
    r"|django_(content_type|session|admin_log)|delayed_jobs|spatial_ref_sys|sysdiagrams"
    r"|(active_storage|solid_(queue|cache|cable)|qrtz|oban)_\w+|good_job\w+)"
)
_SETTINGS_TABLE = re.compile(r"\b(setting|config|configuration|pref|preference)$")
_SETTING = re.compile(
    r"^(default|dflt|option|preferred|sort|api|auto|automatic) |\b(format|version)$"
    r"|\b(after|before) (days|hours|minutes)$|\w file size$"
)
_LETTERED = re.compile(r"\bD', '[^']*\bE'")
"""The end of a recipe's list of placeholders, `Method A` to `Method E`."""
_SHORT_FORMS = {
    "amt": "amount",
    "est": "estimated",
    "pymt": "payment",
    "qty": "quantity",
    "recd": "received",
    "reqd": "required",
    "std": "standard",
}
_DATE_FORMS = [
    (r"^when ?(?=\w{4})", ""),
    (r"\b(due|start|end|birth)(date|time)$", r"\1 \2"),
    (r"\b(start|end|stop)s\b", r"\1"),
    (r"\bexpires?( date)?$", "expiry date"),
    (r" (on|at) date$", " date"),
    (r"^(?!.*(date|time))(.*(ed|\b(sent|begin|start|end|by|until|from|to)))$", r"\2 date"),
]


def focus_on_subject(spec: DomainSpec, notes: list[str]) -> None:
    _hide_framework_tables(spec, notes)
    is_application = len(spec.tables) >= _APPLICATION_TABLES
    if is_application:
        spec.dashboard.reach = "near"
    for name, table in spec.tables.items():
        _tell_dates_apart(table)
        if is_application:
            _tidy_columns(table, table.noun or noun_of(name))


def _hide_framework_tables(spec: DomainSpec, notes: list[str]) -> None:
    found = [name for name, table in spec.tables.items() if _is_framework_table(name, table)]
    # If there is no other table, or the user chose tables, these are wanted.
    if found and len(found) < len(spec.tables) and not spec.reading.tables:
        for name in found:
            spec.tables[name].hidden = True
        notes.append(
            f"Hid a framework's own tables: {clip(', '.join(found), 400)}. To show one, delete "
            "its `hidden` in the domain file."
        )


def _is_framework_table(name: str, table: TableSpec) -> bool:
    label = "_".join(words(name))
    if label in ("migration", "migrations"):  # it may be about animals or people
        return bool({"migration", "version", "batch"}.intersection(table.columns))
    return bool(_FRAMEWORK_TABLE.fullmatch(label))


def _tell_dates_apart(table: TableSpec) -> None:
    """`starts_at` and `starts_on` would both be the `starts date`."""
    phrases = {name: c.phrase or phrase_of(name)[0] for name, c in table.columns.items()}
    uses = Counter(phrases.values())
    for name, phrase in phrases.items():
        if uses[phrase] > 1 and words(name)[-1:] == ["at"]:
            table.columns[name].phrase = " ".join([*words(name)[:-1], "time"])


def _tidy_columns(table: TableSpec, noun: str) -> None:
    for name, column in table.columns.items():
        phrase = column.phrase or phrase_of(name)[0]
        if _is_internal(phrase, column, noun) and [name] != table.key:
            column.role, column.constant = "detail", False
        elif (plainer := _plainer(phrase, column)) != phrase:
            column.phrase = plainer


def _is_internal(phrase: str, column: ColumnSpec, noun: str) -> bool:
    """A setting, a placeholder, or an id from elsewhere, such as a user's `facebook_id`."""
    if column.role == "code":
        if column.type == "integer" and not is_identifier(phrase):
            return True  # numbered only to keep a set of columns unique
        *owner, last = phrase.split()
        return last == "id" and not {*owner} <= {*noun.split(), "external", "public"}
    if column.role in ("measure", "amount"):
        return bool(_SETTINGS_TABLE.search(noun) or _SETTING.search(phrase))
    is_placeholder = _LETTERED.search(column.make or "")
    return column.role == "category" and bool(is_placeholder or _SETTING.search(phrase))


def _plainer(phrase: str, column: ColumnSpec) -> str:
    """The `end date` for the `ends date`, and the `quantity received` for the `qty recd`."""
    phrase = " ".join(_SHORT_FORMS.get(word, word) for word in phrase.split())
    for pattern, plain in _DATE_FORMS if column.role == "date" else [(r"(?<= )no$", "number")]:
        phrase = re.sub(pattern, plain, phrase)
    return phrase
