import pytest
from django.urls import reverse

from corpus.norms.notation import format_chain, parse_chain
from corpus.statutes.lookup import complete, finer, headings, missing

pytestmark = pytest.mark.usefixtures("imported")


def card(user, *norms):
    return user.client.get(reverse("statutes:wording"), {"norm": norms}).text


def test_headings_come_in_two_queries(django_assert_num_queries):
    with django_assert_num_queries(2):
        found = headings(parse_chain("§ 1 Abs. 2 ZwergG, § 5 ZwergG, § 9 ZwergG, § 1 BGB, Unsinn"))
    assert {norm.text: heading for norm, heading in found.items()} == {
        "§ 1 Abs. 2 ZwergG": "Aufstellung im Garten",
        "§ 5 ZwergG": "Zipfelmützen",
    }


def test_only_what_an_imported_law_lacks_is_missing():
    lacking = parse_chain("§ 1 Abs. 3 ZwergG, § 3 ZwergG, § 9 ZwergG, § 5 Abs. 2 ZwergG")
    others = parse_chain("§ 1 Abs. 2 Nr. 1 ZwergG, § 5 ZwergG, ZwergG, § 9999 BGB, Unsinn")
    assert missing(lacking + others) == set(lacking)


@pytest.mark.parametrize(
    ("text", "below"),
    [
        ("§ 1 ZwergG", ["Abs. 1", "Abs. 2"]),
        ("§ 1 Abs. 1 ZwergG", []),
        ("§ 1 Abs. 2 ZwergG", ["Satz 1", "Satz 2"]),
        ("§ 1 Abs. 2 Satz 2 ZwergG", ["Nr. 1", "Nr. 2"]),
        ("§ 1 Abs. 2 Nr. 2 ZwergG", ["Buchst. a", "Buchst. b"]),
        ("§ 823 BGB", ["Abs. 1", "Abs. 2"]),
        ("Unsinn", []),
    ],
)
def test_finer_goes_one_level_down(text, below):
    (norm,) = parse_chain(text)
    assert [str(part.path[-1]) for part in finer(norm)] == below
    assert all(part.coarser() == norm for part in finer(norm))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("823 I bgb", "§ 823 Abs. 1 BGB"),
        ("823 I", "§ 823 Abs. 1 BGB"),
        ("823", "§ 823 BGB"),
        ("§ 823 Abs", "§ 823 BGB"),
        ("§ 263 st", "§ 263 StGB"),
        ("art 3", "Art. 3 GG"),
        ("ZIPFELMÜ", "§ 5 ZwergG"),
        ("garten aufst", "§ 1 ZwergG"),
        ("stg", "StGB"),
        ("", ""),
    ],
)
def test_typing_is_completed_by_number_law_or_heading(typed, first):
    assert format_chain(norm for norm, _ in complete(typed)[:1]) == first


def test_a_card_shows_the_cited_absatz_and_marks_the_cited_number(reader):
    html = card(reader, "§ 1 Abs. 2 Nr. 1 ZwergG")
    assert "<mark>1. sie versetzt oder</mark>" in html
    assert html.count("<mark>") == 1
    assert "Störer ist" in html
    assert "1. Mai" not in html
    assert "bemalt" not in html


def test_a_cited_letter_is_shown_under_its_number(reader):
    html = card(reader, "§ 1 Abs. 2 Nr. 2 Buchst. b ZwergG")
    assert [word in html for word in ("versetzt", "bemalt", "rot,", "blau")] == [False, True, False, True]


def test_a_laws_text_stays_text(reader):
    assert "Zwerge &lt;b&gt;" in card(reader, "§ 1 ZwergG")


def test_a_card_says_why_it_has_no_wording(reader):
    html = card(reader, "§ 3 ZwergG", "§ 1 BGB")
    assert "no such provision" in html
    assert "not imported" in html
