"""SIGKILL at any file operation leaves the old domain or the new one, whole."""

import json
import shutil
import subprocess
import sys

import pytest

from mockiverse.core.errors import MockiverseError
from mockiverse.core.home import Home
from mockiverse.domains.registry import Registry
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.remove import remove_domain
from tests.support.needs import ROOT
from tests.support.processes import cli, make_database

PETS = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO pets VALUES (1, '{}');"


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    for age, name in (("old", "Rex"), ("new", "Tom")):
        make_database(folder / f"{age}.db", PETS.format(name))
        (folder / f"{age}.txt").write_text(f"{name} is a pet.")
    (folder / "asked.csv").write_text("question,sql\nHow many pets?,SELECT count(*) FROM pets\n")
    home = Home(folder / "home")
    add_domain(
        home, "shop", Addition(str(folder / "old.db"), folder / "old.txt", folder / "asked.csv")
    )
    home.domain_file("shop").write_text("# Edited.\n" + home.domain_file("shop").read_text())
    shutil.rmtree(home.cache)
    (folder / "empty").mkdir()
    return folder


def killed(home, copies, action, **options):
    command = [
        "-m",
        "tests.support.killing",
        home,
        copies,
        action,
        json.dumps(options, default=str),
    ]
    subprocess.run([sys.executable, *command], cwd=ROOT, check=True)
    return sorted(copies.iterdir(), key=lambda copy: int(copy.name))


def files(home, hidden=False):
    paths = (path.relative_to(home) for path in home.rglob("*") if path.is_file())
    return {
        str(path): (home / path).read_bytes()
        for path in paths
        if not {".cache", ".retired"} & set(path.parts) and (hidden or "/." not in str(path))
    }


def as_next_command_finds(home):
    Registry(Home(home))
    return files(home)


@pytest.mark.parametrize(
    ("start", "action", "options"),
    [
        ("empty", "add", {}),
        ("home", "add", {"refresh": True}),
        ("home", "add", {"force": True}),
        ("home", "remove", {}),
    ],
    ids=["add", "refresh", "force", "remove"],
)
def test_killed_at_each_file_operation(inputs, tmp_path, start, action, options):
    source = str(inputs / "new.db")
    given = {"source": source, "documents": inputs / "new.txt"} | options
    *cut, finished = killed(inputs / start, tmp_path, action, **given)
    old, new = files(inputs / start), files(finished, hidden=True)
    outcomes = set()
    for home in cut:
        if options:
            assert old["domains/shop.yaml"] in files(home).values(), home
        found = as_next_command_finds(home)
        assert found in (old, new), home
        outcomes.add(found == new)
        # Nothing that it left is in the way, and `remove` leaves no copy of the data.
        if "domains/shop.yaml" in found:
            remove_domain(Home(home), "shop")
        else:
            with pytest.raises(MockiverseError, match="There is no domain"):
                remove_domain(Home(home), "shop")
        left = [path.name for path in home.rglob("*shop*") if path.is_file()]
        assert [name for name in left if not name.endswith((".lock", "shop.jsonl"))] == [], home
    assert len(cut) > 15
    assert outcomes == {False, True}


def test_the_undoing_can_be_killed_too(inputs, tmp_path):
    given = {"source": inputs / "new.db", "documents": inputs / "new.txt", "force": True}
    home = shutil.copytree(inputs / "home", tmp_path / "home")
    code = (
        "import os, sys; from tests.support.killing import *; from pathlib import Path\n"
        "sys.addaudithook(lambda event, given: event == 'os.remove' and "
        "str(given[0]).endswith('.replacing.json') and os.kill(os.getpid(), 9))\n"
        "act(Home(Path(sys.argv[1])), 'add', json.loads(sys.argv[2]))"
    )
    command = [sys.executable, "-c", code, home, json.dumps(given, default=str)]
    assert subprocess.run(command, cwd=ROOT).returncode == -9
    assert files(home) != files(inputs / "home")
    copies = killed(home, tmp_path / "copies", "recover")
    assert len(copies) > 10
    for copy in copies:
        assert as_next_command_finds(copy) == files(inputs / "home"), copy
    assert "Rex" in cli(home, "call", "shop", "list_pets", "{}").stdout
