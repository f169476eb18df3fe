"""How a run's calls are checked, and how their results are written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mockiverse.core.values import JsonObject, to_json
from mockiverse.state.history import History
from mockiverse.tools.arguments import check_arguments
from mockiverse.tools.tool import Tool


@dataclass(frozen=True)
class Dialect:
    """The functions that validate a call's arguments and encode its result."""

    check: Callable[[Tool, JsonObject, History], JsonObject]
    """Gives the arguments as the tool will use them, or refuses them."""
    encode: Callable[[Any], bytes]
    """Gives JSON."""


OUR_DIALECT = Dialect(check_arguments, to_json)
