"""Attached messages, tokens, latency and cost in the viewer."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import MARKUP, shows_markup_as_text, visit
from tests.support.processes import viewing
from tests.support.scripted_model import USAGE, calling

LOOK = "get_payment_state", {"payment_id": 60}


def finished_run(gym, label):
    run = gym.start("shop-too-large", label=label, prices="input=2,output=10")
    run.call(*LOOK)
    run.decline()
    return run


@pytest.fixture(scope="module")
def viewer(training_home):
    with viewing(training_home) as http:
        yield http


@pytest.mark.quick
def test_usage_that_comes_after_a_verdict_renews_it(gym, viewer):
    run = finished_run(gym, "late")
    for expected in (None, 1_000, 2_000):
        (verdict,) = viewer.get("/api/score?label=late").json()["runs"]
        assert verdict["input_tokens"] == expected
        run.attach(usage=USAGE)


def test_a_runs_page_has_its_conversation_with_the_calls_in_it(page, gym, viewer):
    finished_run(gym, "old").attach(usage={"input_tokens": 500, "output_tokens": 0})
    run = finished_run(gym, "new")
    messages = [
        {"role": "user", "content": [{"type": "text", "text": MARKUP}]},
        {"role": "assistant", "reasoning_content": MARKUP} | calling((MARKUP, {}), LOOK),
        {"role": "tool", "tool_call_id": "call_1", "content": "It is 630."},
        {"role": "tool", "tool_call_id": "call_0", "content": "No such tool."},
        {"role": "assistant", "content": "Answer: decline"},
    ]
    run.attach(messages, USAGE)

    visit(page, viewer, f"/runs/{run.id}")
    expect(page.locator(".facts")).to_contain_text("1,000 in, 30 out")
    expect(page.locator(".facts")).to_contain_text("0.0023")
    user, model, last = page.get_by_role("region", name="Conversation").locator(".pair").all()
    expect(user).to_contain_text(MARKUP)
    expect(last).to_contain_text("Answer: decline")
    made_up, real = model.locator(".tight").all()
    expect(made_up).to_contain_text("not in the trace")
    expect(real).to_contain_text("It is 630.")
    real.get_by_role("link", name="step 0").click()
    expect(page.locator(":target")).to_contain_text("get_payment_state")
    shows_markup_as_text(page)

    visit(page, viewer, "/score?label=new")
    expect(page.locator(".tiles > div", has_text="Cost")).to_contain_text("0.0023")
    visit(page, viewer, "/compare?before=old&after=new")
    expect(page.locator("main")).to_contain_text("Input tokens: from 500 to 1,000 a run.")
