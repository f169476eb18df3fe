"""`mockiverse examples` gives an installed copy the files that the guides use."""

import json

import pytest

from tests.support.needs import ROOT
from tests.support.processes import cli

pytestmark = pytest.mark.quick


def test_the_examples_are_copied_and_an_edited_one_is_kept(tmp_path):
    cli(tmp_path / "home", "examples", cwd=tmp_path)
    spec, agent = "examples/library_api/openapi.yaml", "examples/library_api/agent.py"
    assert (tmp_path / spec).read_bytes() == (ROOT / spec).read_bytes()
    assert not list(tmp_path.rglob("*.pyc"))

    (tmp_path / spec).unlink()
    (tmp_path / agent).write_text("my own")
    printed = cli(tmp_path / "home", "examples", "--json", cwd=tmp_path).stdout
    assert json.loads(printed) == {"copied": [spec]}
    assert (tmp_path / agent).read_text() == "my own"


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "mine").write_text("notes")
    assert "mine" in cli(tmp_path / "home", "examples", "mine", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "mine").read_text() == "notes"
