"""A real Chromium, which fails a test that logs an error or sends a request elsewhere."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import program

MARKUP = "</script></title>\"'><img src=x onerror=alert(1)>"

_THRIFT = ["--disable-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=_THRIFT,
            # Users have it, and it changes what Back shows.
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


@contextmanager
def watched_page(browser):
    problems, requests = [], []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.problems = problems
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: requests.append(request.url))
        yield page
    assert problems == []
    assert requests
    assert [url for url in requests if not url.startswith(("http://127.0.0.1:", "file:"))] == []


def visit(page, viewer, path):
    page.goto(str(viewer.base_url.join(path).copy_merge_params(viewer.printed.params)))


def forget_token_refusals(page):
    """The viewer's history has no token, so a page is first refused and then asked for again."""
    page.problems[:] = [problem for problem in page.problems if "401" not in str(problem)]


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    expect(target).to_be_visible()
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("node => node === document.activeElement"):
            return
    raise AssertionError(f"Tab does not lead to {target}")


def shows_markup_as_text(page, within="main", times=1):
    expect(page.locator(within).first).to_contain_text("<img src=x onerror=alert(1)>")
    assert page.locator(within).first.text_content().count("<img src=x") >= times
    assert page.locator("img").count() == 0
