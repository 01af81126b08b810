"""A real server with its workers, and a real Chromium before it.

The first start is gone through once a run. Each module gets a copy of the data folder that it leaves.
"""

import fcntl
import json
import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import Installation, end

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PASSWORD = "sieben Siegel am Gericht"
# In milliseconds, and ample for a machine that is busy with other work.
PAGE_TIMEOUT = 20_000
JOB_TIMEOUT = 90_000  # for what waits on a background job, which has the lowest priority

expect.set_options(timeout=PAGE_TIMEOUT)


@contextmanager
def serving(home):
    """Gives what `serve` prints: its `url`, and the link for the `first_account`."""
    process = Installation(home, DATABASE_URL="").start("serve", "--port", 0, "--json")
    try:
        yield json.loads(process.stdout.readline())
    finally:
        end(process)


@contextmanager
def windows(browser, url):
    """Opens windows, and holds each to the rule: no script error, and no request to another origin."""
    faults, contexts = [], []

    def open_window(**options):
        usual = {"base_url": url, "viewport": {"width": 1280, "height": 800}, "locale": "en-GB"}
        context = browser.new_context(**usual | options, permissions=["clipboard-read", "clipboard-write"])
        contexts.append(context)
        context.set_default_timeout(PAGE_TIMEOUT)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
        )
        context.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        return context.new_page()

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []


def go_through_first_start(browser, home):
    """As a new user does, up to a sample collection that is ready. Gives the browser's cookies."""
    with serving(home) as server, windows(browser, server["url"]) as open_window:
        page = open_window()
        page.goto(server["first_account"])
        page.locator("[name=username]").fill("erika")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.get_by_role("button", name="Create the account").click()
        page.get_by_role("button", name="Load the fictional sample collection").click()
        expect(page.get_by_text("Wartungsvertrag Orgel Konzertsaal")).to_be_visible(timeout=JOB_TIMEOUT)
        page.goto("/")
        expect(page.get_by_text("In the background")).to_be_hidden(timeout=JOB_TIMEOUT)
        return page.context.storage_state()


@pytest.fixture(scope="module")  # no longer: Django refuses queries while Playwright's event loop runs
def browser():
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def template(browser, tmp_path_factory):
    """A folder with the `home` and the `login.json` of the first start, made by the first worker to ask."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "first-start"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "home").exists():
            (folder / "login.json").write_text(json.dumps(go_through_first_start(browser, folder / "home")))
    if not (folder / "login.json").exists():
        pytest.fail("The first start failed in an earlier module.")
    return folder


@pytest.fixture(scope="module")
def server(template, tmp_path_factory):
    with serving(shutil.copytree(template / "home", tmp_path_factory.mktemp("browser") / "home")) as server:
        yield server


@pytest.fixture(scope="module")
def open_window(browser, server):
    with windows(browser, server["url"]) as open_window:
        yield open_window


@pytest.fixture(scope="module")
def first_login(template):
    return template / "login.json"


@pytest.fixture
def page(open_window, first_login):
    page = open_window(storage_state=first_login)
    page.goto("/")
    yield page
    page.context.close()


@pytest.fixture
def open_document(page):
    def open_document(name):
        page.goto("/collections/1/")
        page.get_by_role("link", name=name).click()
        page.wait_for_load_state()

    return open_document
