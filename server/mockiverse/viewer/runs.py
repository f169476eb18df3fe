"""One run with its steps laid beside the gold, and two runs laid beside each other."""

from collections.abc import Iterator, Sequence

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, show
from mockiverse.scoring.handle_lineage import differing
from mockiverse.scoring.scorer import Scorer, is_unchanged
from mockiverse.scoring.turns import JudgedTurn
from mockiverse.tasks.records import GoldCall, Task, is_step
from mockiverse.traces.archive import RunHeader, Step, TracedRun
from mockiverse.traces.differences import differences
from mockiverse.viewer.changed_rows import compare_changes
from mockiverse.viewer.conversation import conversation
from mockiverse.viewer.origins import Origins

STEPS_A_PAGE = 100
MOST_COMPARED = 500


def find_run(scorer: Scorer, run_id: str) -> RunHeader:
    header = scorer.archive.header(run_id)
    if header is None:
        raise ToolError("unknown_run", f"There is no run {show(run_id)}. It may have been pruned.")
    return header


class RunView:
    """One run, as its page and its JSON show it."""

    def __init__(self, scorer: Scorer, run_id: str, around: int | None = None) -> None:
        """It shows the page of steps that has `around`; by default the failing one, or the last."""
        self._scorer = scorer
        self._header = header = find_run(scorer, run_id)
        self._task: Task | None = None
        self._verdict = None
        if header.task_id:
            self._traced = traced = scorer.archive.run(run_id)
            task = scorer.as_given(traced, scorer.task(header.task_id))
            self._verdict = scorer.judge(traced, task)
            if task and traced.run.assignment and is_unchanged(task, traced.run.assignment):
                self._task = task
            self._header = header._replace(steps=len(traced.steps))
        self._failing = self._verdict.first_failing_step if self._verdict else None
        self._last = max(self._header.steps - 1, 0)
        place = next(n for n in (around, self._failing, self._last) if n is not None)
        start = min(place, self._last) // STEPS_A_PAGE * STEPS_A_PAGE
        self._shown = range(start, start + STEPS_A_PAGE)
        if not header.task_id:
            self._traced = scorer.archive.run(run_id, self._shown)
        given = self._traced.run.assignment
        self._questions = given.questions if given else []
        self._origins = Origins(self._traced.steps, self._questions)

    def heading(self) -> JsonObject:
        run = self._traced.run
        return self._header._asdict() | {
            "standing": run.standing,
            "ended_because": self._traced.ended_because,
            "toolsets": run.toolsets,
            "tools": len(run.tools),
            "metadata": run.metadata,
            "instructions": run.assignment and run.assignment.instructions,
            "questions": self._questions,
            "verdict": self._verdict and self._verdict.as_json(),
            "changes": self._net_changes(),
        }

    def _net_changes(self) -> list[JsonObject] | None:
        """None for a playground with more than a page of steps, since it can have millions."""
        traced = self._traced
        if len(traced.steps) >= self._header.steps:
            return traced.changes()
        return None if traced.run.standing else self._scorer.archive.run(traced.run.id).changes()

    def as_json(self) -> JsonObject:
        turns = [self._turn(number) for number in range(self._traced.run.turns)]
        return self.heading() | {
            "first_step": self._shown.start,
            "turns": turns,
            "conversation": conversation(self._traced),
        }

    def _turn(self, number: int) -> JsonObject:
        steps = [step for step in self._traced.steps if step.turn == number]
        rows: list[JsonObject] = []
        place = steps[0].index if steps else self._last
        for step, gold in self._pairs(number, steps):
            place = step.index if step else place
            if place in self._shown:
                rows.append({"step": step and self._step(step), "gold": gold})
        return {
            "question": self._questions[number] if self._questions else None,
            "facts": self._task.turns[number].facts if self._task else {},
            "rows": rows,
            "changes": self._compared_changes(number) if steps or not number else None,
        }

    def _compared_changes(self, number: int) -> JsonObject | None:
        if self._task is None or self._verdict is None or self._verdict.setup_error:
            return None
        judged = JudgedTurn(self._task, number, self._traced, rehearse=self._scorer.rehearse)
        made = self._traced.changes(last_turn=number)
        return compare_changes(self._task.turns[number], made, judged.flaws)

    def _step(self, step: Step) -> JsonObject:
        return step_json(step, self._header.created_ms, self._failing) | {
            "origins": self._origins.of(step)
        }

    def _pairs(
        self, number: int, steps: list[Step]
    ) -> Iterator[tuple[Step | None, JsonObject | None]]:
        """The steps in order, each with its gold call. A missed gold call keeps its place."""
        if self._task is None:
            yield from ((step, None) for step in steps)
            return
        turn = self._task.turns[number]
        first = sum(len(earlier.gold) for earlier in self._task.turns[:number])
        aims, reached = self._aims(self._task, number, steps)

        def gold(n: int, step: Step | None) -> JsonObject:
            call = turn.gold[n]
            shown = _gold_json(call, first, step) | {"number": first + n, "reached": n in reached}
            if step and step.changes and step.tool == call.tool:
                # A write's result has new ids and timestamps, so only its changes are compared.
                shown |= {"reached": True, "finds": None}
            return shown

        alone = [n for n in range(len(turn.gold)) if n not in aims.values()]
        answer = next((s for s in steps if s.kind == "answer" and not s.error_code), None)
        expected = turn.model_dump(include={"expect", "answer", "ordered", "sql"})
        for step in [*steps, *[None] * (answer is None)]:
            aim = len(turn.gold) if step is answer else aims.get(step, -1) if step else -1
            while alone and alone[0] < aim:
                yield None, gold(alone.pop(0), None)
            yield step, expected if step is answer else gold(aim, step) if aim >= 0 else None

    def _aims(self, task: Task, number: int, steps: list[Step]) -> tuple[dict[Step, int], set[int]]:
        """The gold call that each step was an attempt at, and those that the run got to."""
        gold, calls = task.turns[number].gold, [step for step in steps if step.kind == "call"]
        if not gold:
            return {}, set()
        aligned = JudgedTurn(task, number, self._traced).alignment
        reached = sorted(aligned.reached.items(), reverse=True)
        # A call that broke a policy or made an unwanted change need not be an attempt at any.
        failing = [s for s in calls if s.index == self._failing]
        same_tool = [(s, n) for s in calls for n, call in enumerate(gold) if s.tool == call.tool]
        writes = [(s, n) for s, n in same_tool if s.changes]
        offers = [
            *sorted(writes, key=lambda pair: len(differing(gold[pair[1]], pair[0]))),
            *((s, aligned.aim_of(s)) for s in failing if not (s.policy_breach or s.changes)),
            *((s, n) for n, s in reached if s.tool == gold[n].tool),
            *((s, n) for n, s in reached if not s.changes),
            *same_tool,
        ]
        aims: dict[Step, int] = {}
        for step, aim in offers:
            if step in calls and step not in aims and aim not in aims.values():
                aims[step] = aim
        return aims, set(aligned.reached)


def step_json(step: Step, start_ms: int, failing: int | None) -> JsonObject:
    return {
        "step_index": step.index,
        "kind": step.kind,
        "tool_name": step.tool or None,
        "args": step.sent,
        "args_used": step.used,
        "tool_output": step.output,
        "result_kind": step.result.kind if step.has_result else None,
        "error_code": step.error_code,
        "fault": step.fault,
        "policy_breach": step.policy_breach,
        "broken_rule": step.broken_rule,
        "changes": step.net_changes,
        "at_ms": max(step.timestamp_ms - start_ms, 0),
        "timestamp_ms": step.timestamp_ms,
        "duration_ms": step.duration_ms,
        "failing": step.index == failing,
    }


def _gold_json(call: GoldCall, first: int, step: Step | None) -> JsonObject:
    handles = {name: first + v["$step"] for name, v in call.arguments.items() if is_step(v)}
    is_comparable = step and step.tool == call.tool and step.used and not call.evidence
    return call.model_dump(
        include={"tool", "arguments", "reads", "finds", "num_records", "evidence"}
    ) | {
        "origins": handles | {name: source for name, (source, _) in call.uses.items()},
        "differs": differing(call, step) if step and is_comparable else [],
    }


def two_runs(scorer: Scorer, run_ids: Sequence[str]) -> JsonObject:
    """Their calls and answers, lined up as `trace diff` does."""
    headings = [RunView(scorer, run_id).heading() for run_id in run_ids]
    traces: list[TracedRun] = [
        scorer.archive.run(run_id, range(MOST_COMPARED)) for run_id in run_ids
    ]

    def side(step: Step | None, run: JsonObject) -> JsonObject | None:
        failing = run["verdict"] and run["verdict"]["first_failing_step"]
        return step_json(step, run["created_ms"], failing) if step else None

    first, second = headings
    rows = [
        {"change": change, "first": side(one, first), "second": side(other, second)}
        for change, one, other in differences(traces[0].steps, traces[1].steps)
    ]
    is_cut = any(run["steps"] > MOST_COMPARED for run in headings)
    return {"first": first, "second": second, "rows": rows, "truncated": is_cut}
