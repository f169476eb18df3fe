"""Calling tools from the front page and from a scope's own page, in a real browser."""

import csv
import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.needs import program
from tests.support.processes import cli, environment, make_database, plain_sql, serving
from tests.support.shop import ACTIONS, add_shop

TOKEN = "sesame"
LISTS = """actions:
  add_comments:
    description: Add several comments.
    parameters:
      comments:
        items: {properties: {ticket_id: {refers_to: tickets}, body: {type: text}}}
    do:
      - each: comments
        do: ["INSERT INTO comments (ticket_id, body) VALUES (:item_ticket_id, :item_body)"]
"""
FORMULAS = ["=1+1", "@SUM(A1)", "-2+3", " +1", 'say "hi", then\nleave']
SALES = """
CREATE TABLE sales (id INTEGER PRIMARY KEY, city TEXT, "2024" INTEGER, note TEXT, pin TEXT);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
INSERT INTO sales SELECT i, CASE i % 4 WHEN 0 THEN NULL WHEN 1 THEN 'null' ELSE 'Oslo' END,
  i * 37 % 601 - 300, 'A note about sale ' || i, '90' || (10 + i % 80) FROM n;
UPDATE sales SET city = NULL WHERE id = 1;
"""
ALL_SALES = """tools:
  all_sales: {description: All., sql: 'SELECT id, "2024", note FROM sales ORDER BY id'}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("calling") / "home"
    add_shop(home, more=ACTIONS.replace("actions:\n", LISTS))
    notes = (f"UPDATE sales SET note = '{f}' WHERE id = {n};" for n, f in enumerate(FORMULAS, 1))
    source = make_database(home.parent / "sales.sqlite", SALES + "".join(notes))
    cli(home, "add", "sales", source)
    with (home / "domains/sales.yaml").open("a") as file:
        file.write(ALL_SALES)
    with serving(home, "--domain=shop,sales", MOCKIVERSE_TOKEN=TOKEN) as http:
        http.headers["authorization"] = f"Bearer {TOKEN}"
        http.sql = lambda sql: plain_sql(source, sql)
        yield http


def enter(page, server, place):
    page.goto(str(server.base_url.join(place)))
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")


def submit(within, **arguments):
    for name, text in arguments.items():
        field = within.locator(f".call [name={name}]")
        is_menu = field.evaluate("node => node.tagName") == "SELECT"
        (field.select_option if is_menu else field.fill)(text)
    within.get_by_role("button", name="Call", exact=True).click()
    result = within.get_by_role("region", name="Result")
    expect(result.locator("pre")).to_be_attached()
    return result


def call(page, tool, **arguments):
    page.get_by_role("option", name=tool, exact=True).click()
    return submit(page, **arguments)


def column(within, number):
    return within.locator(f"tbody td:nth-child({number})")


def downloaded(page, within, extension):
    with page.expect_download() as download:
        within.get_by_role("button", name=f"Download {extension}").click()
    return Path(download.value.path()).open(encoding="utf-8-sig", newline="")


def test_an_action_shows_in_reads_and_in_the_table_until_the_reset(page, server):
    enter(page, server, "/#q=spend")
    page.get_by_role("link", name="spend").click()
    page.get_by_role("button", name="customers").click()
    page.get_by_role("button", name="Show rows").click()
    rows = page.get_by_role("region", name="Rows")
    balance = rows.get_by_role("row", name="Customer B").get_by_role("cell").nth(3)
    expect(balance).to_have_text("100.5")
    assert "SECRET" not in page.content()
    expect(page.locator(".call [name=customer_id]")).not_to_have_value("")
    expect(call(page, "spend", customer_id="2", amount="20")).to_contain_text("Done")
    expect(balance).to_have_text("80.5")
    expect(call(page, "spend", amount="99")).to_contain_text("The balance is too low.")
    assert "409" in page.problems.pop()

    page.get_by_role("button", name="Dashboard").click()
    expect(column(call(page, "get_balance", customer_id="2"), 1)).to_have_text("80.5")
    page.get_by_role("button", name="Reset the playground").click()
    expect(balance).to_have_text("100.5")
    expect(column(call(page, "get_balance", customer_id="2"), 1)).to_have_text("100.5")


def test_a_scopes_page_asks_for_the_token_and_sends_a_list_of_objects(page, server):
    def bodies():
        tools = "/domains/shop/slot+actions/tools"
        handle = server.post(f"{tools}/get_data", json={"tool_universe_id": "comments"}).json()
        wanted = {"data_label": handle["handle"], "key_name": "body"}
        return [
            r["body"] for r in server.post(f"{tools}/retrieve_data", json=wanted).json()["rows"]
        ]

    enter(page, server, "/domains/shop/actions/docs")
    tool = page.locator(".entry", has_text="add_comments")
    tool.locator("summary").click()
    assert json.loads(tool.locator("textarea").input_value())[0].keys() == {"ticket_id", "body"}
    comments = [{"ticket_id": 3, "body": "It's one"}, {"ticket_id": 4, "body": "two"}]
    expect(submit(tool, comments=json.dumps(comments))).to_contain_text("Done")
    program("curl")
    command = tool.locator(".snippet pre").text_content()
    subprocess.check_output(command, shell=True, env=environment(MOCKIVERSE_TOKEN=TOKEN))
    assert bodies()[3:] == ["It's one", "two"] * 2
    page.get_by_role("button", name="Reset the playground").click()
    expect(page.locator("main")).to_contain_text("original rows again")
    assert bodies() == ["First", "Second", "Third"]


@pytest.mark.quick
def test_without_the_token_a_scopes_page_is_empty_and_the_same_for_any_domain(server):
    browsing = {"authorization": "", "accept": "text/html"}
    real, unreal = (server.get(f"/domains/{d}/slot/docs", headers=browsing) for d in ("shop", "no"))
    assert (real.status_code, real.text) == (200, unreal.text)
    assert server.post("/domains/shop/slot/docs", headers=browsing).status_code == 401
    for path in ("slot/openapi.json", "slot/tools/docs", "counts"):
        assert server.get(f"/domains/shop/{path}", headers=browsing).status_code == 401
    assert server.get("/domains/no/slot/docs").status_code == 404


def test_null_is_null_and_a_second_filter_says_which_table_it_filters(page, server):
    def count(where):
        return server.sql(f"SELECT count(*) FROM sales WHERE {where}")[0][0]

    enter(page, server, "/#/sales")
    page.get_by_role("button", name="SLOT").click()
    expect(page.locator(".head > p")).to_contain_text("fill in the arguments")
    page.reload()
    call(page, "get_data", tool_universe_id="sales")
    result = call(page, "filter_data", key_name="city", value="null", condition="equal_to")
    expect(result).to_contain_text(f"of {count('city IS NULL')} rows")
    call(page, "aggregate_data", aggregation_operation="count")
    expect(result).to_contain_text(f'"value": {count("city IS NULL")}')
    tables = page.get_by_role("group", name="Tables so far")
    for typed, where in (("Oslo", "city = 'Oslo'"), ('"null"', "city = 'null'")):
        expect(call(page, "filter_data", value=typed)).to_contain_text(f"of {count(where)} rows")
    expect(tables.get_by_role("button", pressed=True)).to_have_text("get_data(sales): 600 rows")
    expect(tables).to_contain_text("Its columns: id, city, 2024, note")
    tables.get_by_role("button", name="Oslo").click()
    expect(submit(page, value="null")).to_contain_text("No rows match")


def test_a_cut_result_pages_sorts_and_downloads_whole_with_its_columns_in_order(page, server):
    assert server.get("/domains/sales/dashboard/tools/all_sales").json()["truncated"]
    enter(page, server, "/#/sales/dashboard/all_sales")
    result = submit(page)
    expect(result.locator("th")).to_have_text(["id", "2024", "note"])
    expect(result.get_by_role("status")).to_contain_text("Rows 1 to 25 of more than")
    result.get_by_role("button", name="Next").evaluate("b => { for (let n = 16; n--;) b.click() }")
    expect(column(result, 1)).to_have_text([str(n) for n in range(401, 426)])
    result.get_by_role("button", name="2024").click()
    rows = server.sql('SELECT id, "2024", note FROM sales ORDER BY 2')
    expect(column(result, 2)).to_have_text([str(row[1]) for row in rows[:25]])
    with downloaded(page, result, "JSON") as file:
        assert [tuple(row.values()) for row in json.load(file)] == rows
    with downloaded(page, result, "CSV") as file:
        header, *saved = csv.reader(file)
    assert header == ["id", "2024", "note"]
    assert saved == [[str(a), str(b), "'" * (c in FORMULAS[:4]) + c] for a, b, c in rows]


def test_a_table_shows_its_count_and_its_visible_columns_in_any_order(page, server):
    enter(page, server, "/")
    page.get_by_label("Filter the domains").fill("refunds")
    expect(page.locator(".domains tbody tr:visible a")).to_have_text(["Shop"])
    page.get_by_label("Filter the domains").fill("sales")
    page.get_by_role("link", name="Sales").click()
    expect(page.locator(".schema .controls")).to_contain_text("600 rows")
    page.get_by_role("button", name="Show rows").click()
    rows = page.get_by_role("region", name="Rows")
    expect(rows.locator("th")).to_have_text(["id", "city", "2024", "note"])
    rows.get_by_role("button", name="2024").dblclick()
    highest = server.sql('SELECT id FROM sales ORDER BY "2024" DESC LIMIT 25')
    expect(column(rows, 1)).to_have_text([str(number) for (number,) in highest])
    expect(rows.get_by_role("status")).to_have_text("Rows 1 to 25 of 600")


def test_an_unknown_link_and_a_filter_with_no_match_say_so(page, server):
    enter(page, server, "/#/sales/slot/filter_dat")
    expect(page.get_by_role("alert")).to_contain_text("There is no tool filter_dat")
    expect(page.locator(".call")).to_have_count(0)
    page.get_by_label("Filter the tools").fill("zebra")
    expect(page.locator(".tool")).to_have_text("No tool matches.")
    page.goto(str(server.base_url.join("/#/sales/slt")))
    expect(page.get_by_role("alert")).to_contain_text("There is no tool set slt")
