import re

from tools.data import ROOT


def test_no_pattern_has_a_possessive_group():
    """Python before 3.11.5, as in Debian 12, matches them wrongly. An atomic group says the same."""
    possessive = re.compile(r"(?<!\\)\)(?:[?*+]|\{[^ ]*?\})\+")
    sources = [path for package in ("juver", "corpus", "chains") for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if possessive.search(path.read_text())] == []
