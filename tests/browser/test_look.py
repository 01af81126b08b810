"""Every kind of page that links lead to, in English and light, and in German and dark; wide and narrow."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

DOWNLOADS = re.compile(r"original|download|export|report\.|/pages/|\.json")
# Handing over the whole result, with every check that passed, would be slow.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(result => result.violations)"
LINKS = "[...document.querySelectorAll('a[href]')].map(link => link.href).filter(Boolean)"
NARROW, WIDE = 400, 1280


def kind_of(url):
    return re.sub(r"/[^/]*\d[^/]*", "/N", re.sub(r"[?#].*", "", url))


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("de-DE", "dark")])
def test_no_page_has_a_serious_barrier_or_scrolls_sideways(open_window, first_login, server, locale, scheme):
    page = open_window(storage_state=first_login, locale=locale, color_scheme=scheme)
    starts = ["/", "/documents/4/deviations/", "/documents/12/chain/", "/search/?q=§ 263 StGB"]
    waiting = [server["url"] + path for path in starts]
    kinds, faults = set(map(kind_of, waiting)), []
    for url in waiting:
        assert page.goto(url).ok, url
        assert page.locator("html").get_attribute("lang") == locale[:2]
        page.evaluate(AXE_SCRIPT)
        violations = page.evaluate(VIOLATIONS)
        faults += [
            (url, found["id"], found["nodes"][0]["html"])
            for found in violations
            if found["impact"] in ("serious", "critical")
        ]
        for width in (NARROW, WIDE):
            page.set_viewport_size({"width": width, "height": 800})
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((url, f"too wide for {width} px"))
        for link in page.evaluate(LINKS):
            is_page = isinstance(link, str) and link.startswith(server["url"]) and not DOWNLOADS.search(link)
            if is_page and kind_of(link) not in kinds:
                kinds.add(kind_of(link))
                waiting.append(link)
    assert faults == []
    assert len(kinds) > 20
