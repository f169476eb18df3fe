"""What the hybrid retriever adds to the behaviour in test_documents.py."""

import socket
import subprocess
import sys

import pytest

from mockiverse.core.settings import Retriever
from tests.support.in_process import Local
from tests.support.needs import embedding_model
from tests.support.processes import cli, environment

SEARCH = ("call", "crm", "query_crm", '{"question": "a"}', "--retriever", "hybrid")


def test_a_passage_is_found_by_its_meaning_and_embedded_only_once(tmp_path, monkeypatch):
    model = embedding_model()
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/leave.md").write_text("Staff get 28 days of paid holiday each year.")
    (tmp_path / "docs/wifi.md").write_text("The wireless password is at the front desk.")
    keywords = Local.of_sql(tmp_path, "CREATE TABLE t (id INTEGER)", tmp_path / "docs")

    def found(local=None):
        local = local or Local.open(tmp_path / "home", "made", retriever=Retriever.HYBRID)
        results = local.call("query_made", question="employee vacation allowance")["results"]
        return [result["metadata"]["doc_id"] for result in results]

    assert found(keywords) == []
    assert found() == ["leave.md"]
    (tmp_path / "home/documents/made/soup.md").write_text("Soup is served at noon.")
    embed, texts = model.embed, []
    monkeypatch.setattr(model, "embed", lambda text: texts.append(text.strip()) or embed(text))
    assert found() == ["leave.md"]
    assert texts == ["Soup is served at noon.", "employee vacation allowance"]


def test_of_passages_alike_another_documents_comes_before_a_second_of_the_same(tmp_path):
    embedding_model()
    passage = "Parcels leave the depot at noon. " * 30
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text(f"{passage}\n\n{passage}")
    (tmp_path / "docs/b.md").write_text(passage)
    sql = "CREATE TABLE t (id INTEGER)"
    local = Local.of_sql(tmp_path, sql, tmp_path / "docs", retriever=Retriever.HYBRID)
    results = local.call("query_made", question="When do parcels leave?")["results"]
    assert [result["id"] for result in results] == ["a.md_0", "b.md_0", "a.md_1"]


def test_without_the_extra_the_error_names_it(tmp_path):
    script = "import sys; sys.modules['numpy'] = None; from mockiverse.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, *SEARCH],
        env=environment(MOCKIVERSE_HOME=tmp_path),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert "pip install -e '.[hybrid]'" in done.stderr


def test_with_no_network_and_no_model_the_error_names_the_fix(tmp_path):
    pytest.importorskip("onnxruntime")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        variables = {"HF_ENDPOINT": hub, "HF_HUB_CACHE": tmp_path / "hub", "no_proxy": "127.0.0.1"}
        done = cli(tmp_path, *SEARCH, status=2, **variables)
    assert "could not be fetched" in done.stderr
    assert "Set MOCKIVERSE_EMBEDDING_MODEL to a folder" in done.stderr


def test_a_folder_without_a_model_is_explained(tmp_path):
    pytest.importorskip("onnxruntime")
    done = cli(tmp_path, *SEARCH, status=2, MOCKIVERSE_EMBEDDING_MODEL=tmp_path)
    assert f"There is no model in {tmp_path}" in done.stderr
