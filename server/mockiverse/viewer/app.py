"""The viewer's routes. Each page is also JSON, under `/api`."""

import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from time import monotonic

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mockiverse.api.http import error_response, json_response, query_of
from mockiverse.api.pages import html_response
from mockiverse.core.errors import InputError, MockiverseError, ToolError
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, show
from mockiverse.runs.call_errors import as_tool_error
from mockiverse.scoring.comparison import compare
from mockiverse.scoring.metrics import failure_shares, summarise
from mockiverse.scoring.verdict import Verdict
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.tool import Param
from mockiverse.viewer import listing
from mockiverse.viewer.access import Access
from mockiverse.viewer.cache import of_label
from mockiverse.viewer.index import RunIndex
from mockiverse.viewer.label_changes import changes
from mockiverse.viewer.rendering import POLICY, render
from mockiverse.viewer.runs import STEPS_A_PAGE, RunView, find_run, two_runs

_Answer = Callable[[JsonObject], JsonObject | str]

_SCORING_SECONDS = 1.0
_STEP = Param("step", kinds.INTEGER, "A step of the page to show.", False, minimum=0)


def _names(*names: str, required: bool = True) -> list[Param]:
    return [Param(name, kinds.STRING, "A label, or a run's id.", required) for name in names]


def _filters(asked: JsonObject) -> JsonObject:
    return {name: asked[name] for name in listing.FILTERS if asked[name] is not None}


class Viewer:
    """What each route answers."""

    def __init__(self, index: RunIndex) -> None:
        self._index = index
        self._scored = lru_cache(maxsize=2)(self._score)

    def runs(self, asked: JsonObject) -> JsonObject:
        """`runs` with their verdicts, their `total`, and how many `unscored` runs may yet match.

        A `verdict` filter lists just what `score` counts: with the planned runs that never started,
        and without the interrupted ones that were made again. `failed` includes open runs and
        set-up errors. `tools` takes a range, as in `by_tool_count`.
        """
        return listing.list_runs(self._index, asked)

    def run(self, asked: JsonObject) -> JsonObject:
        """The run, with `turns` whose `rows` each have a `step`, its `gold`, or both.

        A step and the run have their `changes`, and a turn's `changes` pair them with the expected
        ones. `conversation` has the attached messages. The parameter `step` chooses the page of 100
        steps.
        """
        return RunView(self._index.scorer, asked["run_id"], asked["step"]).as_json()

    def reward(self, asked: JsonObject) -> JsonObject:
        scorer, run_id = self._index.scorer, asked["run_id"]
        if find_run(scorer, run_id).task_id is None:
            raise ToolError("invalid_argument", f"{run_id} is on no task, so it has no score.")
        verdict = scorer.score_run(run_id)
        return verdict.as_json() | {"reward": verdict.reward}

    def diff(self, asked: JsonObject) -> JsonObject:
        """The first 500 steps of two runs, lined up."""
        return two_runs(self._index.scorer, [asked["first"].strip(), asked["second"].strip()])

    def labels(self, _: JsonObject) -> JsonObject:
        """`labels`, with their `planned_runs`, `passed_runs`, `harmful_runs` and `unscored`."""
        return listing.list_labels(self._index)

    def tasks(self, asked: JsonObject) -> JsonObject:
        return listing.list_tasks(self._index.suites, asked)

    def score(self, asked: JsonObject) -> JsonObject:
        verdicts, metrics = self._of(asked["label"])
        if asked["compare"] is None:
            return metrics
        return metrics | {"comparison": compare(self._of(asked["compare"])[0], verdicts)}

    def compare(self, asked: JsonObject) -> JsonObject:
        """Both labels' metrics, and a `comparison` with a run from each side of each change."""
        (old, before), (new, after) = self._of(asked["before"]), self._of(asked["after"])
        before, after = ({k: v for k, v in side.items() if k != "runs"} for side in (before, after))
        return {"before": before, "after": after, "comparison": changes(old, new, self._index.task)}

    def _of(self, label: str | None) -> tuple[list[Verdict], JsonObject]:
        where, values = of_label(label)
        if not self._index.count(f"counted AND {where}", values):
            labels = [row["label"] for row in listing.list_labels(self._index)["labels"]]
            which = (
                f" with the label {show(label)}. {hint(label, labels, 'labels')}" if label else "."
            )
            raise ToolError("not_found", f"There are no runs on tasks{which}")
        return self._scored(label, self._index.version)

    def _score(self, label: str | None, _version: str) -> tuple[list[Verdict], JsonObject]:
        verdicts = self._index.verdicts(label)
        return verdicts, summarise(verdicts)

    def runs_page(self, asked: JsonObject) -> str:
        stored = {name: listing.values_of(self._index, name) for name in ("label", "domain")}
        choices, found = stored | listing.CHOICES, self.runs(asked)
        return render("runs", **found, asked=asked, filters=_filters(asked), choices=choices)

    def run_page(self, asked: JsonObject) -> str:
        run = self.run(asked)
        same_task = {"task_id": run["task_id"], "limit": 9}
        others = self.runs(same_task) if run["task_id"] else {"runs": [], "total": 0}
        filters = _filters(asked)
        nearby = listing.neighbours(self._index, run, filters)
        return render("run", run=run, others=others, page=STEPS_A_PAGE, filters=filters, **nearby)

    def diff_page(self, asked: JsonObject) -> str:
        return render("diff", **self.diff(asked), asked=asked)

    def labels_page(self, asked: JsonObject) -> str:
        return render("labels", **self.labels(asked))

    def score_page(self, asked: JsonObject) -> str:
        label = asked["label"]
        if waiting := self._progress(label):
            return waiting
        (verdicts, metrics), labels = self._of(label), self.labels(asked)
        failures = failure_shares(verdicts)
        return render("score", **labels, label=label, metrics=metrics, failures=failures)

    def compare_page(self, asked: JsonObject) -> str:
        labels = self.labels(asked)
        pair = [asked.pop("label"), asked.pop("other")]
        if all(pair):  # in no order, so the one that began first is "before"
            began = {row["label"]: row["first_run_ms"] or 0 for row in labels["labels"]}
            asked["before"], asked["after"] = sorted(pair, key=lambda label: began.get(label, 0))
        if None in asked.values():
            return render("compare", **labels, asked=asked, comparison=None)
        return self._progress(*asked.values()) or render(
            "compare", **labels, **self.compare(asked), asked=asked
        )

    def _progress(self, *labels: str | None) -> str | None:
        """A progress page, if scoring takes more than a moment. Partial figures are never shown."""
        deadline, waiting, total = monotonic() + _SCORING_SECONDS, 0, 0
        for where, values in map(of_label, labels):
            while (has_more := self._index.score(where, values)) and monotonic() < deadline:
                pass
            waiting += has_more and self._index.count(f"outcome IS NULL AND {where}", values)
            total += self._index.count(f"counted AND {where}", values)
        return render("progress", done=max(total - waiting, 0), total=total) if waiting else None


def create_app(index: RunIndex, token: str) -> Starlette:
    viewer, stop = Viewer(index), threading.Event()
    # Warm up the verdicts and templates, so that the first request is quick.
    viewer.runs_page(validate(listing.RUNS_PARAMS, {}))

    def direct(answer: _Answer, params: Sequence[Param], request: Request) -> Response:
        """A trainer's routes need no cache, and so never wait for it."""
        return json_response(answer(_asked(request, params)))

    def endpoint(answer: _Answer, params: Sequence[Param], request: Request) -> Response:
        asked = _asked(request, params)
        with index.serving_request():
            index.refresh()
            version = index.version
            if request.headers.get("x-shown-version") == version:
                return Response(status_code=204)
            found = answer(asked)
        response = html_response(found, POLICY) if isinstance(found, str) else json_response(found)
        response.headers["X-Version"] = version
        return response

    routes: list[tuple[str, _Answer, Sequence[Param]]] = [
        ("/", viewer.runs_page, listing.RUNS_PARAMS),
        ("/api/runs", viewer.runs, listing.RUNS_PARAMS),
        ("/runs/{run_id}", viewer.run_page, [_STEP, *listing.FILTER_PARAMS]),
        ("/api/runs/{run_id}", viewer.run, [_STEP]),
        ("/labels", viewer.labels_page, []),
        ("/api/labels", viewer.labels, []),
        ("/score", viewer.score_page, _names("label", required=False)),
        ("/api/score", viewer.score, _names("label", "compare", required=False)),
        (
            "/compare",
            viewer.compare_page,
            _names("before", "after", "label", "other", required=False),
        ),
        ("/api/compare", viewer.compare, _names("before", "after")),
        ("/diff", viewer.diff_page, _names("first", "second")),
        ("/api/diff", viewer.diff, _names("first", "second")),
    ]

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        scoring = threading.Thread(target=index.score_in_background, args=[stop], daemon=True)
        scoring.start()
        yield
        stop.set()
        scoring.join()

    return Starlette(
        routes=[
            Route("/healthz", lambda _: json_response({"status": "ok"})),
            Route("/api/tasks", partial(direct, viewer.tasks, listing.TASKS_PARAMS)),
            Route("/api/runs/{run_id}/score", partial(direct, viewer.reward, [])),
            *(Route(path, partial(endpoint, answer, params)) for path, answer, params in routes),
        ],
        middleware=[Middleware(Access, token=token)],
        exception_handlers=dict.fromkeys([MockiverseError, HTTPException, 500], _on_error),
        lifespan=lifespan,
    )


def _asked(request: Request, params: Sequence[Param]) -> JsonObject:
    # A form sends the fields that were left empty.
    sent = {name: v for name, v in query_of(request).items() if v != "" and name != "token"}
    return validate(params, sent) | request.path_params


def _on_error(request: Request, cause: Exception) -> Response:
    if isinstance(cause, HTTPException) and cause.status_code == 405:
        error = ToolError("method_not_allowed", "The viewer only reads, so use GET.")
    elif isinstance(cause, HTTPException):
        error = ToolError("not_found", "There is no such page. Try /, /api/runs or /api/tasks.")
    elif isinstance(cause, InputError):
        # The operator reads this, and can fix the store or the task file that it names.
        error = ToolError("trace_unavailable", str(cause))
    else:
        error = as_tool_error(cause)
    if request.scope["path"].startswith("/api/"):
        return error_response(error)
    return html_response(render("error", error=error), POLICY, error.status)
