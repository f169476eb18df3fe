"""The quick tier keeps up with the source tree."""

import pytest

from tests.support.needs import ROOT

pytestmark = pytest.mark.quick

# These have no tests of their own, and are tested through the package named here.
TESTED_IN = {"queries": "tools"}


def test_every_package_has_a_test_in_the_quick_tier():
    packages = {path.parent.name for path in ROOT.glob("server/mockiverse/*/__init__.py")}
    marked = {
        path.relative_to(ROOT / "tests").parts[0]
        for path in ROOT.glob("tests/**/test_*.py")
        if "pytest.mark.quick" in path.read_text("utf-8")
    }
    assert {name for name in packages if TESTED_IN.get(name, name) not in marked} == set()
