from chains.subjects.fields import FieldSuggester
from chains.subjects.keywords import KeywordSuggester
from chains.subjects.vocabulary import Descriptor, Vocabulary
from corpus.norms.notation import parse_chain
from corpus.reading.parse import parse_text

BODY = parse_text(
    "Gründe\nDer Kläger verlangt die Mietkaution zurück. Der Anspruch auf die Mietkaution ist nach § 551 BGB"
    " fällig. Die Verjährung des Ersatzanspruchs richtet sich nach § 548 Abs. 1 BGB. Die kurze Verjährung"
    " erfasst auch die fristlosen Kündigungen. Der Beklagte trägt nach § 91 ZPO die Kosten.",
    "decision",
).body


def keywords(most=3, **house):
    return [keyword.name for keyword in KeywordSuggester(**house).suggest(BODY, most)]


def field(court="", **house):
    return FieldSuggester(**house).suggest(BODY, court, (), 1)[0].name


def test_untrained_keywords_are_the_subject_and_not_the_parties():
    assert set(keywords(2)) == {"Mietkaution", "Verjährung"}


def test_a_keyword_loses_its_genitive_and_points_to_its_places():
    found = {keyword.name: keyword.places for keyword in KeywordSuggester().suggest(BODY, 10)}
    assert [BODY.text[start:end] for start, end in found["Ersatzanspruch"]] == ["Ersatzanspruchs"]


def test_the_thesaurus_gives_its_own_name_for_a_synonym():
    found = keywords(
        10, thesaurus=Vocabulary([Descriptor("Mietsicherheit", ("Mietkaution",)), Descriptor("Pacht")])
    )
    assert found[0] == "Mietsicherheit"
    assert not {"Mietkaution", "Pacht"} & set(found)


def test_keywords_follow_what_editors_removed_and_typed():
    found = keywords(feedback=[(["Mietkaution"], ["fristlose Kündigung", "Geheimwort"])] * 5)
    assert "fristlose Kündigung" in found
    assert not {"Mietkaution", "Geheimwort"} & set(found)


def test_the_default_field_goes_by_substantive_law():
    assert field() == "Miet- und Wohnungseigentumsrecht"
    assert field("LAG Köln") == "Arbeitsrecht"


def test_a_houses_field_works_untrained_by_its_name_or_its_norms():
    assert field(fields=Vocabulary([Descriptor("Strafrecht"), Descriptor("Mietrecht")])) == "Mietrecht"
    assert (
        field(fields=Vocabulary([Descriptor("A"), Descriptor("B", norms=tuple(parse_chain("§ 548 BGB")))]))
        == "B"
    )


def test_approvals_outweigh_the_list_but_one_slip_does_not():
    fields = [Descriptor("Mietrecht"), Descriptor("Wohnen")]
    approval = (parse_chain("§ 548 BGB, § 551 BGB"), ["Wohnen"])
    assert field(fields=Vocabulary(fields), feedback=[approval] * 3) == "Wohnen"
    assert field(fields=Vocabulary(fields), feedback=[approval, (approval[0], ["Mietrecht"])]) == "Mietrecht"
