"""Takes what the drop-in needs from a user's copy of VAKRA into a home."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter, ValidationError

from mockiverse.core.errors import InputError, first_problem
from mockiverse.core.files import staged
from mockiverse.core.home import DOMAIN_NAME, Home
from mockiverse.core.settings import Retriever, Settings
from mockiverse.integrations.vakra.documents import ChunkReader, find_chunks, write_chunks
from mockiverse.integrations.vakra.files import read_json
from mockiverse.integrations.vakra.index import (
    CAPABILITIES,
    PREFIX,
    ImportIndex,
    Omission,
    Start,
    TaskName,
    config_path,
    index_path,
)
from mockiverse.integrations.vakra.mapping import read_mapping, start_in
from mockiverse.integrations.vakra.retrievers import Chunks
from mockiverse.integrations.vakra.route_files import mounted_routers, read_router
from mockiverse.integrations.vakra.suites import write_tasks
from mockiverse.integrations.vakra.task_files import Dialogue, read_dialogues
from mockiverse.tasks.suites import check_suite_name
from mockiverse.tools.dashboard.imported import Route, RouteFile

Spread = Callable[[str, Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
"""Does the named work for each item, and gives the results in order."""

_MAPPING = "environment/configs/mcp_tool_universe_id_mapping.yaml"
_APP = "environment/m3/rest/app.py"
_RETRIEVERS = "environment/retrievers/domain_negatives.json"
_DESCRIPTIONS = "environment/retrievers/domain_description_dict.json"


@dataclass(frozen=True)
class Sources:
    """The paths and options that `vakra import` was given."""

    repo: Path
    databases: Path
    documents: Path | None = None
    tasks: Sequence[Path] = ()
    capability: int | None = None
    suite: str = "vakra"
    retriever_url: str | None = None


@dataclass
class Report:
    """What `vakra import` found, imported and left out."""

    config: str
    domains: int = 0
    routes: int = 0
    routes_found: int = 0
    universes: int = 0
    universes_found: int = 0
    without_database: list[str] = field(default_factory=list)
    chunks: int = 0
    tasks: int = 0
    tasks_confirmed: int = 0
    suites: list[str] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)


def import_vakra(settings: Settings, sources: Sources, spread: Spread) -> Report:
    home = Home.locate(settings.home)
    _check(home, sources)
    report = Report(str(config_path(home)))
    # These are read before anything is written, so that a refusal leaves the home as it was.
    dialogues = read_dialogues(sources.tasks, sources.capability)
    chunks = find_chunks(sources.documents) if sources.documents else {}
    index, routes = _read_repo(sources.repo, report)
    files = {name: (sources.databases / name / f"{name}.sqlite").absolute() for name in routes}
    report.without_database = [name for name, path in files.items() if not path.is_file()]
    if len(report.without_database) == len(files):
        raise InputError(
            f"{sources.databases} has no DOMAIN/DOMAIN.sqlite for any of VAKRA's domains. Give "
            "its data/databases as --databases."
        )
    for name in routes:
        link = home.database(PREFIX + name)
        if link.exists() and not link.is_symlink():
            raise InputError(f"{link} is in the way. Move it, or use another --home.")

    with home.lock("vakra"):
        if named := [(name, read) for name, read in chunks.items() if _can_name(name, report)]:
            work = partial(_take_chunks, home, settings.retriever)
            report.chunks = sum(spread("Indexing documents, by domain", work, named))
        for name, taken in routes.items():
            _write(home.routes(PREFIX + name), RouteFile(routes=taken).model_dump_json())
            if name not in report.without_database:
                with staged(home.database(PREFIX + name)) as draft:
                    draft.symlink_to(files[name])
        _add_unmapped(index, home, dialogues)
        _write(index_path(home), index.model_dump_json())
        _write(config_path(home), _config(home, settings, sources.retriever_url))
        _take_tasks(settings, sources.suite, dialogues, report, spread)
    return report


def _check(home: Home, sources: Sources) -> None:
    check_suite_name(f"{sources.suite}-1")
    for part in (_MAPPING, _APP):
        if not (sources.repo / part).is_file():
            raise InputError(f"{sources.repo} has no {part}. Give VAKRA's repository as --repo.")
    if home.databases.resolve().is_relative_to(sources.databases.resolve()):
        raise InputError(f"The home's databases lie in {sources.databases}. Use another --home.")


def _can_name(domain: str, report: Report) -> bool:
    if not (is_valid := bool(DOMAIN_NAME.fullmatch(PREFIX + domain))):
        report.omissions.append(Omission(f"domain {domain}", "its name cannot be one of ours"))
    return is_valid


def _read_repo(repo: Path, report: Report) -> tuple[ImportIndex, dict[str, list[Route]]]:
    starts, omitted = read_mapping(repo / _MAPPING)
    report.universes_found = len(starts) + len(omitted)
    report.omissions += omitted
    mounted = mounted_routers(repo / _APP)
    names = dict.fromkeys([*mounted, *(start.domain for start in starts.values())])
    routes: dict[str, list[Route]] = {name: [] for name in names if _can_name(name, report)}
    for name in filter(routes.__contains__, mounted):
        routes[name], omitted = read_router((repo / _APP).with_name("server") / f"{name}.py", name)
        report.routes += len(routes[name])
        report.routes_found += len(routes[name]) + len(omitted)
        report.omissions += omitted
    described = _table(repo / _DESCRIPTIONS, dict[str, dict[str, str]])
    index = ImportIndex(
        domains=list(routes),
        starts={uuid: start for uuid, start in starts.items() if start.domain in routes},
        retrievers=_table(repo / _RETRIEVERS, dict[str, list[str]]),
        retriever_descriptions={n: about.get("description", "") for n, about in described.items()},
    )
    report.domains, report.universes = len(routes), len(index.starts)
    return index, routes


def _add_unmapped(index: ImportIndex, home: Home, dialogues: dict[TaskName, Dialogue]) -> None:
    """The universes that only tasks give, of this import and of earlier ones."""
    starts: dict[str, Start | None] = {}
    with suppress(InputError):
        starts |= {uuid: s for uuid, s in ImportIndex.read(home).starts.items() if not s.is_mapped}
    for name, dialogue in dialogues.items():
        if name.capability == 1:
            starts[name.uuid] = start_in(dialogue) or starts.get(name.uuid)
    for uuid, start in starts.items():
        if start and start.domain in index.domains:
            index.starts.setdefault(uuid, start)


def _table(path: Path, form: Any) -> Any:
    try:
        return TypeAdapter(form).validate_python(read_json(path)) if path.exists() else {}
    except ValidationError as error:
        raise InputError(f"{path}: {first_problem(error)}. Restore it.") from None


def _write(path: Path, text: str) -> None:
    with staged(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _config(home: Home, settings: Settings, retriever_url: str | None) -> str:
    """The runner's MCP configuration. It has no environment variables, so we use flags."""
    servers = {}
    for number in CAPABILITIES:
        # -P, since the runner's folder has packages whose names could hide others.
        arguments = ["-P", "-m", "mockiverse", "vakra", "serve", "--capability", str(number)]
        arguments += ["--home", str(home.root)]
        if number == 4 and retriever_url:
            arguments += ["--retriever-url", retriever_url]
        elif number == 4:
            arguments += ["--retriever", str(settings.retriever)]
        servers[number] = {"mode": "stdio", "command": sys.executable, "args": arguments}
    return yaml.safe_dump({"tasks": servers}, sort_keys=False, default_flow_style=None, width=1000)


def _take_chunks(home: Home, retriever: Retriever, named: tuple[str, ChunkReader]) -> int:
    count = write_chunks(home, *named)
    Chunks(home, named[0], retriever).index()
    return count


def _take_tasks(
    settings: Settings,
    suite: str,
    dialogues: dict[TaskName, Dialogue],
    report: Report,
    spread: Spread,
) -> None:
    home, by_domain = Home.locate(settings.home), dict[str, dict[TaskName, Dialogue]]()
    for name, dialogue in dialogues.items():
        by_domain.setdefault(name.domain, {})[name] = dialogue
    for domain in list(by_domain):
        if (
            not DOMAIN_NAME.fullmatch(PREFIX + domain)
            or not home.database(PREFIX + domain).exists()
        ):
            why = f"left out, {len(by_domain.pop(domain)):,} in all, since it has no database"
            report.omissions.append(Omission(f"the tasks of {domain}", why))
    if not by_domain:
        return
    work, suites = partial(write_tasks, settings, suite), set[str]()
    for made in spread("Replaying tasks, by domain", work, list(by_domain.values())):
        report.tasks += made.tasks
        report.tasks_confirmed += made.confirmed
        report.omissions += made.omissions
        suites |= made.suites
    report.suites = sorted(suites)
