"""The files in an e-mail (.eml, Outlook's .msg), and the frames of a saved web page (.mhtml)."""

import base64
import codecs
import email
import email.policy
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage
from typing import NamedTuple, cast

from olefile import OleFileIO

from corpus.reading import side_files, signatures
from corpus.reading.clauses import NAMED_DIVISION
from corpus.reading.decoding import encoding_of
from corpus.reading.document import FACTS, REASONS, TENOR
from corpus.reading.formats.markup import lines_of, parse_html
from corpus.reading.sections import announces_tenor, section_opened_by
from corpus.reading.sources import damaged
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import one_line

_NEXT_IN_MAILBOX = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CARDS = (".vcf", ".ics")
_PICTURES = (*signatures.IMAGES, b"GIF8")
_LARGEST_LOGO = 100_000  # bytes; a larger picture within the text may be a scan
_DEEPEST_FORWARD = 10

# The streams of an Outlook message, by the numbers of their properties in [MS-OXPROPS].
_STREAM, _ATTACHMENT = "__substg1.0_", "__attach_version1.0_"
_BODY, _HTML_BODY, _DATA, _FORWARDED = "1000", "10130102", "37010102", "3701000D"
_LONG_NAME, _SHORT_NAME, _CONTENT_ID = "3707", "3704", "3712"
_TEXT_TYPES = {"001F": "utf-16-le", "001E": "cp1252"}


class MailFile(NamedTuple):
    name: str
    data: bytes


def files_in_mail(data: bytes) -> list[MailFile] | None:
    """The attachments, and the text if it is a document itself. None if this is no e-mail."""
    with _refusing_damage():
        files = _all_files(data)
    if files is None:
        return None
    wanted = set(side_files.leave_out([file.name for file in files]))
    files = [file for file in files if file.name in wanted and not file.name.lower().endswith(_CARDS)]
    if not files:
        raise Refusal(Message("This e-mail has no attachment, and its text is no decision or contract."))
    return files


def saved_frames(data: bytes) -> list[bytes]:
    """The page's own HTML, then that of its frames."""
    with _refusing_damage():
        return [_content(part) for part in _parsed(data).walk() if part.get_content_type() == "text/html"]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # both libraries raise anything on damage, and one bad e-mail must not end a batch
        raise Refusal(damaged()) from None


def _all_files(data: bytes) -> list[MailFile] | None:
    if data.startswith(signatures.COMPOUND_FILE):
        with OleFileIO(io.BytesIO(data)) as storage:
            return list(_outlook_files(storage, [])) if storage.exists("__properties_version1.0") else None
    messages = [_parsed(part) for part in _NEXT_IN_MAILBOX.split(data) if part.strip()]
    return None if _is_saved_page(messages[0]) else [file for one in messages for file in _mime_files(one)]


def _parsed(data: bytes) -> EmailMessage:
    message = email.message_from_bytes(
        data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.default
    )
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise Refusal(damaged())
    return message


def _is_saved_page(message: EmailMessage) -> bool:
    is_page = message.get_content_type() == "multipart/related" or "Content-Location" in message
    return is_page and not any(header in message for header in ("To", "Received"))


def _content(part: EmailMessage) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _mime_files(message: EmailMessage) -> Iterator[MailFile]:
    texts: list[MailFile] = []
    for number, part in enumerate(message.walk(), 1):  # which also enters forwarded messages
        kind, name = part.get_content_type(), part.get_filename()
        if kind in _ENCRYPTED:
            raise Refusal(
                Message("This e-mail is encrypted or sealed. Save its attachments, and send those.")
            )
        if kind == "message/rfc822" and part.get("Content-Transfer-Encoding", "").lower() == "base64":
            # The standard forbids this, so the library takes the code for the forwarded message's text.
            code = str(cast(EmailMessage, part.get_payload(0)).get_payload())
            yield from _attachment(name or f"{number}.eml", base64.b64decode(code), is_embedded=False)
        if part.is_multipart() or kind.endswith("-signature"):
            continue
        if kind in ("text/plain", "text/html") and not name and not part.is_attachment():
            texts += _text_file(_text_of(part), is_html=kind == "text/html")
        elif name or not kind.startswith("text/") or part.is_attachment():
            is_embedded = "Content-ID" in part or part.get_content_disposition() == "inline"
            yield from _attachment(name or str(number), _content(part), is_embedded)
    yield from _without_second_form(texts)


def _text_of(part: EmailMessage) -> bytes:
    """In UTF-8 where the part names its character set."""
    try:
        return str(part.get_content()).encode() if part.get_content_charset() else _content(part)
    except LookupError:
        return _content(part)


def _without_second_form(texts: list[MailFile]) -> list[MailFile]:
    """Most e-mails say everything twice. HTML keeps the paragraphs apart."""
    return [text for text in texts if text.name.endswith(".html")] or texts


def _attachment(name: str, data: bytes, is_embedded: bool) -> Iterator[MailFile]:
    if not (is_embedded and data.startswith(_PICTURES) and len(data) < _LARGEST_LOGO):
        yield MailFile(one_line(re.split(r"[/\\]", name)[-1]), data)


def _text_file(data: bytes, is_html: bool) -> list[MailFile]:
    """The text of an e-mail counts where it has the parts of a decision, or a contract's clauses."""
    text = data.decode(encoding_of(data) or "latin-1")
    lines = [one_line(line) for line in (lines_of(parse_html(text)) if is_html else text).splitlines()]
    has_parts = any(
        section_opened_by(line) in (TENOR, FACTS, REASONS) or (line.endswith(":") and announces_tenor(line))
        for line in lines
    )
    clauses = sum(bool(NAMED_DIVISION.match(line)) and not line.startswith("Anlage") for line in lines)
    return [MailFile("text.html" if is_html else "text.txt", data)] if has_parts or clauses > 2 else []


def _outlook_files(storage: OleFileIO, message: list[str]) -> Iterator[MailFile]:
    def binary(folder: list[str], tag: str) -> bytes:
        path = [*folder, _STREAM + tag]
        if not storage.exists(path):
            return b""
        if len(content := storage.openstream(path).read()) < storage.get_size(path):  # olefile lets it pass
            raise Refusal(damaged())
        return cast(bytes, content)

    def text(folder: list[str], tag: str) -> str:
        forms = (binary(folder, tag + kind).decode(codec, "replace") for kind, codec in _TEXT_TYPES.items())
        return "".join(forms).rstrip("\0")

    if len(message) > 2 * _DEEPEST_FORWARD:
        raise Refusal(damaged())
    for folder in storage.listdir(streams=False, storages=True):
        if folder[:-1] != message or not folder[-1].startswith(_ATTACHMENT):
            continue
        if storage.exists(forwarded := [*folder, _STREAM + _FORWARDED]):
            yield from _outlook_files(storage, forwarded)
        else:
            name = text(folder, _LONG_NAME) or text(folder, _SHORT_NAME) or folder[-1][-2:]
            yield from _attachment(name, binary(folder, _DATA), bool(text(folder, _CONTENT_ID)))
    plain = _text_file(text(message, _BODY).encode(), is_html=False)
    yield from _without_second_form(plain + _text_file(binary(message, _HTML_BODY), is_html=True))
