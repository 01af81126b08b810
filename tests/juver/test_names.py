import re
from collections import Counter

from tools.data import ROOT

DJANGOS_OWN = {"Command", "Migration"}


def test_no_class_name_has_two_meanings():
    sources = (path for package in ("juver", "corpus", "chains") for path in (ROOT / package).rglob("*.py"))
    names = Counter(name for path in sources for name in re.findall(r"(?m)^class (\w+)", path.read_text()))
    assert {name for name, count in names.items() if count > 1} == DJANGOS_OWN
