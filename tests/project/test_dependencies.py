"""What the code imports is what pyproject.toml declares."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.needs import ROOT

pytestmark = pytest.mark.quick

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"mockiverse", "tests", "benchmarks", "scripts", "environment"}
# The distribution `fastmcp` has no files; it installs `fastmcp-slim` with the extras that we use.
PROVIDERS = packages_distributions() | {"fastmcp": ["fastmcp"]}


def requirements(*extras):
    listed = [PROJECT["dependencies"], *(PROJECT["optional-dependencies"][e] for e in extras)]
    parsed = (Requirement(line) for lines in listed for line in lines)
    return {canonicalize_name(r.name): r.specifier for r in parsed if r.name not in OURS}


def imported_in(*folders):
    """Each distribution, with the files that import it, within functions too."""
    found = {}
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                modules = [node.module]
            for top in {name.split(".")[0] for name in modules} - OURS - sys.stdlib_module_names:
                distribution = canonicalize_name(PROVIDERS.get(top, [top])[0])
                found.setdefault(distribution, set()).add(str(path.relative_to(ROOT)))
    return found


def without(declared, imported):
    return {name: files for name, files in imported.items() if name not in declared}


def test_the_product_declares_all_that_it_imports_and_nothing_else():
    imported = imported_in("server")
    del imported["pytest"]  # only by the plugin, which pytest itself loads
    assert without(requirements("hybrid", "inspect"), imported) == {}
    assert set(requirements("hybrid", "inspect")) - set(imported) == set()
    users_of_the_extras = set().union(*without(requirements(), imported).values())
    assert users_of_the_extras == {
        "server/mockiverse/documents/embedding.py",
        "server/mockiverse/documents/hybrid_backend.py",
        "server/mockiverse/integrations/inspect_ai.py",
    }


def test_the_tests_benchmarks_and_scripts_declare_all_that_they_import():
    imported = imported_in("tests", "benchmarks", "scripts")
    # A peer's own Python runs this file.
    assert imported.pop("tau2") == {"benchmarks/tau2_episodes.py"}
    assert without(requirements("hybrid", "inspect", "dev"), imported) == {}


def test_each_requirement_is_pinned_to_a_version_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()[1:]
    pins = dict(line.partition(" ;")[0].split("==") for line in lines)
    for name, allowed in requirements("hybrid", "inspect", "dev").items():
        assert name in pins, f"renew constraints.txt for {name}"
        assert allowed.contains(pins[name], prereleases=True), name


@pytest.mark.parametrize("step", [-1, 1])
def test_only_the_tested_minor_release_of_uvicorn_is_allowed(step):
    """The server extends uvicorn's internals, and its tests have run on this release alone."""
    from uvicorn import __version__

    major, minor = map(int, __version__.split(".")[:2])
    assert requirements()["uvicorn"].contains(__version__)
    assert not requirements()["uvicorn"].contains(f"{major}.{minor + step}.0")
