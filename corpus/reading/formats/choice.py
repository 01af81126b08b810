"""Chooses the reader by a file's content. Its name only serves to explain a refusal."""

import html
import io
import math
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from charset_normalizer import from_bytes

from corpus.reading import limits, signatures
from corpus.reading.formats import chain_list, json_rows
from corpus.reading.formats.decision_xml import read_decisions
from corpus.reading.formats.docx import read_docx
from corpus.reading.formats.legaldocml import read_legaldocml
from corpus.reading.formats.markup import name_of, parse_xml
from corpus.reading.formats.text import text_blocks
from corpus.reading.formats.web import read_web_page
from corpus.reading.raw import RawDocument
from corpus.reading.sections import has_parts
from corpus.reading.sources import DAMAGE, Source, damaged
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import words

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_FIRST_TAG = re.compile(
    r"(?>(?:\s|<\?[^>]*>|<!--.*?-->)*)<(?:!DOCTYPE\s+)?([\w:-]+)", re.DOTALL | re.IGNORECASE
)
_HTML_TAGS = words("html head body meta title div p span h1 h2 h3 table main article section br b a ul ol")
_HTML_INSIDE = re.compile(r"</(?:p|div|html|b|i|em|strong|span|a)>|<br ?/?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_XML = re.compile(r"</|/>|<[?!]")  # a draft contract may open with a placeholder: "<Name des Vermieters>"
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_file(source: Source, threads: int) -> Sequence[RawDocument | chain_list.Listed]:
    data = source.data
    if signatures.is_paged(data):
        from corpus.reading.paged.read import read_paged  # loads PDFium and the image libraries

        return [read_paged(data, threads)]
    if data.startswith(signatures.ZIP):
        return _read_office_file(source)
    if data.startswith(_OLD_OFFICE) and _ENCRYPTED_OFFICE in data:
        raise Refusal(Message("This document is protected by a password. Save it without one."))
    if data.startswith((_OLD_OFFICE, b"{\\rtf")):
        raise _other_office_format()
    limits.check_size(len(data), limits.MARKUP_BYTES)
    text = _decoded(data, source.name)
    first_tag = _FIRST_TAG.match(text, 0, 20_000)
    is_html = first_tag is not None and first_tag[1].lower() in _HTML_TAGS
    if first_tag and not is_html and _XML.search(text):
        root = parse_xml(text.encode(), "utf-8")  # files that were saved anew declare their old encoding
        return [read_legaldocml(root)] if name_of(root) == "akomantoso" else read_decisions(root)
    return _read_text(text, source.name, is_markup=is_html)


def _decoded(data: bytes, name: str) -> str:
    # By order rather than by the library's ranking, to which a short text full of § looks like a mess.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=""))
    if data.strip() and (not text or len(_BINARY.findall(text, 0, 4000)) > min(len(text), 4000) / 50):
        if name.lower().endswith(".csv"):
            raise chain_list.garbled()
        raise Refusal(Message("This is not a kind of file that Juver reads."))
    return text


def _read_text(text: str, name: str, is_markup: bool) -> Sequence[RawDocument | chain_list.Listed]:
    ending = name.rpartition(".")[2].lower()
    if _JSON.match(text):
        return [json_rows.read_row(row) for row in json_rows.load_rows(text)]
    if not is_markup and (chains := chain_list.read_csv(text, name)):
        return chains
    if is_markup or _HTML_INSIDE.search(text, 0, 2000):
        raw = read_web_page(text)
    else:
        raw = RawDocument(
            "text", tuple(text_blocks(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))
        )
    if raw.blocks and ending in ("pdf", "docx", "xlsx", "zip", "csv", "tsv", "jsonl", "json"):
        return [_misnamed(raw, ending)]
    return [raw]


def _misnamed(raw: RawDocument, ending: str) -> RawDocument:
    """A failed download leaves an error page under the name of the file that was wanted."""
    if raw.format == "html":
        if not has_parts(raw.blocks):
            raise Refusal(Message("This is a web page (HTML) without a decision. Download the file again."))
        notice = Message("Despite its name, this file is a web page (HTML). It was read as one.")
        return replace(raw, notices=(*raw.notices, notice))
    if ending in ("csv", "tsv") and not has_parts(raw.blocks):
        raise chain_list.no_chain_list()
    if ending in ("json", "jsonl") and not has_parts(raw.blocks):
        raise json_rows.not_json()
    return raw


def _read_office_file(source: Source) -> Sequence[RawDocument | chain_list.Listed]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            markup = (part for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
            limits.check_size(sum(part.file_size for part in markup), limits.MARKUP_BYTES)
            for name in archive.namelist():
                if re.fullmatch(r"word/document\d*\.xml", name):
                    return [read_docx(archive, name)]
                if name == "xl/workbook.xml":
                    return chain_list.read_workbook(source.data, source.name)
    except DAMAGE:
        raise Refusal(damaged()) from None
    raise _other_office_format()


def _other_office_format() -> Refusal:
    return Refusal(Message("This office format is not read. Save the file as DOCX, XLSX or PDF."))
