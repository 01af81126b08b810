"""Ten real decisions from upload to valid LegalDocML, in a browser, with the keys that each takes.

The records to reach are in `record_walk.toml`. With a folder as its argument, it leaves pictures there.
"""

import json
import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from lxml import etree
from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.conftest import CHROMIUM, JOB_TIMEOUT, PASSWORD
from tests.installation import end, temporary_installation
from tools.data import DATA

FILES = DATA / "files"
WANTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
VERBATIM = ("title", "headnote", "fields_of_law", "keywords")  # an export takes references apart
PAUSE = 1100  # milliseconds before an approval, so that it does not pass for a letter of a word
SELECT_SENTENCE = """words => {
  const paragraphs = [...document.querySelectorAll(".legal > p")];
  const paragraph = paragraphs.findLast((p) => p.textContent.includes(words));
  const [text, nodes] = [paragraph.textContent, document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT)];
  const at = text.indexOf(words);
  const ends = [text.lastIndexOf(". ", at) + 1, (text + " ").indexOf(". ", at) + 1];
  const points = [];
  for (let node, start = 0; (node = nodes.nextNode()); start += node.length)
    for (const end of ends) if (start <= end && end <= start + node.length) points.push([node, end - start]);
  getSelection().setBaseAndExtent(...points[0], ...points.at(-1));
}"""


class KeyCounter:
    """Works a review page by key, and counts."""

    def __init__(self, page: Page) -> None:
        self.page, self.counts = page, Counter[str]()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.counts["keys"] += len(keys)

    def change(self, key: str) -> None:
        with self.page.expect_response("**/edit/") as answer:
            self.press(key)
        assert answer.value.ok, answer.value.text()
        self.page.wait_for_timeout(100)
        self.counts["corrections"] += 1

    def enter(self, text: str) -> None:
        self.press("n")
        self.page.keyboard.type(text)
        self.counts["typed"] += len(text)
        self.change("Enter")

    def rows(self, selector: str, name: str = "value") -> list[str]:
        return [row.get_attribute(f"data-{name}") or "" for row in self.page.locator(selector).all()]

    def go_to(self, field: str, index: int) -> None:
        """From the chosen row if that is in the field, else from the field's first."""
        section = self.page.locator(f"section[data-field={field}]")
        chosen = [row.get_attribute("aria-current") for row in section.locator("li").all()]
        at = chosen.index("true") if "true" in chosen else None
        if at is None or abs(index - at) > index + 1:
            self.press(section.get_attribute("data-digit") or "")
            at = 0
        self.press(*("j" if index > at else "k") * abs(index - at))

    def set_chain(self, wanted: list[str]) -> None:
        at = -1
        while extra := [n for n, norm in enumerate(self.rows("#chain li", "norm")) if norm not in wanted]:
            self.press(*"j" * (extra[0] - at))
            self.change("x")
            at = extra[0]
        for norm in wanted:
            if norm not in self.rows("#chain li", "norm"):
                self.enter(norm.removeprefix("§ "))

    def values(self, field: str) -> list[str]:
        return self.rows(f"section[data-field={field}] li[data-value]:not(.offer)")

    def remove(self, field: str, value: str) -> None:
        self.go_to(field, self.values(field).index(value))
        self.change("x")

    def add(self, field: str, value: str) -> None:
        rows = self.rows(f"section[data-field={field}] li")
        self.go_to(field, rows.index(value) if value in rows else 0)
        self.change("x") if value in rows else self.enter(value)

    def set_field(self, field: str, wanted: list[str]) -> None:
        for value in self.values(field):
            if value not in wanted and field != "title":  # a new title replaces the old
                self.remove(field, value)
        for value in wanted:
            if value not in self.values(field):
                self.add(field, value)

    def take_passage(self, words: str) -> None:
        offers = self.rows("section[data-field=headnote] li")
        if fitting := [at for at, offer in enumerate(offers) if words in offer]:
            self.go_to("headnote", fitting[0])
        else:
            self.page.evaluate(SELECT_SENTENCE, words)
            self.counts["selections"] += 1
        self.change("l")

    def see_all(self) -> None:
        for key in "pP":
            for _ in range(6):
                self.page.wait_for_timeout(200)
                if "whole record" in self.page.locator("#covered").inner_text():
                    return
                self.press(key)


def review(page: Page, wanted: dict[str, Any]) -> Counter[str]:
    editor = KeyCounter(page)
    if "chain" in wanted:
        editor.set_chain(wanted["chain"])
    editor.press("o")
    for field in ("title", "fields_of_law", "keywords"):
        if field in wanted:
            editor.set_field(field, wanted[field])
    if "passage" in wanted:
        editor.take_passage(wanted["passage"])
    for words in wanted.get("without_cases", ()):
        editor.remove("cases", next(value for value in editor.values("cases") if words in value))
    for case in wanted.get("further_cases", ()):
        editor.add("cases", case)
    editor.see_all()
    return editor.counts


def upload(page: Page, first_account: str) -> None:
    page.goto(first_account)
    page.locator("[name=username]").fill("erika")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    page.goto("/collections/")
    page.get_by_label("Name", exact=True).fill("Eingang")
    page.get_by_role("button", name="Create and upload").click()
    page.wait_for_url("**/uploads/")
    page.get_by_label("Choose files").set_input_files([FILES / name for name in WANTED])
    page.wait_for_load_state("networkidle")
    for _ in range(JOB_TIMEOUT // 1000):
        if f"{len(WANTED)} decisions" in page.request.get("/queue/").text():
            return
        page.wait_for_timeout(1000)


def export(page: Page) -> etree._Element:
    page.get_by_role("link", name="Details").click()
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="LegalDocML").click()
    return etree.parse(download.value.path()).getroot()


def walk(page: Page, pictures: str) -> None:
    schema = etree.XMLSchema(file=str(FILES / "formats" / "ldml-xsd" / "caselaw-decision.xsd"))
    page.goto("/queue/")
    print("| Decision | Corrections | Keys | Characters typed | Mouse selections |\n|---|--:|--:|--:|--:|")
    for link in [each.get_attribute("href") or "" for each in page.locator(".queue th a.clamp").all()]:
        details = page.request.get(link.replace("chain/", "details/")).text()
        (name,) = (name for name in WANTED if Path(name).name in details)
        page.goto(link)
        counts = review(page, WANTED[name])
        if pictures:
            page.screenshot(path=f"{pictures}/{Path(name).stem}.png")
        page.wait_for_timeout(PAUSE)
        page.keyboard.press("A")
        expect(page.locator("#views")).to_contain_text("Ready to publish")
        decision = page.locator("h1").inner_text()
        values = [value for field in VERBATIM for value in KeyCounter(page).values(field)]
        exported = export(page)
        schema.assertValid(exported)
        written = " ".join(exported.xpath("//text() | //@*"))  # type: ignore[arg-type]
        assert [value for value in values if value not in written] == []
        assert "Vorschlag" not in written
        figures = (counts["corrections"], counts["keys"] + 1, counts["typed"], counts["selections"])
        print("|", " | ".join(map(str, (decision, *figures))), "|", flush=True)


def main() -> None:
    with temporary_installation(DATABASE_URL="") as installation, sync_playwright() as playwright:
        server = installation.start("serve", "--port", 0, "--json")
        try:
            started = json.loads(server.stdout.readline())
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            page = browser.new_page(
                base_url=started["url"], viewport={"width": 1440, "height": 900}, locale="en-GB"
            )
            page.on("pageerror", lambda error: print(error, file=sys.stderr))
            upload(page, started["first_account"])
            walk(page, "".join(sys.argv[1:]))
        finally:
            end(server)


if __name__ == "__main__":
    main()
