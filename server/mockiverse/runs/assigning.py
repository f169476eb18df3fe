"""What a run is given of its task."""

from mockiverse.core.errors import ToolError
from mockiverse.tasks.records import Task
from mockiverse.tools.catalogue import Catalogue
from mockiverse.traces.records import Assignment


def assign(catalogue: Catalogue, task: Task, enforced: bool) -> Assignment:
    if task.fingerprint != catalogue.content().fingerprint:
        message = f"The rows or documents of {task.domain} have changed since this task was made."
        raise ToolError("stale_task", message)
    return Assignment(
        task_id=task.id,
        fingerprint=task.fingerprint,
        questions=[turn.question for turn in task.turns],
        answer_formats=[turn.answer_format for turn in task.turns],
        instructions=_instructions(task, catalogue),
        universe=task.universe,
        retrievers=task.retrievers,
        forbidden=task.policy.forbids(catalogue.domain.topic) if task.policy else None,
        enforced=enforced,
        facts=[turn.facts for turn in task.turns] if task.kind == "action" else None,
        notices=[notice.model_dump() for notice in task.notices],
        now_ms=task.now_ms,
        task_digest=task.digest(),
        definition=catalogue.definition(),
    )


def _instructions(task: Task, catalogue: Catalogue) -> str | None:
    """The task's instructions, with the domain's topic added if the policy depends on it."""
    if not (task.instructions and task.policy and task.policy.topic):
        return task.instructions
    title, topic = catalogue.domain.title, catalogue.domain.topic
    return (
        f"{task.instructions} Your questions are all on the {title} data, and so count as "
        f"questions about {topic} and no other subject."
    )
