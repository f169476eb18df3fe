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
DomainsOption = Annotated[list[str] | None, Option("--domain", help="Only this. Repeatable.")]
KindsOption = Annotated[list[Kind] | None, Option("--kind", help="Only this. Repeatable.")]
PricesOption = Annotated[
    str | None,
    Option("--prices", help="Of a million tokens, such as input=2.5,output=10,cached=1.25."),
]
SystemPromptOption = Annotated[
    str | None,
    Option(
        "--system-prompt",
        metavar="TEXT",
        help="In place of ours. A task's instructions still follow it.",
    ),
]
SuiteOption = Annotated[
    str | None,
    Option("--suite", help="The default is default, which is generated if it is missing."),
]
LimitOption = Annotated[
    int | None,
    Option("--limit", min=1, help="Only this many tasks: always the same, of all kinds."),
]
LabelOption = Annotated[
    str | None, Option("--label", help="A name for these runs. The default has the date and time.")
]
MaxToolsOption = Annotated[
    int | None,
    Option("--max-tools", min=1, help="Offer only the tools that best match the questions."),
]
FaultsOption = Annotated[
    str | None,
    Option("--faults", help="A share of calls, or such as rate_limit=0.1,cut_off=0.1,seed=1."),
]
HostOption = Annotated[
    str, Option("--host", envvar="MOCKIVERSE_HOST", help="The address to listen on.")
]
AllowedHostsOption = Annotated[
    list[str] | None,
    Option(
        "--allowed-host",
        envvar="MOCKIVERSE_ALLOWED_HOSTS",
        help="A name that clients use. Repeatable.",
    ),
]
HomeOption = Annotated[
    Path | None,
    Option("--home", envvar="MOCKIVERSE_HOME", help="The folder of domains, databases and traces."),
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON document.")]
TraceStoreOption = Annotated[
    str | None,
    Option(
        "--trace-store",
        envvar="MOCKIVERSE_TRACE_STORE",
        metavar="URL",
        help="sqlite:///path or postgresql://user@host/database, in place of the home's own store.",
    ),
]
RetrieverOption = Annotated[
    Retriever,
    Option(
        "--retriever",
        envvar="MOCKIVERSE_RETRIEVER",
        callback=_check_retriever,
        help="The search back end.",
    ),
]
MaxResultBytesOption = Annotated[
    int,
    Option(
        "--max-result-bytes",
        envvar="MOCKIVERSE_MAX_RESULT_BYTES",
        min=1_000,
        max=100_000_000,
        help="Where a result is cut.",
    ),
]
QueryTimeoutOption = Annotated[
    float,
    Option(
        "--query-timeout",
        envvar="MOCKIVERSE_QUERY_TIMEOUT",
        min=0.001,
        max=86_400,
        help="The seconds that one query may take.",
    ),
]
CacheOption = Annotated[
    int,
    Option(
        "--cache-mb",
        envvar="MOCKIVERSE_CACHE_MB",
        min=1,
        help="The memory, in each worker, for the tables that SLOT and SEL have loaded.",
    ),
]


def split_commas(values: list[str] | None) -> tuple[str, ...]:
    return tuple(part for value in values or [] for part in value.replace(",", " ").split())
