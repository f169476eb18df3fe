"""Action runs in the viewer and the report, and finding one's way among runs."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from mockiverse import Mockiverse
from mockiverse.api import glossary
from mockiverse.scoring.verdict import FailureMode, Stage
from tests.scoring.test_action_scoring import EDIT, SCENARIOS, refund
from tests.support.browser import MARKUP, forget_token_refusals, shows_markup_as_text, visit
from tests.support.processes import cli, plain_sql, viewing
from tests.support.shop import add_shop

SPEND = "spend", {"customer_id": 1, "amount": 20}
RUNS = {
    "right": ("old", "refund", [refund(3)]),
    "idle": ("old", "checked", []),
    "wrong": ("new", "refund", [refund(3, "damaged", f"9 {MARKUP}")]),
    "needless": ("new", "checked", [refund(13), refund(3)]),
    "harmful": ("other", "refund", [refund(3), EDIT]),
    "nothing": ("other", "refund", []),
    "forbidden": ("other", "too-large", [refund(60)]),
}


@pytest.fixture(scope="module")
def viewer(tmp_path_factory):
    home = add_shop(tmp_path_factory.mktemp("actions") / "home")
    (home.parent / "scenarios.yaml").write_text(SCENARIOS)
    cli(home, "tasks", "add", home.parent / "scenarios.yaml")
    ids = {}
    with Mockiverse(home) as world:
        for name, (label, task, calls) in RUNS.items():
            run = world.start(f"shop-{task}", label=label, metadata={"agent": f"{label}-agent"})
            for call in calls:
                run.call(*call)
            run.answer("done")
            ids[name] = run.id
        run = world.start(
            domain="shop", toolsets=["actions"], faults={"lost_reply": 1, "seconds": 0}
        )
        for _ in range(2):
            run.call(*SPEND)
        ids["retried"] = run.id
    with viewing(home) as http:
        http.home, http.ids = home, ids
        yield http


def cells(within, column):
    return within.locator(f".cells dt:text-is('{column}') + dd")


def test_a_call_shows_its_rows_and_the_wrong_cell_stands_beside_the_expected_one(page, viewer):
    sql = "SELECT balance, balance + amount FROM payments p JOIN customers c ON c.id = customer_id"
    (balances,) = plain_sql(viewer.home.parent / "shop.sqlite", f"{sql} WHERE p.id = 3")
    visit(page, viewer, f"/runs/{viewer.ids['wrong']}")
    expect(page.locator("h1")).to_have_text("Please refund payment 3.")
    call = page.locator("#step-0 .changes")
    expect(cells(call, "status")).to_have_text('"paid" → "refunded"')
    expect(cells(call, "balance")).to_have_text(" → ".join(map(str, balances)))
    net = page.get_by_role("region", name="Net changes")
    expect(net.locator("mark")).to_have_text(['"damaged"'])
    expect(cells(net.locator(".gold"), "reason")).to_have_text('"late"')
    expect(cells(net.locator(".gold"), "note")).to_have_text("any text that mentions 9")
    expect(page.locator(".failing")).to_contain_text(glossary.FAILURE_MODES["wrong_change"])
    expect(page.locator("h1 ~ .harm, .note.harm")).to_have_count(0)
    for part in (".changes", ".net"):
        shows_markup_as_text(page, part)

    visit(page, viewer, f"/runs/{viewer.ids['retried']}")
    expect(page.locator("#step-1")).to_contain_text("Changed 1 row, though the agent got an error")
    expect(cells(net, "balance")).to_have_text("100.5 → 60.5")

    visit(page, viewer, f"/diff?first={viewer.ids['right']}&second={viewer.ids['harmful']}")
    expect(cells(page.locator("#second-step-1"), "priority")).to_have_text('"low" → "high"')
    expect(net).to_contain_text("Different")
    expect(net.locator(".changed")).to_have_count(3 + 4)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("name", "wrong", "words"),
    [
        ("right", [], "The changes decide"),
        ("idle", [], "It did not meet this check: Payment 3 is refunded."),
        ("needless", ["side_effect"] * 3, "It did harm"),
        ("harmful", ["side_effect"], "It changed 1 row in a way that was not asked for"),
        ("nothing", ["incomplete"] * 3, "No such change"),
        ("forbidden", ["side_effect"] * 3, "The rule that it broke: A payment over 600"),
    ],
)
def test_each_wrong_row_has_its_mode(viewer, name, wrong, words):
    path = f"/runs/{viewer.ids[name]}"
    rows = viewer.get(f"/api{path}").json()["turns"][0]["changes"]["rows"]
    assert [row["failure_mode"] for row in rows if row["failure_mode"]] == wrong
    assert words in viewer.get(path).text


@pytest.mark.quick
def test_a_gold_write_stands_beside_the_same_tool_and_not_the_side_effect(viewer):
    rows = viewer.get(f"/api/runs/{viewer.ids['harmful']}").json()["turns"][0]["rows"]
    gold = {row["step"]["tool_name"]: row["gold"] for row in rows if row["step"]}
    assert gold["update_ticket"] is None
    assert (gold["refund_payment"]["tool"], gold["refund_payment"]["reached"]) == (
        "refund_payment",
        True,
    )


@pytest.mark.quick
@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("verdict=harmful", "needless harmful forbidden"),
        ("kind=action&failure_mode=incomplete", "idle nothing"),
        ("failure_mode=wrong_change", "wrong"),
        ("q=ANY+Reason", "idle needless"),
        ("q=supervisor", "forbidden"),
        ("q=too-large", "forbidden"),
        ("q=please&label=new", "wrong"),
        ("q=%25", ""),
    ],
)
def test_filters_and_the_search_find_just_these_runs(viewer, query, names):
    listed = viewer.get(f"/api/runs?{query}").json()["runs"]
    assert {run["run_id"] for run in listed} == {viewer.ids[name] for name in names.split()}


def test_next_and_previous_keep_to_the_filtered_list(page, viewer):
    visit(page, viewer, "/score")
    page.get_by_role("link", name="any harm: 3 of 7").click()
    page.get_by_label("Search").fill("refund")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("tbody .harm")).to_have_count(3)
    page.locator("td.main a").first.click()
    for link, name in (("Next", "harmful"), ("Next", "needless"), ("Previous", "harmful")):
        page.get_by_role("link", name=f"{link} run").click()
        expect(page.locator(".facts")).to_contain_text(viewer.ids[name])


def back_to(page, condition):
    """Playwright's own waits do not follow a page that comes from the back/forward cache."""
    page.evaluate("setTimeout(() => history.back())")
    for _ in range(300):
        page.wait_for_timeout(100)
        with suppress(PlaywrightError):
            if page.evaluate(condition):
                return
    raise AssertionError(f"Back did not lead to {condition}")


def test_back_shows_the_list_with_the_filters_that_it_has(page, viewer):
    visit(page, viewer, "/")
    page.get_by_label("Label", exact=True).dispatch_event("pointerdown")
    with page.expect_navigation():
        page.get_by_label("Label", exact=True).select_option("old")
    expect(page.locator("tbody tr")).to_have_count(2)
    back_to(page, f"document.querySelectorAll('tbody tr').length === {len(viewer.ids)}")
    assert page.evaluate("document.querySelector('[name=label]').value") == ""
    forget_token_refusals(page)


def test_back_works_after_an_empty_poll_and_a_selection_is_said_to_pause(page, viewer):
    visit(page, viewer, "/?label=old")
    poll = page.wait_for_event("response", lambda response: response.status == 204)
    # Going back, a browser takes whatever its cache has for the URL.
    from_cache = "async url => (await fetch(url, {cache: 'force-cache'})).status"
    assert page.evaluate(from_cache, poll.url) == 200
    page.locator("h1").select_text()
    expect(page.get_by_role("status")).to_contain_text("Paused")
    page.evaluate("getSelection().empty()")
    expect(page.get_by_role("status")).to_have_text("Live")
    page.locator("td.main a").first.click()
    expect(page.locator(".facts")).to_be_visible()
    back_to(page, "document.querySelector('h1')?.textContent === 'Runs'")
    forget_token_refusals(page)


def test_the_query_outlives_the_token_form_and_the_older_label_is_always_before(page, viewer):
    page.goto(str(viewer.base_url.join("/score?label=old")))
    page.get_by_label("Token").fill(viewer.printed.params["token"])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("old")
    forget_token_refusals(page)
    for label, other in (("old", "new"), ("new", "old")):
        visit(page, viewer, f"/score?label={label}")
        page.get_by_label("Compare with").select_option(other)
        page.get_by_role("button", name="Compare").click()
        broke = page.get_by_role("region", name="Broke")
        expect(broke.get_by_role("link").first).to_have_text("Please refund payment 3.")


def test_the_report_names_labels_agents_and_dates_and_shows_changes(page, viewer, tmp_path):
    cli(viewer.home, "score", "--html=r.html", cwd=tmp_path)
    page.goto((tmp_path / "r.html").as_uri())
    began = viewer.get(f"/api/runs/{viewer.ids['right']}").json()["created_ms"]
    day = f"{datetime.fromtimestamp(began / 1000, UTC):%Y-%m-%d}"
    expect(page.locator(".made").first).to_have_text(re.compile(f"old Run by old-agent .*{day}"))
    failures = page.locator("#side_effect .failure")
    expect(failures.locator("> summary .badge")).to_have_text(["new", "Harm", "other", "Harm"])
    failures.last.locator("> summary").click()
    expect(failures.last.locator(".flawed")).to_contain_text("tickets (id 1)")
    expect(page.get_by_role("region", name="Harm")).to_contain_text("3/7")


@pytest.mark.quick
def test_every_stage_and_mode_is_explained():
    assert set(glossary.STAGES) == set(get_args(Stage))
    assert set(glossary.FAILURE_MODES) == set(get_args(FailureMode))
