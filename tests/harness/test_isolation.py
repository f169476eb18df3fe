"""What a `command:` agent can and cannot reach, and which runs count as isolated."""

import ctypes
import json
import multiprocessing
import os
import secrets
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from mockiverse import Mockiverse
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.harness.sandbox import Sandbox, SandboxError
from mockiverse.importers.add import Addition, add_domain
from mockiverse.runs.isolation import exposure
from tests.support.needs import missing
from tests.support.processes import COMMAND, cli, environment, make_database, serving

# It answers with those of its arguments that it could read. RUNNER and SERVER stand for their ids.
READER = """
import json, os, pathlib, sys
def can_read(path):
    try:
        if os.path.isdir(path):
            return any(map(can_read, pathlib.Path(path).iterdir()))
        with open(path, "rb") as file:
            return path.__str__().endswith("/mem") or bool(file.read(1))
    except OSError:
        return False
runner = str(os.getppid())
server = pathlib.Path(f"/proc/{runner}/task/{runner}/children").read_text().split()
server = next((s for s in server if b"spawn_main" in open(f"/proc/{s}/cmdline", "rb").read()), "0")
named = lambda path: path.replace("RUNNER", runner).replace("SERVER", server)
print(json.dumps([path for path in sys.argv[1:] if can_read(named(path))]))
"""


@pytest.fixture(scope="module", autouse=True)
def _namespaces(tmp_path_factory):
    try:
        Sandbox([tmp_path_factory.mktemp("hidden")])
    except SandboxError as error:
        missing(str(error))


@pytest.fixture(scope="module")
def task_id(tasks):
    return next(task["id"] for task in tasks if len(task["turns"]) == 1)


def run(home, task_id, command, *options, store=None, **variables):
    """From a fresh process, started in the home. Gives the answer, the verdict and the log."""
    arguments = ["run", "--json", f"--agent=command:{command}", f"--task={task_id}", *options]
    variables |= {"MOCKIVERSE_TRACE_STORE": store} if store else {}
    done = cli(home, *arguments, cwd=home, PYTHONHASHSEED=0, **variables)
    (outcome,) = json.loads(done.stdout)["runs"]
    assert outcome["ending"] == "answered", outcome
    with Mockiverse(home, trace_store=store) as world:
        answer = world.runtime.scorer.archive.run(outcome["run_id"]).steps[-1].sent["answer"]
        return answer, world.runtime.scorer.score_run(outcome["run_id"]), done.stderr


def test_a_command_reads_none_of_the_data_that_it_reads_with_no_sandbox(
    task_home, task_id, tmp_path
):
    home = shutil.copytree(task_home, tmp_path / "home")
    linked, store = tmp_path / "linked", tmp_path / "elsewhere.sqlite"
    shutil.move(home / "databases/awkward", linked)
    (home / "databases/awkward").symlink_to(linked)
    Mockiverse(home).close()
    built_in = Home.built_in()
    paths = [
        *("tasks/default/crm.jsonl", "databases/crm/crm.sqlite", "traces", ".cache", "domains"),
        *(linked, store, f"{store}-wal", built_in.domain_file("crm"), built_in.documents("crm")),
        *(f"/proc/{who}/{what}" for who in ("RUNNER", "SERVER") for what in ("environ", "mem")),
        *("/proc/RUNNER/cwd/tasks", f"/proc/SERVER/root{home}/tasks"),
    ]
    (tmp_path / "reader.py").write_text(READER)
    command = "exec " + shlex.join(map(str, [sys.executable, tmp_path / "reader.py", *paths]))
    where = {"store": f"sqlite:///{store}"}
    read, verdict, _ = run(home, task_id, command, "--no-sandbox", **where)
    # Yama, where it is on, already keeps a child out of its parent's memory.
    assert {str(path) for path in paths if "/mem" not in str(path)} <= set(json.loads(read))
    assert not verdict.isolated
    read, verdict, log = run(home, task_id, command, **where)
    assert (json.loads(read), verdict.isolated, "not isolated" in log) == ([], True, False)


def test_a_command_reads_nothing_that_a_domain_was_copied_from(task_home, task_id, tmp_path):
    home, given = shutil.copytree(task_home, tmp_path / "home"), tmp_path / "far/given"
    data = ["rows/t.csv", "asked.csv", "docs/a.md", *(f"many/{n}.md" for n in range(201))]
    own = ["rows/prompt.txt", "docs/agent.py", "schema.sql"]
    for name in [*data, *own]:
        (given / name).parent.mkdir(parents=True, exist_ok=True)
        (given / name).write_text("question,sql\nHow many?,SELECT count(*) FROM t")
    table = "CREATE TABLE t (id INTEGER PRIMARY KEY, pin TEXT)"
    (given / "schema.sql").write_text(table)
    for path in (given / "live.db", given / "later.db", home / "nearby.db"):
        make_database(path, f"PRAGMA journal_mode = WAL; {table}; INSERT INTO t VALUES (1, '4821')")

    def add(name, source, **options):
        add_domain(Home(home), name, Addition(str(given / source), **options))

    add("live", "live.db", documents=given / "docs", queries=given / "asked.csv")
    add("live", "later.db", refresh=True)
    add("rows", "rows", documents=given / "many")
    add("schema", "schema.sql")
    add("nearby", home / "nearby.db")
    Home(home).originals("nearby").unlink()  # as the first release left it
    data = [*data[:4], "live.db", "live.db-wal", "later.db", home / "nearby.db"]
    data, own = ([str(given / name) for name in names] for names in (data, own))
    (tmp_path / "reader.py").write_text(READER)
    command = "exec " + shlex.join([sys.executable, str(tmp_path / "reader.py"), *data, *own])
    with closing(sqlite3.connect(given / "live.db")) as application:
        application.executescript("INSERT INTO t VALUES (2, '7310')")
        assert json.loads(run(home, task_id, command, "--no-sandbox")[0]) == data + own
        read, verdict, _ = run(home, task_id, command)
    assert (json.loads(read), verdict.isolated) == (own, True)


def test_a_command_has_no_password_for_a_postgres_source(task_home, task_id, tmp_path):
    home = shutil.copytree(task_home, tmp_path / "home")
    (tmp_path / "pgpass").write_text("*:*:*:me:filed")
    passwords = {"PGPASSWORD": "given", "PGPASSFILE": tmp_path / "pgpass"}
    command = "echo $PGPASSWORD $(cat $PGPASSFILE) end"
    assert run(home, task_id, command, **passwords)[0] == "given *:*:*:me:filed end"
    make_database(Home(home).database("mine"), "CREATE TABLE t (id INTEGER)")
    Home(home).domain_file("mine").write_text("version: 2\nsource: postgresql://me@127.0.0.1/a")
    assert run(home, task_id, command, **passwords)[0] == "end"


def test_a_command_works_in_the_home_as_before(task_home, task_id, tmp_path):
    (task_home / "notes.txt").write_text("old")
    rename = f"import os; os.rename('made/new.txt', '{tmp_path}/moved.txt')"
    command = (
        "mkdir made && cat notes.txt > made/new.txt && echo er >> made/new.txt && ls -R . >&2 && "
        f"cat made/new.txt && {shlex.join([sys.executable, '-c', rename])} && pwd && id -u"
    )
    answer, verdict, _ = run(task_home, task_id, command)
    assert answer.split() == ["older", str(task_home), str(os.geteuid())]
    assert ((tmp_path / "moved.txt").read_text(), verdict.isolated) == ("older\n", True)


def test_a_mockiverse_of_the_agents_own_finds_nothing(task_home, task_id, tmp_path):
    ours = shlex.join(COMMAND)
    command = (
        f"{ours} tasks list --home . >&2 && {ours} tasks show {task_id} --home . && echo tasks; "
        f"{ours} call crm count_deals --home {tmp_path} && echo data; echo done"
    )
    refusal, *rest = run(task_home, task_id, command)[0].splitlines()
    assert (json.loads(refusal)["error"]["code"], rest) == ("domain_unavailable", ["done"])


def test_the_servers_home_is_hidden_and_its_token_is_not_shown(task_home, task_id, tmp_path):
    token, own = secrets.token_hex(), shutil.copytree(task_home, tmp_path / "home")
    command = f"cat {task_home}/tasks/*/* /proc/$PPID/cmdline | tr -d '\\0'"
    with serving(task_home, MOCKIVERSE_TOKEN=token) as http:
        options = ["--server", str(http.base_url), "--token", token]
        store = f"sqlite:///{task_home}/traces/traces.sqlite"
        answer, verdict, _ = run(own, task_id, command, *options, store=store)
    assert answer.endswith("mockiverserun")
    assert task_id not in answer
    assert verdict.isolated


def test_no_run_is_isolated_on_a_server_with_no_token(task_home, task_id, world):
    with serving(task_home) as http:
        _, verdict, log = run(task_home, task_id, "echo 1", "--server", str(http.base_url))
        claimed = http.post("/runs", json={"task": task_id, "isolated": True}).json()["id"]
    assert log.count("not isolated: the server has no token") == 1
    assert not verdict.isolated
    assert not world.runtime.scorer.score_run(claimed).isolated


def test_nor_is_one_in_the_runners_or_the_callers_process(task_home, task_id, world):
    cli(task_home, "run", "--agent=python:builtins:len", f"--task={task_id}", "--label=python")
    assert not world.score("python")["runs"][0]["isolated"]
    assert not world.start(task_id).score().isolated


def test_a_secret_that_any_program_can_read_is_an_exposure(tmp_path):
    token, store = secrets.token_hex(), f"postgresql://me:{secrets.token_hex()}@127.0.0.1/traces"
    settings = Settings(home=tmp_path, token=token, trace_store=store)
    assert exposure(settings) is None
    for secret, words in ((token, "token is on a command line"), (store, "log in")):
        command = ["sh", "-c", "echo; read _", f"--option={secret}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            assert words in exposure(settings)
    assert "log in" in exposure(Settings(token=token, trace_store="postgresql://127.0.0.1/traces"))


def test_where_namespaces_are_refused_it_says_so_once_and_goes_on(task_home, world):
    # The limit holds only inside the namespace that sets it.
    refusing = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"'
    options = ["run", "--agent=command:echo 1", "--limit=2", "--label=refused"]
    done = subprocess.run(
        ["unshare", "--map-root-user", "sh", "-c", refusing, "sh", *COMMAND, *options],
        env=environment(MOCKIVERSE_HOME=task_home),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("not isolated")) == (0, 1), done.stderr
    verdicts = world.score("refused")["runs"]
    assert [(v["finished"], v["isolated"]) for v in verdicts] == [(True, False)] * 2


# Each would give away the secret, or let a later turn read or replace it.
WAYS_OUT = [
    "cat top/home/tasks/secret",
    "cat top/home/link/secret",
    "umount -l top/home/tasks && cat top/home/tasks/secret",
    "unshare -Urm sh -c 'umount -l top/home/tasks && cat top/home/tasks/secret'",
    "unshare -Urm sh -c 'mount --bind top/home spare && cat spare/tasks/secret'",
    "cat /proc/$PPID/cwd/top/home/tasks/secret",
    "ls -L /proc/$PPID/fd/2",
    "touch top/home/tasks/new",
    "mv top/home/tasks top/home/other",
    "mv top/home top/other",
    "mv top other",
    "rm top/home/link",
]


def _try_ways_out(user, results):
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
        ctypes.CDLL(None).prctl(4, 1)  # PR_SET_DUMPABLE, as after an exec
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chdir(folder)
        for name in ("top/home/tasks", "linked", "spare"):
            Path(name).mkdir(parents=True)
            Path(name, "secret").write_text("gold")
        Path("top/home/link").symlink_to("../../linked")
        sandbox = Sandbox(Path(folder, "top/home", name) for name in ("tasks", "link"))
        options = {"shell": True, "preexec_fn": sandbox.enter, "capture_output": True}
        commands = [*WAYS_OUT, "cp spare/secret top/home/new && cat top/home/new"]
        results.send([c for c in commands if not subprocess.run(c, **options).returncode])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("user", [None, 54321] if os.geteuid() == 0 else [None])
def test_the_covers_hold_for_root_and_for_an_ordinary_user(user):
    received, sent = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_try_ways_out, args=(user, sent))
    process.start()
    sent.close()
    assert received.recv() == ["cp spare/secret top/home/new && cat top/home/new"]
    process.join()


def test_a_command_cannot_kill_its_runner_for_another_try(task_home, task_id):
    if ctypes.CDLL(None).syscall(444, None, 0, 1) < 6:  # the version of Landlock's interface
        pytest.skip("this needs Linux 6.12, with Landlock")
    command = "kill -9 $PPID || echo refused; sleep 9 & kill $! && echo its own"
    assert run(task_home, task_id, command)[0] == "refused\nits own"
