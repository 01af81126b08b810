"""The graph and the work list, by mouse and by key."""

import re

from playwright.sync_api import expect


def test_a_graph_is_zoomed_dragged_searched_and_opened(page):
    page.goto("/collections/1/passages/?shape=removed")
    page.locator("tbody a").first.click()
    panel, node = page.locator("#panel"), page.locator(".node").first
    expect(panel).to_contain_text("Reference wording")

    before = node.bounding_box()
    page.keyboard.press("+")
    zoomed = node.bounding_box()
    assert zoomed["width"] > 1.2 * before["width"]
    page.locator(".canvas").hover()
    page.mouse.down()
    page.mouse.move(300, 400, steps=4)
    page.mouse.up()
    assert node.bounding_box()["x"] < zoomed["x"] - 50
    assert "#" not in page.url  # a drag opens nothing

    page.keyboard.press("0")
    page.locator(".edge.removed text").click(force=True)  # its wide, unseen line lies on top
    expect(panel).to_contain_text("removed to break a cycle")
    page.keyboard.press("f")
    page.keyboard.type("weitergehende\n")
    expect(page.locator(".node.chosen")).to_have_attribute("aria-label", re.compile("weitergehende"))
    expect(panel.locator("> .wording-text")).to_contain_text("weitergehende")


def test_ticks_for_merging_outlast_filtering(page):
    page.goto("/collections/1/passages/")
    key = page.locator("[name=key]").first.get_attribute("value")
    page.locator("[name=key]").first.check()
    page.get_by_label("Words or name").fill("gibtesnicht")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("gibtesnicht"))
    expect(page.locator("[name=key]:checked")).to_have_value(key)


def test_a_graph_too_large_for_its_frame_opens_at_its_red_edge(page):
    page.goto("/collections/1/passages/?shape=removed")
    page.set_viewport_size({"width": 420, "height": 900})
    page.locator("tbody a").first.click()
    expect(page.locator(".edge.removed").first).to_be_in_viewport(ratio=0.9)


def test_the_work_list_is_judged_by_key_and_its_counts_follow(page):
    page.goto("/collections/1/deviations/")
    page.keyboard.type("jnBitte klären")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    expect(page.locator(".entry.confirmed.current")).to_contain_text("Bitte klären")
    page.keyboard.type("jd")
    expect(page.locator("#states")).to_contain_text(re.compile(r"Flagged 1\s*Dismissed 1"))
