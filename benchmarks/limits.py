"""Sends input past each limit to a server whose memory is capped. See docs/limits.md.

It fails unless each gets the right refusal in time, and the server then still answers. Run it on
Linux as `python -m benchmarks.limits`.

The server has `--query-timeout 2 --cache-mb 256`. Each reply must come within 7 s, and the server
must stay under 1,000 MB. These are the results for a table of a million rows, on the machine of
docs/benchmarks.md:

| Input | Outcome | Slowest reply, s | Peak memory, MB |
|---|---|--:|--:|
| A body, URL or header of 2 GB | too_large | 0.6 | 128 |
| A line of 2 GB on stdio, which is read to its end | too_large | 3.1 | 121 |
| JSON 400,000 levels deep, or a list of 400,000 items | too_large | 0.3 | 142 |
| A query of a trillion steps | timeout | 2.0 | 143 |
| A join of a trillion rows | too_large | 1.9 | 297 |
| Retrieving every row | truncated | 0.01 | 322 |
| `concatenate_data` doubling it without end | too_large | 0.4 | 296 |
| Transforms without end | too_large | 0.07 | 294 |
| The same, with a sort and a filter between | timeout | 2.0 | 306 |
| The same, with `distinct` between | timeout | 4.9 | 740 |
"""

import itertools
import json
import resource
import socket
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

from benchmarks.processes import (
    MOCKIVERSE,
    megabytes,
    mockiverse,
    over_http,
    over_stdio,
    serve_command,
)
from benchmarks.speed.bench import Bench
from mockiverse.core import limits
from tests.support.processes import make_database

SETTINGS = ["--query-timeout", "2", "--cache-mb", "256"]
MOST_SECONDS = 7  # a step makes up to three queries
MOST_MEGABYTES = 1_000
# The system's cap, which counts what is only reserved, such as the stacks of threads.
RESERVED_BYTES = 2_000_000_000
SMALL, LARGE = (f"/domains/{name}/slot+sel+dashboard" for name in ("superhero", "language_corpus"))
# One row, to which each of four tables relates a thousand.
FAN = "CREATE TABLE hub (id INTEGER PRIMARY KEY); INSERT INTO hub VALUES (1);" + "".join(
    f"CREATE TABLE {name} (hub_id INTEGER REFERENCES hub (id));"
    f"INSERT INTO {name} VALUES {', '.join(['(1)'] * 1_000)};"
    for name in "abcd"
)
MEGABYTE = b"x" * 1_000_000


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (RESERVED_BYTES, RESERVED_BYTES))


class Caller:
    def __init__(self, server):
        self.server, self.slowest = server, 0

    def raw(self, *parts):
        """The code of the refusal, which may come before all has been sent."""
        host, port = self.server.address.split(":")
        began = time.perf_counter()
        with socket.create_connection((host, port), timeout=60) as connection:
            with suppress(ConnectionError):
                for part in parts:
                    connection.sendall(part)
            response = HTTPResponse(connection)
            response.begin()
            self.slowest = max(self.slowest, time.perf_counter() - began)
            return json.load(response)["error"]["code"]

    def post(self, path, body):
        began = time.perf_counter()
        with closing(HTTPConnection(self.server.address, timeout=120)) as connection:
            headers = {"Content-Type": "application/json", "Accept": "application/json"}
            connection.request("POST", path, body, headers)
            result = json.load(connection.getresponse())
        self.slowest = max(self.slowest, time.perf_counter() - began)
        return result

    def call(self, scope, tool, /, **arguments):
        return self.post(f"{scope}/tools/{tool}", json.dumps(arguments, separators=",:"))

    def until_refused(self, scope, universe, steps):
        """Makes each step in turn on the result of the last."""
        result = self.call(scope, "get_data", tool_universe_id=universe)
        self.slowest = 0
        for tool, arguments in itertools.islice(itertools.cycle(steps), 2 * limits.CHAIN_STEPS):
            is_doubling = tool == "concatenate_data"
            labels = ["data_label_1", "data_label_2"] if is_doubling else ["data_label"]
            result = self.call(scope, tool, **dict.fromkeys(labels, result["handle"]), **arguments)
            if "error" in result:
                break
        return code_of(result)


def code_of(result):
    return result.get("error", {}).get("code") or ("truncated" if result.get("truncated") else None)


def head(path, *lines):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *lines]).encode()


def cases(caller):
    """Each has its name, the outcomes that are right, and what to do."""
    call, chain = caller.call, caller.until_refused
    refused, cut = {"too_large"}, {"truncated"}
    for transport, path in (("REST", f"{SMALL}/tools/Calculator"), ("MCP", f"{SMALL}/mcp")):
        start = head(path, "Content-Length: 2000000000", "", "")
        yield (
            f"A body of 2 GB, over {transport}",
            refused,
            lambda s=start: caller.raw(s, *[MEGABYTE] * 2_000),
        )
    yield "A URL of 2 GB", refused, lambda: caller.raw(b"GET /", *[MEGABYTE] * 2_000)
    yield "A header of 2 GB", refused, lambda: caller.raw(head("/runs", "X: "), *[MEGABYTE] * 2_000)
    for depth in (limits.NESTING + 1, 400_000):
        body = '{"unique_array":' + "[" * depth + "]" * depth + "}"
        yield (
            f"JSON {depth:,} levels deep",
            refused,
            lambda b=body: code_of(caller.post(f"{SMALL}/tools/select_unique_values", b)),
        )
    for length, outcome in ((limits.LIST_ITEMS, cut), (400_000, refused)):
        sent = {"input_1": [1] * length, "input_2": 2, "operation": "add"}
        yield (
            f"A list of {length:,} numbers",
            outcome,
            lambda s=sent: code_of(call(SMALL, "Calculator", **s)),
        )
    yield (
        "A text of 900,000 characters",
        refused,
        lambda: code_of(call(SMALL, "list_superpowers_by_superhero", superhero_name="x" * 900_000)),
    )
    yield (
        "A query of a trillion steps",
        {"timeout"},
        lambda: code_of(call(SMALL, "count_to", n=10**12)),
    )
    fanning = "hub,a,b,c,d"
    yield (
        "A join of a trillion rows",
        refused,
        lambda: code_of(call("/domains/fan/slot", "get_data", tool_universe_id=fanning)),
    )

    whole = {"data_label": call(LARGE, "get_data")["handle"]}
    yield (
        "All of a million rows",
        cut,
        lambda: code_of(call(LARGE, "retrieve_data", **whole, key_name=["id", "reference"])),
    )
    for scope, universe, text, number in (
        (SMALL, "superhero,hero_power,superpower", "superhero_full_name", "superhero_id"),
        (LARGE, "words", "reference", "amount"),
    ):
        double = ("concatenate_data", {})
        cut_text = (
            "transform_data_to_substring",
            {"key_name": text, "start_index": 0, "end_index": 99},
        )
        absolute = ("transform_data_to_absolute_value", {"key_name": number})
        sort = ("sort_data", {"key_name": text})
        keep = ("select_data_greater_than", {"key_name": number, "value": -1})
        distinct = ("retrieve_data", {"key_name": [text, number], "distinct": True})
        size = "5,825 rows" if scope == SMALL else "a million rows"
        # On a large table, a step may run out of time before the steps run out.
        ends = refused if scope == SMALL else refused | {"timeout"}
        for name, steps in {
            "Doubling": [double],
            "Sorting and doubling": [sort, double],
            "Transforms": [cut_text, absolute],
            "Transforms, filters and sorts": [cut_text, sort, absolute, keep],
            "Transforms and `distinct`": [cut_text, distinct],
        }.items():
            yield (
                f"{name} without end, on {size}",
                ends,
                lambda a=(scope, universe, steps): chain(*a),
            )


def report(name, outcome, seconds, pid, is_right):
    peak = megabytes(pid, "VmHWM")
    is_right = is_right and seconds < MOST_SECONDS and peak < MOST_MEGABYTES
    print(
        f"| {name} | `{outcome}` | {seconds:.2f} | {peak:,.0f} |{'' if is_right else ' FAILED'}",
        flush=True,
    )
    Path(f"/proc/{pid}/clear_refs").write_text("5")  # so that the next peak is the next case's
    return is_right


def a_long_line(home):
    with over_stdio([*MOCKIVERSE, "stdio", "--home", home], preexec_fn=cap_memory) as client:
        began = time.perf_counter()
        client.input.buffer.writelines([*[MEGABYTE] * 2_000, b"\n"])
        client.input.flush()
        outcome = code_of(json.loads(client.output.readline())["error"]["data"])
        seconds = time.perf_counter() - began
        is_right = outcome == "too_large" and client.request("tools/list")["tools"]
        return report("A line of 2 GB, over stdio", outcome, seconds, client.pid, is_right)


def main(folder):
    home = Bench(folder, None).home("superhero", "language_corpus")
    mockiverse(home, "add", "fan", make_database(folder / "fan.sqlite", FAN))
    print("| Input | Outcome | Slowest reply, s | Peak memory, MB |\n|---|---|--:|--:|")
    held = [a_long_line(home)]
    with over_http([*serve_command(home), *SETTINGS], preexec_fn=cap_memory) as server:
        caller = Caller(server)
        for name, right, send in cases(caller):
            caller.slowest = 0
            outcome, seconds = send(), caller.slowest
            is_serving = caller.call(SMALL, "count_to", n=3)["rows"] == [{"counted": 3}]
            held.append(report(name, outcome, seconds, server.pid, outcome in right and is_serving))
    return 0 if all(held) else "Some input was not refused as it should be."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
