"""Serves tasks over OpenEnv's WebSocket protocol, with no dependency on OpenEnv.

It gives rewards and explanations, so it is for a trainer, and never for the agent itself.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Annotated, Any, Literal

from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from mockiverse import __version__
from mockiverse.core.errors import InputError, MockiverseError, first_problem
from mockiverse.core.values import JsonObject, from_json, to_json
from mockiverse.sdk.async_world import AsyncMockiverse, AsyncRun
from mockiverse.sdk.episode import RunOptions


class ListTools(BaseModel):
    """List the episode's tools."""

    type: Literal["list_tools"]


class CallTool(BaseModel):
    """Call one of them."""

    type: Literal["call_tool"]
    tool_name: str
    arguments: JsonObject | str = {}


class Answer(BaseModel):
    """Answer the current question."""

    type: Literal["answer"]
    answer: Any


class Observation(BaseModel):
    """What the agent is shown after a reset or a step."""

    question: str | None
    instructions: str | None = None
    tools: list[JsonObject] | None = None
    tool_name: str | None = None
    result: JsonObject | None = None


class State(BaseModel):
    """Where a connection's episode stands."""

    episode_id: str | None = None
    step_count: int = 0
    run_id: str | None = None
    task_id: str | None = None


class _Reset(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task_id: str | None = None
    seed: int | None = None
    episode_id: str | None = None


class _Message(BaseModel):
    type: Literal["reset", "step", "state", "close"]
    data: JsonObject = {}


_Action = ListTools | CallTool | Answer
_ACTIONS: TypeAdapter[_Action] = TypeAdapter(Annotated[_Action, Field(discriminator="type")])


def openenv_app(world: AsyncMockiverse, tasks: Sequence[str], options: RunOptions) -> FastAPI:
    app = FastAPI(title="Mockiverse", version=__version__, docs_url=None, redoc_url=None)
    rotation = cycle(tasks)

    @app.get("/health")
    @app.get("/healthz")  # which needs no token, as on our other servers
    def health() -> JsonObject:
        return {"status": "healthy"}

    @app.get("/metadata")
    def metadata() -> JsonObject:
        about = "Answer questions and carry out requests with the tools of mock APIs."
        return {"name": "mockiverse", "description": about, "version": __version__}

    @app.get("/schema")
    def schema() -> JsonObject:
        return {
            "action": _ACTIONS.json_schema(),
            "observation": Observation.model_json_schema(),
            "state": State.model_json_schema(),
        }

    @app.websocket("/ws")
    async def episodes(socket: WebSocket) -> None:
        await socket.accept()
        session = _Session(world, tasks, rotation, options)
        try:
            with suppress(WebSocketDisconnect):
                while reply := await session.reply_to(await _receive(socket)):
                    await socket.send_text(to_json(reply).decode())
                await socket.close()
        finally:
            await session.abandon()

    return app


async def _receive(socket: WebSocket) -> str | bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or frame.get("bytes") or ""


class _Session:
    """One connection, which has one episode at a time."""

    def __init__(
        self,
        world: AsyncMockiverse,
        tasks: Sequence[str],
        rotation: Iterator[str],
        options: RunOptions,
    ) -> None:
        self._world, self._tasks, self._rotation, self._options = world, tasks, rotation, options
        self._run: AsyncRun | None = None
        self._state = State()

    async def reply_to(self, text: str | bytes) -> JsonObject | None:
        """None once the client has asked to close."""
        try:
            sent = from_json(text, "The message")
        except MockiverseError as error:
            return _error("INVALID_JSON", str(error))
        try:
            message = _Message.model_validate(sent)
            match message.type:
                case "reset":
                    return await self._reset(_Reset.model_validate(message.data))
                case "step":
                    return await self._step(_ACTIONS.validate_python(message.data))
                case "state":
                    return {"type": "state", "data": self._state.model_dump()}
                case "close":
                    return None
        except ValidationError as error:
            return _error("VALIDATION_ERROR", first_problem(error))
        except MockiverseError as error:
            return _error("EXECUTION_ERROR", str(error))

    async def abandon(self) -> None:
        if self._run and self._run.question:
            await self._run.end("The client left the episode before its end.")

    async def _reset(self, reset: _Reset) -> JsonObject:
        task_id = reset.task_id or (
            next(self._rotation)
            if reset.seed is None
            else self._tasks[reset.seed % len(self._tasks)]
        )
        run = await self._world.start(task_id, **self._options)
        await self.abandon()
        self._run = run
        self._state = State(episode_id=reset.episode_id or run.id, run_id=run.id, task_id=task_id)
        return _observed(Observation(question=run.question, instructions=run.instructions))

    async def _step(self, action: _Action) -> JsonObject:
        run = self._run
        if run is None or run.question is None:
            raise InputError("No episode is under way. Send a reset to start one.")
        shown: JsonObject = {}
        match action:
            case ListTools():
                tools = await run.list_tools(format="anthropic")  # whose fields OpenEnv shares
                shown = {"tools": tools}
            case CallTool():
                result = await run.call(action.tool_name, action.arguments)
                shown = {"tool_name": action.tool_name, "result": result}
            case Answer():
                await run.answer(action.answer)
        self._state.step_count += 1
        observation = Observation(question=run.question, **shown)
        if run.question:
            return _observed(observation, reward=0.0)
        verdict = await run.score()
        reward = None if verdict.setup_error else verdict.reward
        return _observed(observation, reward=reward, done=True, metadata=verdict.as_json())


def _observed(observation: Observation, **outcome: object) -> JsonObject:
    shown = observation.model_dump(exclude_unset=True)
    data = {"observation": shown, "reward": None, "done": False, **outcome}
    return {"type": "observation", "data": data}


def _error(code: str, message: str) -> JsonObject:
    return {"type": "error", "data": {"code": code, "message": message}}
