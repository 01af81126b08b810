"""What arrives in a document's place: half a web page, an error page, a server's one-line answer."""

import re
from dataclasses import replace

from corpus.reading.clauses import NAMED_DIVISION
from corpus.reading.document import FACTS, REASONS, TENOR, ParsedDocument
from corpus.reading.raw import RawDocument
from corpus.reading.sections import has_parts, section_opened_by
from corpus.text.messages import Message, Refusal
from corpus.text.patterns import is_closed, words

_PAGE_START = re.compile(r"<(?:html|body|!doctype\s+html)\b", re.IGNORECASE)
_PAGE_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_HEAD_END = re.compile(r"</head\s*>", re.IGNORECASE)
_LEGAL_WORDS = re.compile(
    r"§|\bArt(?:\.|ikel) ?\d|\d+/\d\d\b|ECLI:|Kläger|Beklagte|Angeklagte|Antragsteller"
    r"|[Vv]ertrag|AGB|bedingungen"
)
_STATUS = r"^\W*(?:(?:HTTP|Error|Fehler)[ :]*(?:Status |Error )?)?(?:40[0-9]|410|429|50[0-4])\b(?![.,]\d)"
_BARE_TITLE = r"^\W*(?:Error|Fehler|Fehlermeldung|Anmeldung|Anmelden|Login|Wartungsarbeiten)\W*$"
_IN_ENGLISH = (
    r"(?:access|permission) (?:is )?denied|forbidden|unauthori[sz]ed|not (?:be )?found|unavailable"
    r"|bad (?:gateway|request)|server error|error occurred|too many requests|time[d -]*out"
    r"|request (?:was )?(?:blocked|rejected)|just a moment|attention required|captcha|enable javascript"
)
_IN_GERMAN = (
    r"Zugriff (?:\w+ )?verweigert|Fehler (?:ist )?aufgetreten|Serverfehler|Sitzung (?:ist )?abgelaufen"
    r"|(?:Seite|Dokument|Datei|Dienst)\b.{0,50}nicht (?:mehr )?(?:gefunden|verfügbar|erreichbar|vorhanden)"
    r"|javascript .{0,40}aktivier|aktivier.{0,40}javascript"
    r"|(?:Seite|Dokument|Entscheidung|Portal)\b.{0,50}(?:nicht (?:gefunden|zur Verfügung)|existiert nicht)"
    r"|^(?:Wegen Wartungsarbeiten|(?:Sie haben )?keine (?:Berechtigung|Treffer))"
    r"|Sie sind nicht (?:berechtigt|angemeldet)|melden Sie sich (?:\w+ ){0,2}an\b|Anmeldung erforderlich"
)
_ERROR = re.compile("|".join((_STATUS, _BARE_TITLE, _IN_ENGLISH, _IN_GERMAN)), re.IGNORECASE)
_LONGEST_ERROR_PAGE = 3000
_TAIL = 100  # looking at the usual end first spares a search of the whole page
_OPENING_LINES = 4
_LONGEST_ERROR_LINE = 200
_SHORTEST_DOCUMENT = 500  # of a text that has no headings
_BINARY_ENDINGS = words("pdf docx odt xlsx zip")
_MARKUP_ENDINGS = words("doc rtf")  # Word also saves web pages under these
_IMPRINT_LAWS = words("TMG DDG RStV MStV DSGVO")  # which the foot of any page cites
_DATA_ENDINGS = words("csv tsv json jsonl")


def checked_page(raw: RawDocument, markup: str) -> RawDocument:
    """Refuses a whole web page that breaks off, or that has nothing of a legal text."""
    if not _PAGE_START.search(markup):
        return raw
    if not (markup[-_TAIL:].rstrip().endswith("</html>") or _PAGE_END.search(markup)):
        # HTML may leave out its end tags, but a page that closes its head closes its body too.
        end = markup.rstrip()
        if _HEAD_END.search(markup) or not (end.endswith(">") or is_closed(end)):
            raise Refusal(Message("This web page was cut off. Save it again once it has loaded."))
        notice = Message("This web page has no end tag, so it may have been cut off. Check its last lines.")
        raw = replace(raw, notices=(*raw.notices, notice))
    if not has_parts(raw.blocks) and not any(_LEGAL_WORDS.search(block.text) for block in raw.blocks):
        raise _no_decision()
    return raw


def checked_name(raw: RawDocument, ending: str) -> RawDocument:
    """A failed download leaves a page or a text under the name of the file that was wanted."""
    unfitting = _BINARY_ENDINGS | (_DATA_ENDINGS if raw.format == "html" else _MARKUP_ENDINGS)
    if not raw.blocks or ending not in unfitting:
        return raw
    if raw.format == "html":
        if not has_parts(raw.blocks):
            raise _no_decision()
        notice = Message("Despite its name, this file is a web page (HTML). It was read as one.")
    else:
        is_divided = has_parts(raw.blocks) or any(NAMED_DIVISION.match(block.text) for block in raw.blocks)
        if not is_divided and sum(len(block.text) for block in raw.blocks) < _SHORTEST_DOCUMENT:
            raise _error_page(raw.blocks[0].text)
        notice = Message("Despite its name, this file is plain text. It was read as such.")
    return replace(raw, notices=(*raw.notices, notice))


def refuse_error_page(document: ParsedDocument) -> None:
    """In any format, since such pages are also printed to PDF and scraped into rows."""
    body, head = document.body, document.metadata
    if len(body.text) > _LONGEST_ERROR_PAGE or document.chain or (head.docket and (head.court or head.date)):
        return
    if any(norm.law not in _IMPRINT_LAWS for norm in body.norms):
        return
    lines = body.text.split("\n")
    if document.kind == "contract" or any(
        section_opened_by(line) in (TENOR, FACTS, REASONS) for line in lines
    ):
        return
    for line in lines[:_OPENING_LINES]:
        if len(line) < _LONGEST_ERROR_LINE and _ERROR.search(line):
            raise _error_page(line)


def _no_decision() -> Refusal:
    return Refusal(Message("This is a web page (HTML) without a decision. Download the file again."))


def _error_page(line: str) -> Refusal:
    return Refusal(
        Message(
            "This is a message in place of the document: “%(words)s”. Download the file again.",
            {"words": line[:_LONGEST_ERROR_LINE]},
        )
    )
