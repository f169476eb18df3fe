"""Edits of a domain make tasks stale, and no command loses a task or an earlier run."""

import hashlib
import json
import re
import shutil

import pytest
import yaml

from mockiverse import Mockiverse, MockiverseError
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.runs import staleness
from mockiverse.tasks.records import Task
from tests.support.needs import ROOT
from tests.support.processes import cli, make_database, serving, store_sql, tasks_in, viewing

DATA = ROOT / "tests/data/tasks_v1"
SHOP = (DATA / "shop.sql").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The shop, with the domain file and the suites that version 1 wrote for it."""
    home = shutil.copytree(DATA / "home", tmp_path_factory.mktemp("released") / "home")
    make_database(home / "databases/shop/shop.sqlite", SHOP)
    (home / "tasks/default/.growing").touch()
    return home


@pytest.fixture
def shop(released, tmp_path):
    return shutil.copytree(released, tmp_path / "home")


def edit(home, change, domain="shop"):
    path = home / f"domains/{domain}.yaml"
    spec = yaml.safe_load(path.read_text(encoding="utf-8"))
    change(spec)
    path.write_text(yaml.safe_dump(spec, sort_keys=False), encoding="utf-8")


def lines_of(home, suite):
    return (home / f"tasks/{suite}/shop.jsonl").read_text(encoding="utf-8").splitlines()


def suite_of(home, suite):
    return {task["id"]: task for task in map(json.loads, lines_of(home, suite))}


def finish(run, task):
    for turn in Task.model_validate(task).turns:
        answer = follow_gold(run, turn)
        run.decline() if turn.expect == "decline" else run.answer(answer)
    return run.score()


def oracle(world, tasks, label=None):
    """Every task must be refused as stale, or pass. Returns the message for each stale one."""
    refused = {}
    for task in tasks:
        try:
            run = world.start(task["id"], label=label)
        except MockiverseError as error:
            refused[task["id"]] = error
        else:
            verdict = finish(run, task)
            assert verdict.passed, verdict.explanation
    assert {error.code for error in refused.values()} <= {"stale_task"}
    return {task_id: str(error) for task_id, error in refused.items()}


def score(home, label):
    return json.loads(cli(home, "score", "--label", label, "--json", cwd=home.parent).stdout)


def generate(home, suite, *options):
    return cli(home, "tasks", "generate", "--domain=shop", f"--suite={suite}", *options)


def gold_tools(task):
    return [call["tool"] for turn in task["turns"] for call in turn["gold"]]


def rename_noun(spec):
    spec["tables"]["orders"] |= {"noun": "purchase", "plural": "purchases"}


def hide_city(spec):
    spec["tables"]["customers"]["columns"]["city"]["hidden"] = True


def rename_written_tool(spec):
    spec["tools"] = {f"new{name[3:]}": tool for name, tool in spec["tools"].items()}


def change_written_tool(spec):
    for tool in spec["tools"].values():
        tool["sql"] = tool["sql"].replace("orders", "(SELECT * FROM orders WHERE id > 60)", 1)


def omit_tools(spec):
    tasks = suite_of(DATA / "home", "mine").values()
    spec["dashboard"] = {"omit": [gold_tools(t)[0] for t in tasks if t["kind"] == "selection"][:2]}


def change_relation(spec):
    spec["tables"]["orders"]["relations"]["customer"]["columns"] = ["quantity"]


def change_role(spec):
    spec["tables"]["orders"]["columns"]["status"]["role"] = "detail"


EDITS = [
    rename_noun,
    hide_city,
    rename_written_tool,
    change_written_tool,
    omit_tools,
    change_relation,
    change_role,
]


def outcomes(world, task):
    """What the gold's calls return, less the previews of tables that an answer does not rest on."""
    run, results = world.start(task["id"]), []
    for call in Task.model_validate(task).turns[0].gold:
        handles = [result.get("handle") for result in results]
        results.append(run.call(call.tool, call.with_handles(handles)))
    return [[r.get(key) for key in ("error", "num_records", "rows", "value")] for r in results]


@pytest.mark.parametrize("change", EDITS)
def test_an_edit_makes_stale_just_the_tasks_whose_gold_it_breaks(shop, change, monkeypatch):
    tasks = suite_of(shop, "mine") | suite_of(shop, "imported")
    with Mockiverse(shop) as world:
        before = {task_id: outcomes(world, task) for task_id, task in tasks.items()}
        edit(shop, change)
        stale = oracle(world, tasks.values())
        assert 0 < len(stale) < len(tasks)
        assert all(re.search("tasks generate|--queries", message) for message in stale.values())
        # With the check off, the executor shows that none was refused for nothing.
        monkeypatch.setattr("mockiverse.runs.runnable.why_stale", lambda *_: None)
        assert all(outcomes(world, tasks[task_id]) != before[task_id] for task_id in stale)


def test_a_harmless_edit_makes_nothing_stale_and_each_task_is_checked_once(shop, monkeypatch):
    edit(shop, lambda spec: spec.update(title="Corner shop", topic="retail"))
    listed = json.loads(cli(shop, "tasks", "list", "--json").stdout)
    assert [row["stale"] for row in listed] == [None] * len(tasks_in(shop))
    generate(shop, "fresh", "--count=5")
    monkeypatch.setattr(staleness, "check_gold", None)
    with Mockiverse(shop) as world:
        assert oracle(world, tasks_in(shop)) == {}


def test_no_question_is_served_that_quotes_a_hidden_value(shop):
    cities = set(re.findall(r"'(\w+)'", re.search(r"/\* cities \*/(.*)", SHOP)[1]))

    def quotes(text):
        return any(city in text for city in cities)

    quoting = [task for task in tasks_in(shop) if quotes(task["turns"][0]["question"])]
    assert len(quoting) > 3
    with serving(shop) as http:
        assert quotes(http.post("/runs", json={"task": quoting[0]["id"]}).text)
        edit(shop, hide_city)
        for task in quoting:
            reply = http.post("/runs", json={"task": task["id"]})
            assert (reply.status_code, reply.json()["error"]["code"]) == (409, "stale_task")
            assert not quotes(reply.text)
            assert not any(tool in reply.text for tool in gold_tools(task))
    listed = cli(shop, "tasks", "list")
    assert not quotes(listed.stdout)
    assert "tasks generate --domain shop --suite mine" in listed.stderr
    verified = cli(shop, "tasks", "verify", status=1).stdout
    assert all(f"Stale: {task['id']}: " in verified for task in quoting)
    assert "customers.city, which is hidden" in verified
    assert "Failed" not in verified


def test_a_topic_that_flips_a_policy_makes_its_tasks_stale(prepared_tasks, tmp_path):
    home = shutil.copytree(prepared_tasks, tmp_path / "home")
    tasks = [task for task in tasks_in(home) if task["policy"]]
    (home / "domains").mkdir(exist_ok=True)
    shutil.copy(ROOT / "domains/crm.yaml", home / "domains")
    own = yaml.safe_load((home / "domains/crm.yaml").read_bytes())["topic"]
    other = next(t["policy"]["topic"] for t in tasks if t["policy"]["topic"] not in (None, own))
    edit(home, lambda spec: spec.update(topic=other), "crm")
    flipped = {
        task["id"]
        for task in tasks
        if task["policy"]["topic"] == other
        or (task["policy"]["topic"] == own and task["turns"][-1]["expect"] == "decline")
    }
    with Mockiverse(home) as world:
        assert set(oracle(world, tasks)) == flipped


@pytest.mark.parametrize("change", [hide_city, change_written_tool])
def test_an_edit_in_the_middle_of_a_run_is_a_set_up_error(shop, change):
    task = next(iter(suite_of(shop, "imported").values()))
    with serving(shop) as http:
        calling, listing = (http.post("/runs", json={"task": task["id"]}).json() for _ in range(2))
    if change is hide_city:
        edit(shop, lambda spec: spec.pop("tools"))
    edit(shop, change)
    with serving(shop) as http:
        reply = http.post(f"/runs/{calling['id']}/tools/{gold_tools(task)[0]}", json={})
        assert reply.json()["error"]["code"] == "stale_run"
        assert http.get(f"/runs/{listing['id']}/tools").status_code == 409
    with Mockiverse(shop) as world:
        assert [verdict["setup_error"] for verdict in world.score()["runs"]] == [True, True]


def change_rows(home):
    make_database(home / "databases/shop/shop.sqlite", "UPDATE orders SET total = total + 1")


@pytest.mark.parametrize("change", [lambda home: edit(home, rename_noun), change_rows])
def test_run_renews_what_it_generated_and_earlier_runs_still_score(shop, change):
    run = ("run", "--agent=oracle", "--domain=shop", "--limit=5")
    cli(shop, *run, "--label=before")
    old = suite_of(shop, "default")
    change(shop)
    listed = json.loads(cli(shop, "tasks", "list", "--suite=default", "--json").stdout)
    fitting = {row["id"] for row in listed if not row["stale"]}
    assert len(fitting) < len(old)
    cli(shop, *run, "--label=after")
    new = suite_of(shop, "default")
    assert len(new) == len(old)
    assert fitting <= set(new)
    for label in ("before", "after"):
        assert [verdict["passed"] for verdict in score(shop, label)["runs"]] == [True] * 5


def test_run_leaves_a_suite_that_the_user_made_and_says_what_to_do(shop):
    before = lines_of(shop, "mine")
    edit(shop, rename_noun)
    done = cli(shop, "run", "--agent=oracle", "--suite=mine", "--limit=10", "--label=a", status=1)
    assert "`mockiverse tasks generate --domain shop --suite mine`" in done.stderr
    assert lines_of(shop, "mine") == before
    verdicts = score(shop, "a")["runs"]
    assert {(v["passed"], v["setup_error"]) for v in verdicts} == {(True, False), (False, True)}


def test_growing_a_suite_of_version_1_keeps_its_tasks_and_repeats_none(shop):
    old = suite_of(shop, "default")
    with Mockiverse(shop) as world:
        first = world.tasks(domains=["shop"], limit=5)
        assert oracle(world, old.values(), "before") == {}
        grown = world.tasks(domains=["shop"])
        assert world.score("before")["execution_success_rate"] == 1
    assert set(first) == set(old) < set(grown)
    new = suite_of(shop, "default").values()
    assert len({task["turns"][0]["question"] for task in new}) == len(grown) == 110
    statements = [task["turns"][0]["sql"] for task in new]
    assert all(statements.count(task["turns"][0]["sql"]) == 1 for task in old.values())


def forget_digests(home):
    """Make the store's runs as version 1 recorded them."""
    fields = "'$.task_digest', '$.definition'"
    store_sql(home, f"UPDATE runs SET assignment = json_remove(assignment, {fields})")


@pytest.mark.parametrize("is_version_1", [False, True])
def test_no_command_makes_an_earlier_run_unscorable(shop, tmp_path, is_version_1):
    tasks = [*list(suite_of(shop, "mine").values())[::3], *suite_of(shop, "imported").values()]
    with Mockiverse(shop) as world:
        assert oracle(world, tasks, "first") == {}
    if is_version_1:
        forget_digests(shop)
    expected = score(shop, "first")["runs"]
    source = make_database(tmp_path / "shop.db", SHOP)
    queries = other_queries(tmp_path)
    for options in ("--seed=8", "--seed=7 --count=2", "--split=test --count=3"):
        generate(shop, "mine", "--count=6", *options.split())
    # The same seed on other tools gives tasks with the ids of earlier ones, and other gold.
    edit(shop, rename_written_tool)
    cli(shop, "add", "shop", source, "--refresh", "--queries", DATA / "queries.json")
    assert score(shop, "first")["runs"] == expected
    cli(shop, "add", "shop", source, "--refresh", "--queries", queries)
    cli(shop, "add", "shop", source, "--force")
    cli(shop, "remove", "shop")
    assert score(shop, "first")["runs"] == expected
    with viewing(shop) as viewer:
        assert viewer.get("/api/score", params={"label": "first"}).json()["runs"] == expected


def test_each_run_is_judged_by_the_task_that_it_was_given(shop, tmp_path):
    """One id, one question and one fingerprint, with two answers."""
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/desk.md").write_text("# Desk\nThe returns desk is run by Ada or by Grace.")
    source = make_database(tmp_path / "shop.db", SHOP)
    cli(shop, "add", "shop", source, "--refresh", "--documents", tmp_path / "docs")
    ids = set()
    for answer in ("Ada", "Grace"):
        (tmp_path / "q.csv").write_text(
            f"question,answer,document\nWho runs the returns desk?,{answer},desk.md\n"
        )
        cli(shop, "tasks", "add", tmp_path / "q.csv", "--domain=shop")
        ids |= set(suite_of(shop, "own"))
        with Mockiverse(shop) as world:
            assert oracle(world, suite_of(shop, "own").values(), "both") == {}
    assert len(ids) == 1
    assert [verdict["passed"] for verdict in score(shop, "both")["runs"]] == [True, True]


def test_a_label_is_resumed_after_its_suite_was_replaced(shop):
    planned = list(suite_of(shop, "mine"))[:3]
    with serving(shop) as http:
        assert http.post("/control/plans", json={"label": "half", "tasks": planned}).is_success
    generate(shop, "mine", "--seed=8", "--count=2")
    assert not set(planned) & set(suite_of(shop, "mine"))
    unmade = score(shop, "half")["runs"]
    assert {(v["domain"], v["failure_mode"]) for v in unmade} == {("shop", "no_answer")}
    cli(shop, "run", "--agent=oracle", "--label=half", "--resume")
    assert {v["task_id"]: v["passed"] for v in score(shop, "half")["runs"]} == dict.fromkeys(
        planned, True
    )


def test_tasks_that_share_an_id_are_not_confused(shop):
    first, second = list(suite_of(shop, "mine").values())[:2]
    for suite, task in (("a", first), ("b", second)):
        (shop / "tasks" / suite).mkdir()
        (shop / f"tasks/{suite}/shop.jsonl").write_text(json.dumps(task | {"id": "q1"}))
        if suite == "a":
            cli(shop, "run", "--agent=oracle", "--suite=a", "--label=a")
    refusal = cli(shop, "run", "--agent=oracle", "--suite=b", status=1).stderr
    assert "tasks/a/shop.jsonl and tasks/b/shop.jsonl have different tasks" in refusal
    (shop / "tasks/b").rename(shop / "tasks/_sorts_first")
    assert score(shop, "a")["execution_success_rate"] == 1


def test_a_stale_copy_of_a_suite_does_not_hide_the_renewed_one(shop):
    shutil.copytree(shop / "tasks/imported", shop / "tasks/backup")
    edit(shop, rename_written_tool)
    source = make_database(shop.parent / "shop.db", SHOP)
    cli(shop, "add", "shop", source, "--refresh", "--queries", DATA / "queries.json")
    assert suite_of(shop, "backup").keys() == suite_of(shop, "imported").keys()
    with Mockiverse(shop) as world:
        assert oracle(world, suite_of(shop, "imported").values()) == {}


def other_queries(folder):
    asked = {"question": "How many?", "sql": "SELECT count(*) FROM orders"}
    (folder / "other.json").write_text(json.dumps([asked]))
    return folder / "other.json"


def hand_written(task, **changes):
    """With a field and a spacing that Mockiverse would not write."""
    return json.dumps(task | {"comment": "from a bug report"} | changes, separators=(" , ", " : "))


@pytest.mark.parametrize("is_version_1", [False, True])
def test_generate_replaces_only_what_it_made(shop, is_version_1):
    if not is_version_1:
        generate(shop, "mine", "--seed=987654321", "--count=4")
    made = [task for task in suite_of(shop, "mine").values() if task["kind"] != "documents"]
    reworded = made[2] | {"turns": [made[2]["turns"][0] | {"question": "In my words?"}]}
    own = [
        *(line for line in lines_of(shop, "mine") if json.loads(line)["kind"] == "documents"),
        hand_written(made[0], id="bug-17"),
        hand_written(made[1], id=f"shop-{hashlib.sha256().hexdigest()[:12]}"),
        hand_written(reworded),
        lines_of(shop, "default")[0],
    ]
    generated = [json.dumps(task) for task in made if task is not made[2]]
    (shop / "tasks/mine/shop.jsonl").write_text("\n".join([*generated, *own]), encoding="utf-8")
    assert len(own) == 5  # the first is from `tasks add`
    for seed in (1, 2):
        assert (
            "kept 5 tasks of your own"
            in generate(shop, "mine", f"--seed={seed}", "--count=3").stderr
        )
        assert lines_of(shop, "mine")[3:] == own


def test_imported_tasks_outlive_generate_and_own_ones_outlive_add(shop, tmp_path):
    imported = lines_of(shop, "imported")
    own = hand_written(json.loads(lines_of(shop, "mine")[0]), id="bug-17")
    (shop / "tasks/imported/shop.jsonl").write_text("\n".join([*imported, own]), encoding="utf-8")
    generate(shop, "imported", "--count=2")
    assert lines_of(shop, "imported")[2:] == [*imported, own]
    source, queries = make_database(tmp_path / "shop.db", SHOP), other_queries(tmp_path)
    others = [*lines_of(shop, "imported")[:2], own]
    cli(shop, "add", "shop", source, "--refresh", "--queries", queries)
    lines = lines_of(shop, "imported")
    assert lines[-3:] == others
    assert {json.loads(line)["turns"][0]["question"] for line in lines[:-3]} == {"How many?"}
    cli(shop, "add", "shop", source, "--force")
    assert lines_of(shop, "imported") == lines


def test_a_file_with_a_bad_line_is_not_written_over(shop):
    path = shop / "tasks/mine/shop.jsonl"
    path.write_bytes(before := path.read_bytes() + b'{"id": "half-written"\n')
    refusal = cli(shop, "tasks", "generate", "--domain=shop", "--suite=mine", status=2).stderr
    assert f"line {len(before.splitlines())}" in refusal
    assert path.read_bytes() == before


def test_a_hand_written_task_is_stale_once_its_tool_gives_another_answer(shop):
    def write_tool(sql):
        edit(
            shop,
            lambda spec: spec["tools"].update(tally={"description": "Count.", "sql": sql}),
        )

    gold = [{"tool": "tally", "arguments": {}}]
    turn = {"question": "How many orders?", "answer": [[40]], "sql": None, "gold": gold}
    task = next(iter(suite_of(shop, "imported").values())) | {"id": "mine", "turns": [turn]}
    (shop / "tasks/mine/mine.jsonl").write_text(json.dumps(task))
    with Mockiverse(shop) as world:
        write_tool("SELECT count(*) AS n FROM orders WHERE id <= 40")
        assert oracle(world, [task]) == {}
        write_tool("SELECT count(*) AS n FROM orders WHERE id < 9")
        assert "its line in tasks/mine/mine.jsonl" in oracle(world, [task])["mine"]


def test_a_domain_may_be_called_tasks(tmp_path):
    """Replacing its tasks must not wait for the domain's own lock."""
    add = ("add", "tasks", make_database(tmp_path / "shop.db", SHOP), "--queries")
    cli(tmp_path / "home", *add, DATA / "queries.json")
    cli(tmp_path / "home", *add, other_queries(tmp_path), "--refresh")
    assert {task["turns"][0]["question"] for task in tasks_in(tmp_path / "home")} == {"How many?"}
