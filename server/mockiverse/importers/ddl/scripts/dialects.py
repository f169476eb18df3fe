"""Tells which database a script was written for."""

import re
from pathlib import Path

# In a tie, the first dialect wins.
_SIGNS = {
    "postgres": r"PostgreSQL|pg_catalog|[\w')]::[a-z]|\b(BIG)?SERIAL\b|\bjsonb\b|\w\[\]|\$\$"
    r"|\bAS ENUM\b|\bTIMESTAMPTZ\b|\bplpgsql\b|\bBYTEA\b",
    "sqlite": r"\bAUTOINCREMENT\b|^PRAGMA |WITHOUT ROWID|\bsqlite_|TABLE \[|\) STRICT\b|\('now'\)"
    r"|\bRAISE ?\(ABORT|\bCOLLATE NOCASE\b",
    "mysql": r"\bENGINE ?=|AUTO_INCREMENT|/\*!\d|^DELIMITER |^# |TABLE (IF NOT EXISTS )?`"
    r"|(?<!AS )\bENUM ?\('|^RENAME TABLE\b|\b(MODIFY|CHANGE) COLUMN\b|\bDROP FOREIGN KEY\b"
    r"|\bINT UNSIGNED\b|\butf8mb4\b|\b(LONG|MEDIUM)TEXT\b",
    "tsql": r"^[ \t]*GO[ \t]*$|\bdbo\b|\bIDENTITY ?\(\d|CLUSTERED\b|\(MAX\)|\bDATETIME2\b"
    r"|\bsp_rename\b|\bOBJECT_ID ?\(|\bUNIQUEIDENTIFIER\b|\bEXEC\b",
    "oracle": r"\bVARCHAR2\b|\bNUMBER\(|\bSYSDATE\b|\bFROM dual\b|:NEW\.|\bEXECUTE IMMEDIATE\b",
}
_NAMES = {
    "postgres": "postgres|postgresql|pgsql|pg|cockroach|cockroachdb",
    "sqlite": "sqlite3?|turso",
    "mysql": "mysql|mariadb",
    "tsql": "mssql|sqlserver",
    "oracle": "oracle",
}
# Where Prisma and Drizzle say which database their migrations are for.
_SETTINGS = ("migration_lock.toml", "meta/_journal.json")
_SAMPLE_CHARACTERS = 500_000


def dialect_of(script: str) -> str:
    def signs(dialect: str) -> int:
        sample = script[:_SAMPLE_CHARACTERS]
        found = re.finditer(_SIGNS[dialect], sample, re.IGNORECASE | re.MULTILINE)
        return len({re.sub(r"\W*\w?::\w", "::", match[0].lower().strip()) for match in found})

    return max(_SIGNS, key=signs)


def dialect_named(name: str) -> str | None:
    """The dialect for a name such as `mysql` or `db_sqlite3`."""
    pattern = r"((db|migrations?|schema)[-_])?({})([-_](migrations?|schema))?"
    found = (d for d, names in _NAMES.items() if re.fullmatch(pattern.format(names), name.lower()))
    return next(found, None)


def declared_dialect(folder: Path) -> str | None:
    """The dialect in the migration tool's settings, or else in the folder's name."""
    for path in (folder / name for name in _SETTINGS):
        text = path.read_text("utf-8", "replace") if path.is_file() else ""
        if found := re.search(r'(?:provider|"dialect")\s*[=:]\s*"(\w+)"', text):
            return dialect_named(found[1])
    return dialect_named(folder.resolve().name)
