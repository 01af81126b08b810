"""On any page, a form is sent once, and what was typed outlasts the end of the login."""

from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD


def save_across_a_new_login(page, button):
    page.context.clear_cookies(name="sessionid")
    button.click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    login = opened.value
    login.locator("[name=username]").fill("erika")
    login.locator("[name=password]").fill(PASSWORD)
    with login.expect_navigation():
        login.keyboard.press("Enter")
    login.close()  # a tab behind another may stop drawing, and so scrolling
    page.bring_to_front()
    page.get_by_role("button", name="Close").click()
    button.dblclick()


def test_a_correction_outlasts_the_end_of_the_login(page, open_document):
    open_document("Wartungsvertrag Orgel Konzertsaal")
    page.get_by_role("link", name="Text", exact=True).click()
    page.get_by_role("link", name="Correct the text").click()
    field = page.locator("[name=text]")
    field.fill(field.input_value() + "\nEin mühsam getippter Satz.")
    save_across_a_new_login(page, page.get_by_role("button", name="Save"))
    expect(page.get_by_role("article")).to_contain_text("Ein mühsam getippter Satz.")


def test_stray_words_judge_no_deviation_and_a_note_outlasts_the_login(page):
    page.goto("/collections/1/deviations/")
    entry = page.locator(".entry").first
    page.keyboard.type("jaber das")
    page.wait_for_timeout(500)
    expect(page.locator(".toast")).to_contain_text("typing outside a field")
    expect(page.get_by_role("button", name="Reopen")).to_have_count(0)
    entry.locator("[name=note]").fill("Mit der Kanzlei klären")
    save_across_a_new_login(page, entry.get_by_role("button", name="Add the note"))
    expect(entry.get_by_text("Mit der Kanzlei klären")).to_have_count(1)


def test_a_form_whose_answer_is_slow_is_not_sent_again(page):
    page.goto("/accounts/tokens/")
    sent = []
    page.route("**/tokens/", lambda route: sent.append(route.request.method) or route.fulfill(status=204))
    page.locator("[name=name]").fill("Import")
    for _ in range(2):
        page.keyboard.press("Enter")
        page.wait_for_timeout(800)
    assert sent == ["POST"]
