"""The server's front page, in a real browser."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from mockiverse.api.front_page import front_page_routes
from mockiverse.core.settings import Settings
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.directory import Directory
from mockiverse.tools.tool import READ_TOOLSETS
from tests.support.browser import MARKUP, shows_markup_as_text, tab_to
from tests.support.needs import program
from tests.support.processes import environment, make_database, plain_sql, serving

TOKEN = "sesame"
IN_SQL = MARKUP.replace("'", "''")
QUOTED = '"' + MARKUP.replace('"', '""') + '"'
ZOO = f"""
CREATE TABLE keepers (id INTEGER PRIMARY KEY, name TEXT, secret_wage INT,
    boss_id REFERENCES keepers);
CREATE TABLE secret_vets (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, {QUOTED} TEXT,
    keeper_id INT REFERENCES keepers, secret_friend_id INT REFERENCES pets,
    cared_by REFERENCES secret_vets);
CREATE TABLE {QUOTED} (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO keepers VALUES (1, 'Ada', 98765, NULL), (2, 'Bo', 87654, 1);
INSERT INTO secret_vets VALUES (1, 'Cy');
INSERT INTO pets VALUES (1, '{IN_SQL}', 'x', 1, NULL, 1), (2, 'Rex', 'y', 2, 1, 1);
"""
SPEC = {
    "version": 1,
    "title": f"Zoo {MARKUP}",
    "description": "A secret note for readers of the file.",
    "tables": {
        "keepers": {"columns": {"secret_wage": {"hidden": True}}},
        "secret_vets": {"hidden": True},
        "pets": {"columns": {"secret_friend_id": {"hidden": True}}},
    },
    "tools": {"roll_call": {"description": MARKUP, "sql": "SELECT name FROM pets /* secret */"}},
}


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    home = tmp_path_factory.mktemp("zoo")
    make_database(home / "databases/zoo/zoo.sqlite", ZOO)
    for name, text in {
        "domains/zoo.yaml": json.dumps(SPEC),
        "documents/zoo/feeding.txt": f"Feed the otters at noon. {MARKUP}",
    }.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text)
    with serving(home, "--domain=zoo,auction_house", MOCKIVERSE_TOKEN=TOKEN) as http:
        http.headers["authorization"] = f"Bearer {TOKEN}"
        http.home = home
        yield http


def enter(page, zoo, place=""):
    page.goto(f"{zoo.base_url}{place}")
    expect(page.get_by_label("Token")).to_be_focused()
    page.keyboard.type(f"{TOKEN}\n")


def test_the_keyboard_leads_from_the_front_page_to_a_tools_result(page, zoo):
    enter(page, zoo)
    expect(page.get_by_role("row", name="Auction house")).to_contain_text("7,343")
    tab_to(page, page.get_by_role("link", name="Zoo"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="keepers"))
    expect(page.locator(".schema table")).to_contain_text("boss_id→ keepers")
    tab_to(page, page.get_by_label("Filter the tools"))
    page.keyboard.type("get_keeper_by_name\n")
    page.keyboard.press("Control+a")
    page.keyboard.type("Bo\n")
    database = zoo.home / "databases/zoo/zoo.sqlite"
    (row,) = plain_sql(database, "SELECT id, name FROM keepers WHERE name = 'Bo'")
    cells = page.get_by_role("region", name="Result").get_by_role("cell")
    expect(cells.nth(1)).to_have_text("Bo")
    assert cells.all_text_contents()[:2] == list(map(str, row))

    tab_to(page, page.locator(".tool").get_by_role("button", name="Copy"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    command = page.evaluate("navigator.clipboard.readText()")
    program("curl")
    printed = subprocess.check_output(command, shell=True, env=environment(MOCKIVERSE_TOKEN=TOKEN))
    assert json.loads(printed)["rows"][0]["name"] == "Bo"

    page.get_by_role("button", name="Cursor").click()
    entry = json.loads(page.locator(".connect pre").text_content())["mcpServers"]["zoo"]
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    accept = {"accept": "application/json, text/event-stream"}
    assert "query_zoo" in zoo.post(entry["url"], json=listing, headers=accept).text
    assert TOKEN not in page.content()


def test_markup_stays_text_from_a_search_to_a_cell_and_a_document(page, zoo):
    enter(page, zoo)
    shows_markup_as_text(page, ".domains")
    page.get_by_label("Search all tools").fill(f"roll call {MARKUP}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"in 2 domains\.$"))
    shows_markup_as_text(page, "h1")
    shows_markup_as_text(page, ".hits")
    page.get_by_role("link", name="roll_call").click()
    page.get_by_role("button", name="Call", exact=True).click()
    page.get_by_role("button", name="pets").click()
    page.get_by_label("Search the documents").fill("otters")
    page.keyboard.press("Enter")
    for part in ("h1", ".tool p", ".data td", ".schema table", ".passage"):
        shows_markup_as_text(page, part)
    assert page.get_by_role("button", name=MARKUP).count() == 1
    # That domain has hand-written tools, which it takes a database to check.
    assert not (zoo.home / "databases/auction_house").exists()


def test_nothing_hidden_is_served_and_only_the_empty_page_needs_no_token(zoo):
    paths = ["/overview", "/search?q=secret+wage+vet+friend+roll", "/domains/zoo/tables"]
    for path in [*paths, "/domains/zoo/dashboard+sel+slot/openapi.json"]:
        response = zoo.get(path)
        assert response.status_code == 200
        assert not re.search("secret|SELECT|98765", response.text), path
    relations = {
        table["name"]: [relation["table"] for relation in table["relations"]]
        for table in zoo.get("/domains/zoo/tables").json()["tables"]
    }
    assert relations == {"keepers": ["keepers"], "pets": ["keepers"], MARKUP: []}
    browsing = {"authorization": "", "accept": "text/html"}
    assert {zoo.get(path, headers=browsing).status_code for path in paths} == {401}
    shell = zoo.get("/", headers=browsing)
    assert "zoo" not in shell.text
    assert shell.headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in shell.headers["content-security-policy"]


def test_a_wrong_token_is_asked_for_again(page, zoo):
    page.goto(str(zoo.base_url))
    page.get_by_label("Token").fill("wrong é ✓")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not this server’s token")
    assert "401" in page.problems.pop()


def test_all_domains_are_listed_with_none_built_and_no_withheld_column_is_drawn(tmp_path):
    catalogues = Catalogues(Settings(home=tmp_path))
    routes = {route.path: route.endpoint for route in front_page_routes(catalogues).routes}
    assert len(json.loads(routes["/overview"]().body)["domains"]) >= 63
    tables = json.loads(routes["/domains/{domain}/tables"]("crm").body)["tables"]
    assert not list(tmp_path.glob("databases/*"))
    spec = catalogues.get("crm").domain.spec()
    columns = {(t, c): v for t, table in spec.tables.items() for c, v in table.columns.items()}
    withheld = {name for name, column in columns.items() if column.withheld}
    assert withheld
    assert {(t["name"], c["name"]) for t in tables for c in t["columns"]} == set(columns) - withheld


def test_the_search_knows_the_tools_that_are_served_and_follows_an_edit(zoo):
    def found():
        directory = Directory(Catalogues(Settings(home=zoo.home, domains=("zoo",))))
        return [tool["name"] for tool in directory.search("roll call census", 5)["tools"]]

    catalogue = Catalogues(Settings(home=zoo.home)).get("zoo")
    served = {(tool.name, tool.description) for tool in catalogue.tools(READ_TOOLSETS).values()}
    assert {(tool.name, tool.description) for tool in catalogue.outline()} == served
    assert found()[0] == "roll_call"
    file = zoo.home / "domains/zoo.yaml"
    file.write_text(json.dumps(SPEC).replace("roll_call", "census"))
    assert found()[0] == "census"
    file.write_text(json.dumps(SPEC))
