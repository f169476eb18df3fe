"""The HTTP client with which the runner starts, follows and ends runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx2

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject, to_json
from mockiverse.sdk.turns import Turn

_IDS_PER_REQUEST = 10_000


class ControlClient:
    """A client of a server's `/runs` and `/control` routes."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url = url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Agents share this client, so the token goes with each request and not with the client.
        self._http = httpx2.Client(
            timeout=httpx2.Timeout(None, connect=30),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
            mounts={"all://127.0.0.1": None, "all://localhost": None},  # never through a proxy
        )

    def plan(
        self, label: str, task_ids: Sequence[str], repeat: int, *, resume: bool, agent: str
    ) -> list[str]:
        """A task's id for each run that the label still lacks."""
        for start in range(0, len(task_ids) or 1, _IDS_PER_REQUEST):
            part = task_ids[start : start + _IDS_PER_REQUEST]
            plan = {"label": label, "tasks": part, "repeat": repeat, "resume": resume or start > 0}
            pending: list[str] = self._send("/control/plans", plan | {"agent": agent})["pending"]
        return pending

    def stop_plan(self, label: str, reason: str) -> None:
        self._send("/control/plans/stop", {"label": label, "reason": reason})

    def isolation(self) -> tuple[list[Path], str | None]:
        """The paths to hide from an agent, and why hiding them would not be enough, if so."""
        reply = self._send("/control/isolation")
        return [Path(path) for path in reply["private_paths"]], reply["exposure"]

    def start(self, options: JsonObject) -> str:
        return str(self._send("/runs", options)["id"])

    def turn(self, run_id: str) -> Turn | None:
        """The run's current turn, or None if the run is over."""
        state, url = self._send(f"/control/runs/{run_id}"), f"{self._url}/runs/{run_id}"
        if state["question"] is None:
            return None
        return Turn(
            state["question"],
            state["instructions"],
            state["history"],
            url,
            f"{url}/mcp",
            self._http,
        )

    def answer(self, run_id: str, answer: JsonObject) -> None:
        self._send(f"/runs/{run_id}/answer", answer)

    def end(self, run_id: str, reason: str, *, setup_error: bool) -> None:
        self._send(f"/control/runs/{run_id}/end", {"reason": reason, "setup_error": setup_error})

    def _send(self, path: str, body: JsonObject | None = None) -> Any:
        method, content = ("GET", None) if body is None else ("POST", to_json(body))
        try:
            response = self._http.request(
                method, self._url + path, content=content, headers=self._headers
            )
            result = response.json()
            if response.is_success:
                return result
            refusal = ToolError(result["error"]["code"], result["error"]["message"])
            if refusal.code == "not_found":
                raise LookupError(path)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise InputError(f"The server {self._url} cannot be reached: {error}") from None
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{self._url} is not a Mockiverse server. Check --server.") from None
        if refusal.code == "unauthorized":
            raise InputError(f"Give the token of {self._url} as MOCKIVERSE_TOKEN or --token.")
        raise refusal
