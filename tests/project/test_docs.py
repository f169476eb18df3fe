"""Runs the manual's examples, and checks its tables against the code."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import get_args

import pytest
import typer
import yaml
from jsonschema import Draft202012Validator

from mockiverse.cli import app
from mockiverse.core import limits
from mockiverse.core.errors import HTTP_STATUS
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.spec_part import parts
from mockiverse.scoring.gate_config import Limits
from mockiverse.scoring.metrics import summarise
from mockiverse.scoring.verdict import FailureMode, Stage, Verdict
from mockiverse.tasks.records import GoldCall, Task, TaskTurn
from mockiverse.traces.tables import metadata, trace
from scripts.write_schemas import SCHEMAS
from tests.support.in_process import Local
from tests.support.needs import ROOT, program
from tests.support.processes import cli, environment, plain_sql, serving, tasks_in

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

GUIDES = ["README.md", "test-in-ci.md", "mock-your-database.md", "mock-your-api.md", "training.md"]


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def file_named_by(block, home, folder):
    """Where a reader would save a block whose first comment is a file's name."""
    name = re.match(r"(?:---\n)?# (\S+)\n", block)
    return name and (home if name[1].startswith(("domains/", "documents/")) else folder) / name[1]


@pytest.mark.parametrize(
    "name", [name for name in PAGES if re.search("```(console|python)", text_of(name))]
)
def test_the_examples_print_what_the_page_shows(name, prepared_home, tmp_path):
    program("curl")
    home = tmp_path / "home"
    if name != "README.md":  # that one starts from nothing, and the rest save the building
        shutil.copytree(prepared_home, home, ignore=shutil.ignore_patterns("awkward*"))
    if name not in GUIDES:  # which must work outside a clone
        (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = environment(MOCKIVERSE_HOME=home, PATH=path)
    blocks = re.findall(r"```(console|python|yaml|jinja)\n(.*?)```", text_of(name), re.DOTALL)
    usual = "http://127.0.0.1:8000"
    with serving(home) if usual in str(blocks) else nullcontext() as http:
        for language, text in blocks:
            block = text.replace(usual, str(http.base_url)) if http else text
            if language != "console":
                if file := file_named_by(block, home, tmp_path):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(block)
                assert file or language == "python", block
                # A later command may run it, and check what it prints.
                if language == "python" and not (file and f"$ python {file.name}" in str(blocks)):
                    command = [sys.executable, "-c", block]
                    subprocess.run(command, cwd=tmp_path, env=variables, check=True)
                continue
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                printed = subprocess.check_output(
                    command, shell=True, cwd=tmp_path, env=variables, text=True
                )
                pattern = ".*".join(map(re.escape, shown.strip().split("...")))
                assert re.fullmatch(pattern, printed.strip(), re.DOTALL), (command, printed[:500])


def test_the_example_shop_can_be_made_twice(tmp_path):
    for _ in range(2):
        subprocess.run([sys.executable, ROOT / "examples/make_shop.py"], cwd=tmp_path, check=True)
    assert plain_sql(tmp_path / "shop.sqlite", "SELECT count(*) FROM orders") == [(4,)]


def test_the_docker_pilots_commands_work(tmp_path):
    subprocess.run([sys.executable, ROOT / "examples/make_shop.py"], cwd=tmp_path, check=True)
    commands = re.findall(
        r"^docker compose run .* mockiverse ([^>\n]*)", text_of("docker.md"), re.M
    )
    assert len(commands) == 6
    for command in commands:
        words = command.replace(" /", " ").replace("openai:MODEL", "oracle").split()
        cli(tmp_path / "home", *words, cwd=tmp_path)
    assert "Against floor" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.quick
def test_links_lead_somewhere():
    for path in (*PAGES.values(), ROOT / "CHANGELOG.md"):
        links = re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", path.read_text("utf-8"))
        for target, anchor in links:
            linked = (path.parent / target).read_text(encoding="utf-8", errors="replace")
            headings = linked.lower().replace(" ", "-").replace(".", "")
            assert not anchor or f"#-{anchor}\n" in headings, (path.name, target, anchor)


@pytest.mark.quick
def test_the_readme_leads_to_every_page_and_the_source_names_no_other():
    assert {"README.md", *re.findall(r"\(docs/([\w-]+\.md)", text_of("README.md"))} == set(PAGES)
    for path in ROOT.glob("server/**/*.py"):
        assert set(re.findall(r"docs/([\w-]+\.md)", path.read_text("utf-8"))) <= set(PAGES), path


@pytest.mark.quick
def test_every_command_is_listed_and_its_help_explains_every_option():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`{name}" in text_of("cli.md")
        for member in getattr(command, "commands", {name: command}).values():
            options = [param for param in member.params if param.opts[0].startswith("--")]
            assert member.help, member.name
            assert [option.opts for option in options if not option.help] == [], member.name


@pytest.mark.quick
def test_the_published_schemas_are_current():
    for path, model in SCHEMAS.items():
        assert json.loads(path.read_text("utf-8")) == model.model_json_schema(), path.name


def test_the_published_schemas_accept_the_manuals_scenarios_and_generated_tasks(task_home):
    files = re.findall(r"```yaml\n([^`]*^scenarios:[^`]*)```", "".join(map(text_of, PAGES)), re.M)
    examples = {"scenarios": list(map(yaml.safe_load, files)), "task": tasks_in(task_home)}
    for name, found in examples.items():
        schema = json.loads((ROOT / f"docs/{name}.schema.json").read_text("utf-8"))
        assert found
        for example in found:
            Draft202012Validator(schema).validate(example)


def test_every_error_code_is_documented_with_its_status():
    for code, status in HTTP_STATUS.items():
        assert re.search(rf"^\| {status} \|.*`{code}`", text_of("api.md"), re.MULTILINE), code


@pytest.mark.quick
def test_every_limit_key_function_and_column_is_documented():
    for name, value in vars(limits).items():
        assert not name.isupper() or re.search(rf" {value:,} [a-z]", text_of("limits.md")), name
    pages = "".join(map(text_of, PAGES))
    for model in (*parts(), Task, TaskTurn, GoldCall):
        for name, field in model.model_fields.items():
            key = field.alias or name
            assert field.description or re.search(rf"[`.]{key}[`:]|[{{ ]{key}:", pages), key
    for function in Draws("", {}).functions():
        assert f"`{function}(" in text_of("recipes.md")
    for name in (*metadata.tables, *trace.selected_columns.keys()):
        assert f"`{name}`" in text_of("traces.md")


def test_every_metric_stage_mode_and_gate_limit_is_documented():
    metrics = summarise([Verdict(run_id=None, task_id="t")])
    names = [*metrics, *get_args(Stage), *get_args(FailureMode)]
    assert [name for name in names if f"`{name}`" not in text_of("scoring.md")] == []
    assert [name for name in Limits.model_fields if f"`{name}`" not in text_of("gate.md")] == []


def test_the_tools_given_as_examples_exist(home):
    table = text_of("tools.md").split("| Kind | Example |")[1].split("```")[0]
    assert set(re.findall(r"`(\w+)`", table)) <= set(Local.open(home, "crm").tools("dashboard"))
