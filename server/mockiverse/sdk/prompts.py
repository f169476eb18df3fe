"""The system prompt that the runner, the training data and the adapters share."""

DEFAULT_PROMPT = (
    "Answer the user's questions with the tools. The data is private, so look up every fact. When "
    "you have the answer, reply as the question asks, or pass the answer to submit_answer."
)
MAX_REPLIES = 30
"""How many replies a model may make in one turn."""


def system_prompt(instructions: str | None, prompt: str | None = None) -> str:
    """A task's instructions hold its policy, so they follow any prompt of the user's too."""
    return "\n\n".join(filter(None, [DEFAULT_PROMPT if prompt is None else prompt, instructions]))
