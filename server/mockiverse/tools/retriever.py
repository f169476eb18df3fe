"""The tool that searches a domain's documents.

Words are stemmed as English, and punctuation and operators have no meaning. In a question of over
12 words, not counting stop words, a word weighs as many times as it is repeated. Documents are
split at headings, paragraphs or sentences.
"""

from mockiverse.core import limits
from mockiverse.core.answers.formats import without_request
from mockiverse.core.values import JsonObject, take_within
from mockiverse.documents.library import Library
from mockiverse.domains.domain import Domain
from mockiverse.tools.kinds import INTEGER, STRING
from mockiverse.tools.reserved import RETRIEVER_PREFIX
from mockiverse.tools.tool import Call, Param, Tool

SEARCH_PARAMS = (
    Param("question", STRING, "What to look for, in plain words."),
    Param(
        "n_results",
        INTEGER,
        f"How many passages to return, at most {limits.SEARCH_RESULTS}. The default is 10.",
        required=False,
        default=10,
        minimum=0,
        maximum=limits.SEARCH_RESULTS,
    ),
)


def retriever_name(domain: Domain) -> str:
    return RETRIEVER_PREFIX + domain.name


def retriever_tool(domain: Domain, library: Library) -> Tool:
    def search(arguments: JsonObject, call: Call) -> JsonObject:
        question = without_request(arguments["question"])
        found = (
            {"id": passage.id, "text": passage.text, "score": score, "metadata": passage.metadata}
            for passage, score in library.search(question, arguments["n_results"])
        )
        results, truncated = take_within(found, call.result_budget)
        return {"results": results} | ({"truncated": True} if truncated else {})

    description = (
        f"Search the documents of the {domain.title[:200]} domain by keyword. Returns the passages "
        "that match best, each with its text and the id of its document."
    )
    return Tool(
        retriever_name(domain), description, SEARCH_PARAMS, search, "passages", source="documents"
    )
