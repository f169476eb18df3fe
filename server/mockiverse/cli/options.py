"""The options that several commands share. Each setting is also a `MOCKIVERSE_*` variable."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from mockiverse.core.settings import Retriever, Settings

DEFAULT = Settings()

Kind = StrEnum("Kind", ["chain", "selection", "multihop", "documents", "multisource", "action"])


def _check_retriever(retriever: Retriever) -> Retriever:
    """Report a missing dependency at start-up, and not later in an agent's search."""
    if retriever == Retriever.HYBRID:
        from mockiverse.documents.library import model_of

        model_of(Retriever.HYBRID)
    return retriever


def _check_encoding(name: str | None) -> str | None:
    if name:
        from mockiverse.core.text_files import check_encoding

        check_encoding(name)
    return name


EncodingOption = Annotated[
    str | None,
    Option(
        "--encoding",
        callback=_check_encoding,
        help="The encoding of text that is not Unicode, such as cp1250. The default is to guess.",
    ),
]
DomainsOption = Annotated[
    list[str] | None, Option("--domain", help="Only this domain. Repeatable.")
]
KindsOption = Annotated[
    list[Kind] | None, Option("--kind", help="Only this kind of task. Repeatable.")
]
PricesOption = Annotated[
    str | None,
    Option(
        "--prices",
        help="The prices of a million tokens, such as input=2.5,output=10,cached=1.25, so that "
        "runs get a cost.",
    ),
]
SystemPromptOption = Annotated[
    str | None,
    Option(
        "--system-prompt",
        metavar="TEXT",
        help="Replace the openai: agent's system prompt. A task's instructions still follow "
        'it. For a file, pass "$(cat prompt.txt)".',
    ),
]
SuiteOption = Annotated[
    str | None,
    Option(
        "--suite",
        help="The suite of tasks. The built-in suites default (used if you name none), actions "
        "and hard are generated as they are needed.",
    ),
]
LimitOption = Annotated[
    int | None,
    Option(
        "--limit",
        min=1,
        help="Take only this many tasks: five from each domain in turn, across the kinds. They "
        "are always the same, a larger limit only adds to them, and no other domain is "
        "built.",
    ),
]
LabelOption = Annotated[
    str | None,
    Option(
        "--label",
        help="The name under which these runs are scored. The default includes the date and time.",
    ),
]
MaxToolsOption = Annotated[
    int | None,
    Option(
        "--max-tools",
        min=1,
        help="Offer only this many tools, chosen by how well they match the questions. A tool "
        "that the task needs may be left out.",
    ),
]
FaultsOption = Annotated[
    str | None,
    Option(
        "--faults",
        help="Make some calls fail. Give one share of the calls, such as 0.2, which is divided "
        "among the faults (timeout and lost_reply get one part together), or settings "
        "such as rate_limit=0.1,cut_off=0.1. The faults are delay, timeout, lost_reply, "
        "rate_limit, server_error and cut_off. The other settings are seconds (default 1) "
        "and seed (default 0).",
    ),
]
HostOption = Annotated[
    str, Option("--host", envvar="MOCKIVERSE_HOST", help="The address to listen on.")
]
AllowedHostsOption = Annotated[
    list[str] | None,
    Option(
        "--allowed-host",
        envvar="MOCKIVERSE_ALLOWED_HOSTS",
        help="Another host name that clients may use, or * for any. Repeatable.",
    ),
]
HomeOption = Annotated[
    Path | None,
    Option(
        "--home",
        envvar="MOCKIVERSE_HOME",
        help="The folder that holds domains, tasks and traces. The default is the current "
        "folder if it has domains/ and databases/, and otherwise your user data folder.",
    ),
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON document.")]
TraceStoreOption = Annotated[
    str | None,
    Option(
        "--trace-store",
        envvar="MOCKIVERSE_TRACE_STORE",
        metavar="URL",
        help="Where traces are kept, if not in the home: sqlite:///relative/path, "
        "sqlite:////absolute/path or postgresql://user@host/database.",
    ),
]
RetrieverOption = Annotated[
    Retriever,
    Option(
        "--retriever",
        envvar="MOCKIVERSE_RETRIEVER",
        callback=_check_retriever,
        help="The back end for searching documents.",
    ),
]
MaxResultBytesOption = Annotated[
    int,
    Option(
        "--max-result-bytes",
        envvar="MOCKIVERSE_MAX_RESULT_BYTES",
        min=1_000,
        max=100_000_000,
        help="Cut a longer result between rows, and mark it truncated. The default stays below "
        "what clients pass to a model whole. A preview names every column and a page has "
        "at least one row, so a very wide table can exceed it.",
    ),
]
QueryTimeoutOption = Annotated[
    float,
    Option(
        "--query-timeout",
        envvar="MOCKIVERSE_QUERY_TIMEOUT",
        min=0.001,
        max=86_400,
        help="The seconds that one query may take. A SLOT or SEL call makes up to five "
        "queries, and loading its table may take ten times as long.",
    ),
]
CacheOption = Annotated[
    int,
    Option(
        "--cache-mb",
        envvar="MOCKIVERSE_CACHE_MB",
        min=1,
        help="The memory, in each worker, for the tables that SLOT and SEL have loaded. The "
        "least recently used are dropped. With its queries, a worker's DuckDB may use "
        "twice this and 128 MB more, and it never spills to disk.",
    ),
]


def split_commas(values: list[str] | None) -> tuple[str, ...]:
    return tuple(part for value in values or [] for part in value.replace(",", " ").split())
