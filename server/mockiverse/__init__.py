"""A self-hosted universe of mock APIs for testing AI agents.

The names below are the Python API, which docs/python.md describes. The modules are internal.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mockiverse.core.errors import MockiverseError
    from mockiverse.integrations.fastmcp import fastmcp_server
    from mockiverse.integrations.trl import TrlEnvironment
    from mockiverse.scoring.verdict import Verdict
    from mockiverse.sdk.async_world import AsyncMockiverse, AsyncRun
    from mockiverse.sdk.turns import Turn
    from mockiverse.sdk.world import Mockiverse, Run

__version__ = "0.1.0"
__all__ = [
    "AsyncMockiverse",
    "AsyncRun",
    "Mockiverse",
    "MockiverseError",
    "Run",
    "TrlEnvironment",
    "Turn",
    "Verdict",
    "__version__",
    "fastmcp_server",
]

# Loaded on first use, so that the command line starts quickly.
_MODULES = {
    "AsyncMockiverse": "sdk.async_world",
    "AsyncRun": "sdk.async_world",
    "Mockiverse": "sdk.world",
    "MockiverseError": "core.errors",
    "Run": "sdk.world",
    "TrlEnvironment": "integrations.trl",
    "Turn": "sdk.turns",
    "Verdict": "scoring.verdict",
    "fastmcp_server": "integrations.fastmcp",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
