"""Runs the drop-in beside a copy of VAKRA: its servers, its runner and its evaluator.

These take some minutes. docs/development.md says what they need.
"""

import ast
import json
import os
import socket
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing, contextmanager
from functools import cache
from itertools import repeat
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
import yaml

from tests.support.needs import PUBLIC, public_data
from tests.support.processes import cli, environment, plain_sql, serving
from tests.support.scripted_model import calling, scripted_model
from tests.support.vakra import (
    BIRD,
    Client,
    golden,
    over_stdio,
    without_descriptions,
    write,
)

REPO = Path(os.environ.get("MOCKIVERSE_TEST_VAKRA", ""))
PYTHON = os.environ.get("MOCKIVERSE_TEST_VAKRA_PYTHON")
pytestmark = [
    public_data,
    pytest.mark.skipif(not REPO.name, reason="MOCKIVERSE_TEST_VAKRA names no copy of VAKRA"),
]
DOMAINS = sorted(path.stem for path in BIRD.glob("*/*.sqlite"))
CAPABILITIES = {1: "bi_apis", 2: "dashboard_apis", 3: "multihop_reasoning", 4: "multiturn"}
EXCERPT = PUBLIC / "data/vakra/ground_truth_excerpt.json"
AGENT_RUNS = PUBLIC / "data/vakra/agent_runs"
CHUNKS = ["The whale that swallows Geppetto is Monstro.", "Bambi has a friend named Thumper."]

# In place of the embedding model, which neither side needs in order to find one of two chunks.
EMBEDDER = """
import zlib, numpy
class SentenceTransformer:
    def __init__(self, *_, **__): pass
    def encode(self, texts, **_):
        vectors = numpy.zeros((len(texts), 256), dtype="float32")
        for vector, text in zip(vectors, texts):
            vector[[zlib.crc32(word.encode()) % 256 for word in text.lower().split()]] = 1
        return vectors
"""
# The evaluator's command line can only use a hosted judge.
EVALUATE = """
import pathlib, sys
from evaluator import evaluator as e
name, number, truth, predictions, out, config, url = sys.argv[1:]
kinds = dict(correctness=e.CorrectnessJudge, groundedness=e.GroundednessJudge, exactmatch=e.ExactMatchJudge)
policy = e.CapabilityPolicy(**{f"{n}_judge": kind({"end_point": url}) for n, kind in kinds.items()})
paths = map(pathlib.Path, (truth, predictions, out))
e.evaluate_capability(name, *paths, {name: policy}, e.load_mcp_config(config)[int(number)])
"""  # noqa: E501


def dialogue(uuid, domain, query, answer, calls, **sequence):
    made = [{"name": call["name"], "arguments": call["arguments"]} for call in calls]
    turn = {"turn_id": 0, "query": query, "answer": answer}
    return {
        "uuid": uuid,
        "domain": domain,
        "output": [turn | {"sequence": {"tool_call": made, **sequence}}],
    }


@cache
def truths():
    """Ground truth for each capability, most of it made of recorded calls."""
    made = {number: [] for number in CAPABILITIES}
    for name in ("slot-superhero", "sel-movie_3"):
        chains = {
            c["calls"][0]["arguments"]["tool_universe_id"]: c for c in golden(f"{name}.jsonl")
        }
        # The evaluator looks at the last 20 results alone, so no longer chain matches even itself.
        short = [(uuid, chain) for uuid, chain in chains.items() if len(chain["calls"]) <= 20]
        for uuid, chain in short[1:6]:
            made[1].append(dialogue(uuid, chain["database"], uuid, "?", chain["calls"][1:]))
    calls = [{"name": c["tool"], **c} for c in golden("dashboard-world.jsonl")]
    for n in range(5):
        made[2].append(dialogue(f"two-{n}", "world", f"Two {n}?", "?", calls[n : n + 1]))
        made[3].append(dialogue(f"three-{n}", "world", f"Three {n}?", "?", calls[5 + n :: 5]))
    search = {"name": "query_disney", "arguments": {"question": "the whale", "n_results": 1}}
    found = [[{"text": CHUNKS[0]}]]
    made[4] = [
        *json.loads(EXCERPT.read_text())["4"],
        dialogue("whale", "disney", "Which whale?", "Monstro", [search], tool_response=found),
    ]
    return made


def by_domain(records):
    domains = sorted({record["domain"] for record in records})
    return {domain: [r for r in records if r["domain"] == domain] for domain in domains}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Laid out like VAKRA's data."""
    folder = tmp_path_factory.mktemp("reference")
    write(folder / "stand_in/sentence_transformers.py", EMBEDDER)
    write(folder / "chunks/disney_docs.json", [{"id": "d", "text": text} for text in CHUNKS])
    (folder / "db").symlink_to(BIRD)
    for number, records in truths().items():
        for domain, own in by_domain(records).items():
            part = folder / f"data/capability_{number}_{CAPABILITIES[number]}"
            write(part / f"output/{domain}.json", own)
            asked = [
                {k: v for k, v in record.items() if k != "output"}
                | {"num_turns": len(record["output"]), "dialogue": {"turns": record["output"]}}
                for record in own
            ]
            write(part / f"input/{domain}.json", asked)
    return folder


def importing(home, *options):
    done = cli(home, "vakra", "import", "--repo", REPO, "--databases", BIRD, "--json", *options)
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def report(folder):
    return importing(folder / "home", "--tasks", folder / "data", "--documents", folder / "chunks")


@pytest.fixture(scope="module")
def home(folder, report):
    return folder / "home"


@pytest.fixture(scope="module")
def variables(folder):
    """For VAKRA's programs."""
    if not PYTHON:
        pytest.skip("MOCKIVERSE_TEST_VAKRA_PYTHON names no Python with VAKRA's libraries")
    paths = [REPO, REPO / "evaluator", folder / "stand_in", os.environ.get("PYTHONPATH", "")]
    data = {f"CAPABILITY_{n}_DIR": next(folder.glob(f"data/*_{n}_*")) for n in CAPABILITIES}
    return environment(
        PYTHONPATH=os.pathsep.join(map(str, paths)),
        MCP_DB_ROOT=BIRD,
        API_KEY="test",
        ANONYMIZED_TELEMETRY=False,
        NO_PROXY="127.0.0.1",
        **data,
    )


@contextmanager
def service(variables, folder, place, app):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    options = ["--app-dir", REPO / place, app, "--host", "127.0.0.1", "--port", port]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    command, url = [PYTHON, "-m", "uvicorn", *options], f"http://127.0.0.1:{port}"
    with subprocess.Popen(command, cwd=folder, env=variables, **quiet) as process:
        try:
            while process.poll() is None:
                try:
                    httpx.get(f"{url}/openapi.json", timeout=300, trust_env=False)
                    break
                except httpx.ConnectError:
                    time.sleep(0.5)
            assert process.poll() is None, f"{app} did not start"
            yield url
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def rest_url(variables, folder):
    with service(variables, folder, "environment/m3/rest", "app:app") as url:
        yield url


@pytest.fixture(scope="module")
def retriever_url(variables, folder):
    run(variables, folder, REPO / "environment/retrievers/index_all_domains.py", folder / "chunks")
    next(folder.glob("chroma_data*")).rename(folder / "chroma_data")
    with service(variables, folder, "environment/retrievers", "server:app") as url:
        yield url


def run(variables, cwd, *arguments):
    command = [PYTHON, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


def test_nearly_all_routes_and_all_universes_import(report):
    assert (report["routes_found"], report["universes"]) == (7087, 2085)
    assert report["routes"] >= 0.99 * 7087
    left_out = [entry for entry in report["omissions"] if ".py: " in entry["what"]]
    assert len(left_out) == 7087 - report["routes"]
    print(f"{report['routes']} routes, but not {left_out}")


def test_every_imported_statement_parses(home, report):
    files = home.glob("databases/*/routes.json")
    routes = [route for path in files for route in json.loads(path.read_text())["routes"]]
    assert len(routes) == report["routes"]
    with closing(sqlite3.connect(":memory:")) as empty:
        for route in routes:
            with pytest.raises(sqlite3.OperationalError, match="no such table"):
                empty.execute(route["sql"])


def test_recorded_dashboard_calls_give_the_same_text(home):
    client_for = cache(lambda domain: Client(home, 2, domain))
    cases = golden("dashboard-*.jsonl")
    assert len(cases) == 304
    for case in cases:
        outcome = client_for(case["domain"]).send(case["tool"], **case["arguments"])
        assert outcome == (case["result_text"], False), case
    (case,) = [case for case in golden("defects.jsonl") if case["family"] == "dashboard"]
    (values,) = client_for(case["domain"]).call(case["tool"], **case["arguments"]).values()
    assert [[value] for value in values] == case["sql_value"]
    for domain, tools in by_domain(golden("tools-dashboard.jsonl")).items():
        listed = [{"name": tool["name"], "inputSchema": tool["inputSchema"]} for tool in tools]
        assert without_descriptions(client_for(domain).tools()) == listed


def test_every_route_is_listed_in_the_same_words(home, report, variables, rest_url):
    command = [PYTHON, REPO / "environment/m3/rest/mcp_server.py"]
    with over_stdio(command, env=variables | {"FASTAPI_BASE_URL": rest_url}) as request:
        theirs = Counter(json.dumps(t, sort_keys=True) for t in request("tools/list")["tools"])
    domains = json.loads((home / "vakra/index.json").read_text())["domains"]
    tools = [tool for domain in domains for tool in Client(home, 2, domain).tools()]
    ours = Counter(json.dumps(tool, sort_keys=True) for tool in tools)
    assert not ours - theirs
    assert ours.total() == report["routes"]


def urls_of(home, domain):
    """The examples that its route file ends with, and for each route one of made-up values."""
    module = ast.parse((REPO / f"environment/m3/rest/server/{domain}.py").read_text())
    urls = ast.literal_eval(module.body[-1].value)
    values = {"string": "a", "integer": 2, "number": 2}
    for route in json.loads((home / f"databases/vakra_{domain}/routes.json").read_text())["routes"]:
        query = urlencode({p["name"]: values[p["type"]] for p in route["parameters"]})
        urls.append(f"{route['path']}?{query}")
    return urls


def test_all_routes_of_the_ten_databases_agree(home, rest_url):
    answered, with_rows, different = set(), set(), set()
    with (
        serving(home) as ours,
        httpx.Client(base_url=rest_url, timeout=120, trust_env=False) as theirs,
    ):
        urls = [url for domain in DOMAINS for url in urls_of(home, domain)]
        for url in urls:
            # Their server drops a connection after a failure.
            mine, other = ours.get(url), theirs.get(url, headers={"Connection": "close"})
            path = mine.url.path
            if mine.status_code == 200:
                answered.add(path)
                if any(mine.json().values()):
                    with_rows.add(path)
            if mine.status_code != other.status_code or (
                mine.is_success and mine.text != other.text
            ):
                different.add((path, other.status_code, mine.status_code))
    print(f"{len(urls)} calls to {len(answered)} routes, {len(with_rows)} of them with data")
    assert different == {("/v1/disney/voice_actor_by_movie_and_hero", 500, 200)}
    assert len(answered) == 1057
    assert len(with_rows) > 900


@pytest.mark.parametrize("number", CAPABILITIES)
def test_their_runner_finishes_its_tasks_and_all_is_traced(number, folder, report, variables):
    records = [record for own in by_domain(truths()[number]).values() for record in own]
    chains = [record["output"][-1]["sequence"]["tool_call"] for record in records]
    script = [
        reply
        for chain in chains
        for reply in [*(calling((call["name"], call["arguments"])) for call in chain), "Done."]
    ]
    out, store = folder / f"run_{number}", folder / f"traces_{number}.sqlite"
    with scripted_model(script) as (model, requests):
        given = variables | model | {"MOCKIVERSE_TRACE_STORE": f"sqlite:///{store}"}
        given["OPENAI_API_BASE"] = model["OPENAI_BASE_URL"]
        options = f"--capability_id {number} --provider openai --top-k-tools 0 --max-iterations 30"
        files = ["--mcp-config", report["config"], "--output", out]
        run(given, folder, REPO / "benchmark_runner.py", *options.split(), *files)
    written = [json.loads((out / f"{domain}.json").read_text()) for domain in by_domain(records)]
    assert [r["status"] for own in written for r in own] == ["success"] * len(records)
    assert len(requests) == len(script)
    run(variables, folder, REPO / "validate_output.py", out)

    calls = "SELECT run_id, tool_name, error_code FROM trace WHERE kind = 'call'"
    traced = plain_sql(store, f"{calls} ORDER BY id")
    opening = [{"name": "get_data"}] * (number == 1)
    assert [row[1:] for row in traced] == [(c["name"], None) for x in chains for c in opening + x]
    if number == 1:
        uuids = plain_sql(
            store, "SELECT metadata ->> 'uuid' FROM runs WHERE NOT standing ORDER BY created_ms"
        )
        assert uuids == [(record["uuid"],) for record in records]
        assert list(Counter(row[0] for row in traced).values()) == [len(x) + 1 for x in chains]
    print(f"{len(records)} tasks, {len(traced)} calls")


@pytest.fixture(scope="module")
def submission(home, folder):
    for number in CAPABILITIES:
        cli(home, "run", "--agent=oracle", f"--suite=vakra-{number}", f"--label=gold{number}")
        cli(home, "vakra", "export", f"--label=gold{number}", "--out", folder / f"gold{number}")
    return lambda number: next((folder / f"gold{number}").iterdir())


@pytest.mark.parametrize("server", ["ours", "theirs"])
@pytest.mark.parametrize("number", CAPABILITIES)
def test_their_evaluator_gives_our_export_an_exact_match(
    number, server, submission, folder, report, variables, rest_url, retriever_url
):
    run(variables, folder, REPO / "validate_output.py", submission(number))
    own = {
        1: ["-m", "environment.m3.python_tools.mcp"],
        4: ["environment/retrievers/capability_4_mcp_server.py"],
    }.get(number, ["environment/m3/rest/mcp_server.py"])
    entry = {"mode": "stdio", "command": "python", "args": own}
    config = write(folder / "theirs.yaml", yaml.dump({"tasks": {number: entry}}))
    urls = dict.fromkeys(["FASTAPI_BASE_URL", "M3_REST_BASE_URL"], rest_url)
    given = variables | urls | {"RETRIEVER_BASE_URL": retriever_url}
    truth, out = (
        Path(given[f"CAPABILITY_{number}_DIR"], "output"),
        folder / f"{server}{number}.json",
    )
    with scripted_model(repeat("yes")) as (judge, _):
        name, config = (
            f"capability_{CAPABILITIES[number]}",
            report["config"] if server == "ours" else config,
        )
        run(
            given,
            REPO,
            "-c",
            EVALUATE,
            name,
            number,
            truth,
            submission(number),
            out,
            config,
            judge["OPENAI_BASE_URL"],
        )
    scored = [
        d for own in json.loads(out.read_text())["domains"].values() for d in own["dialogues"]
    ]
    turns = [dialogue["details"]["per_turn"][0] for dialogue in scored]
    assert [turn["metadata"]["exactmatch_score"] for turn in turns] == [1] * len(truths()[number])
    # Two chains that failed alike would match too.
    assert not any(
        word in out.read_text() for word in ("validation error", "Unknown tool", "Error calling")
    )


def test_searches_can_go_to_their_service_and_its_folder_can_be_imported(
    home, folder, retriever_url, tmp_path
):
    search = {"question": "a friend", "n_results": 2}
    theirs = httpx.post(f"{retriever_url}/disney/query", json=search, trust_env=False).json()
    assert Client(home, 4, "disney", url=retriever_url).call("query_disney", **search) == theirs
    assert importing(tmp_path, "--documents", folder / "chroma_data")["chunks"] == 2
    (ours,) = Client(tmp_path, 4, "disney").call("query_disney", **search)["results"]
    assert ours | {"distance": 0} == theirs["results"][0] | {"distance": 0}


def test_published_ground_truth_imports_and_passes(tmp_path):
    assert importing(tmp_path, "--tasks", EXCERPT)["tasks_confirmed"] == 2
    for number in (1, 4):
        cli(tmp_path, "run", "--agent=oracle", f"--suite=vakra-{number}")
    cli(tmp_path, "tasks", "verify")
    runs = json.loads(cli(tmp_path, "score", "--json").stdout)["runs"]
    assert sorted((run["task_id"].split("-")[0], run["passed"]) for run in runs) == [
        ("vakra_disney", True),
        ("vakra_trains", True),
    ]


def test_a_real_agents_tasks_import_and_its_calls_replay(tmp_path, variables, rest_url):
    assert importing(tmp_path, "--tasks", AGENT_RUNS, "--capability=2")["tasks"] == 180
    cli(tmp_path, "run", "--agent=oracle", "--suite=vakra-2")
    cli(tmp_path, "vakra", "export", "--out", tmp_path / "out")
    command, counts = [PYTHON, REPO / "environment/m3/rest/mcp_server.py"], Counter()
    for path in AGENT_RUNS.iterdir():
        exported = next(tmp_path.glob(f"out/*/{path.name}"))
        real, again = (
            {r["uuid"]: r["output"][0]["sequence"]["tool_call"] for r in json.loads(p.read_text())}
            for p in (path, exported)
        )
        assert set(again) == set(real)
        client = Client(tmp_path, 2, path.stem)
        given = variables | {"FASTAPI_BASE_URL": rest_url, "MCP_DOMAIN": path.stem}
        with over_stdio(command, env=given) as request:
            for uuid, calls in real.items():
                outcomes = client.send_all(calls)
                for call, ours in zip(calls, outcomes, strict=True):
                    theirs = request("tools/call", **call)
                    assert ours == (theirs["content"][0]["text"], theirs["isError"]), call
                    counts["refused by both" if ours.is_error else "answered"] += 1
                if not any(outcome.is_error for outcome in outcomes):
                    assert client.send_all(again[uuid]) == outcomes
                    counts["tasks whose export replays alike"] += 1
    print(counts)
    assert counts["answered"] + counts["refused by both"] == 458
