"""`tasks list` caches what it found, and must notice every change that could alter it."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from mockiverse.core.settings import Settings
from mockiverse.generation import audit
from mockiverse.generation.listing import list_file
from tests.support.needs import ROOT
from tests.support.processes import cli

pytestmark = pytest.mark.quick

TASKS = "tasks/default/crm.jsonl"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    home = tmp_path_factory.mktemp("listing")
    cli(home, "tasks", "generate", "--domain=crm", "--count=5")
    return home


@pytest.fixture
def listed_home(generated, tmp_path):
    home = shutil.copytree(generated, tmp_path / "home")
    shutil.copytree(ROOT / "documents/crm", home / "documents/crm")
    assert problems(home) == [None] * 5
    return home


def problems(home, name="crm"):
    return [task.problem for task in list_file(Settings(home=home), "default", name)]


def change_a_row(home):
    with closing(sqlite3.connect(home / "databases/crm/crm.sqlite")) as connection, connection:
        connection.execute("UPDATE accounts SET name = name || '!' WHERE id = 1")


def add_a_document(home):
    (home / "documents/crm/news").mkdir()
    (home / "documents/crm/news/today.md").write_text("Nothing happened.")


def edit_a_template(home):
    path = min((home / "documents/crm").glob("*.j2"))
    path.write_text(path.read_text("utf-8") + "\nThe end.", "utf-8")


def break_the_domain_file(home):
    (home / "domains").mkdir(exist_ok=True)
    (home / "domains/crm.yaml").write_text("version: 99")


def edit_a_task(home):
    (home / TASKS).write_text((home / TASKS).read_text("utf-8").replace('"tool":"', '"tool":"x'))


def test_generated_tasks_are_listed_with_no_check(generated, monkeypatch):
    monkeypatch.setattr(audit, "audit", None)
    stored = map(json.loads, (generated / TASKS).read_bytes().splitlines())
    wanted = [(task["id"], task["kind"], task["turns"][0]["question"]) for task in stored]
    listed = list_file(Settings(home=generated), "default", "crm")
    assert [(task.id, task.kind, task.question) for task in listed] == wanted


@pytest.mark.parametrize(
    "change", [change_a_row, add_a_document, edit_a_template, break_the_domain_file, edit_a_task]
)
def test_a_change_is_noticed(listed_home, change):
    change(listed_home)
    assert any(problems(listed_home))
    assert any(problems(listed_home))


def test_a_file_under_another_name_follows_its_tasks_domain(listed_home):
    (listed_home / TASKS).rename(listed_home / "tasks/default/mine.jsonl")
    assert not any(problems(listed_home, "mine"))
    change_a_row(listed_home)
    assert all(problems(listed_home, "mine"))


def test_a_filtered_listing_does_not_shorten_the_next(listed_home):
    os.utime(listed_home / TASKS)
    for options, count in ((["--kind=chain"], 1), ([], 5), (["--kind=chain"], 1)):
        assert (
            len(json.loads(cli(listed_home, "tasks", "list", "--json", *options).stdout)) == count
        )
