"""The built-in domains as a set: their spread, and how they are listed, found and built."""

import json
import os
import signal
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import yaml

from mockiverse.core.processes import in_processes
from mockiverse.core.settings import Settings
from mockiverse.domains.built_in import built_in_index
from mockiverse.tasks.records import KINDS
from mockiverse.tasks.selection import Selection, deal, foresee
from mockiverse.tools.catalogues import Catalogues
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.pins import PINNED_ROWS, changed_tools, rows_digest
from tests.support.processes import COMMAND, cli, environment, plain_sql, serving
from tests.support.transports import connect
from tests.support.universe import nonsense_in

SMALL = ["bird_survey", "food_inspections", "truck_fleet", "veterinary_clinic"]


@pytest.fixture(scope="module")
def specs(tmp_path_factory):
    catalogues = Catalogues(Settings(home=tmp_path_factory.mktemp("specs")))
    return {name: catalogues.get(name).domain.spec() for name in built_in_index()}


def test_the_domains_are_listed_without_being_built(tmp_path):
    listed = json.loads(cli(tmp_path, "domains", "--json").stdout)
    sizes = [domain["tools"]["dashboard"] for domain in listed]
    assert [domain["name"] for domain in listed] == sorted(
        path.stem for path in ROOT.glob("tests/data/nonsense/*.sql")
    )
    assert len(listed) == 63
    assert sum(sizes) >= 8_000
    assert sum(size > 200 for size in sizes) >= 8
    assert len({domain["topic"] for domain in listed}) == 19
    assert not list(tmp_path.rglob("*.sqlite"))


def test_each_domain_is_described_in_its_recipes_words_without_being_built(tmp_path):
    lines = cli(tmp_path, "domains", "--describe").stdout.splitlines()[1:]
    for name, line in zip(built_in_index(), lines, strict=True):
        recipe = yaml.load((ROOT / f"domains/{name}.yaml").read_bytes(), yaml.CSafeLoader)
        assert line.split() == f"{name} {recipe['topic']} {recipe['description']}".split()
    assert not list(tmp_path.rglob("*.sqlite"))


def test_the_listing_follows_the_home_and_not_the_index(tmp_path):
    def listed():
        found = json.loads(cli(tmp_path, "domains", "--json").stdout)
        return next(domain for domain in found if domain["name"] == "truck_fleet")

    usual = built_in_index()["truck_fleet"]["summary"]
    (built,) = json.loads(cli(tmp_path, "build", "truck_fleet", "--scale=0.5", "--json").stdout)
    assert listed()["rows"] == built["rows"] < usual["rows"]
    (tmp_path / "domains").mkdir()
    recipe = (ROOT / "domains/truck_fleet.yaml").read_text("utf-8")
    edited = recipe.replace("topic: logistics", "topic: haulage")
    (tmp_path / "domains/truck_fleet.yaml").write_text(edited, "utf-8")
    assert listed()["topic"] == "haulage"


def test_no_two_have_one_shape_and_the_set_has_every_sort(specs):
    def shape(spec):
        roles = (Counter(c.role for c in t.columns.values()) for t in spec.tables.values())
        return {tuple(sorted(counts.items())) for counts in roles}

    shapes = [shape(spec) for spec in specs.values()]
    for place, one in enumerate(shapes):
        assert all(len(one & other) <= len(one) / 2 for other in shapes[:place])

    def domains_with(test):
        return sum(any(map(test, s.tables, s.tables.values())) for s in specs.values())

    def targets(table):
        return [relation.table for relation in table.relations.values()]

    assert domains_with(lambda name, table: name in targets(table)) >= 10
    assert domains_with(lambda _, table: len(set(targets(table))) < len(targets(table))) >= 10
    assert domains_with(lambda _, table: len(table.key or []) > 1) >= 10
    assert sum(5 <= len(spec.tables) <= 14 for spec in specs.values()) >= 55


@pytest.mark.parametrize("name", ["credit_memos", "truck_fleet"])
@pytest.mark.quick
def test_a_seed_gives_another_world_under_the_same_tool_names(name, tmp_path):
    cli(tmp_path, "build", name, "--seed=7")
    local = Local.open(tmp_path, name)
    assert changed_tools(local, name) == {}
    assert rows_digest(local) != PINNED_ROWS[name]
    assert nonsense_in(name, local.database) == []


def test_two_workers_build_a_domain_once_for_many_first_calls(tmp_path):
    with serving(tmp_path, "--workers=2") as http, ThreadPoolExecutor(12) as pool:
        paths = [f"/domains/{name}/slot/tools" for name in SMALL[:2]] * 6
        paths += ["/domains/crm/dashboard/tools/count_deals"] * 6
        paths += ["/domains/crm/documents/tools/query_crm?question=discount"] * 6
        replies = list(pool.map(http.get, paths[::-1]))
    assert {reply.status_code for reply in replies} == {200}
    assert len({reply.text for reply in replies}) == 4
    assert rows_digest(Local.open(tmp_path, "crm")) == PINNED_ROWS["crm"]
    assert not list(tmp_path.rglob("*.draft"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_is_harmless_and_leaves_no_process(stop, tmp_path):
    with subprocess.Popen(
        [*COMMAND, "build", *SMALL],
        env=environment(MOCKIVERSE_HOME=tmp_path),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as build:
        while build.poll() is None and not list(tmp_path.glob("databases/*/.*.draft")):
            time.sleep(0.005)
        # A terminal signals the whole group, and `kill` only the parent.
        (os.killpg if stop == signal.SIGINT else os.kill)(build.pid, stop)
        # The pipes close only when the last worker has gone.
        printed, said = build.communicate(timeout=60)
    assert (printed, "Traceback" in said) == ("", False)
    cli(tmp_path, "build", *SMALL)
    assert not list(tmp_path.rglob("*.draft"))
    for name in SMALL:
        assert plain_sql(Local.open(tmp_path, name).database, "PRAGMA integrity_check") == [("ok",)]
        assert rows_digest(Local.open(tmp_path, name)) == PINNED_ROWS[name]


def test_a_workers_error_reaches_the_user(tmp_path):
    said = cli(tmp_path, "build", *SMALL[:2], "--scale=1e9", status=2).stderr
    assert "lower the count or --scale" in said
    with pytest.raises(ZeroDivisionError):
        list(in_processes((1).__truediv__, [1, 0]))


def test_a_search_of_the_universe_finds_the_domain_and_builds_few(tmp_path):
    with serving(tmp_path) as http, connect("mcp_http", http, tmp_path) as root:
        found = root.call("search_tools", query="covenant tests of a borrower", limit=3)["tools"]
    assert {tool["domain"] for tool in found} == {"credit_memos"}
    assert [path.stem for path in tmp_path.glob("databases/*/*.sqlite")] in ([], ["credit_memos"])


@pytest.mark.parametrize("limit", [1, 5, 6, 15, 16, 24, 31, None])
@pytest.mark.parametrize("kinds", [(), ("chain",)])
def test_what_a_run_will_need_is_foreseen(limit, kinds):
    asked, selection = {}, Selection(limit=limit, kinds=kinds)

    def tasks_of(domain, needs_all):
        asked[domain] = asked.get(domain) or needs_all
        return [SimpleNamespace(kind=kind) for kind in KINDS * (20 if needs_all else 1)]

    deal(selection, "abc", tasks_of)
    assert foresee(selection, "abc") == asked
