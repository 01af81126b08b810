import re

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Collection, Document
from corpus.statutes.models import StatuteVersion
from tests.real_data import needs_real_data
from tools.data import DATA

pytestmark = pytest.mark.django_db
DECISIONS = [("BFH X. Senat", "20210304"), ("BFH I. Senat", "20191231"), ("BGH 9. Zivilsenat", "20220101")]


@pytest.fixture
def laws(server, law_xml, zipped):
    titles = {"ao": "Abgabenordnung", "zpo": "Zivilprozessordnung"}
    items = "".join(
        f"<item><title>{title}</title><link>{server.url}/{name}/xml.zip</link></item>"
        for name, title in titles.items()
    )
    server.files["/gii-toc.xml"] = f"<items>{items}</items>".encode()
    for name in titles:
        server.files[f"/{name}/xml.zip"] = zipped({"law.xml": law_xml(name.upper()), "figure.gif": b"GIF89a"})
    return server


@pytest.fixture
def decisions(server, zipped):
    items = ""
    for number, (court, date) in enumerate(DECISIONS):
        items += f"<item><gericht>{court}</gericht><entsch-datum>{date}</entsch-datum>"
        items += f"<link>{server.url}/{number}.zip</link></item>"
        text = f"Tenor\nDie Revision Nummer {number} wird zurückgewiesen.\nGründe\nEs gilt § 126 FGO."
        server.files[f"/{number}.zip"] = zipped({"decision.txt": text})
    server.files["/rii-toc.xml"] = f"<items>{items}</items>".encode()
    return server


def stored_laws():
    return list(StatuteVersion.objects.values_list("law", flat=True))


def test_all_laws_are_fetched_with_a_pause_before_each(laws):
    call_command("fetch", "statutes")
    assert stored_laws() == ["AO", "ZPO"]
    assert [wait > 0.1 for wait in laws.waits] == [False, True, True]


def test_only_the_named_laws_are_fetched(laws):
    call_command("fetch", "statutes", "zpo")
    assert laws.asked == ["/gii-toc.xml", "/zpo/xml.zip"]


def test_a_refusal_ends_the_run_and_the_next_one_goes_on(laws):
    laws.files["/zpo/xml.zip"] = [(403, {}), laws.files["/zpo/xml.zip"]]
    with pytest.raises(CommandError, match="403"):
        call_command("fetch", "statutes")
    call_command("fetch", "statutes")
    assert stored_laws() == ["AO", "ZPO"]
    assert laws.asked.count("/ao/xml.zip") == 1


def test_a_busy_portal_is_left_alone_for_as_long_as_it_asks(laws):
    laws.files["/ao/xml.zip"] = [(429, {"Retry-After": "90"}), laws.files["/ao/xml.zip"]]
    call_command("fetch", "statutes")
    assert max(laws.waits) > 89
    assert stored_laws() == ["AO", "ZPO"]


def test_a_download_that_breaks_off_is_repeated(laws):
    laws.files["/ao/xml.zip"] = [(200, {"Content-Length": 99}), laws.files["/ao/xml.zip"]]
    call_command("fetch", "statutes")
    assert stored_laws() == ["AO", "ZPO"]


@pytest.mark.parametrize("answer", [(404, {}), b"PK\x03\x04 cut off"])
def test_a_bad_file_is_reported_and_tried_again_next_time(laws, answer, capsys):
    laws.files["/ao/xml.zip"] = [answer, laws.files["/ao/xml.zip"]]
    with pytest.raises(CommandError):
        call_command("fetch", "statutes")
    assert "ao/xml.zip: " in capsys.readouterr().err
    assert stored_laws() == ["ZPO"]
    call_command("fetch", "statutes")
    assert stored_laws() == ["AO", "ZPO"]


def test_a_redirect_to_another_host_name_is_not_followed(laws):
    laws.files["/ao/xml.zip"] = (302, {"Location": f"http://localhost:{laws.server_port}/elsewhere"})
    with pytest.raises(CommandError, match="302"):
        call_command("fetch", "statutes")
    assert "/elsewhere" not in laws.asked


def test_a_page_that_is_no_table_of_contents_is_refused(server):
    server.files["/gii-toc.xml"] = b"<html>Wartung</html>"
    with pytest.raises(CommandError, match="no table of contents"):
        call_command("fetch", "statutes")


def test_decisions_are_chosen_by_court_and_year_and_fetched_once(decisions):
    for _ in range(2):
        call_command("fetch", "decisions", "--court", "BFH", "--since", "2020")
    assert [document.collection.name for document in Document.objects.all()] == ["BFH"]
    assert decisions.asked == ["/rii-toc.xml", "/0.zip", "/rii-toc.xml"]


def test_decisions_that_arrived_before_a_refusal_are_kept(decisions):
    decisions.files["/1.zip"] = (403, {})
    with pytest.raises(CommandError):
        call_command("fetch", "decisions", "--court", "BFH")
    assert Document.objects.count() == 1


def test_an_unknown_court_is_answered_with_the_known_ones(decisions):
    with pytest.raises(CommandError, match="only BFH, BGH"):
        call_command("fetch", "decisions", "--court", "BHF")
    assert not Collection.objects.exists()


def mirrored(server, name):
    """A real table of contents, with its links turned to the local server."""
    return re.sub(
        rb"<link>https?://[^/]+", f"<link>{server.url}".encode(), (DATA / "files/portal" / name).read_bytes()
    )


@needs_real_data
def test_the_portals_own_files_are_understood(server, zipped):
    server.files["/gii-toc.xml"] = mirrored(server, "gii-toc.xml")
    server.files["/gg/xml.zip"] = (DATA / "files/portal/gg.zip").read_bytes()
    server.files["/rii-toc.xml"] = mirrored(server, "rii_toc_sample.xml")
    decision = next(
        path for path in sorted((DATA / "files/xml").iterdir()) if b"<doknr>" in path.read_bytes()
    )
    server.files["/jportal/docs/bsjrs/jb-KVRE000012542.zip"] = zipped({decision.name: decision.read_bytes()})
    call_command("fetch", "statutes", "GG")
    call_command("fetch", "decisions", "--court", "BVerfG", "--since", "2020")
    assert StatuteVersion.objects.get().provisions.filter(place="Art. 3").exists()
    assert Document.objects.get().docket


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("EntgFG", "Gesetz über die Zahlung des Arbeitsentgelts an Feiertagen und im Krankheitsfall"),
        ("XyzG", "Neu"),
    ],
)
def test_a_law_is_found_by_any_of_its_names_or_by_its_folder(server, law_xml, zipped, name, title):
    link = f"<link>{server.url}/xyzg/xml.zip</link>"
    server.files["/gii-toc.xml"] = f"<items><item><title>{title}</title>{link}</item></items>".encode()
    server.files["/xyzg/xml.zip"] = zipped({"law.xml": law_xml(name)})
    call_command("fetch", "statutes", name)
    assert len(stored_laws()) == 1
