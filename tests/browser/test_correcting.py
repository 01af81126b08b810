from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD


def test_a_correction_outlasts_the_end_of_the_login(page, open_document):
    open_document("Wartungsvertrag Orgel Konzertsaal")
    page.get_by_role("link", name="Text", exact=True).click()
    page.get_by_role("link", name="Correct the text").click()
    field = page.locator("[name=text]")
    field.fill(field.input_value() + "\nEin mühsam getippter Satz.")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    login = opened.value
    login.locator("[name=username]").fill("erika")
    login.locator("[name=password]").fill(PASSWORD)
    with login.expect_navigation():
        login.keyboard.press("Enter")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("article")).to_contain_text("Ein mühsam getippter Satz.")
