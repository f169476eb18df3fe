"""Writes a domain's staff handbook from the rules of its actions, so that each is stated once.

Only a scope that can write searches it. So it is no part of the domain's fingerprint, and adding a
rule changes no result of a task that only reads.
"""

import re
from collections.abc import Iterator

from mockiverse.core.names import digest
from mockiverse.documents.corpus import Document
from mockiverse.documents.library import Library
from mockiverse.domains.action_spec import ActionSpec, ConditionSpec, LoopSpec, PolicyRuleSpec
from mockiverse.domains.spec import DomainSpec


class LibraryWithHandbook(Library):
    """A domain's documents, with its handbook and the memos that amend that."""

    index_prefix = "handbook-"

    @property
    def exists(self) -> bool:
        return True

    def documents(self) -> Iterator[Document]:
        yield from super().documents()
        yield from handbook(self._domain.file.spec)

    def state(self, *, with_rows: bool) -> str:
        pages = [page.text for page in handbook(self._domain.file.spec)]
        return digest(ascii([super().state(with_rows=with_rows), pages]), 16)


def has_handbook(spec: DomainSpec) -> bool:
    return any(action.policy for action in spec.actions.values())


def page_id(action: str) -> str:
    return f"handbook/{action}"


def memo_id(action: str, place: int) -> str:
    """`place` is that of the rule in the action's policy."""
    return f"memos/{action}-{place + 1}"


def handbook(spec: DomainSpec) -> Iterator[Document]:
    """A page for each action, and a memo for each rule that has replaced an earlier one."""
    for name, action in spec.actions.items():
        subject = name.replace("_", " ")
        yield _document(page_id(name), f"Staff handbook: {subject}", _page(action))
        for place, rule in enumerate(action.policy):
            if earlier := rule.replaces:
                title = f"Memo of {earlier.since}, amending the staff handbook: {subject}"
                text = f'This no longer applies: "{earlier.rule}"\n\nIn its place: {_stated(rule)}'
                yield _document(memo_id(name, place), title, text)


def _document(doc_id: str, title: str, text: str) -> Document:
    return Document(doc_id, title, f"# {title}\n\n{text}", {})


def _page(action: ActionSpec) -> str:
    rules = [rule.replaces.rule if rule.replaces else _stated(rule) for rule in action.policy]
    errors = [re.sub(r"\{\w+\}", "…", error) for error in _errors(action.requires)]
    sections = {
        "Policy, which the system does not enforce:": rules,
        "The system refuses with:": errors,
    }
    lists = [
        "\n".join([heading, *(f"- {line}" for line in lines)])
        for heading, lines in sections.items()
        if lines
    ]
    return "\n\n".join([action.description, *lists])


def _stated(rule: PolicyRuleSpec) -> str:
    sentences = [rule.rule, rule.unless.rule if rule.unless else ""]
    if rule.instead:
        sentences.append(f"Where this rules a request out, use {rule.instead} instead.")
    return " ".join(filter(None, sentences))


def _errors(
    steps: list[ConditionSpec | LoopSpec] | list[str | ConditionSpec | LoopSpec],
) -> Iterator[str]:
    for step in steps:
        if isinstance(step, ConditionSpec):
            yield step.error
        elif isinstance(step, LoopSpec):
            yield from _errors(step.do)
