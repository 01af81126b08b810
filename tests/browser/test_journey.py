"""The main job from a first start, with no shell. With JUVER_PICTURES set, it takes the manual's pictures."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import JOB_TIMEOUT

DECISION = {
    "court": "AG Musterstadt",
    "date": "2024-05-02",
    "docket": "3 C 17/24",
    "text": "Tenor\nDie Klage wird abgewiesen.\nGründe\nDer Anspruch ist nach § 548 Abs. 1 BGB verjährt. "
    "Die Kostenentscheidung folgt aus § 91 Abs. 1 ZPO.",
}


@pytest.fixture
def picture(page):
    def picture(name):
        if folder := os.environ.get("JUVER_PICTURES"):
            page.wait_for_load_state("networkidle")
            page.screenshot(path=f"{folder}/{name}.png")

    return picture


def test_the_sample_shows_a_suggestion_beside_its_gold_chain(page, open_document, picture):
    open_document("1 ORs 27/24")
    expect(page.locator(".comparison")).to_contain_text("Match")
    page.keyboard.type("jj")
    expect(page.locator("#evidence")).to_contain_text("Rn. 4")
    picture("review")


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_the_sample_shows_a_scan_beside_its_text(page, open_document, picture):
    open_document("1 ORs 140/24")
    page.get_by_role("link", name="Text", exact=True).click()
    expect(page.locator("article .repaired").first).to_contain_text("§")
    expect(page.get_by_alt_text("Page 1 of the original")).not_to_have_js_property("naturalWidth", 0)
    picture("scan")


def test_mining_gives_a_graph_with_a_red_edge(page, picture):
    page.goto("/collections/1/passages/?shape=removed")
    page.get_by_role("button", name=re.compile("^Mine")).click()
    expect(page.locator("progress")).to_be_hidden(timeout=JOB_TIMEOUT)
    page.locator(".passages tbody a").first.click()
    expect(page.locator("svg g.edge.removed")).to_have_count(1)
    expect(page.locator("svg g.node", has_text="weitergehende Revision")).to_be_visible()
    picture("graph")


def test_a_deviation_is_flagged_with_a_note(page, open_document, picture):
    open_document("Server Stadtbibliothek")
    page.get_by_role("link", name="Standard text").click()
    entry = page.locator("article.entry").first
    expect(entry.locator("del")).to_have_text("30")
    expect(entry.locator("ins")).to_have_text("7")
    picture("deviation")
    entry.locator("[name=note]").fill("Frist nachverhandeln")
    entry.get_by_role("button", name="Confirm and flag").click()
    expect(page.get_by_text("Frist nachverhandeln")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Frist nachverhandeln")).to_be_visible()


def test_an_upload_is_corrected_and_approved_and_then_a_new_model_suggests(page, open_document):
    page.goto("/collections/")
    page.get_by_label("Name", exact=True).fill("Mietrecht")
    page.get_by_role("button", name="Create and upload").click()
    page.wait_for_url("**/uploads/")
    files = {"urteil.jsonl": json.dumps(DECISION).encode(), "kaputt.pdf": b"%PDF-1.7 cut off"}
    page.get_by_label("Choose files").set_input_files(
        [
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
            for name, data in files.items()
        ]
    )
    expect(page.get_by_role("row", name="kaputt.pdf")).to_contain_text("Try again", timeout=JOB_TIMEOUT)
    page.get_by_role("link", name="Show the documents").click(timeout=JOB_TIMEOUT)
    page.get_by_role("link", name="3 C 17/24").click()
    page.wait_for_url("**/chain/")
    page.get_by_role("combobox").fill("214 I bgb")
    page.keyboard.press("Enter")
    expect(page.locator("#chain")).to_contain_text("§ 214 Abs. 1 BGB")
    page.get_by_role("button", name="Approve, next").click()
    expect(page.get_by_text("Approved: AG Musterstadt")).to_be_visible()

    page.get_by_role("searchbox").fill("§ 214 Abs. 1 BGB Klage")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="3 C 17/24")).to_be_visible()

    page.get_by_role("link", name="Model").click()
    page.get_by_role("button", name="Train now").click()
    expect(page.locator(".stat strong").first).to_have_text("ranker-1", timeout=JOB_TIMEOUT)
    open_document("1 ORs 95/24")
    expect(page.locator("#review")).to_contain_text("Suggested by ranker-1", timeout=JOB_TIMEOUT)
