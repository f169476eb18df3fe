"""The lines of standard input."""

import os
import stat
from collections.abc import AsyncIterator

import anyio

_STDIN = 0
_CHUNK_BYTES = 262_144


async def input_lines(most_bytes: int, output: int) -> AsyncIterator[bytes]:
    """A line over `most_bytes` is truncated to just above that. Replies go to `output`."""
    mode = os.fstat(_STDIN).st_mode
    # Reading in a thread adds 10% to a call, but the event loop can poll only a pipe or socket.
    # Polling makes it non-blocking, which is unsafe if the output is the same file.
    is_pipe = os.name == "posix" and (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode))
    can_watch = is_pipe and not os.path.sameopenfile(_STDIN, output)

    async def read() -> bytes:
        if not can_watch:
            return await anyio.to_thread.run_sync(os.read, _STDIN, _CHUNK_BYTES)
        await anyio.wait_readable(_STDIN)
        return os.read(_STDIN, _CHUNK_BYTES)

    line = b""
    while chunk := await read():
        for place, part in enumerate(chunk.split(b"\n")):
            if place:
                yield line
                line = b""
            if len(line) <= most_bytes:
                line += part
    yield line
