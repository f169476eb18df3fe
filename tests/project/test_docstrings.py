"""Every public class of the source says what it is for."""

import ast

import pytest

from tests.support.needs import ROOT

pytestmark = pytest.mark.quick


def undocumented_classes(source):
    return [
        node.name
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef)
        if not node.name.startswith("_") and not (ast.get_docstring(node) or "").strip()
    ]


def test_every_public_class_has_a_docstring():
    paths = sorted((ROOT / "server" / "mockiverse").rglob("*.py"))
    assert paths
    missing = [
        f"{path.relative_to(ROOT)}: {name}"
        for path in paths
        for name in undocumented_classes(path.read_text("utf-8"))
    ]
    assert missing == []


def test_the_check_finds_missing_blank_and_nested_docstrings():
    source = '''
class Missing: ...
class Blank:
    """ """
class Documented:
    """It has one."""
    class Nested: ...
class _Private: ...
'''
    assert undocumented_classes(source) == ["Missing", "Blank", "Nested"]
