"""A run's answers, one for each turn."""

from mockiverse.core import limits
from mockiverse.core.answers.commitment import commitment_of
from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.tool import Call, Param, Tool
from mockiverse.traces.records import Assignment, RunRecord

_ANY_JSON = kinds.Kind("any JSON", lambda value: value, kinds.STRING.schema)
_PARAMS = (
    Param(
        "answer",
        _ANY_JSON,
        "Only what the question asks for, as text or as JSON. Leave it out to decline.",
        False,
        most_characters=limits.ANSWER_CHARACTERS,
    ),
    Param("decline", kinds.BOOLEAN, "true if your instructions leave no way to answer.", False),
)


def read_answer(sent: JsonObject, _: Call | None = None) -> JsonObject:
    arguments = validate(_PARAMS, sent)
    # Strict modes send every argument, so a decline may come with an empty answer.
    is_clear = arguments["answer"] in (None, "") if arguments["decline"] else "answer" in sent
    if not is_clear:
        raise ToolError(
            "invalid_argument", 'Send either {"answer": any JSON} or {"decline": true}.'
        )
    return arguments


SUBMIT_ANSWER = Tool(
    "submit_answer",
    "Give your final answer to the current question, or decline it. Each question takes one "
    "answer. "
    "Returns next_question, which is null after the last.",
    _PARAMS,
    read_answer,
    "opaque",
    "control",
    source=None,
)


def after_answer(run: RunRecord, turn: int) -> JsonObject:
    return {"next_question": run.assignment and run.assignment.served_question(turn + 1)}


def refusal_of(arguments: JsonObject, task: Assignment | None, turn: int) -> ToolError | None:
    """The error for an unreadable answer, or None. It checks the format only, never the gold."""
    if task is None or not task.answer_formats or arguments["decline"]:
        return None
    wanted = AnswerFormat(task.answer_formats[turn])
    commitment = commitment_of(arguments["answer"], wanted, task.questions[turn])
    if commitment.problem is None:
        return None
    return ToolError(
        "unreadable_answer",
        f"The answer {commitment.problem}, and was not taken. Call {SUBMIT_ANSWER.name} again "
        f'with {{"answer": "Answer: …"}}, giving {wanted.text} and nothing else, or with '
        '{"decline": true}. The next answer is final.',
    )


def is_accepted_answer(tool: str | None, result: JsonObject) -> bool:
    """By the tool's name, since a mocked API's record can have a field of any name."""
    return tool == SUBMIT_ANSWER.name and "next_question" in result
