"""The Standard text tab by mouse, and a template from its button to the side-by-side view."""

from playwright.sync_api import expect


def test_the_first_click_on_an_assessment_counts_when_its_sentence_is_below_the_fold(page, open_document):
    page.set_viewport_size({"width": 1280, "height": 520})
    open_document("Bühnentechnik Theater")
    page.get_by_role("link", name="Standard text").click()
    page.wait_for_url("**/deviations/")
    page.locator(".legal").evaluate("text => text.style.paddingTop = '2000px'")
    button = page.get_by_role("button", name="Dismiss")
    button.scroll_into_view_if_needed()
    expect(page.locator(".legal .gap")).not_to_be_in_viewport()
    box = button.bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5, delay=100)
    expect(page.locator(".entry.dismissed")).to_have_count(1)


def test_a_contract_becomes_a_template_and_is_compared_side_by_side(page, open_document):
    open_document("Aufzüge Rathaus")
    page.get_by_role("link", name="Standard text").click()
    page.get_by_role("button", name="Use as template").click()
    expect(page.get_by_role("heading", name="Template", exact=True)).to_be_visible()
    open_document("Server Stadtbibliothek")
    page.get_by_role("link", name="Standard text").click()
    expect(page.get_by_text("Compared with the template")).to_be_visible()
    page.get_by_role("link", name="Compare with another contract").click()
    page.locator(".choose li a").first.click()
    row = page.locator(".side-by-side tr", has_text="Rechnungen sind")
    expect(row.locator("td").first.locator("del").last).to_have_text("30")
    expect(row).to_contain_text("Deadline")
