"""The page for trying tools, in a real browser."""

from playwright.sync_api import expect

from tests.support.processes import make_database, serving

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_tool_can_be_found_and_called_and_markup_stays_text(page, tmp_path):
    make_database(
        tmp_path / "databases/zoo/zoo.sqlite",
        f"""CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, "{MARKUP}" TEXT);
        INSERT INTO pets VALUES (1, '{MARKUP}', 'x')""",
    )
    with serving(tmp_path) as http:
        page.goto(str(http.base_url.join("/domains/zoo/slot+dashboard/docs")))
        page.get_by_label("Filter the tools").fill("get_pet_by_name")
        tool = page.locator(".entry:visible")
        expect(tool.locator("summary")).to_contain_text(MARKUP, timeout=30_000)
        tool.locator("summary").click()
        expect(tool.get_by_label("pet_name")).to_have_value(MARKUP)
        tool.get_by_role("button", name="Call").click()
        expect(tool.locator("details pre")).to_contain_text(f'"name": "{MARKUP}"')
        assert page.locator("img").count() == 0
