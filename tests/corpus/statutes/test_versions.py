import datetime

import pytest
from django.urls import reverse

from corpus.norms.notation import parse_chain
from corpus.reading.sources import Source
from corpus.statutes.importing import import_statutes
from corpus.statutes.lookup import headings, missing
from corpus.statutes.models import Provision, StatuteVersion

(FIRST,) = parse_chain("§ 1 ZwergG")


@pytest.fixture
def store(db, law_xml):
    def store(heading, changed, published="", enacted="2001-01-01", more=""):
        xml = law_xml(heading=heading, enacted=enacted).decode()
        xml = xml.replace("Geändert 2024", f"Geändert durch Art. 1 G v. {changed} I 5")
        xml = xml.replace("<dokumente>", f'<dokumente builddate="{published}">')
        xml = xml.replace("</dokumente>", f"{more}</dokumente>")
        return import_statutes([Source("law.xml", xml.encode())], lambda failure: pytest.fail(str(failure)))

    return store


def provision(label, text="<P>Text.</P>"):
    wording = f"<textdaten><text><Content>{text}</Content></text></textdaten>"
    return f"<norm><metadaten><enbez>{label}</enbez></metadaten>{wording}</norm>"


def card(user, norm, date=""):
    return user.client.get(reverse("statutes:wording"), {"norm": norm, "date": date}).text


@pytest.mark.parametrize(
    ("day", "heading"),
    [
        ("2000-05-01", "Later law (2001): Alt"),
        ("2005-05-01", "Later wording (2010): Alt"),
        ("2011-05-01", "Alt"),
        ("2013-05-01", "Wording of 2010: Alt"),
        ("2019-05-01", "Later wording (2020): Neu"),
        ("2020-03-01", "Neu"),
    ],
)
def test_a_decision_is_shown_the_wording_nearest_to_its_date(store, day, heading):
    store("Neu", "1.3.2020", "20200401")
    store("Alt", "1.3.2010", "20120101")
    assert headings([FIRST], datetime.date.fromisoformat(day)) == {FIRST: heading}
    assert headings([FIRST]) == {FIRST: "Neu"}


def test_a_law_that_did_not_exist_yet_is_not_preferred_to_its_predecessor(store):
    store("Alt", "1.3.1995", "19950401", enacted="1994-07-08")
    store("Neu", "22.12.2004", "20050101", enacted="2004-12-22")
    assert headings([FIRST], datetime.date(2004, 11, 1))[FIRST].endswith("Alt")


def test_what_is_missing_goes_by_the_date(store):
    store("Alt", "1.3.2010", "20120101", more=provision("§ 9"))
    store("Neu", "1.3.2020", "20200401")
    norms = parse_chain("§ 9 ZwergG")
    assert not missing(norms, datetime.date(2011, 1, 1))
    assert missing(norms, datetime.date(2019, 1, 1)) == set(norms)
    assert headings(norms, datetime.date(2019, 1, 1)) == {norms[0]: "Later wording (2020)"}


def test_a_card_says_that_the_law_is_younger_than_the_decision(store, reader):
    store("Neu", "1.3.2020")
    assert "was enacted on" in card(reader, "§ 1 ZwergG", "2000-01-01")
    assert "was changed on" in card(reader, "§ 9 ZwergG", "2010-01-01")
    assert "after the decision" not in card(reader, "§ 1 ZwergG", "2021-01-01") + card(reader, "§ 1 ZwergG")


def test_a_rebuilt_file_with_the_same_wording_is_no_new_version(store):
    assert [store("Neu", "1.3.2020", day) for day in ("20200401", "20210401")] == [1, 0]
    assert StatuteVersion.objects.get().published == "2021-04-01"


def test_what_an_earlier_juver_imported_is_replaced_by_the_same_file(store):
    store("Neu", "1.3.2020")
    StatuteVersion.objects.update(needs_import=True)
    Provision.objects.update(heading="Falsch")
    assert store("Neu", "1.3.2020") == 1
    assert Provision.objects.get(place="§ 1").heading == "Neu"


@pytest.mark.parametrize(("label", "versions"), [("§ 5a", 2), ("§ 5ca", 1)])
def test_an_earlier_import_is_kept_unless_its_provisions_were_mixed_up(store, label, versions):
    store("Alt", "1.3.2010")
    StatuteVersion.objects.update(needs_import=True)
    store("Neu", "1.3.2020", more=provision(label))
    assert StatuteVersion.objects.count() == versions


def test_no_provision_replaces_another_or_is_dropped(store, reader):
    labels = ["§ 5ca", "§ 5cb", "Anlage 6", "Anlage 6 E", "Anlage (zu § 1)", "Präambel", "Inhaltsübersicht"]
    store("Neu", "1.3.2020", more="".join(map(provision, labels)) + provision("§ 5", "<P>Oder blau.</P>"))
    places = set(Provision.objects.values_list("place", flat=True))
    assert places == {"§ 1", "§ 5", "§ 5ca", "§ 5cb", "Anl. 6", "Anl. 6 E", "Anl.", "Präambel"}
    assert all(words in card(reader, "§ 5 ZwergG") for words in ("Mützen sind rot", "Oder blau"))
    assert "Text." in card(reader, "Präambel ZwergG")


def test_a_card_for_one_number_keeps_the_items_without_a_mark(store, reader):
    items = [("1.", "gräbt oder"), ("2.", "mäht"), ("", "und dadurch Zwerge gefährdet,")]
    listed = "".join(f"<DT>{mark}</DT><DD><LA>{words}</LA></DD>" for mark, words in items)
    store("Neu", "1.3.2020", more=provision("§ 9", f"<P>Wer <DL>{listed}</DL> haftet.</P>"))
    assert "und dadurch Zwerge gefährdet" in card(reader, "§ 9 Nr. 1 ZwergG")
