"""The record beside the text, by key."""

import os

from playwright.sync_api import expect

PAUSE = 1100  # milliseconds, after which a key is no letter of a word


def values(page, field):
    return page.locator(f"section[data-field={field}] li[data-value]:not(.offer)")


def test_keys_that_run_ahead_of_the_server_reach_the_right_fields(page, open_document):
    open_document("1 ORs 27/24")
    chain, held = page.locator("#chain").inner_text(), []
    page.route("**/edit/", lambda route: held.append(route), times=1)
    page.keyboard.type("o5nSchadenshöhe\n6nNStZ 2025, 1\n2l")
    page.wait_for_timeout(200)
    held[0].continue_()
    expect(values(page, "reporters")).to_contain_text(["NStZ 2025, 1"])
    page.reload()
    expect(page.locator("#chain")).to_have_text(chain, use_inner_text=True)
    page.keyboard.press("o")
    expect(values(page, "keywords").last).to_contain_text("Schadenshöhe")
    page.keyboard.type("5j")
    if folder := os.environ.get("JUVER_PICTURES"):
        page.wait_for_timeout(300)
        page.screenshot(path=f"{folder}/record.png")


def test_the_chain_alone_is_approved_by_one_key_and_approves_no_field(page, open_document):
    open_document("1 ORs 95/24")
    page.keyboard.press("A")
    expect(page.get_by_role("status").first).to_contain_text("Approved:")
    page.keyboard.press("o")
    expect(page.locator("#fields .badge.good")).to_have_count(0)


def test_an_approval_waits_for_a_half_entered_value_and_covers_what_was_seen(page, open_document):
    page.set_viewport_size({"width": 1280, "height": 520})
    open_document("1 ORs 140/24")
    page.keyboard.type("o1nNeuer Titel")
    page.keyboard.press("Escape")
    page.wait_for_timeout(PAUSE)
    page.keyboard.press("A")
    expect(page.locator(".toast")).to_contain_text("First enter what you typed")
    page.keyboard.press("Enter")
    expect(values(page, "title")).to_contain_text("Neuer Titel")
    expect(page.locator("#covered")).to_contain_text("of 9 fields")
    page.wait_for_timeout(PAUSE)
    page.keyboard.press("A")
    expect(page.get_by_role("status").first).to_contain_text("of the record")
    expect(page.locator("[data-field=title] .badge.good")).to_have_count(1)
    expect(page.locator("[data-field=cases] .badge.good")).to_have_count(0)
