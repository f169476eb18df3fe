"""Tables and progress, as a pipe or a log gets them."""

import time

import pytest

from mockiverse.cli import output

pytestmark = pytest.mark.quick


def test_a_table_in_a_pipe_is_laid_out_as_in_a_terminal(capsys, monkeypatch):
    table = ["Name", "Rows", "Note"], [["日本", 1_200, "[b]x"], ["e\u0301", 3, ""], ["a\n", 0, "y"]]
    output.print_table(*table)
    piped = capsys.readouterr().out
    assert piped.splitlines()[:2] == ["Name   Rows  Note", "日本  1,200  [b]x"]
    monkeypatch.setattr(output, "_padded", output._wrapped)
    output.print_table(*table)
    assert capsys.readouterr().out == piped


def test_work_that_is_often_quick_is_logged_only_when_it_is_slow(capsys, monkeypatch):
    with output.progress("Reading", is_often_quick=True):
        pass
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(output, "_STATUS_SECONDS", 0.01)
    with output.progress("Reading", is_often_quick=True):
        while not (logged := capsys.readouterr().err):
            time.sleep(0.01)
    assert logged.startswith("Reading...")
