"""Which domain `tasks add` takes for scenarios, and what it does to their suite."""

import json
import shutil

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.importers.questions.scenario_tasks import add_scenarios
from mockiverse.tasks.suites import Suites
from tests.support.in_process import Local

pytestmark = pytest.mark.quick


@pytest.fixture
def home(tmp_path):
    Local.of_sql(tmp_path, "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT)")
    return Home(tmp_path / "home")


def add(home, suite, **pets):
    path = home.root.parent / "scenarios.yaml"
    path.write_text(
        "".join(
            f"- {{name: {name}, request: Add {pet}., calls: [create_pet: {{name: {pet}}}]}}\n"
            for name, pet in pets.items()
        )
    )
    return add_scenarios(Settings(home=home.root), path, None, suite)


def test_the_default_domain_is_the_only_one_of_the_users(home):
    (home.domains / "._made.yaml").write_bytes(b"\0\5\26\7")  # as macOS leaves on other disks
    shutil.copy(Home.built_in().domain_file("company"), home.domains)
    assert add(home, "own", a="Rex").domain == "made"
    shutil.copy(home.domain_file("made"), home.domain_file("other"))
    with pytest.raises(InputError, match="--domain, such as made or other"):
        add(home, "own", a="Rex")


def test_a_built_in_suite_stops_growing_once_it_has_scenarios(home):
    mark = Suites(home).growth_mark("actions")
    mark.parent.mkdir(parents=True)
    mark.touch()
    add(home, "actions", a="Rex")
    assert not mark.exists()


def test_a_scenario_replaces_the_one_of_its_name(home):
    add(home, "own", a="Rex", b="Tom", c="Kit")
    path = Suites(home).path("own", "made")
    first, *others = path.read_text().splitlines()
    commented = json.dumps(json.loads(first) | {"comment": "Checked."})
    path.write_text("\n".join([commented, *others]))
    done = add(home, "own", d="Bo", b="Tim", a="Rex")
    assert (done.added, done.updated, done.unchanged) == (["made-d"], ["made-b"], ["made-a"])
    asked = [task.turns[0].question for task in Suites(home).of_domain("own", "made")]
    assert asked == ["Add Rex.", "Add Tim.", "Add Kit.", "Add Bo."]
    assert path.read_text().splitlines()[0] == commented
