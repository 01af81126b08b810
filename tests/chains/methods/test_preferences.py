import pytest

from chains.methods.contract import Candidate, SuggestedChain
from chains.methods.preferences import Preferences
from corpus.norms.notation import parse_chain

SCORES = {
    "§ 286 ZPO": 0.9,
    "§ 823 Abs. 1 BGB": 0.7,
    "§ 139 ZPO": 0.55,
    "Art. 103 GG": 0.35,
    "§ 249 BGB": 0.3,
    "§ 823 BGB": 0.3,
    "§ 91 ZPO": 0.1,
}


def chain(preferences, norms="§ 823 Abs. 1 BGB, § 139 ZPO, § 286 ZPO"):
    candidates = {text: Candidate(parse_chain(text)[0], score) for text, score in SCORES.items()}
    chosen = tuple(candidates[text] for text in norms.split(", ") if text)
    suggestion = preferences.apply(SuggestedChain(chosen, tuple(candidates.values())))
    return ", ".join(candidate.norm.text for candidate in suggestion.norms)


@pytest.mark.parametrize(
    ("preferences", "expected"),
    [
        (Preferences(), "§ 823 Abs. 1 BGB, § 139 ZPO, § 286 ZPO"),
        (Preferences("shorter"), "§ 823 Abs. 1 BGB, § 286 ZPO"),
        (Preferences("longer"), "§ 249 BGB, § 823 Abs. 1 BGB, § 139 ZPO, § 286 ZPO, Art. 103 GG"),
        (Preferences(leading_first=True), "§ 286 ZPO, § 139 ZPO, § 823 Abs. 1 BGB"),
    ],
)
def test_a_house_chooses_length_and_order(preferences, expected):
    assert chain(preferences) == expected


def test_a_shorter_chain_is_never_empty():
    assert chain(Preferences("shorter"), "§ 139 ZPO, Art. 103 GG") == "§ 139 ZPO"


def test_no_preference_makes_a_chain_where_the_method_gave_none():
    assert chain(Preferences("longer", leading_first=True), "") == ""
