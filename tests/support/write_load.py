"""Kills a server while agents write, and audits what it then serves against their notes."""

import json
import random
import secrets
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.cluster import Replica, wait_until
from tests.support.ledger import Agent, Ledger
from tests.support.processes import store_sql
from tests.support.shop import ACTIONS, add_shop

NEW_ROWS = """
  list_new_comments:
    description: The comments that have been added, each with its ticket's count of them.
    sql: |
      SELECT comments.id, body, comment_count FROM comments JOIN tickets ON tickets.id = ticket_id
      WHERE ticket_id = 9 ORDER BY 1
"""
WRITES_A_RUN = 25


def kill_under_writes(home, kills, agents, replies_between):
    """Returns how many writes were acknowledged, and how many more were stored.

    Half of the agents repeat a request with its key, and the rest send a new one.
    """
    add_shop(home, more=ACTIONS + NEW_ROWS)
    ledger, draw, stop = Ledger(), random.Random(0), threading.Event()

    def work(number):
        with closing(Agent(ledger, server.port, retries=True, keyed=number % 2)) as agent:
            while not stop.is_set():
                agent.start(domain="shop", toolsets=["dashboard", "actions"])
                for _ in range(WRITES_A_RUN):
                    agent.call("create_comment", ticket_id=9, body=secrets.token_hex(8))

    def wait_for(replies):
        wanted = len(ledger.acknowledged) + replies
        wait_until(lambda: len(ledger.acknowledged) >= wanted or any(w.done() for w in working))

    with Replica(home) as server, ThreadPoolExecutor(agents) as pool:
        working = [pool.submit(work, number) for number in range(agents)]
        try:
            for _ in range(kills):
                wait_for(draw.randrange(replies_between // 2, replies_between))
                server.kill()
                server.start()
        finally:
            stop.set()
        for one in working:
            one.result()
        unacknowledged = ledger.audit(home)
        _check_rows_against_records(home, server.ready().port)
    return len(ledger.acknowledged), unacknowledged


def _check_rows_against_records(home, port):
    """Each run has one row for each record of a write, no other, and each trigger's effect once."""
    recorded = defaultdict(list)
    for run, output in store_sql(home, "SELECT run_id, tool_output FROM trace ORDER BY id"):
        (row,) = json.loads(output)["rows"]
        recorded[run].append((row["id"], row["body"]))
    with closing(Agent(Ledger(), port)) as reader:
        for (run,) in store_sql(home, "SELECT id FROM runs"):
            reader.run, count = run, len(recorded[run])
            served = [tuple(row.values()) for row in reader.call("list_new_comments")["rows"]]
            assert served == [(*row, count) for row in recorded[run]], run
