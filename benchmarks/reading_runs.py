"""Times runs that only read. `benchmarks.actions` runs this on the code of two checkouts.

Takes a home, and prints the milliseconds of CPU time that a run took on average.
"""

import random
import sys
import time

from mockiverse import Mockiverse

RUNS = 150


def read(world, draw):
    """No filter is repeated, so no cache has its result."""
    run = world.start(domain="crm", toolsets=["sel", "dashboard"])
    for _ in range(10):
        assert run.call("get_ticket_by_id", {"ticket_id": draw.randint(1, 1400)})["rows"]
    handle = run.call("get_data", {"tool_universe_id": "tickets"})["handle"]
    sent = {"data_label": handle, "key_name": "id", "value": draw.uniform(2, 1400)}
    assert run.call("select_data_less_than", sent)["num_records"] == int(sent["value"])


if __name__ == "__main__":
    with Mockiverse(sys.argv[1]) as opened:
        chance = random.Random(0)
        for _ in range(10):
            read(opened, chance)
        started = time.process_time()
        for _ in range(RUNS):
            read(opened, chance)
        print((time.process_time() - started) * 1000 / RUNS)
