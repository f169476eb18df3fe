"""Calls whatever best matches the question, follows what it finds, and keeps every value."""

import re
from dataclasses import dataclass, field

from mockiverse.core.answers.formats import without_request
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.harness.agents.lexical import arguments_for

TOOLS, LEADS = 4, 3
_IN_A_PASSAGE = re.compile(r"(?<=[a-z,:] )[A-Z][\w'-]*(?: [A-Z][\w'-]*)*|\d[\d,.-]*\d|\d")


@dataclass
class Crawl:
    question: str
    results: list = field(default_factory=list)
    candidates: list = field(default_factory=list)
    """Each is a value, or a column's values, with how many of the question's terms are near it."""

    @property
    def values(self):
        found = (value for _, values in self.candidates for value in values)
        return list(dict.fromkeys(value for value in found if value is not None))[:300]

    def best(self, answer_format):
        """The likeliest candidate of the right type."""
        wants_number = answer_format.startswith("a number")
        fitting = [
            (score, values)
            for score, values in self.candidates
            if values and bool(re.fullmatch(r"-?[\d,.]+", str(values[0]))) == wants_number
        ]
        _, values = max(fitting, key=lambda candidate: candidate[0], default=(0, [0]))
        return values if answer_format.startswith(("a list", "rows")) else values[0]


def crawl(run):
    found = Crawl(without_request(run.question))
    _ask(run, found, found.question)
    likeliest = sorted(found.candidates, key=lambda candidate: -candidate[0])
    names = [values[0] for _, values in likeliest if values and isinstance(values[0], str)]
    ending = re.split(r"(?<=[.?]) ", found.question)[-1]
    for name in list(dict.fromkeys(names))[:LEADS]:
        _ask(run, found, f'For "{name}": {ending}')
    return found


def _ask(run, found, question):
    asked = set(terms(question))
    tools = [tool for tool in run.list_tools(question, TOOLS) if tool["name"] != "submit_answer"]
    retrievers = [tool for tool in run.list_tools("search documents", 5) if _searches(tool)]
    for rank, tool in enumerate({tool["name"]: tool for tool in tools + retrievers}.values()):
        result = run.call(tool["name"], arguments_for(run, question, tool["inputSchema"]))
        found.results.append(result)
        for column in next(iter(result.get("rows", [])), {}):
            score = len(asked & set(terms(" ".join(words(f"{tool['name']} {column} {column}")))))
            score += 0.5 * bool(asked & set(terms(" ".join(words(column))))) - 0.1 * rank
            found.candidates.append((score, [row[column] for row in result["rows"]]))
        for key in {"value", "num_records"} & result.keys():
            found.candidates.append((key == "value", [result[key]]))
        for passage in result.get("results", [])[:3]:
            found.candidates += _in_passage(passage, asked, question)


def _searches(tool):
    return "question" in tool["inputSchema"]["properties"]


def _in_passage(passage, asked, question):
    about = set(terms(passage["metadata"].get("title", "")))
    for sentence in re.split(r"(?<=[.!?])\s", passage["text"]):
        score = len(asked & about) + len(asked & set(terms(sentence)))
        values = (value for value in _IN_A_PASSAGE.findall(sentence) if value not in question)
        yield from ((score, [value]) for value in values)
