"""What a caller is told when a request fails."""

import logging

from mockiverse.core.errors import InputError, ToolError

logger = logging.getLogger(__name__)


def as_tool_error(error: Exception) -> ToolError:
    """Convert an error for the caller. Details may name hidden data, so are only logged."""
    if isinstance(error, ToolError):
        return error
    if isinstance(error, InputError | OSError):
        logger.error("%s", error)
        message = "This domain cannot be loaded. The server's log gives the cause."
        return ToolError("domain_unavailable", message)
    logger.error("A request failed", exc_info=error)
    return ToolError("internal_error", "The fault is the server's. Its log gives the cause.")
