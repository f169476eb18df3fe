"""Tasks as environments for TRL's `GRPOTrainer`. TRL itself is never imported."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

from mockiverse.core.errors import InputError
from mockiverse.core.names import digest
from mockiverse.core.settings import SHORTLIST_SIZE
from mockiverse.core.values import JsonObject, to_json
from mockiverse.runs.starting import preview_run
from mockiverse.scoring.verdict import Verdict
from mockiverse.sdk.episode import RunOptions
from mockiverse.sdk.prompts import system_prompt as prompt_with
from mockiverse.sdk.shortlist import gold_tools, shortlist
from mockiverse.sdk.world import Mockiverse, Run
from mockiverse.traces.records import Assignment

_RESERVED_BY_TRL = {"reset", "get_reward"}
# TRL ends a rollout at the first reply that calls no tool.
_IN_A_DIALOGUE = "\n\nPass each answer to submit_answer, which returns the user's next question."

Messages = list[JsonObject]


class TrlEnvironment:
    """What `GRPOTrainer` needs to train on some tasks: `rows`, `factories` and two rewards.

    A task has the prompt and the tools of its exported example, and the model's last reply is its
    answer. TRL ends a rollout at the first reply with no call, so in a dialogue the prompt tells
    the model to use `submit_answer`, which returns the next question.
    """

    def __init__(
        self,
        world: Mockiverse,
        tasks: Sequence[str],
        *,
        shortlist_size: int = SHORTLIST_SIZE,
        system_prompt: str | None = None,
        **options: Unpack[RunOptions],
    ) -> None:
        """Each rollout is a run, which starts with the `options`, such as its label."""
        self.rows: list[JsonObject] = []
        self.factories: dict[str, partial[_Rollout]] = {}
        catalogues = world.runtime.executor.catalogues
        for task in map(world.runtime.task, tasks):
            run = preview_run(catalogues, task.id)
            assert run.assignment is not None
            tools = shortlist(catalogues, run, gold_tools(task), shortlist_size)
            name = digest(to_json(tools), 16)
            if name not in self.factories:
                self.factories[name] = partial(_class_for(tools), world, tools, options)
            prompt = _prompt(run.assignment, system_prompt)
            self.rows.append({"prompt": prompt, "task_id": task.id, "environment": name})

    @staticmethod
    def passed(**batch: Any) -> list[float | None]:
        """A reward function: each verdict's `reward`, or None after a set-up error."""
        return [None if verdict.setup_error else verdict.reward for verdict in _verdicts(**batch)]

    @staticmethod
    def progress(**batch: Any) -> list[float | None]:
        """A reward function: each verdict's `progress`, or None after a set-up error."""
        return [None if verdict.setup_error else verdict.progress for verdict in _verdicts(**batch)]


class _Rollout:
    """TRL pools these, and resets one for each rollout. It takes any public method for a tool."""

    def __init__(self, world: Mockiverse, tools: list[JsonObject], options: RunOptions) -> None:
        self._world, self._options = world, options
        self._names = [tool["function"]["name"] for tool in tools]
        self._run: Run
        self._verdict: Verdict | None = None
        vars(self).update(zip(self._names, (_Tool(tool, self) for tool in tools), strict=True))

    def reset(self, task_id: str, **_: object) -> None:
        options: RunOptions = {**self._options, "allow": self._names}
        self._run, self._verdict = self._world.start(task_id, **options), None


class _Tool(dict[str, Any]):
    """Both a schema and a function. From a plain method, TRL would infer a poorer schema."""

    def __init__(self, schema: JsonObject, rollout: _Rollout) -> None:
        super().__init__(schema)
        self.__name__, self._rollout = schema["function"]["name"], rollout

    def __call__(self, /, **arguments: object) -> str:
        return to_json(self._rollout._run.call(self.__name__, arguments)).decode()


def _prompt(task: Assignment, own: str | None) -> Messages:
    system = prompt_with(task.instructions, own) + _IN_A_DIALOGUE * (len(task.questions) > 1)
    return [
        {"role": "system", "content": system},
        {"role": "user", "content": task.served_question(0)},
    ]


def _class_for(tools: list[JsonObject]) -> type[_Rollout]:
    """TRL finds the tools' names on the class, and then takes the tools from the instance."""
    names = {tool["function"]["name"] for tool in tools}
    for name in names:
        if name in _RESERVED_BY_TRL or name.startswith("_"):
            raise InputError(f"TRL takes no tool named {name}. Rename it in its domain file.")
    return type("Rollout", (_Rollout,), dict.fromkeys(names, lambda _: None))


def _verdicts(
    environments: list[_Rollout], prompts: list[Messages], completions: list[Messages], **_: object
) -> list[Verdict]:
    return list(map(_verdict, environments, prompts, completions))


def _verdict(rollout: _Rollout, prompt: Messages, completion: Messages) -> Verdict:
    """The first reward to ask closes the run, with the model's last reply as its answer."""
    if rollout._verdict is None:
        run, last = rollout._run, completion[-1]
        is_reply = last["role"] == "assistant" and not last.get("tool_calls")
        replies = iter([last.get("content") if is_reply else None])
        run.play(lambda _: next(replies, None))
        run.attach([*prompt, *completion])
        rollout._verdict = run.score()
    return rollout._verdict
