"""The operator's log."""

import logging


def log_to_stderr() -> None:
    """Log to standard error, since standard output carries results and MCP messages."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
