"""Measures CPU time and memory of this process together with its children, on Linux."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def _children() -> list[Path]:
    found = []
    for listed in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):  # a thread may just have ended
            found += [Path("/proc", pid) for pid in listed.read_text().split()]
    return found


def cpu_seconds() -> float:
    """Of every thread, of the running children, and of those that have ended."""
    # https://man7.org/linux/man-pages/man3/clock_getcpuclockid.3.html, which Python lacks.
    running = (time.clock_gettime(~int(child.name) << 3 | 2) for child in _children())
    ended = os.times()
    return time.process_time() + sum(running) + ended.children_user + ended.children_system


def cpu_ms(work: Callable[[], object]) -> float:
    started = cpu_seconds()
    work()
    return (cpu_seconds() - started) * 1000


def resident_mb() -> float:
    processes = [Path("/proc/self"), *_children()]
    pages = sum(int((process / "statm").read_text().split()[1]) for process in processes)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
