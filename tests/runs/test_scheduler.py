import asyncio
import os
import sys
import time

import pytest

from mockiverse.runs import scheduler


class AnyTool:
    interruptible = False


@pytest.mark.quick
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a priority for each thread.")
def test_only_a_tool_that_was_slow_runs_at_a_lower_priority(monkeypatch):
    monkeypatch.setattr(scheduler, "_SLOW_SECONDS", 0.01)
    usual = os.nice(0)

    def quick(_timeout):
        return os.nice(0)

    def slow(_timeout):
        end = time.thread_time() + 0.02
        while time.thread_time() < end:
            pass
        return os.nice(0)

    async def niceness_of_each():
        run, first, second = scheduler.Scheduler(5).run, AnyTool(), AnyTool()
        calls = [(first, slow), (second, quick)] * 2
        return [await run(tool, work, is_warm=True) for tool, work in calls]

    assert asyncio.run(niceness_of_each()) == [usual, usual, min(usual + 5, 19), usual]
    assert os.nice(0) == usual
