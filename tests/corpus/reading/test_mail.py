import io
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.reading.document import Failure
from corpus.reading.sources import count_sources, expand
from tests.corpus.reading.compound_files import compound_file
from tests.corpus.reading.files import DECISION, read, refusal, zipped

LOGO = b"\x89PNG\r\n\x1a\n" + bytes(50)
PAGE = "<html><body><h2>Gründe</h2><p>Die Klägerin zahlt.</p></body></html>"


def mail(text="Anbei die Entscheidung.", html=None, **attachments):
    message = EmailMessage()
    message["From"], message["To"] = "gericht@example.org", "verlag@example.org"
    message.set_content(text, charset="iso-8859-1")
    if html:
        message.add_alternative(html, subtype="html")
    for name, data in attachments.items():
        embedded = {"cid": "<logo>"} if data == LOGO else {}
        message.add_attachment(
            data, "application", "octet-stream", filename=name.replace("_", "."), **embedded
        )
    return message


def unpacked(data, name="m"):
    found = list(expand(name, io.BytesIO(bytes(data))))
    assert count_sources(name, io.BytesIO(bytes(data))) == len(found)
    return {s.source: str(s.cause) for s in found if isinstance(s, Failure)} or {
        s.name: s.data for s in found
    }


def test_an_email_gives_its_attachments_without_cover_note_logo_card_and_signature():
    archive = zipped({"b.txt": b"zwei"})
    message = mail(Urteil_txt=b"eins", a_zip=archive, logo_png=LOGO, karte_vcf=b"x", smime_p7s=b"0")
    assert unpacked(message) == {"m/Urteil.txt": b"eins", "m/a.zip/b.txt": b"zwei"}


def test_a_forwarded_email_and_a_mailbox_are_opened():
    outer = mail()
    outer.add_attachment(mail(a_txt=b"eins"))
    assert unpacked(outer) == {"m/a.txt": b"eins"}
    separator = b"From - Mon May 03 10:00:00 2021\n"
    assert list(unpacked(separator + bytes(outer) + b"\n" + separator + bytes(mail(b_txt=b"2")))) == [
        "m/a.txt",
        "m/b.txt",
    ]


def test_the_text_of_an_email_is_read_once_if_it_is_a_decision():
    assert unpacked(mail(DECISION)) == {"m/text.txt": DECISION.encode() + b"\n"}
    assert list(unpacked(mail(DECISION, PAGE))) == ["m/text.html"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (mail(), "no attachment"),
        (bytes(mail(a_txt=b"eins" * 99))[:-200], "cut off"),
        (b"From: a@example.org\nContent-Type: application/pkcs7-mime\n\nMIAG", "encrypted"),
    ],
    ids=["cover note", "cut", "encrypted"],
)
def test_an_email_without_a_document_is_refused_by_cause(data, cause):
    assert cause in unpacked(data)["m"]


def attachment(name, data):
    return {"__substg1.0_3707001F": name.encode("utf-16-le"), "__substg1.0_37010102": data}


OUTLOOK = {
    "__properties_version1.0": bytes(32),
    "__substg1.0_1000001F": "Anbei.".encode("utf-16-le"),
    "__attach_version1.0_#00000000": attachment("Gründe.txt", b"eins"),
    "__attach_version1.0_#00000001": {
        "__substg1.0_3701000D": {"__attach_version1.0_#00000000": attachment("b.txt", b"zwei")}
    },
}


def test_an_outlook_message_gives_its_attachments_and_those_of_a_forwarded_one():
    assert unpacked(compound_file(OUTLOOK)) == {"m/Gründe.txt": b"eins", "m/b.txt": b"zwei"}
    assert "damaged" in unpacked(compound_file(OUTLOOK)[:700])["m"]


def test_a_saved_web_page_stays_whole_and_is_read_from_the_frame_with_the_decision():
    saved = EmailMessage()
    saved.set_content("<html><body><iframe src='cid:1'></iframe></body></html>", subtype="html")
    saved.add_related(PAGE, subtype="html", cte="quoted-printable")
    assert unpacked(saved) == {"m": bytes(saved)}
    assert read(bytes(saved)).body.text == "Gründe\nDie Klägerin zahlt."
    assert "cut off" in refusal(bytes(saved)[:-70])


def test_a_text_that_opens_with_labels_is_no_email():
    text = f"Gericht: BGH\nDatum: 3.5.2021\n{DECISION}".encode()
    assert unpacked(text) == {"m": text}


def test_a_bea_message_gives_only_its_documents():
    side = "xjustiz_nachricht.xml vhn.xml vhn.xml.p7s a.pdf.p7s 77.xml 77_export.html Nachrichtentext.pdf"
    members = dict.fromkeys([*side.split(), "77_BusinessCard.html", "77_VerificationReport.html"], b"x")
    assert list(unpacked(zipped({**members, "a.pdf": b"x", "other/77.xml": b"x"}))) == [
        "m/a.pdf",
        "m/other/77.xml",
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from([bytes(mail(a_txt=b"eins")), compound_file(OUTLOOK)]),
    st.integers(0),
    st.binary(max_size=2),
)
def test_no_damage_to_an_email_raises_an_error(data, at, damage):
    at %= len(data)
    assert list(expand("m", io.BytesIO(data[:at] + damage + data[at + 1 :])))


def test_a_forwarded_email_in_base64_is_opened_and_an_inline_logo_passed_over():
    inner = mail(a_txt=b"eins")
    inner.add_attachment(LOGO, "image", "png", filename="image001.png", disposition="inline")
    outer = mail(fw_eml=bytes(inner))
    data = bytes(outer).replace(b"application/octet-stream", b"message/rfc822")
    assert unpacked(data) == {"m/fw.eml/a.txt": b"eins"}
