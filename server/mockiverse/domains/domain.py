"""One domain: its file, its database and its documents, each opened when first needed."""

import hashlib
import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.files import staged
from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.permissions import first_read_only
from mockiverse.core.sqlite import Database, quote
from mockiverse.domains.cache import Memo
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.descriptions import read_descriptions
from mockiverse.domains.facts import withheld_facts
from mockiverse.domains.file import DomainFile, write_spec
from mockiverse.domains.json_schemas import Schemas
from mockiverse.domains.profile import check_against, profile
from mockiverse.domains.recipe.build import build_database, refuse_if_newer, was_built
from mockiverse.domains.reflect import changing_views, reflect
from mockiverse.domains.schema import Schema
from mockiverse.domains.secrets.finding import find_secrets
from mockiverse.domains.secrets.hiding import hide_secrets
from mockiverse.domains.spec import DomainSpec

logger = logging.getLogger(__name__)


class Domain:
    """A domain's spec, schema and database, each loaded on first use."""

    def __init__(self, name: str, home: Home, file: DomainFile, documents: Path) -> None:
        self.name = name
        self.home = home
        self.file = file
        self.documents = documents
        self.title = file.spec.title or name.replace("_", " ").capitalize()
        self.topic = file.spec.topic
        self.written_spec = Lazy(self._complete_spec)
        """The domain file's content, with guesses for the rest. It may still show some secrets."""
        self.spec = Lazy(self._hide_secrets)
        self.schema = Lazy(lambda: Schema.visible_in(self.spec()))
        self.written_schema = Lazy(self._written_schema)
        self.facts = Lazy(lambda: withheld_facts(self.spec(), self.schema()))
        self.json_schemas = Schemas(file.spec.api.schemas)
        self.database = Lazy(self._open_database)
        self.meaning_digest = Lazy(self._digest_meaning)
        self.file_digest = Lazy(self._digest_file)
        self.changing_views = Lazy(self._find_changing_views)
        """The views that use the clock or random numbers. No task may depend on their rows."""

    @property
    def database_path(self) -> Path:
        path = self.home.database(self.name)
        if self.file.spec.has_recipe and not path.exists() and first_read_only(path):
            return self.home.cache / "databases" / path.name
        return path

    @property
    def is_vakras(self) -> bool:
        """Whether `vakra import` made it. If so, its results must match those of VAKRA's server."""
        return self.home.routes(self.name).exists()

    def count_rows(self) -> int:
        return sum(self.rows_by_table().values())

    def rows_by_table(self) -> dict[str, int]:
        with self.database().cursor() as cursor:
            return {
                name: cursor.execute(f"SELECT count(*) FROM {quote(name)}").fetchone()[0]
                for name in self.schema().tables
            }

    def _digest_meaning(self) -> str:
        return digest(self.spec().model_dump_json(exclude_defaults=True), 16)

    def build(self, seed: int | None = None, scale: float = 1, *, again: bool = False) -> bool:
        """Make the recipe's database, unless it is there. Returns whether it did."""
        path = self.database_path
        if path.exists() and not again:
            return False
        with self.home.lock(self.name):
            if path.exists() and not again:
                return False
            if path.exists() and not was_built(path):
                raise InputError(f"{path} was not made by a recipe. Move it away to build anew.")
            spec = self.spec()
            with staged(path) as draft:
                build_database(self.file, spec, draft, spec.seed if seed is None else seed, scale)
        return True

    def _digest_file(self) -> str:
        with self.database().path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def _find_changing_views(self) -> set[str]:
        with self.database().cursor() as cursor:
            return changing_views(cursor.connection)

    def _complete_spec(self) -> DomainSpec:
        if self.file.spec.has_recipe:
            return with_defaults(self.file, self.file.spec)
        notes: list[str] = []
        path = self.database().path
        spec = profile(self.file, path, read_descriptions(path, notes), notes)
        if self.file.path.exists():
            # The operator was told when the file was written.
            notes = [note for note in notes if not note.startswith("Skipped the view ")]
        else:
            self._mark_secrets(spec, notes)
            # Store the guesses once, so that tool names stay the same when data or code changes.
            with suppress(OSError), self.home.lock(self.name), staged(self.file.path) as draft:
                write_spec(spec, draft)
        self._warn(notes)
        return with_defaults(self.file, spec)

    def _hide_secrets(self) -> DomainSpec:
        """The spec with secrets hidden, even those that are newer than the domain file."""
        written = self.written_spec()
        if written.has_recipe:
            return written
        spec, notes = written.model_copy(deep=True), list[str]()
        self._mark_secrets(spec, notes)
        self._warn(notes)
        return spec if notes else written

    def _mark_secrets(self, spec: DomainSpec, notes: list[str]) -> None:
        if self.is_vakras:
            return
        path = self.database().path
        found = self._secrets_memo(spec).get(lambda: find_secrets(spec, path))
        hide_secrets(spec, found, path, notes)

    def remember_that_secrets_are_marked(self) -> None:
        """Spare a second search, until the domain file's tables or the database change."""
        self._secrets_memo(self.written_spec()).get(dict)

    def _secrets_memo(self, spec: DomainSpec) -> Memo:
        shape = spec.model_dump(include={"tables"})
        return Memo(self, "secrets", [self.database().stamps, shape])

    def _written_schema(self) -> Schema:
        written = self.written_spec()
        return self.schema() if self.spec() is written else Schema.visible_in(written)

    def _warn(self, notes: list[str]) -> None:
        for note in notes:
            logger.warning("%s: %s", self.name, note)

    def _open_database(self) -> Database:
        is_older = self.file.spec.has_recipe and not self.build()
        refuse_if_newer(self.database_path)
        database = Database(self.database_path)
        if is_older:
            fix = f"If the recipe changed, run `mockiverse build {self.name} --force`."
            try:
                with database.cursor() as cursor:
                    check_against(self.file, reflect(cursor.connection, []), fix)
            except sqlite3.DatabaseError as error:
                raise InputError(
                    f"{database.path} cannot be read: {error}. Delete it to have it built anew."
                ) from None
        return database
