"""What is approved is what the editor saw and meant, despite double clicks and slow or lost saves."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import JOB_TIMEOUT, PASSWORD

CHAIN = ["§ 263 Abs. 1 StGB", "§ 46 Abs. 2 StGB", "§ 261 StPO"]
TEXT = "Tenor\nDas Urteil wird aufgehoben.\nGründe\nEs gilt § 242 StGB, nicht § 246 StGB.\n"
DECISIONS = 12
CLICK_AGAIN_ON_THE_NEXT_PAGE = """addEventListener("DOMContentLoaded", () => {
  const click = new MouseEvent("click", { bubbles: true, detail: 1 });
  if (document.querySelector("[data-key=U]")) document.querySelector("[data-key=a]").dispatchEvent(click);
});"""
DELAY_SAVES = """() => {
  const fetchNow = fetch;
  window.fetch = async (url, options) => {
    if (String(url).endsWith("/edit/")) await new Promise((resolve) => setTimeout(resolve, 500));
    return fetchNow(url, options);
  };
}"""


@pytest.fixture(scope="module")
def unused_decisions(open_window, first_login):
    page = open_window(storage_state=first_login)
    page.goto("/collections/")
    page.get_by_label("Name", exact=True).fill("Strafrecht")
    page.get_by_role("button", name="Create and upload").click()
    page.wait_for_url("**/uploads/")
    usual = {"court": "LG Au", "date": "2024-05-02", "chain": ", ".join(CHAIN)}
    rows = (
        usual | {"docket": f"7 Ns {number}/24", "text": TEXT + f"Das gilt für {number} Taten.\n" * 40}
        for number in range(1, DECISIONS + 1)
    )
    data = "\n".join(map(json.dumps, rows)).encode()
    file = {"name": "urteile.jsonl", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Choose files").set_input_files([file])
    page.get_by_role("link", name="Show the documents").click(timeout=JOB_TIMEOUT)
    links = page.get_by_role("link", name="7 Ns")
    expect(links).to_have_count(DECISIONS)
    urls = [link.get_attribute("href") for link in links.all()]
    page.context.close()
    return urls


@pytest.fixture
def desk(open_window, first_login, unused_decisions):
    """The page of a fresh decision. `conclusions` lists its requests to approve, hand on or skip."""
    page = open_window(storage_state=first_login)
    page.conclusions = []
    page.on("request", lambda sent: sent.url.endswith("/conclude/") and page.conclusions.append(sent.url))
    page.goto(unused_decisions.pop())
    yield page
    page.context.close()


def expect_chain(page, *norms):
    expect(page.locator("#chain strong")).to_have_text(list(norms))


def expect_refusal(page, words):
    expect(page.locator(".toast")).to_contain_text(words)
    assert page.conclusions == []


def test_enter_in_a_note_begins_a_second_line_and_words_outside_a_field_do_nothing(desk):
    desk.keyboard.type("mBitte ansehen\nAz. prüfen")
    expect(desk.locator("#note")).to_have_value("Bitte ansehen\nAz. prüfen")
    desk.keyboard.press("Escape")
    desk.keyboard.type("Az. extra prüfen, danke")
    desk.wait_for_timeout(500)
    expect_refusal(desk, "typing outside a field")
    expect_chain(desk, *CHAIN)


def test_a_stray_word_that_begins_with_a_approves_nothing_even_after_a_pause(desk):
    desk.keyboard.type("ab", delay=100)
    desk.wait_for_timeout(500)
    expect_refusal(desk, "typing outside a field")


def test_a_double_click_approves_one_decision_and_that_can_be_undone(desk):
    url, name = desk.url, desk.locator("h1").inner_text()
    desk.add_init_script(CLICK_AGAIN_ON_THE_NEXT_PAGE)
    desk.get_by_role("button", name="Approve, next").dblclick()
    expect(desk.get_by_text(f"Approved: {name}")).to_be_visible()
    expect(desk.locator(".toast")).to_contain_text("only just opened")
    assert len(desk.conclusions) == 1
    desk.keyboard.type("Urteil")
    desk.wait_for_timeout(1100)
    expect(desk.get_by_text(f"Approved: {name}")).to_be_visible()
    desk.keyboard.press("U")
    desk.wait_for_url(url)
    expect(desk.locator("#work header .badge")).to_have_text("As printed")


def test_a_double_click_removes_one_norm(desk):
    desk.get_by_role("button", name=f"Remove {CHAIN[0]}").hover()
    for count, left in [(1, CHAIN[1:]), (2, CHAIN[1:])]:
        desk.mouse.down(click_count=count)
        desk.mouse.up(click_count=count)
        expect_chain(desk, *left)
    desk.keyboard.type("n1 bgb\n")
    expect_chain(desk, *CHAIN[1:], "§ 1 BGB")


def test_a_typed_norm_holds_the_approval_up_until_its_button_enters_it(desk):
    desk.locator("#typed").fill("823 bgb")
    desk.get_by_role("button", name="Approve, next").click()
    expect_refusal(desk, "First enter the norm")
    desk.get_by_role("button", name="Add", exact=True).click()
    expect_chain(desk, *CHAIN, "§ 823 BGB")


def test_a_removal_that_failed_holds_the_approval_up_until_it_is_made(desk):
    desk.route("**/edit/", lambda route: route.abort(), times=1)
    desk.reload()  # a page that is open already may not heed the route at once
    desk.keyboard.type("jxca")
    desk.wait_for_timeout(1100)  # or the next key would count as a further letter of that word
    expect(desk.locator("#unsaved")).to_contain_text(CHAIN[0])
    desk.get_by_role("button", name="Approve, next").click()
    expect_refusal(desk, "a change was not saved")
    desk.get_by_role("button", name="Try again").click()
    expect_chain(desk, *CHAIN[1:])
    desk.keyboard.press("A")
    expect(desk.locator("#work header .badge")).to_have_text("Approved")


def test_with_slow_saves_the_letters_after_e_go_into_the_edit(desk):
    desk.evaluate(DELAY_SAVES)
    desk.keyboard.type("jxe Satz 2")
    expect(desk.locator("#typed")).to_have_value("§ 46 Abs. 2 Satz 2 StGB")
    desk.keyboard.type("\nje")
    desk.keyboard.press("Backspace")
    desk.keyboard.type("7\n")
    expect_chain(desk, "§ 46 Abs. 2 Satz 2 StGB", "§ 267 StPO")
    assert desk.conclusions == []


def test_an_edit_outlives_a_click_into_the_text_and_a_reload(desk):
    desk.keyboard.type("je Satz 2")
    desk.get_by_text("Das Urteil wird aufgehoben.").click()
    desk.reload()
    desk.get_by_role("button", name="Replace").click()
    expect_chain(desk, "§ 263 Abs. 1 Satz 2 StGB", *CHAIN[1:])


def test_an_approval_that_waits_behind_a_surprise_is_not_given(desk):
    desk.evaluate(DELAY_SAVES)
    desk.evaluate("navigator.clipboard.writeText('Liebe Erika,\\nbitte § 261 Satz 1 StPO aufnehmen.\\nGruß')")
    desk.keyboard.press("ControlOrMeta+v")
    desk.keyboard.press("a")
    expect_refusal(desk, "first see what your last change did")
    expect_chain(desk, *CHAIN[:2], "§ 261 Satz 1 StPO")
    expect(desk.locator("#remarks")).to_contain_text(re.compile("removed: § 261 StPO.*Left out.*Liebe Erika"))


def test_two_people_on_one_decision_are_both_told(desk, open_window):
    url = desk.url
    desk.goto("/accounts/people/")
    desk.locator("[name=username]").fill("konrad")
    for field in desk.locator("[type=password]").all():
        field.fill(PASSWORD)
    desk.get_by_role("button", name="Add", exact=True).click()
    expect(desk.get_by_role("link", name="konrad")).to_be_visible()
    desk.clock.install()
    desk.goto(url)
    other = open_window()
    other.goto(url)
    other.locator("[name=username]").fill("konrad")
    other.locator("[name=password]").fill(PASSWORD)
    other.keyboard.press("Enter")
    other.wait_for_url(url)
    expect(other.locator("#colleagues")).to_contain_text("Also working on this decision: erika")
    desk.clock.fast_forward(20_000)
    expect(desk.locator("#colleagues")).to_contain_text("Also working on this decision: konrad")
    other.context.close()


def test_the_keyboard_reaches_citations_on_both_pages(desk):
    desk.keyboard.press("ArrowRight")
    desk.keyboard.press("ArrowRight")
    desk.keyboard.press("Enter")
    expect(desk.locator("#chain")).to_contain_text("§ 246 StGB")
    desk.get_by_role("link", name="Text", exact=True).click()
    desk.get_by_role("link", name="Correct the text").focus()
    desk.wait_for_load_state()
    desk.keyboard.press("Tab")
    expect(desk.locator(".citation").first).to_be_focused()
    expect(desk.get_by_role("tooltip")).to_be_visible()


def test_the_name_stays_in_sight_and_large_german_buttons_fit(desk, open_window, first_login):
    desk.locator(".legal p").last.scroll_into_view_if_needed()
    expect(desk.locator("h1")).to_be_in_viewport(ratio=0.9)
    assert desk.locator("h1").evaluate("(name) => name.clientHeight >= name.scrollHeight - 2")
    page = open_window(storage_state=first_login, locale="de-DE")
    sticking_out = """(box) => [...box.querySelectorAll("button, select, th, td")]
      .filter((part) => part.getBoundingClientRect().right > box.getBoundingClientRect().right + 1)
      .map((part) => part.textContent)"""
    for url, box, width, size in [
        (desk.url, "#review", 1280, "200%"),
        ("/queue/", "main .flush", 400, "100%"),
    ]:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(url)
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        page.keyboard.press("j")
        assert page.locator(box).evaluate(sticking_out) == []
        assert page.locator(box).evaluate("(box) => box.getBoundingClientRect().right") <= width
    page.context.close()
