"""`view` and `score --html`: in a real browser, and against what `score` says."""

import html
import json
import re
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from mockiverse import Mockiverse
from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings
from mockiverse.scoring.scorer import Scorer
from mockiverse.traces.planned_runs import add_to_plan, note_problem
from mockiverse.traces.pruning import Pruning, prune
from mockiverse.viewer.index import RunIndex
from mockiverse.viewer.listing import list_runs
from tests.support.browser import MARKUP, forget_token_refusals, shows_markup_as_text, tab_to, visit
from tests.support.plants import Follower, attempt, plant, plants_for
from tests.support.processes import cli, plain_sql, viewing


@pytest.fixture(scope="module")
def planted(world, tasks):
    """Under `before` all pass. `after` has mistakes, and a plan that it has not kept to."""
    chosen, mistakes = tasks[::5], []
    store, ids = world.runtime.executor.store, [task["id"] for task in chosen]
    add_to_plan(store, "after", [*ids, tasks[1]["id"], tasks[2]["id"]], 1, resume=False)
    note_problem(store, "after", tasks[2]["id"], "Its data has changed.")
    world.start(ids[0], label="after")  # interrupted, and then made again
    for number, task in enumerate(chosen):
        attempt(world, task, label="before")
        plants = [p for p in plants_for(task, [], {}) if not p.options]
        stale = [p for p in plants if p.name == "stale handle"]
        if number % 5 and plants:
            mistake = (stale or plants[number % len(plants) :])[0]
            mistake.options = {"label": "after"}
            mistakes.append((mistake, plant(world, task, mistake)))
        else:
            attempt(world, task, label="after")
    return [(mistake, *found) for mistake, found in mistakes if found]


@pytest.fixture(scope="module")
def viewer(task_home, planted):
    with viewing(task_home) as http:
        yield http


def test_the_token_outlives_a_reload_and_reaches_no_other_port(page, viewer, task_home):
    visit(page, viewer, "/labels")
    page.reload()
    expect(page.locator("h1")).to_have_text("Labels")
    expect(page).to_have_url(str(viewer.base_url.join("/labels")))
    with viewing(task_home) as other, page.expect_request("**/healthz") as sent:
        page.goto(str(other.base_url.join("/healthz")))
        assert viewer.printed.params["token"] not in str(sent.value.all_headers())
        assert page.evaluate("localStorage.length + document.cookie.length") == 0
    assert page.context.cookies() == []
    visit(page, viewer, "/labels")
    page.goto(str(viewer.base_url.join("/?token=wrong")))
    expect(page.get_by_role("alert")).to_contain_text("not its token")
    page.get_by_label("Token").fill(viewer.printed.params["token"])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Runs")
    forget_token_refusals(page)


def test_the_keyboard_leads_from_a_chart_to_a_failing_step(page, viewer, planted, world):
    deserved = {verdict.run_id: step for _, verdict, (step, _, _) in planted}
    page.goto(str(viewer.printed))
    expect(page).to_have_url(str(viewer.base_url))
    for name in ("Labels", "after", re.compile("^API chaining")):
        tab_to(page, page.get_by_role("link", name=name, exact=True))
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(
        world.score("after")["failure_modes"]["api_chaining"]
    )
    tab_to(page, page.locator("tr", has_text="a handle that lacks").get_by_role("link").first)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    failing = page.locator(".failing")
    expect(failing).to_have_id(f"step-{deserved[httpx.URL(page.url).path.split('/')[-1]]}")
    expect(failing).to_be_in_viewport()
    expect(failing).to_contain_text("API chaining, in argument values. It gave")
    handle = json.loads(failing.locator("dd code").first.text_content())
    tab_to(page, failing.get_by_role("link", name="from step 0"))
    page.keyboard.press("Enter")
    expect(page.locator(":target summary")).to_contain_text(handle)


def test_new_runs_and_steps_appear_and_the_focus_stays(page, viewer, world, tasks):
    attempt(world, tasks[0], label="live")
    visit(page, viewer, "/?label=live")
    page.locator("td.main a").focus()
    was = page.evaluate("document.activeElement.href")
    run = world.start(tasks[1]["id"], label="live")
    expect(page.locator("tbody .badge")).to_have_text(["Open", "Passed"])
    assert page.evaluate("document.activeElement.href") == was
    page.locator("td.main a").first.click()
    expect(page.locator("h1 + .badge")).to_have_text("Open")
    run.answer("Nobody")
    expect(page.locator("h1 + .badge")).to_have_text("Failed")


def test_markup_stays_text_on_every_page_and_in_the_report(
    page, viewer, task_home, tasks, tmp_path
):
    task = next(t for t in tasks if t["kind"] == "multisource" and not t["policy"])
    turn = task["turns"][0] | {"question": MARKUP, "answer": [[MARKUP]], "sql": MARKUP}
    marked = task | {"id": f"crm-{MARKUP}", "instructions": MARKUP, "turns": [turn]}
    (task_home / "tasks/marked").mkdir()
    (task_home / "tasks/marked/crm.jsonl").write_text(json.dumps(marked))
    with Mockiverse(task_home) as world:
        runs = [
            world.start(marked["id"], label=n, metadata={MARKUP: MARKUP}) for n in (MARKUP, "x")
        ]
        for run in runs:
            run.call(MARKUP, {MARKUP: MARKUP})
            run.call("count_deals", MARKUP)
            run.call("count_deals")
            run.call("query_crm", {"question": "discount"})
            run.answer(f"{MARKUP} or not")
    passage = {"results": [{"text": MARKUP, "metadata": {"doc_id": MARKUP}}]}
    with closing(sqlite3.connect(task_home / "traces/traces.sqlite")) as db, db:
        for step, output in ((2, {"rows": [{MARKUP: MARKUP}]}), (3, passage)):
            sql = "UPDATE records SET tool_output = ? WHERE run_id = ? AND step_index = ?"
            db.execute(sql, [json.dumps(output), runs[0].id, step])
    cli(task_home, "score", "--label", MARKUP, "--compare=x", "--html=r.html", cwd=tmp_path)
    in_steps = ["code.tool", ".arguments dt", ".arguments dd", ".passage", ".answer", ".question"]
    in_steps += [".pair > :first-child .data th", ".pair > :first-child .data td"]
    for path, query, parts in [
        (f"/runs/{runs[0].id}", {}, [*in_steps, "h1", ".facts"]),
        ("/diff", {"first": runs[0].id, "second": runs[1].id}, in_steps),
        ("/", {"label": MARKUP}, ["select", "td.main"]),
        ("/labels", {}, ["table"]),
        ("/score", {"label": MARKUP}, ["h1"]),
        ("/compare", {"before": "x", "after": MARKUP}, [".tiles"]),
        (None, {}, [*in_steps, "h1"]),
    ]:
        if path:
            visit(page, viewer, httpx.URL(path, params=query))
        else:
            page.goto((tmp_path / "r.html").as_uri())
        for part in parts:
            shows_markup_as_text(page, part)
    assert page.locator("script").count() == 0
    assert "<img" not in viewer.get("/score", params={"label": f"no {MARKUP}"}).text


def test_its_json_is_what_score_prints_and_each_bar_leads_to_as_many_runs(
    viewer, task_home, tmp_path
):
    options = ("score", "--label=after", "--compare=before", "--json", "--html=report.html")
    metrics = json.loads(cli(task_home, *options, cwd=tmp_path).stdout)
    assert viewer.get("/api/score?label=after&compare=before").json() == metrics
    assert metrics["setup_errors"] == 1
    assert metrics["comparison"]["broke"]
    bar = r'<a href="/(\?[^"]*)" title="([^"]*: (\d+) of (\d+) runs?, [^"]*)"'
    bars = re.findall(bar, viewer.get("/score?label=after").text)
    groups = ("by_kind", "by_hop_count", "by_policy", "by_tool_count", "stages", "failure_modes")
    assert len(bars) == sum(len(metrics[group]) for group in groups) + bool(metrics["harmful_runs"])
    report = (tmp_path / "report.html").read_text("utf-8")
    for query, title, count, total in bars:
        listed = viewer.get(f"/api/runs{html.unescape(query)}").json()
        assert listed["total"] == int(total if "verdict=any" in query else count), query
        assert title in report
    changes = viewer.get("/api/compare?before=before&after=after").json()["comparison"]
    assert [task["task_id"] for task in changes["broke"]] == metrics["comparison"]["broke"]
    assert ">Replaced<" in viewer.get("/?label=after").text


def test_a_comparison_shows_its_interval_on_the_page_and_in_the_report(
    page, viewer, task_home, tmp_path
):
    options = ("score", "--label=after", "--compare=before", "--json", "--html=report.html")
    found = json.loads(cli(task_home, *options, cwd=tmp_path).stdout)["comparison"]
    low, high = (100 * end for end in found["interval"])
    compared = viewer.printed.copy_with(path="/compare").copy_merge_params(
        "before=before&after=after"
    )
    for address in (str(compared), (tmp_path / "report.html").as_uri()):
        page.goto(address)
        expect(page.locator("main")).to_contain_text(
            f"(95% interval {low:+.1f} to {high:+.1f}). This is a significant drop."
        )
        expect(page.locator("main")).to_contain_text("Left out as set-up errors: 1 run.")
        kinds = page.get_by_role("table", name="Change by kind").locator("td:first-child")
        expect(kinds).to_have_text(list(found["by_kind"]))


def test_every_step_and_gold_call_is_shown_once_with_the_failing_one_marked(viewer, planted, tasks):
    assert len(planted) > 8
    for _, verdict, _ in planted:
        turns = viewer.get(f"/api/runs/{verdict.run_id}").json()["turns"]
        rows = [row for turn in turns for row in turn["rows"]]
        steps = [row["step"]["step_index"] for row in rows if row["step"]]
        assert steps == list(range(len(steps)))
        (task,) = (task for task in tasks if task["id"] == verdict.task_id)
        gold = sorted(row["gold"]["number"] for row in rows if "number" in (row["gold"] or {}))
        assert gold == list(range(sum(len(turn["gold"]) for turn in task["turns"])))
        marked = re.findall(r'failing" id="step-(\d+)"', viewer.get(f"/runs/{verdict.run_id}").text)
        assert marked == [str(verdict.first_failing_step)]


@pytest.mark.quick
def test_a_value_links_to_the_step_that_found_it(viewer, world, tasks):
    links = 0
    for task in (task for task in tasks if task["kind"] == "multihop"):
        follower = Follower(world.start(task["id"]))
        follower.follow(task["turns"][0], [])
        rows = viewer.get(f"/api/runs/{follower.run.id}").json()["turns"][0]["rows"]
        for row, call in zip(rows, task["turns"][0]["gold"], strict=False):
            assert row["step"]["origins"] == {name: at for name, (at, _) in call["uses"].items()}
            links += len(call["uses"])
    assert links


def test_a_long_run_is_shown_in_pages(viewer, world):
    run = world.start(domain="crm", toolsets=["dashboard"])
    for _ in range(101):
        run.call("count_deals")
    for query, steps in (("", [100]), ("?step=99", list(range(100)))):
        shown = re.findall(r'id="step-(\d+)"', viewer.get(f"/runs/{run.id}{query}").text)
        assert list(map(int, shown)) == steps
    assert viewer.get(f"/api/runs/{run.id}/score").status_code == 400


@pytest.mark.quick
def test_a_trainer_lists_tasks_and_gets_rewards_with_the_token_only(viewer, world, tasks):
    listed = viewer.get("/api/tasks?suite=default&kind=chain").json()["tasks"]
    chains = [task for task in tasks if task["kind"] == "chain"]
    assert [task["id"] for task in listed] == [task["id"] for task in chains]
    runs = [attempt(world, chains[0], answer) for answer in (None, lambda *_: "Nobody")]
    assert [viewer.get(f"/api/runs/{run.id}/score").json()["reward"] for run in runs] == [1, 0]
    for path in ("/", "/api/tasks", f"/api/runs/{runs[0].id}/score", "/?token=é", "/elsewhere"):
        with httpx.Client(base_url=viewer.base_url, trust_env=False) as stranger:
            assert stranger.get(path, headers={"authorization": "Bearer no"}).status_code == 401
    for path, status in {
        "/api/runs/run_0/score": 404,
        "/api/runs?verdict=good": 400,
        "/api/runs?offset=99999999999999999999": 400,
        "/api/score?label=befor": 404,
        "/api/tasks?suite=none": 404,
        "/diff?first=a": 400,
    }.items():
        assert viewer.get(path).status_code == status, path
    assert viewer.post("/api/runs").status_code == 405


def test_the_cache_follows_every_change_and_the_store_is_only_read(prepared_tasks, tasks, tmp_path):
    home = shutil.copytree(prepared_tasks, tmp_path / "home")
    settings, store = Settings(home=home), home / "traces/traces.sqlite"
    shutil.rmtree(store.parent, ignore_errors=True)

    def check(index):
        index.refresh()
        with closing(Scorer(settings)) as scorer:
            verdicts = scorer.score_label(None)
        assert index.verdicts(None) == verdicts
        assert list_runs(index, {"verdict": "any"})["total"] == len(verdicts)
        assert list_runs(index, {"verdict": "passed"})["total"] == sum(v.passed for v in verdicts)
        assert [(list_runs(index, {})["total"],)] == plain_sql(store, "SELECT count(*) FROM runs")

    with closing(RunIndex(settings)) as index, Mockiverse(home) as world:
        writer, (first, second) = world.runtime.executor.store, tasks[:2]
        add_to_plan(writer, "a", [first["id"], second["id"]], 2, resume=False)
        check(index)
        run = world.start(first["id"], label="a")
        check(index)
        run.call("made_up")
        check(index)
        writer.end_run(writer.get_run(run.id), "It crashed.")
        check(index)
        broken = world.start(second["id"], label="a")
        check(index)
        writer.end_run(writer.get_run(broken.id), "Its endpoint is down.", setup_error=True)
        check(index)
        passed = [attempt(world, second, label="a") for _ in range(2)]
        check(index)
        prune(index.store, Pruning(run_id=passed[0].id), dry_run=False)
        attempt(world, first, label="b")
        check(index)
        file = home / "tasks/default/crm.jsonl"
        whole = file.read_text()
        file.write_text("{")
        index.refresh()
        with pytest.raises(InputError, match="line 1"):
            index.verdicts("b")
        edited = first | {"turns": [first["turns"][0] | {"answer": [["Another"]]}]}
        file.write_text("\n".join([json.dumps(edited), *whole.splitlines()[1:]]))
        check(index)
        with closing(RunIndex(settings)) as second_viewer:
            check(second_viewer)
    file.write_text(whole)
    prune(index.store, Pruning(label="a"), dry_run=False)
    stored = store.read_bytes()
    with closing(RunIndex(settings)) as index:
        check(index)
    with closing(RunIndex(settings)) as index:
        index.refresh()
        assert not index.score()
        assert store.read_bytes() == stored
        shutil.rmtree(store.parent)
        index.refresh()
        assert list_runs(index, {})["total"] == 0
