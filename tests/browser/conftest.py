"""A real server with its workers on an empty data folder, and a real Chromium before it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.data import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PASSWORD = "sieben Siegel am Gericht"
PATIENCE = 120_000  # milliseconds; background jobs share the machine with the browser

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """What `serve` prints: its `url`, and the link for the `first_account`."""
    ours = {
        name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "DATABASE_"))
    }
    with subprocess.Popen(
        [sys.executable, ROOT / "manage.py", "serve", "--port", "0", "--json"],
        env=ours | {"JUVER_HOME": str(tmp_path_factory.mktemp("home"))},
        stdout=subprocess.PIPE,
    ) as process:
        yield json.loads(process.stdout.readline())
        process.terminate()


@pytest.fixture(scope="module")
def open_window(browser, server):
    """Opens windows, and holds each to the rule: no script error, and no request to another origin."""
    faults = []

    def open_window(**options):
        usual = {"base_url": server["url"], "viewport": {"width": 1280, "height": 800}, "locale": "en-GB"}
        context = browser.new_context(**usual | options, permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
        )
        context.on("request", lambda sent: sent.url.startswith(server["url"]) or faults.append(sent.url))
        return context.new_page()

    yield open_window
    assert faults == []


@pytest.fixture(scope="module")
def first_login(open_window, server):
    """The first start as a new user goes through it, up to a sample collection that is ready."""
    page = open_window()
    page.goto(server["first_account"])
    page.locator("[name=username]").fill("erika")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    page.get_by_role("button", name="Load the fictional sample collection").click()
    expect(page.get_by_text("Wartungsvertrag Orgel Konzertsaal")).to_be_visible()
    page.goto("/")
    expect(page.get_by_text("In the background")).to_be_hidden()
    return page.context.storage_state()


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
