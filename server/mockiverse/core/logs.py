"""The operator's log."""

import logging


def log_to_stderr() -> None:
    """Standard output is kept for results, and for MCP's messages."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
