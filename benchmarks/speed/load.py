"""Sends load with wrk, to several servers in turn, so that a noisy moment hits them alike."""

import json
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.processes import Http

CONNECTIONS, ROUNDS, SECONDS = 16, 5, 3

# Each line of the file is a path, and perhaps a tab and a body. They are sent in turn.
_ROTATE = """
local requests, turn = {}, 0
function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("([^\t]+)\t?(.*)")
    requests[#requests + 1] = body == "" and wrk.format("GET", path)
      or wrk.format("POST", path, nil, body)
  end
end
function request() turn = turn % #requests + 1; return requests[turn] end
"""


@dataclass
class Load:
    server: Http
    requests: list[tuple[str, dict | None]]
    headers: dict[str, str] = field(default_factory=dict)
    home: Path | None = None
    """Ours, whose trace must hold every call that was answered."""

    def replies(self):
        return [self.server.send(path, body, self.headers) for path, body in self.requests]

    def rate(self, seconds=SECONDS):
        before = self._newest_record()
        with tempfile.TemporaryDirectory() as folder:
            script, lines = Path(folder, "rotate.lua"), Path(folder, "requests")
            script.write_text(_ROTATE)
            lines.write_text(
                "\n".join(f"{path}\t{json.dumps(b) if b else ''}" for path, b in self.requests)
            )
            command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "--timeout=60s"]
            command += [f"-H{name}: {value}" for name, value in self.headers.items()]
            command += ["-s", script, f"http://{self.server.address}", "--", lines]
            report = subprocess.check_output(command, text=True)
        if "Non-2xx" in report or "Socket errors" in report:
            sys.exit(f"Some calls failed:\n{report}")
        answered = int(re.search(r"(\d+) requests in", report)[1])
        succeeded = "SELECT count(*) FROM records WHERE id > ? AND error_code IS NULL"
        if self.home and self._from_store(succeeded, before) < answered:
            sys.exit("Some calls were refused, or answered but not traced.")
        return float(re.search(r"Requests/sec:\s*([\d.]+)", report)[1])

    def _newest_record(self):
        return self.home and self._from_store("SELECT coalesce(max(id), 0) FROM records")

    def _from_store(self, sql, *values):
        with closing(sqlite3.connect(self.home / "traces/traces.sqlite")) as store:
            return store.execute(sql, values).fetchone()[0]


def median_rates(loads):
    for load in loads.values():
        load.rate(1)  # to warm up
    rounds = [{name: load.rate() for name, load in loads.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(rates[name] for rates in rounds) for name in loads}
