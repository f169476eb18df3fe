"""The Python API: runs in this process, through the same executor and into the same store."""

from collections.abc import Callable, Sequence
from typing import Self, Unpack

from mockiverse.core.values import JsonObject
from mockiverse.scoring.verdict import Verdict
from mockiverse.sdk.episode import Episode, RunOptions, RunView
from mockiverse.sdk.runtime import HomePath, Runtime
from mockiverse.sdk.turns import DECLINE, NO_ANSWER


class Mockiverse:
    """An open home. Any number of threads may use it at once."""

    def __init__(self, home: HomePath = None, *, trace_store: str | None = None) -> None:
        self.runtime = Runtime(home, trace_store)

    def tasks(
        self,
        *,
        suite: str | None = None,
        domains: Sequence[str] = (),
        kinds: Sequence[str] = (),
        limit: int | None = None,
    ) -> list[str]:
        """The ids of the tasks that `mockiverse run` would choose, generated if there are none."""
        return self.runtime.tasks(suite, domains, kinds, limit)

    def task(self, task_id: str) -> JsonObject:
        """A task's record. It has the gold answers, so keep it from the agent."""
        return self.runtime.task(task_id).model_dump(mode="json")

    def start(self, task: str | None = None, **options: Unpack[RunOptions]) -> "Run":
        """Start a run on a task, or on a domain's tool sets, as `POST /runs` does."""
        return Run(self.runtime.wait(Episode.start(self.runtime, task, options)))

    def attempt(
        self, task: str, agent: Callable[["Run"], object], **options: Unpack[RunOptions]
    ) -> Verdict:
        """Start a run, let the agent play it, and score it."""
        run = self.start(task, **options)
        run.play(agent)
        return run.score()

    def verdict(self, run_id: str) -> Verdict:
        """The verdict on any run in the store."""
        return self.runtime.verdict(run_id)

    def score(self, label: str | None = None) -> JsonObject:
        """What `mockiverse score` writes as `metrics.json`."""
        return self.runtime.metrics(label)

    def close(self) -> None:
        self.runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Run(RunView):
    """One attempt. `Mockiverse.start` makes it."""

    def __init__(self, episode: Episode) -> None:
        super().__init__(episode)
        self._runtime, self._wait = episode.runtime, episode.runtime.wait

    def list_tools(
        self, query: str | None = None, max_tools: int | None = None, format: str = "mcp"
    ) -> list[JsonObject]:
        """The run's tools, or those that match `query`, in a provider's format."""
        return self._wait(self.episode.list_tools(query, max_tools, format))

    def call(self, tool: str, arguments: JsonObject | str | None = None) -> JsonObject:
        """The result, or `{"error": ...}`. Text is taken as a model's JSON, valid or not."""
        return self._wait(self.episode.call(tool, arguments))

    def answer(self, answer: object) -> str | None:
        """Answer the current question, as text or as JSON. Returns the next one, if any."""
        return self._wait(self.episode.answer(answer))

    def decline(self) -> str | None:
        return self.answer(DECLINE)

    def play(self, agent: Callable[["Run"], object]) -> None:
        """Call the agent for each turn that is left. It returns its answer, or submits it."""
        while self.question:
            turn = len(self.history)
            self._wait(self.episode.finish_turn(turn, agent(self)))

    def end(self, reason: str = NO_ANSWER, *, setup_error: bool = False) -> None:
        """Close it if it is still open. With `setup_error`, the fault is not the agent's."""
        self._wait(self.episode.end(reason, setup_error=setup_error))

    def attach(
        self, messages: Sequence[object] = (), usage: object = None, *, tools: Sequence[str] = ()
    ) -> None:
        """Add chat messages and token usage. `tools` names any of the agent's own."""
        self._wait(self.episode.attach(messages, usage, tools))

    def fork(self, label: str | None = None) -> "Run":
        """A new run with the same history and state, and by default the same label.

        It is scored as a run of its own, and its metadata has `forked_from`. It keeps this run's
        start time, which is the clock that actions see, and its messages, but not their token
        counts.
        """
        return Run(self._wait(self.episode.fork(label)))

    def changes(self) -> list[JsonObject]:
        """Its net changes so far, each as `table`, `key`, and the row `before` and `after`."""
        return self._runtime.changes(self.id)

    def score(self) -> Verdict:
        """The verdict on the run as it stands."""
        return self._runtime.verdict(self.id)
