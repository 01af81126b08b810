"""An editor writes a habit, sees it decide, and ends it."""

from playwright.sync_api import expect

HABIT = "Always add § 38 StGB beside § 263 StGB."


def test_a_written_habit_shows_on_the_review_page_until_it_is_ended(page):
    page.goto("/training/habits/")
    expect(page.get_by_label("Beside", exact=True)).to_be_hidden()
    page.get_by_role("combobox", name="Habit").select_option("beside")
    page.get_by_label("Norm", exact=True).fill("StGB § 38")
    page.get_by_label("Beside", exact=True).fill("§ 263 StGB")
    page.get_by_role("button", name="Add the habit").dblclick()
    expect(page.get_by_role("rowheader").filter(has_text=HABIT)).to_have_count(1)

    page.goto("/queue/")
    page.get_by_role("row").filter(has_text="§ 263").get_by_role("link").first.click()
    expect(page.get_by_text(HABIT)).to_be_visible()
    review = page.url

    page.goto("/training/habits/")
    page.get_by_role("button", name="End the habit").click()
    expect(page.get_by_role("heading", name="Ended habits")).to_be_visible()
    page.goto(review)
    expect(page.get_by_text(HABIT)).to_have_count(0)
