import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from corpus.norms.statute import read_statute
from corpus.statutes.models import Provision, StatuteVersion
from corpus.text.messages import Refusal


def test_a_law_is_read_by_absatz_with_its_lists(law_xml):
    statute = read_statute(law_xml("ZPOEG"))
    first = statute.provisions[0]
    assert (statute.law, statute.status, first.division) == ("EGZPO", "Geändert 2024", "Haltung")
    assert [number for number, _ in first.subsections] == ["1", "2"]
    assert first.subsections[1].text.split("\n") == [
        "¹Wer sie stört, haftet. ²Störer ist, wer",
        "\t1. sie versetzt oder",
        "\t2. sie bemalt, und zwar",
        "\t\ta) rot,",
        "\t\tb) blau.",
    ]
    assert [provision.path[0].number for provision in statute.in_force()] == ["1", "5"]


def test_an_entity_is_never_expanded(law_xml, tmp_path):
    (tmp_path / "outside").write_text("Geheimnis")
    doctype = f'[<!ENTITY outside SYSTEM "{(tmp_path / "outside").as_uri()}">]'.encode()
    xml = law_xml(heading="A&outside;").replace(b'SYSTEM "gii-norm.dtd"', doctype)
    assert read_statute(xml).provisions[0].heading == "A"


@pytest.mark.parametrize(
    ("xml", "cause"), [(b"<dokumente><norm>", "damaged"), (b"<html/>", "not a law"), (b"", "damaged")]
)
def test_other_files_are_refused_with_the_cause(xml, cause):
    with pytest.raises(Refusal, match=cause):
        read_statute(xml)


def test_a_bad_file_does_not_stop_the_folder(db, law_xml, zipped, tmp_path, capsys):
    folder = tmp_path / "laws"
    folder.mkdir()
    (folder / "a.xml").write_bytes(b"<html/>")
    (folder / "b.zip").write_bytes(zipped({"law.xml": law_xml()}))
    with pytest.raises(CommandError):
        call_command("statutes", str(folder))
    assert "a.xml: This is not a law" in capsys.readouterr().err
    assert StatuteVersion.objects.get().provision_count == 2


@pytest.mark.parametrize(
    ("enacted", "heading"), [("2001-01-01", "Neu"), ("1990-01-01", "Aufstellung im Garten")]
)
def test_a_new_text_becomes_current_but_a_predecessor_does_not(imported, law_xml, tmp_path, enacted, heading):
    (tmp_path / "law.xml").write_bytes(law_xml(heading="Neu", enacted=enacted))
    call_command("statutes", str(tmp_path / "law.xml"))
    assert Provision.objects.get(place="§ 1", version__is_current=True).heading == heading
    assert Provision.objects.filter(place="§ 1").count() == 2


def test_an_admin_imports_in_the_background_and_sees_what_failed(admin, law_xml, zipped, run_jobs):
    file = SimpleUploadedFile("laws.zip", zipped({"law.xml": law_xml(), "notes.xml": b"<x/>"}))
    admin.client.post(reverse("statutes:upload"), {"file": file})
    assert not StatuteVersion.objects.exists()
    run_jobs()
    page = admin.client.get(reverse("statutes:list"), {"q": "zwerg"}).text
    assert "Gesetz über Gartenzwerge" in page
    assert "laws.zip/notes.xml" in page


def test_an_editor_sees_the_laws_but_cannot_import(editor, imported, law_xml):
    assert "ZwergG" in editor.client.get(reverse("statutes:list")).text
    file = SimpleUploadedFile("law.xml", law_xml())
    assert editor.client.post(reverse("statutes:upload"), {"file": file}).status_code == 403


def test_subsections_keep_their_order_and_those_repealed_together_have_no_wording(law_xml):
    paragraphs = ["(1) Eins.", "(2) bis (4) (weggefallen)", "(5) Fünf.", "Teil B", "(1) Von vorn."]
    content = "".join(f"<P>{text}</P>" for text in paragraphs)
    law = read_statute(law_xml().replace("<P>Mützen sind rot.</P>".encode(), content.encode()))
    assert law.provisions[-1].subsections == (("1", "Eins."), ("5", "Fünf.\nTeil B\n(1) Von vorn."))
