import os
import shutil

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from mockiverse import Mockiverse  # noqa: E402
from tests.support.browser import chromium, watched_page  # noqa: E402
from tests.support.in_process import Local  # noqa: E402
from tests.support.needs import ROOT  # noqa: E402
from tests.support.postgres import postgres_server  # noqa: E402
from tests.support.processes import SHARED_STORES, cli, make_database, serving, tasks_in  # noqa: E402
from tests.support.shop import SCENARIOS, add_shop  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the quick tier")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def is_quick(item):
    """It has the mark, and needs no PostgreSQL, browser or embedding model."""
    params = item.callspec.params.values() if hasattr(item, "callspec") else ()
    needs = {*item.fixturenames, *(value for value in params if isinstance(value, str))}
    return bool(item.get_closest_marker("quick")) and not needs & {"postgres", "browser", "hybrid"}


def made_once(tmp_path_factory, name, make):
    """A home that the first of pytest's workers to need it makes for them all."""
    folder = tmp_path_factory.getbasetemp()
    folder = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / name
    with FileLock(f"{folder}.lock"):
        if not (folder / "made").exists():
            make(folder / "home")
            (folder / "made").touch()
    return folder / "home"


@pytest.fixture(scope="session")
def prepared_home(tmp_path_factory):
    """Three of the built-in domains, built, and `awkward`."""

    def make(home):
        sql = (ROOT / "tests/data/awkward.sql").read_text(encoding="utf-8")
        cli(home, "add", "awkward", make_database(home.parent / "shop-data (1).db", sql))
        cli(home, "build", "airline", "crm", "football_league")

    return made_once(tmp_path_factory, "prepared", make)


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="module")
def back_end(request):
    """The kind of trace store. The mark `on_both_stores` gives a test each in turn."""
    return getattr(request, "param", "sqlite")


@pytest.fixture(scope="module")
def copy_of(back_end, request, tmp_path_factory):
    def copy(prepared):
        home = shutil.copytree(prepared, tmp_path_factory.mktemp("module") / "home")
        if back_end == "postgres":
            SHARED_STORES[home] = request.getfixturevalue("postgres").empty()
        return home

    return copy


@pytest.fixture(scope="module")
def home(prepared_home, copy_of):
    """A home for one module's tests, with no traces yet."""
    return copy_of(prepared_home)


@pytest.fixture(scope="session")
def prepared_tasks(prepared_home, tmp_path_factory):
    """The same with tasks: a default suite, and `mixed` for its dialogues and policies."""

    def make(home):
        shutil.copytree(prepared_home, home)
        # This seed gives policies of every sort among few tasks, and a dialogue to decline.
        for options in ("--count=50", "--count=24 --seed=5 --suite=mixed --kind=multisource"):
            cli(home, "tasks", "generate", "--domain=crm", *options.split())

    return made_once(tmp_path_factory, "with_tasks", make)


@pytest.fixture(scope="module")
def task_home(prepared_tasks, copy_of):
    return copy_of(prepared_tasks)


@pytest.fixture(scope="session")
def prepared_training(prepared_tasks, tmp_path_factory):
    """The same with the shop, and its action tasks in the suite `shop`."""

    def make(home):
        add_shop(shutil.copytree(prepared_tasks, home))
        (home.parent / "scenarios.yaml").write_text(SCENARIOS)
        cli(home, "tasks", "add", home.parent / "scenarios.yaml", "--suite=shop", "--domain=shop")

    return made_once(tmp_path_factory, "for_training", make)


@pytest.fixture(scope="module")
def training_home(prepared_training, copy_of):
    return copy_of(prepared_training)


@pytest.fixture(scope="module")
def gym(training_home):
    with Mockiverse(training_home, trace_store=SHARED_STORES.get(training_home)) as opened:
        yield opened


@pytest.fixture(scope="module")
def tasks(task_home):
    return tasks_in(task_home)


@pytest.fixture(scope="module")
def world(task_home):
    with Mockiverse(task_home, trace_store=SHARED_STORES.get(task_home)) as opened:
        yield opened


@pytest.fixture(scope="module")
def http(home):
    with serving(home) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    with watched_page(browser) as opened:
        yield opened


@pytest.fixture(scope="module")
def awkward(home):
    return Local.open(home, "awkward")
