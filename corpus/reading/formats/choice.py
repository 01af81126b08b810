"""Chooses the reader by a file's content. Its name only serves to explain a refusal."""

import html
import io
import re
import zipfile
from collections.abc import Sequence

from corpus.reading import failed_downloads, limits, signatures
from corpus.reading.decoding import encoding_of
from corpus.reading.formats import chain_list, json_rows, tables
from corpus.reading.formats.decision_xml import read_decision
from corpus.reading.formats.docx import read_docx
from corpus.reading.formats.legaldocml import read_legaldocml
from corpus.reading.formats.odt import read_odt
from corpus.reading.formats.rtf import read_rtf
from corpus.reading.formats.text import text_blocks
from corpus.reading.formats.web import read_web_page
from corpus.reading.formats.xml import name_of, parse_xml
from corpus.reading.raw import RawDocument
from corpus.reading.sections import has_parts
from corpus.reading.sources import DAMAGE, Source, damaged
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import words

Found = RawDocument | Sequence[chain_list.Listed]

_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_FIRST_TAG = re.compile(
    r"(?>(?:\s|<\?[^>]*>|<!--.*?-->)*)<(?:!DOCTYPE\s+)?([\w:-]+)", re.DOTALL | re.IGNORECASE
)
_HTML_TAGS = words("html head body meta title div p span h1 h2 h3 table main article section br b a ul ol")
_HTML_INSIDE = re.compile(r"</(?:p|div|html|b|i|em|strong|span|a)>|<br ?/?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_XML = re.compile(r"</|/>|<[?!]")  # a draft contract may open with a placeholder: "<Name des Vermieters>"
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_file(source: Source, threads: int) -> Found:
    data = source.data
    if signatures.is_paged(data):
        from corpus.reading.paged.read import read_paged  # loads PDFium and the image libraries

        return read_paged(data, threads)
    if data.startswith(signatures.ZIP):
        return _read_office_file(source)
    if data.startswith(signatures.COMPOUND_FILE):
        return _read_old_office_file(source)
    limits.check_size(len(data), limits.MARKUP_BYTES)
    if _RTF.match(data):
        return read_rtf(data)
    if signatures.is_mime(data):
        return _read_saved_page(source)
    text = _decoded(data, source.name)
    first_tag = _FIRST_TAG.match(text, 0, 20_000)
    is_html = first_tag is not None and first_tag[1].lower() in _HTML_TAGS
    if first_tag and not is_html and _XML.search(text):
        root = parse_xml(text.encode(), "utf-8")  # files that were saved anew declare their old encoding
        return read_legaldocml(root) if name_of(root) == "akomantoso" else read_decision(root)
    return _read_text(text, source.name, is_markup=is_html)


def _decoded(data: bytes, name: str) -> str:
    text = data.decode(encoding) if (encoding := encoding_of(data)) else ""
    if data.strip() and (not text or len(_BINARY.findall(text, 0, 4000)) > min(len(text), 4000) / 50):
        if name.lower().endswith(".csv"):
            raise tables.garbled()
        raise Refusal(Message("This is not a kind of file that Juver reads."))
    return text


def _read_text(text: str, name: str, is_markup: bool) -> Found:
    if _JSON.match(text):
        return json_rows.read_row(json_rows.load_row(text))
    if not is_markup and (chains := chain_list.read_csv(text, name)):
        return chains
    if is_markup or _HTML_INSIDE.search(text, 0, 2000):
        raw = failed_downloads.checked_page(read_web_page(text), text)
    else:
        raw = RawDocument(
            "text", tuple(text_blocks(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))
        )
    ending = name.rpartition(".")[2].lower()
    if raw.format == "text" and raw.blocks:
        if ending in ("csv", "tsv") and not has_parts(raw.blocks):
            raise chain_list.no_chain_list()
        if ending in ("json", "jsonl") and not has_parts(raw.blocks):
            raise json_rows.not_json()
    return failed_downloads.checked_name(raw, ending)


def _read_saved_page(source: Source) -> RawDocument:
    from corpus.reading.mail import saved_frames  # loads the mail libraries

    frames = [_decoded(frame, source.name) for frame in saved_frames(source.data)] or [""]
    pages = [(read_web_page(text), text) for text in frames]
    return failed_downloads.checked_page(
        *next((page for page in pages if has_parts(page[0].blocks)), pages[0])
    )


def _read_office_file(source: Source) -> Found:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            markup = (part for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
            limits.check_size(sum(part.file_size for part in markup), limits.MARKUP_BYTES)
            for name in archive.namelist():
                if re.fullmatch(r"word/document\d*\.xml", name):
                    return read_docx(archive, name)
                if name == "xl/workbook.xml":
                    return chain_list.read_workbook(source.data, source.name)
                if name == "mimetype" and b"opendocument.text" in archive.open(name).read(100):
                    return read_odt(archive)
    except DAMAGE:
        raise Refusal(damaged()) from None
    raise _other_office_format()


def _read_old_office_file(source: Source) -> Found:
    from corpus.reading.formats.doc import as_docx, is_word_file  # loads olefile

    if not is_word_file(source.data):
        raise _other_office_format()
    return _read_office_file(Source(source.name, as_docx(source.data)))


def _other_office_format() -> Refusal:
    return Refusal(Message("This office format is not read. Save the file as DOCX, XLSX or PDF."))
