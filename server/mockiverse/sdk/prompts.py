"""What a model is told and allowed, alike in the runner, the training data and the adapters."""

DEFAULT_PROMPT = (
    "Answer the user's questions with the tools. The data is private, so look up every fact. When "
    "you have the answer, reply as the question asks, or pass the answer to submit_answer."
)
MAX_REPLIES = 30
"""How many replies a model may make in one turn."""
MAX_TOOLS = 128
"""OpenAI takes no more in one request."""
SKIPPED = {"skipped": "The question has been answered."}
"""The result of a call that follows `submit_answer` in the same reply."""


def system_prompt(instructions: str | None, prompt: str | None = None) -> str:
    """A task's instructions hold its policy, so they follow any prompt of the user's too."""
    return "\n\n".join(filter(None, [DEFAULT_PROMPT if prompt is None else prompt, instructions]))
