"""One question on three joined tables, a hero's powers, asked about each of 750 heroes in turn."""

import json
import re
import sqlite3
import statistics
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlencode

from benchmarks.processes import mockiverse
from benchmarks.speed.bench import HEROES, Row
from benchmarks.speed.load import Load, median_rates

TOOL, VAKRAS_TOOL = "list_superpowers_by_superhero", "get_power_names_by_superhero"
SCOPE = "/domains/superhero/dashboard"
_POWERS = """
SELECT power_name FROM superhero JOIN hero_power ON hero_id = superhero.id
JOIN superpower ON superpower.id = power_id WHERE superhero_name = ?"""
_UVICORN = ("uvicorn", "--factory", "--port", "{port}", "--no-access-log")


def asking(path, **more):
    return [(f"{path}?{urlencode({'superhero_name': hero, **more})}", None) for hero in HEROES]


def in_a_run(server):
    run = server.send("/runs", {"domain": "superhero", "toolsets": ["dashboard"]})
    return f"/runs/{run['id']}"


def check(bench, name, replies):
    """Every server lays its rows out in its own way, and must name the powers that SQL does."""
    with closing(sqlite3.connect(bench.database("superhero"))) as database:
        for hero, reply in zip(HEROES, replies, strict=True):
            wanted = {power for (power,) in database.execute(_POWERS, [hero])}
            if set(re.findall(r"Power \d+", json.dumps(reply))) != wanted:
                sys.exit(f"{name} is wrong about {hero}: {reply}")


def our_sql(bench):
    tools = json.loads(mockiverse(bench.home("superhero"), "tools", "superhero", "--json"))
    return next(tool["sql"] for tool in tools if tool["name"] == TOOL)


def over_rest(bench):
    with ExitStack() as stack:
        ours, home = stack.enter_context(bench.ours("superhero")), bench.home()
        loads = {
            "in a run": Load(ours, asking(f"{in_a_run(ours)}/tools/{TOOL}"), home=home),
            "outside runs": Load(ours, asking(f"{SCOPE}/tools/{TOOL}"), home=home),
        }
        if bench.options.peers:
            canned = {"databases": {"superhero": {"queries": {"powers": our_sql(bench)}}}}
            (settings := bench.folder / "datasette.json").write_text(json.dumps(canned))
            options = ["-i", bench.database("superhero"), "-m", settings, "-p", "{port}"]
            datasette = stack.enter_context(bench.peer("datasette", *options))
            loads["Datasette"] = Load(datasette, asking("/superhero/powers.json", _shape="array"))
        if bench.options.vakra_rest:
            vakra = stack.enter_context(bench.vakra_rest())
            loads["VAKRA"] = Load(vakra, asking("/v1/superhero/power_names_by_superhero"))
        for name, load in loads.items():
            check(bench, name, load.replies())
        if bench.options.peers:
            echo = stack.enter_context(bench.peer(*_UVICORN, "peers:echo"))
            loads["A Starlette echo"] = Load(echo, asking("/echo"))
        rates = median_rates(loads)
    for peer, target in (("Datasette", 3), ("A Starlette echo", 0.3), ("VAKRA", None)):
        yield Row("REST, in a run", "/s", rates["in a run"], peer, rates.get(peer), target)
    yield Row("REST, outside runs", "/s", rates["outside runs"])


def _mcp_load(server, path, revision, home=None):
    headers = {
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": revision,
    }
    params = {"name": TOOL}
    if revision >= "2026":
        headers |= {"Mcp-Method": "tools/call", "Mcp-Name": TOOL}
        about = {"protocolVersion": revision, "clientCapabilities": {}}
        params["_meta"] = {f"io.modelcontextprotocol/{name}": v for name, v in about.items()}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    calls = [params | {"arguments": {"superhero_name": hero}} for hero in HEROES]
    return Load(server, [(path, message | {"params": call}) for call in calls], headers, home)


def over_mcp_http(bench):
    with ExitStack() as stack:
        ours, peer = stack.enter_context(bench.ours("superhero")), None
        if bench.options.peers:
            given = {"DATABASE": bench.database("superhero"), "SQL": our_sql(bench), "TOOL": TOOL}
            peer = stack.enter_context(bench.peer(*_UVICORN, "peers:from_fastapi", **given))
        for revision, target in (("2026-07-28", 2), ("2025-11-25", 1.7)):
            loads = {"ours": _mcp_load(ours, f"{in_a_run(ours)}/mcp", revision, bench.home())}
            loads |= {"peer": _mcp_load(peer, "/mcp", revision)} if peer else {}
            for name, load in loads.items():
                check(bench, name, load.replies())
            rates, work = median_rates(loads), f"MCP HTTP, {revision}"
            yield Row(work, "/s", rates["ours"], "`from_fastapi`", rates.get("peer"), target)


def over_mcp_stdio(bench):
    with ExitStack() as stack:
        clients = {TOOL: stack.enter_context(bench.ours_on_stdio("superhero", "dashboard"))}
        if bench.options.vakra_rest and bench.options.vakra_mcp:
            _, clients[VAKRAS_TOOL] = stack.enter_context(bench.vakra_mcp())
        calls = {tool: [] for tool in clients}
        for start in range(0, len(HEROES), 50):
            for tool, client in clients.items():
                heroes = HEROES[start : start + 50]
                calls[tool] += [client.timed_call(tool, superhero_name=hero) for hero in heroes]
    for tool, made in calls.items():
        check(bench, tool, [result for result, _ in made])
    medians = {tool: statistics.median(ms for _, ms in made) for tool, made in calls.items()}
    yield Row("MCP stdio, p50", "ms", medians[TOOL], "VAKRA", medians.get(VAKRAS_TOOL), 15)
