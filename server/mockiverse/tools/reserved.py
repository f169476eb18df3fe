"""The tool names that Mockiverse keeps for itself."""

RETRIEVER_PREFIX = "query_"


def reserved_names(domain: str) -> set[str]:
    """No action or operation may have one, whether or not a run offers that tool."""
    return {RETRIEVER_PREFIX + domain, "submit_answer", "ask_user"}
