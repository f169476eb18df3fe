"""A run of a task that is stored nowhere, for replaying gold that no agent is sending."""

from dataclasses import replace

from mockiverse.core.clock import now_ms
from mockiverse.core.values import JsonObject, check_nesting
from mockiverse.runs.answers import SUBMIT_ANSWER, read_answer, refusal_of
from mockiverse.runs.assigning import assign
from mockiverse.runs.call_errors import as_tool_error
from mockiverse.runs.offered_tools import offered_tools
from mockiverse.tasks.records import Task
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.rehearsal import Rehearsal
from mockiverse.tools.results import NO_RESULT, Result


class DryRun:
    """Has the tools and the limits of a real run, and refuses the same calls and answers."""

    def __init__(self, catalogues: Catalogues, task: Task) -> None:
        catalogue, settings = catalogues.get(task.domain), catalogues.settings
        # Other domains' retrievers are slow to load, and are only there to mislead an agent.
        self._assignment = replace(assign(catalogue, task, enforced=False), retrievers=[])
        self._turn = 0
        self._rehearsal = Rehearsal(
            catalogue.data,
            offered_tools(catalogues, catalogue, task.toolsets, self._assignment),
            timeout=settings.query_timeout,
            max_bytes=settings.max_result_bytes,
            fingerprint=task.fingerprint,
            started_ms=task.now_ms or now_ms(),
            shows_previews=False,
        )

    def call(self, tool: str, arguments: JsonObject) -> Result:
        try:
            check_nesting(arguments)
            if tool != SUBMIT_ANSWER.name:
                return self._rehearsal.call(tool, arguments)
            if refusal := refusal_of(read_answer(arguments), self._assignment, self._turn):
                raise refusal
        except Exception as error:
            raise as_tool_error(error) from None
        self._turn += 1
        return NO_RESULT
