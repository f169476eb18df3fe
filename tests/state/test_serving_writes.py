"""Writes over each transport, after a restart, and with a cache that fails."""

import json
import shlex
import shutil
import sys

import pytest

from mockiverse import Mockiverse
from mockiverse.harness.sandbox import Sandbox, SandboxError
from tests.support.needs import missing
from tests.support.processes import cli, environment, serving, started, store_sql
from tests.support.read_only import with_read_only
from tests.support.transports import RestCaller, connect, start_run

TOOLSETS = ["slot", "dashboard", "actions"]
SPEND = {"customer_id": 1, "amount": 20}


def balance(caller):
    """As a written tool, a generated one and a chain each see it."""
    table = caller.call("get_data", tool_universe_id="customers")["handle"]
    seen = {
        caller.call("get_balance", customer_id=1)["rows"][0]["balance"],
        caller.call("get_customer_by_id", customer_id=1)["rows"][0]["balance"],
        caller.call("retrieve_data", data_label=table, key_name="balance")["rows"][0]["balance"],
    }
    assert len(seen) == 1, seen
    return seen.pop()


def new_run(http):
    return RestCaller(http, f"/runs/{start_run(http, 'shop', TOOLSETS)}")


@pytest.mark.parametrize("transport", ["rest", "mcp_http", "mcp_stdio"])
def test_a_write_is_seen_by_its_run_alone(http, home, transport):
    run = start_run(http, "shop", TOOLSETS)
    with connect(transport, http, home, run) as caller:
        assert caller.call("spend", **SPEND)["rows"] == [{"balance": 80.5}]
        assert caller.refusal("spend", customer_id=1, amount=90)["code"] == "rule_violation"
        assert caller.refusal("spend", customer_id=99, amount=1)["code"] == "not_found"
        assert balance(caller) == 80.5
    assert (balance(RestCaller(http, f"/runs/{run}")), balance(new_run(http))) == (80.5, 100.5)
    written = "SELECT transport FROM records WHERE run_id = ? AND changes IS NOT NULL"
    assert store_sql(home, written, run) == [(transport,)]


def test_mcp_annotations_say_which_tools_write_or_destroy(http, home):
    with connect("mcp_http", http, home, start_run(http, "shop", TOOLSETS)) as caller:
        tools = caller.portal.call(caller.client.list_tools).tools
    hints = {t.name: (t.annotations.read_only_hint, t.annotations.destructive_hint) for t in tools}
    assert hints["create_ticket"] == (False, False)
    assert {hints[name] for name in ("update_ticket", "delete_ticket", "spend")} == {(False, True)}
    assert {hints[name][0] for name in ("get_balance", "get_data", "count_tickets")} == {True}


@pytest.mark.quick
def test_get_on_a_write_tool_changes_nothing(http):
    for caller in (new_run(http), RestCaller(http, f"/domains/shop/{'+'.join(TOOLSETS)}")):
        reply = http.get(f"{caller.path}/tools/spend", params=SPEND)
        assert (reply.status_code, reply.json()["error"]["code"]) == (405, "method_not_allowed")
        assert "POST" in reply.headers["allow"]
        assert balance(caller) == 100.5


def test_a_run_outlasts_a_restart_and_the_emptying_of_the_cache(prepared_shop, copy_of):
    home = copy_of(prepared_shop)
    with serving(home) as http:
        caller = new_run(http)
        caller.call("spend", **SPEND)
        handle = caller.call("get_data", tool_universe_id="customers")["handle"]
        shutil.rmtree(home / ".cache")
        caller.call("spend", **SPEND)
        assert balance(caller) == 60.5
    shutil.rmtree(home / ".cache", ignore_errors=True)
    with serving(home) as caller.http:
        old = caller.call("retrieve_data", data_label=handle, key_name="balance")
        assert (old["rows"][0]["balance"], balance(caller)) == (80.5, 60.5)
        assert caller.call("spend", **SPEND)["rows"] == [{"balance": 40.5}]


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_read_only_home_takes_writes(prepared_shop, copy_of, tmp_path, has_copy):
    home = copy_of(prepared_shop)
    shutil.rmtree(home / ".cache")
    if has_copy:
        cli(home, "call", "shop", "spend", json.dumps(SPEND))
    assert bool([*home.glob(".cache/indexes/shop/scratch-*")]) == has_copy
    options = ["--port=0", "--domain=shop", f"--trace-store=sqlite:///{tmp_path}/t.sqlite"]
    command = with_read_only(home, "serve", *options)
    with started(command, env=environment(MOCKIVERSE_HOME=home)) as http:
        caller = new_run(http)
        caller.call("spend", **SPEND)
        assert (balance(caller), balance(new_run(http))) == (80.5, 100.5)


def test_the_copy_is_as_private_as_the_database(prepared_shop, copy_of):
    home = copy_of(prepared_shop)
    (home / "databases/shop/shop.sqlite").chmod(0o400)
    cli(home, "call", "shop", "spend", json.dumps(SPEND))
    (scratch,) = home.glob(".cache/indexes/shop/scratch-*")
    assert scratch.stat().st_mode & 0o777 == 0o600


# It writes first, so that the copy is made only after its sandbox was.
SEARCHER = """
import json, pathlib, sys, urllib.request
urllib.request.urlopen(
    json.load(sys.stdin)["run_url"] + "/tools/spend", b'{"customer_id": 1, "amount": 20}'
)
try:
    found = [p for p in pathlib.Path(sys.argv[1]).glob("scratch-*") if b"SECRET" in p.read_bytes()]
except OSError:
    found = []
print("found", len(found))
"""


def test_a_command_cannot_read_the_copy(prepared_shop, copy_of, tmp_path):
    try:
        Sandbox([tmp_path])
    except SandboxError as error:
        missing(str(error))
    home = copy_of(prepared_shop)
    command = shlex.join([sys.executable, "-c", SEARCHER, str(home / ".cache/indexes/shop")])
    for options, expected in ((["--no-sandbox"], "found 1"), ([], "found 0")):
        for scratch in home.glob(".cache/indexes/shop/scratch-*"):
            scratch.unlink()
        arguments = ["run", "--json", f"--agent=command:{command}", "--task=shop-spend", *options]
        (outcome,) = json.loads(cli(home, *arguments, PYTHONHASHSEED=0).stdout)["runs"]
        with Mockiverse(home) as world:
            traced = world.runtime.scorer.archive.run(outcome["run_id"])
        assert (traced.steps[-1].sent["answer"].strip(), len(traced.changes())) == (expected, 1)
        assert any(home.glob(".cache/indexes/shop/scratch-*"))
