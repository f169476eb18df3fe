"""Measures mocked APIs on the public OpenAPI files. See docs/benchmarks.md.

python -m benchmarks.mocked_apis adding
python -m benchmarks.mocked_apis tasks
python -m benchmarks.mocked_apis fuzzing SCHEMATHESIS     # the path of that program
python -m benchmarks.mocked_apis speed PRISM              # the same; needs wrk
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.request import Request, urlopen

from benchmarks.processes import cpu_seconds, mockiverse, over_http, serve_command
from mockiverse.core.settings import Settings
from mockiverse.tools.catalogues import Catalogues
from tests.support.mocked_apis import PUBLIC_SPECS, read_spec

_EXAMPLES_FOR_AN_OPERATION = 5
_ROUNDS, _SECONDS = 3, 3

# Random ids would find no record, so Schemathesis is given real ones. Its own check then judges
# each success, and the verdicts are counted, since its report merges failures that are alike.
_HOOKS = """
import json, os
import schemathesis

PATHS = json.load(open("paths.json"))

@schemathesis.hook
def before_call(context, case, kwargs):
    case.path_parameters.update(PATHS.get(case.operation.label, {}))

@schemathesis.hook
def after_call(context, case, response):
    problem = None
    if response.status_code < 300:
        try:
            case.operation.validate_response(response)
        except BaseException as error:
            problem = str(getattr(error, "exceptions", [error])[0])[:400]
    with open("replies.jsonl", "a") as log:
        print(json.dumps([case.operation.label, response.status_code, problem]), file=log)
"""


def add(home, name):
    return json.loads(mockiverse(home, "add", name, PUBLIC_SPECS[name], "--json"))


def adding(home):
    print("| File | Operations | Stateful | Seconds to add |\n|---|--:|--:|--:|")
    for name in PUBLIC_SPECS:
        started = time.perf_counter()
        operations = add(home, name)["operations"]
        seconds, stateful = time.perf_counter() - started, sum(not o["static"] for o in operations)
        share = f"{stateful} ({stateful / len(operations):.0%})"
        print(f"| {name} | {len(operations)} | {share} | {seconds:.0f} |", flush=True)


def tasks(home):
    print("| File | Tasks | The oracle passes | An idle agent passes |\n|---|--:|--:|--:|")
    for name in PUBLIC_SPECS:
        add(home, name)
        generating = ["tasks", "generate", "--domain", name, "--count", 100, "--json"]
        (made,), passed = json.loads(mockiverse(home, *generating)), []
        for label, agent in (("oracle", "oracle"), ("idle", "command:echo Answer: done")):
            mockiverse(home, "run", "--agent", agent, "--domain", name, "--label", name + label)
            mockiverse(home, "score", "--label", name + label, "--out", home / "metrics.json")
            runs = json.loads((home / "metrics.json").read_text())["runs"]
            passed.append(sum(run["passed"] for run in runs))
        print(f"| {name} | {made['tasks']} | {passed[0]} | {passed[1]} |", flush=True)


def real_paths(home, name):
    paths = {}
    for operation in Catalogues(Settings(home=home)).get(name).operations().values():
        example, route = operation.tool.example() or {}, operation.route
        names = route.names["path"].items()
        paths[route.http.route] = {sent: example[n] for sent, n in names if n in example}
    return paths


def fuzzing(home, schemathesis, *names):
    print("| File | Requests | 5xx | Successes | Invalid among those |\n|---|--:|--:|--:|--:|")
    (home / "hooks.py").write_text(_HOOKS)
    for name in names or PUBLIC_SPECS:
        add(home, name)
        (home / "paths.json").write_text(json.dumps(real_paths(home, name)))
        (log := home / "replies.jsonl").write_text("")
        with over_http(serve_command(home)) as server:
            # Deletions have a run of their own, so that the other operations keep their records.
            for methods in ("--exclude-method", "--include-method"):
                url = server.send("/runs", {"domain": name, "toolsets": ["api"]})["http_url"]
                command = [schemathesis, "run", PUBLIC_SPECS[name], "--url", url, methods, "DELETE"]
                command += ["--checks", "not_a_server_error", "--phases", "examples,fuzzing"]
                command += ["--seed", "0", "-n", str(_EXAMPLES_FOR_AN_OPERATION), "--no-shrink"]
                command += ["--suppress-health-check", "all", "--max-redirects", "0"]
                variables = {"SCHEMATHESIS_HOOKS": "hooks", "PYTHONPATH": str(home)}
                subprocess.run(command, cwd=home, env=variables, stdout=subprocess.DEVNULL)
        replies = [json.loads(line) for line in log.read_text().splitlines()]
        failed = [reply for reply in replies if reply[1] >= 500]
        invalid = [reply for reply in replies if reply[2]]
        counts = [len(replies), len(failed), sum(r[1] < 300 for r in replies), len(invalid)]
        print(f"| {name} | {' | '.join(f'{count:,}' for count in counts)} |", flush=True)
        for reply, count in Counter(map(repr, failed + invalid)).most_common(20):
            print(count, reply, file=sys.stderr)


def calls_for_a_cpu_second(server, url):
    before = cpu_seconds([server.pid])
    command = ["wrk", "-t1", "-c8", f"-d{_SECONDS}", "-HAuthorization: Bearer test", url]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report:
        sys.exit(f"Some calls failed:\n{report}")
    return int(re.search(r"(\d+) requests in", report)[1]) / (cpu_seconds([server.pid]) - before)


def speed(home, prism):
    """Ours serves an invoice that its run has created, with enough items to be as large."""

    def send(url, body=None):
        headers = {"Authorization": "Bearer test", "Content-Type": "application/json"}
        with urlopen(Request(url, body, headers)) as response:
            return response.read()

    add(home, "paypal")
    mocking = [
        prism,
        "mock",
        "--port",
        "{port}",
        "--verboseLevel",
        "silent",
        PUBLIC_SPECS["paypal"],
    ]
    with over_http(serve_command(home)) as ours, over_http(mocking) as theirs:
        path = next(iter(read_spec(PUBLIC_SPECS["paypal"])["paths"]))
        urls = {"Prism": f"http://{theirs.address}{path}/INV2-1"}
        run = ours.send("/runs", {"domain": "paypal", "toolsets": ["api"]})["http_url"]
        invoice, size = json.loads(send(run + path))["items"][0], len(send(urls["Prism"]))
        while len(json.dumps(invoice, separators=",:")) < size + 500:  # less its read-only fields
            invoice["items"].append(invoice["items"][0])
        created = json.loads(send(run + path, json.dumps(invoice).encode()))
        urls["Mockiverse"] = f"{run}{path}/{created['id']}"
        servers = {"Prism": theirs, "Mockiverse": ours}
        rounds = [
            {name: calls_for_a_cpu_second(servers[name], url) for name, url in urls.items()}
            for _ in range(_ROUNDS + 2)
        ][2:]  # the first two warm them up
        print("| Server | Reply, bytes | Calls for each CPU second, by round |\n|---|--:|--:|")
        for name, url in urls.items():
            rates = ", ".join(f"{found[name]:,.0f}" for found in rounds)
            print(f"| {name} | {len(send(url)):,} | {rates} |")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (adding, tasks, fuzzing, speed)}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        measures[sys.argv[1]](Path(folder), *sys.argv[2:])
