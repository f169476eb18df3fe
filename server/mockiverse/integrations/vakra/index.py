"""What `vakra import` has taken into a home, and the names that it has there."""

from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.values import JsonObject

# Some of VAKRA's domains have the names of built-in ones, and any may have that of a user's.
PREFIX = "vakra_"
CAPABILITIES = {1: "bi_apis", 2: "dashboard_apis", 3: "multihop_reasoning", 4: "multiturn"}


class Start(BaseModel):
    """What a task of capability 1 starts with."""

    domain: str
    toolset: Literal["slot", "sel"]
    universe: JsonObject
    is_mapped: bool = True
    """Otherwise it comes from a task's ground truth."""


class ImportIndex(BaseModel):
    """The index of what was imported. Domains have VAKRA's names here, without our prefix."""

    version: Literal[1] = 1
    domains: list[str]
    starts: dict[str, Start]
    """By the id of their task, in the mapping's order."""
    retrievers: dict[str, list[str]]
    """The domains whose documents are offered with each."""
    retriever_descriptions: dict[str, str]

    @classmethod
    def read(cls, home: Home) -> "ImportIndex":
        path = index_path(home)
        if not path.exists():
            raise InputError(
                f"Nothing of VAKRA's is in {home.root}. Run `mockiverse vakra import`, or give "
                "the --home that it was run with."
            )
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:
            raise InputError(f"{path} is spoilt, or of another version. Import again.") from None

    def retrievers_of(self, domain: str) -> list[str]:
        return self.retrievers.get(domain, [domain])


def index_path(home: Home) -> Path:
    return home.root / "vakra" / "index.json"


def config_path(home: Home) -> Path:
    return home.root / "vakra" / "mcp_config.yaml"


def chunks_path(home: Home, domain: str) -> Path:
    return home.documents(PREFIX + domain) / "chunks.jsonl"


def database_of(home: Home, domain: str) -> Path:
    path = home.database(PREFIX + domain)
    if not path.is_file():
        raise InputError(f"There is no {domain}/{domain}.sqlite. Add it, and import again.")
    return path


class TaskName(NamedTuple):
    """Identifies a VAKRA task. The uuid alone is not enough, since capabilities can share it."""

    domain: str
    capability: int
    uuid: str

    def __str__(self) -> str:
        return f"{PREFIX}{self.domain}-{self.capability}-{self.uuid}"

    @classmethod
    def of(cls, task_id: str) -> "TaskName | None":
        match task_id.split("-", 2):
            case [domain, "1" | "2" | "3" | "4" as number, uuid] if domain.startswith(PREFIX):
                return cls(domain.removeprefix(PREFIX), int(number), uuid)
        return None


class Omission(NamedTuple):
    """Something that the import left out, or could take only in part."""

    what: str
    why: str
