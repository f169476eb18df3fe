"""Puts a folder's migrations in order, and leaves out what undoes them."""

import re
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.names import listing
from mockiverse.importers.ddl.scripts.dialects import dialect_named
from mockiverse.importers.sources.detection import scripts_in

# goose, sql-migrate, dbmate, Play, node-pg-migrate; and tern and MyBatis, which mark only the Down.
_MARKER = re.compile(
    r"^[ \t]*(?:--|#)[-# \t]*(?:"
    r"(?:\+goose[ \t]+|\+migrate[ \t]+|migrate:[ \t]*|!)(?P<way>up|down)s?\b.*"
    r"|(?P<bare>up|down)(?:[ \t]+migration)?[ \t]*"
    r"|create above / drop below[- \t]*|//[ \t]*@UNDO[ \t]*)$",
    re.IGNORECASE | re.MULTILINE,
)
_FLYWAY = re.compile(r"(?P<kind>[VUB])(?P<version>\d+(?:[._]\d+)*)(?:__.*)?|R__.*")
_CODED_MIGRATION = re.compile(r"V?\d.*\.(go|py|rb|[cm]?js|ts|java|kt|cs|php|exs|sh)")
_UNDO_NAME = re.compile(r"(^|\.)(down|undo|rollback|revert)(\.|$)|[-_]down$", re.IGNORECASE)
_LISTS = (
    ("sqitch.plan", r"^[^\s%@#]\S*", "deploy/{}.sql"),
    ("meta/_journal.json", r'"tag":\s*"([^"]+)"', "{}.sql"),
)
_UNDO_FOLDERS = {"down", "downs", "undo", "rollback", "rollbacks", "revert", "verify"}


def without_down_halves(script: str) -> str:
    """Blanks the Down sections, keeping line numbers. A file may hold many migrations."""
    kept, start, is_down, has_bare_up = [], 0, False, False
    for marker in _MARKER.finditer(script):
        way = (marker["way"] or marker["bare"] or "down").lower()
        has_bare_up |= bool(marker["bare"]) and way == "up"
        if marker["bare"] and not has_bare_up:
            continue  # it is only a comment
        part = script[start : marker.start()]
        kept.append("\n" * part.count("\n") if is_down else part)
        start, is_down = marker.end(), way == "down"
    return "".join(kept) + ("" if is_down else script[start:])


def migrations_in(folder: Path, notes: list[str]) -> list[Path]:
    """The scripts' paths, relative to the folder, in the order in which they are run."""
    found = [path.relative_to(folder) for path in scripts_in(folder)]
    _check_one_dialect(folder, found)
    names = {path.as_posix().lower() for path in found}
    forward = sorted((path for path in found if not _undoes(path, names)), key=_order)
    # A Flyway baseline stands for every migration up to its version.
    if baselines := [path for path in forward if _flyway_kind(path) == "B"]:
        last = baselines[-1]
        forward = [last, *(path for path in forward if _order(path)[:2] > _order(last)[:2])]
    if listed := _listed_by_tool(folder):
        forward = [path for path in dict.fromkeys(listed) if path in found]
    if not forward:
        raise InputError(f"Every script in {folder} undoes a migration. Add those that apply them.")
    left = len(found) - len(forward)
    notes.append(
        f"Followed {len(forward):,} of its scripts in order, from {forward[0].as_posix()} to "
        f"{forward[-1].as_posix()}."
        + (
            f" Left out {left:,} that undo a migration, or that its tool would not run."
            if left
            else ""
        )
    )
    coded = [
        path.relative_to(folder).as_posix()
        for path in sorted(folder.rglob("*"))
        if _CODED_MIGRATION.fullmatch(path.name)
    ]
    if coded:
        notes.append(f"Did not follow the migrations that are not SQL: {', '.join(coded)}.")
    return forward


def _listed_by_tool(folder: Path) -> list[Path]:
    """Sqitch and Drizzle keep a list of the scripts to run."""
    for name, entry, script in _LISTS:
        if (folder / name).is_file():
            text = (folder / name).read_text("utf-8", "replace")
            return [Path(script.format(each)) for each in re.findall(entry, text, re.MULTILINE)]
    return []


def _undoes(path: Path, names: set[str]) -> bool:
    if _flyway_kind(path) == "U" or _UNDO_FOLDERS & {part.lower() for part in path.parts[:-1]}:
        return True
    mark = _UNDO_NAME.search(path.stem)
    if mark and not mark[2]:
        # 7_scale_down.sql is a migration like any other, unless there is a 7_scale_up.sql.
        return path.as_posix().lower().replace("down.sql", "up.sql") in names
    return bool(mark)


def _flyway_kind(path: Path) -> str:
    return path.stem[0] if _FLYWAY.fullmatch(path.stem) else ""


def _order(path: Path) -> tuple[int, list[tuple[int, str]], str]:
    """A natural sort key. Flyway's versions are compared across folders."""
    flyway = _FLYWAY.fullmatch(path.stem)
    if flyway and flyway["version"]:
        return 0, [(int(n), "") for n in re.findall(r"\d+", flyway["version"])], path.as_posix()
    text = path.with_suffix("").as_posix().lower().removesuffix(".up")
    # Diesel's folders spell one kind of timestamp with dashes and without.
    text = re.sub(r"\b(\d{4})-(\d\d)-(\d\d)[-_](\d{6})", r"\1\2\3\4", text)
    # A marker of -1 puts `2_x` before `2.1_x`, and one of infinite size puts words after numbers.
    parts = [
        (int(number), "") if number else (-1 if place else 10**30, word)
        for place, (number, word) in enumerate(re.findall(r"(\d{1,30})|(\D+)", text))
    ]
    return int(bool(flyway) or text.startswith("after")), parts, path.as_posix()


def _check_one_dialect(folder: Path, paths: list[Path]) -> None:
    """Many projects keep the same migrations once for each database that they run on."""
    places = {}
    for path in paths:
        for part in [*path.parts[:-1], *path.stem.split(".")[len(path.suffixes) > 1 :]]:
            if dialect := dialect_named(part):
                places[dialect] = part
    if len(places) > 1:
        raise InputError(
            f"{folder} has scripts for several databases: {listing(sorted(places.values()))}. "
            "Add a folder, or a file, that has those of one."
        )
