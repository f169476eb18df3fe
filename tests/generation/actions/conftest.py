import pytest

from tests.support.lending_library import add_library


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("library") / "home"
    add_library(home)
    return home


@pytest.fixture(scope="module")
def database(home):
    return home.parent / "library.sqlite"
