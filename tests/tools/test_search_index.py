"""The stored index of the built-in domains, against the domains themselves."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from mockiverse.core.settings import Settings
from mockiverse.domains.built_in import built_in_index
from mockiverse.runs.root_tools import root_tools
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.directory import Directory
from mockiverse.tools.search_index import make_entry, stored_entry
from mockiverse.tools.summaries import description
from tests.support.needs import ROOT

RENEW = "Run scripts/index_domains.py."


def test_each_entry_is_what_its_recipe_gives(tmp_path):
    catalogues = Catalogues(Settings(home=tmp_path))
    for name in built_in_index():
        assert stored_entry(catalogues, name) == make_entry(catalogues.get(name)), RENEW


@pytest.mark.quick
def test_a_first_search_covers_all_domains_and_opens_none(tmp_path):
    catalogues = Catalogues(Settings(home=tmp_path))

    def opened():
        return [name for name in built_in_index() if catalogues.home.indexes(name).exists()]

    found = Directory(catalogues).search("overdue library loans", 5)
    assert (found["searched"], found["unsearched"]) == (len(built_in_index()), 0)
    assert opened() == []
    asked = {"query": "count library loans", "domain": None, "toolset": None, "limit": 3}
    search = root_tools(catalogues)["search_tools"]
    tools = search.run(asked, SimpleNamespace(result_budget=16_000))["tools"]
    assert opened() == []
    served = catalogues.get("public_library").tools()
    assert len(tools) == 3
    assert tools == [{"domain": "public_library", **served[t["name"]].listing()} for t in tools]


@pytest.mark.quick
def test_a_match_in_a_built_domain_has_the_enums_of_its_rows(tmp_path):
    def search():
        asked = {"query": "count deals by stage", "domain": "crm", "toolset": None, "limit": 10}
        tool = root_tools(Catalogues(Settings(home=tmp_path)))["search_tools"]
        return str(tool.run(asked, SimpleNamespace(result_budget=16_000)))

    assert "Mislaid" not in search()
    database = Catalogues(Settings(home=tmp_path)).get("crm").domain.database().path
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE deals SET stage = 'Mislaid' WHERE id = 1")
    assert "Mislaid" in search()


@pytest.mark.quick
def test_an_edited_recipe_is_searched_as_it_is_now_and_keeps_its_note_private(tmp_path):
    def search():
        catalogues = Catalogues(Settings(home=tmp_path, domains=("truck_fleet",)))
        names = [tool["name"] for tool in Directory(catalogues).search("count trucks", 50)["tools"]]
        return names, description(catalogues, "truck_fleet")

    names, about = search()
    recipe = (ROOT / "domains/truck_fleet.yaml").read_text("utf-8")
    assert about.split()[-1] in recipe
    (tmp_path / "domains").mkdir()
    edited = recipe.replace("\n  omit:\n", f"\n  omit:\n    - {names[0]}\n")
    (tmp_path / "domains/truck_fleet.yaml").write_text(edited, "utf-8")
    later_names, about = search()
    assert names[0] not in later_names
    assert about.startswith("Holds ")
