"""Has Schemathesis try each kind of scope, and fails on any 5xx. See docs/limits.md.

Run it as `python -m benchmarks.fuzzing SCHEMATHESIS`, with the path of that program.

Schemathesis 4.32 sends about 18,700 requests, and finds no 5xx. It is given a real handle and real
columns, so that it reaches the queries.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import mockiverse, over_http, serve_command
from tests.support.processes import store_sql, tasks_in

SLOT = "/domains/crm/slot+sel"
# The getters are all alike, and an answer would close the run to the tools that come after it.
_LEFT_FOR_LAST = ["--exclude-operation-id", "submit_answer"]
_ONE_GETTER = ["--exclude-operation-id-regex", "^get_(?!data$|tickets_ids$)"]


def with_real_tables(server, scope, **starting):
    """Its document, with a handle and columns that exist: random ones would reach no query."""
    table = server.send(f"{scope}/tools/get_data", starting or {"tool_universe_id": None})
    columns = [column["name"] for column in table["key_details"]]
    document = server.send(f"{scope}/openapi.json")

    def narrow(name, schema):
        if name.startswith("data_label"):
            schema["enum"] = [table["handle"]]
        elif name == "key_name":
            schema["enum"] = columns

    for operation in (one for item in document["paths"].values() for one in item.values()):
        for parameter in operation.get("parameters", []):
            narrow(parameter["name"], parameter["schema"])
        for body in operation.get("requestBody", {}).get("content", {}).values():
            for name, schema in body["schema"]["properties"].items():
                narrow(name, schema)
    return document


def trials(server, home):
    """A name, an OpenAPI document and Schemathesis's options for each."""

    def as_served(scope):
        return server.send(f"{scope}/openapi.json")

    def run_of(kind):
        task = next(task for task in tasks_in(home) if task["kind"] == kind)
        return f"/runs/{server.send('/runs', {'task': task['id']})['id']}"

    yield "A dashboard and its documents", as_served("/domains/crm/dashboard+documents"), ["-n10"]
    yield "SLOT", as_served("/domains/crm/slot"), []
    tables = with_real_tables(server, SLOT, tool_universe_id="tickets,account")
    yield "SLOT and SEL, on a real handle", tables, _ONE_GETTER
    yield "A chain's run", with_real_tables(server, run_of("chain")), _LEFT_FOR_LAST
    run = as_served(run_of("multisource"))
    yield "A run with dashboard tools", run, [*_LEFT_FOR_LAST, "-n10"]
    yield "Its answer", run, ["--include-operation-id", "submit_answer"]
    yield "The routes outside scopes", as_served(""), []


def main(schemathesis, home):
    mockiverse(home, "tasks", "generate", "--domain", "crm", "--count", 20)
    counts = "SELECT count(*), count(*) FILTER (WHERE success_bool) FROM trace"
    print("| Scope | Traced requests | That succeeded |\n|---|--:|--:|")
    with over_http([*serve_command(home), "--domain", "crm"]) as server:
        for name, document, options in trials(server, home):
            (home / "openapi.json").write_text(json.dumps(document))
            (before,) = store_sql(home, counts)
            command = [schemathesis, "run", "openapi.json", "--url", f"http://{server.address}"]
            command += ["--checks", "not_a_server_error", "--seed", "0", "-n50", *options]
            done = subprocess.run(command, cwd=home, capture_output=True, text=True)
            if done.returncode:
                sys.exit(done.stdout + done.stderr)
            (after,) = store_sql(home, counts)
            print(f"| {name} | {after[0] - before[0]:,} | {after[1] - before[1]:,} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).absolute(), Path(folder))
