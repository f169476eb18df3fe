"""Agents that note every reply which they get, and an audit of the store against their notes.

They have only the standard library and an address. Each request has a `traceparent` of its own, by
which the audit knows it wherever it has been stored.
"""

import json
import secrets
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from tests.support.plants import WRONG, is_step
from tests.support.processes import store_sql


@dataclass
class RefusedError(Exception):
    status: int
    code: str
    message: str

    def __str__(self):
        return f"{self.status} {self.code}: {self.message}"


class Ledger:
    def __init__(self):
        self.acknowledged = {}
        self.in_doubt = {}

    def audit(self, home):
        """Fails on any loss. Returns how many requests were stored whose results never came."""
        select = "SELECT traceparent, run_id, step_index, tool_output FROM trace ORDER BY id"
        runs = {run for run, _ in self.acknowledged.values()} | set(self.in_doubt.values())
        sent = self.acknowledged.keys() | self.in_doubt.keys()
        rows = [row for row in store_sql(home, select) if row[0] in sent or row[1] in runs]
        stored = {mark: (run, output) for mark, run, _, output in rows}
        times, steps, order = Counter(row[0] for row in rows), defaultdict(list), defaultdict(list)
        for mark, run, step, _ in rows:
            steps[run].append(step)
            order[run] += [mark] * (mark in self.acknowledged)
        for mark, (run, _) in self.acknowledged.items():
            order[run] = order[run][order[run][:1] == [mark] :]
        faults = {
            "lost": [mark for mark in self.acknowledged if mark not in stored],
            "doubled": [mark for mark in times if times[mark] > 1],
            "never sent": [mark for mark in stored if mark not in sent],
            "changed, or in another run": [
                mark
                for mark, noted in self.acknowledged.items()
                if stored.get(mark, noted) != noted
            ],
            "with a gap": [run for run in steps if steps[run] != list(range(len(steps[run])))],
            "out of order": [run for run in order if order[run]],
        }
        assert not any(faults.values()), {name: (len(f), f[:3]) for name, f in faults.items() if f}
        return len(stored) - len(self.acknowledged)


class Agent:
    def __init__(self, ledger, port, *, retries=False, keyed=False):
        """With `retries` it outlasts a dead server, and if `keyed` it says when it is repeating."""
        self._ledger, self._retries, self._keyed = ledger, retries, keyed
        self._connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self.run, self._last_used = None, 0

    def close(self):
        self._connection.close()

    def _send(self, method, path, body=None):
        if time.monotonic() - self._last_used > 60:
            self.close()  # before the server closes it for being idle
        mark, deadline = None, time.monotonic() + 600
        while True:
            if mark is None or not self._keyed:
                mark = f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-01"
            headers = {"traceparent": mark} | ({"idempotency-key": mark} if self._keyed else {})
            try:
                self._connection.request(method, path, body and json.dumps(body).encode(), headers)
                response, self._last_used = self._connection.getresponse(), time.monotonic()
                return mark, response.status, response.read().decode()
            except (OSError, HTTPException):
                if not self._retries or time.monotonic() > deadline:
                    raise
                if self.run and not self._keyed:
                    self._ledger.in_doubt[mark] = self.run
                self.close()
                time.sleep(0.1)

    def _traced(self, method, path, body=None):
        mark, status, text = self._send(method, f"/runs/{self.run}/{path}", body)
        if status != 200:
            self._ledger.in_doubt[mark] = self.run
            raise RefusedError(status, **json.loads(text)["error"])
        self._ledger.acknowledged[mark] = self.run, text
        return json.loads(text)

    def start(self, **options):
        self.run = None
        _, status, text = self._send("POST", "/runs", options)
        assert status == 200, text
        self.run = json.loads(text)["id"]
        return self

    def list(self, **options):
        return self._traced("GET", f"tools?{urlencode(options)}")["tools"]

    def call(self, tool, /, **arguments):
        return self._traced("POST", f"tools/{tool}", arguments)

    def get(self, tool, /, **arguments):
        return self._traced("GET", f"tools/{tool}?{urlencode(arguments)}")

    def answer(self, **sent):
        return self._traced("POST", "answer", sent)["next_question"]

    def attempt(self, task, *, rightly):
        """Makes the gold's calls, and gives its answers, unless the last is to be wrong."""
        for turn in task["turns"]:
            results = []
            for call in turn["gold"]:
                arguments = {
                    name: results[value["$step"]]["handle"] if is_step(value) else value
                    for name, value in call["arguments"].items()
                }
                results.append(self.call(call["tool"], **arguments))
            answer = turn["answer"] if rightly or turn is not task["turns"][-1] else WRONG
            self.answer(**{"decline": True} if answer is None else {"answer": answer})

    def narrow(self, draw, steps=4):
        """A chain in a run on `crm`, whose tickets have the ids 1 to 1,400. Checks each result."""
        table, bound = self.call("get_data", tool_universe_id="tickets"), 1401
        for step in range(steps):
            bound -= draw.randrange(1, 200)
            send = self.get if step % 2 else self.call
            table = send(
                "select_data_less_than", data_label=table["handle"], key_name="id", value=bound
            )
            assert table["num_records"] == bound - 1
            assert self.get("get_ticket_by_id", ticket_id=bound)["rows"][0]["id"] == bound
        return bound
