"""Word documents as they would print: with their automatic numbers, and with tracked changes accepted."""

import zipfile
from collections.abc import Iterator

from lxml import etree

from corpus.reading.formats.docx_styles import WordLists, WordStyles, integer, is_on, setting_of
from corpus.reading.formats.printout import TRACKED, Look, Printout, Run, blank
from corpus.reading.formats.xml import Element, name_of, parse_xml, text_of
from corpus.reading.raw import Block, RawDocument
from corpus.reading.symbols import TICKED, UNTICKED
from corpus.text.messages import Message

_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "nobreakhyphen": "-", "softhyphen": "\xad"}
_TAKEN_AWAY = ("{*}del", "{*}moveFrom")
_FORMULA_SIGNS = {"{*}num": ("(", ")"), "{*}den": ("/(", ")"), "{*}sup": ("^(", ")"), "{*}sub": ("_(", ")")}
_JOINED = "joined"  # set on a paragraph whose mark was deleted
_EMBEDDED = Message("This document embeds another, which was not read. Open it in Word and save it again.")


def read_docx(archive: zipfile.ZipFile, main_part: str) -> RawDocument:
    def part(name: str) -> Element:
        return parse_xml(archive.read(name)) if name in archive.namelist() else etree.Element("none")

    document = part(main_part)
    notes = {f"{kind}reference": part(f"word/{kind}s.xml") for kind in ("footnote", "endnote")}
    reader = _BodyReader(part("word/styles.xml"), part("word/numbering.xml"), notes)
    if any(_has(text, "{*}ins", *_TAKEN_AWAY) for text in (document, *notes.values())):
        reader.printout.notices.append(TRACKED)
    if _has(document, "{*}altChunk"):
        reader.printout.notices.append(_EMBEDDED)
    for text in (document, *notes.values()):
        _accept_changes(text)
        _tick_boxes(text)
        _bracket_placeholders(text)
        _spell_out_formulas(text)
    return reader.printout.document("docx", reader.blocks(document))


def _has(element: Element, *tags: str) -> bool:
    return next(element.iter(*tags), None) is not None


def _accept_changes(text: Element) -> None:
    # Fallback repeats a text box for old programs; the others hold the formatting before a change.
    etree.strip_elements(text, "{*}Fallback", "{*}pPrChange", "{*}rPrChange")
    for change in list(text.iter(*_TAKEN_AWAY)):
        match list(change.iterancestors())[:3]:
            case [properties, _, paragraph] if name_of(properties) == "rpr" and name_of(paragraph) == "p":
                paragraph.set(_JOINED, "")
            case [properties, row, *_] if name_of(properties) == "trpr":
                row.clear()
    etree.strip_elements(text, *_TAKEN_AWAY)


def _tick_boxes(text: Element) -> None:
    """A template may choose any sign for a check box, in any font."""
    for box in text.findall(".//{*}sdtPr/{*}checkbox"):
        for content in box.iterfind("../../{*}sdtContent"):
            shown = "".join(piece.text or "" for piece in content.iter("{*}t"))
            if len(shown.strip()) > 1 or shown.strip() in (TICKED, UNTICKED):
                continue
            etree.strip_elements(content, "{*}t", "{*}sym")
            _new_text(content).text = TICKED if is_on(box.find("{*}checked")) else UNTICKED


def _new_text(content: Element) -> Element:
    if (run := content.find(".//{*}r")) is None:
        run = etree.SubElement(next(content.iter("{*}p"), content), "r")
    return etree.SubElement(run, "t")


def _spell_out_formulas(text: Element) -> None:
    """On one line, a fraction's numerator would run into its denominator."""
    for part in (part for formula in text.iter("{*}oMath") for part in formula.iter(*_FORMULA_SIGNS)):
        if pieces := part.findall(".//{*}t"):
            opening, closing = _FORMULA_SIGNS[f"{{*}}{name_of(part)}"]
            pieces[0].text = opening + (pieces[0].text or "")
            pieces[-1].text = (pieces[-1].text or "") + closing


def _bracket_placeholders(text: Element) -> None:
    """A content control that no one has filled in reads as its prompt in brackets: "[Name]"."""
    for control in list(text.iter("{*}sdt")):
        texts, is_prompt = control.findall(".//{*}t"), is_on(control.find("{*}sdtPr/{*}showingPlcHdr"))
        shown = "".join(piece.text or "" for piece in texts)
        title = setting_of(control, "{*}sdtPr/{*}alias") or setting_of(control, "{*}sdtPr/{*}tag") or ""
        is_empty = not shown.strip() and not _has(
            control, "{*}sym", "{*}drawing", "{*}fldChar", "{*}docPartObj"
        )
        if (is_prompt or is_empty) and (content := control.find("{*}sdtContent")) is not None:
            for piece in texts:
                piece.text = ""
            (texts[0] if texts else _new_text(content)).text = blank(shown.strip() or title)


class _BodyReader:
    def __init__(self, styles: Element, numbering: Element, notes: dict[str, Element]) -> None:
        self.styles, self.lists, self.printout = WordStyles(styles), WordLists(numbering), Printout()
        self.notes = {(kind, setting_of(note, name="id")): note for kind in notes for note in notes[kind]}
        self.fields: list[bool] = []  # for each open field, whether its result has begun

    def blocks(self, container: Element) -> list[Block]:
        blocks: list[Block] = []
        runs: list[Run] = []  # of the paragraphs that join the next
        for element in _paragraphs_and_rows(container):
            if name_of(element) == "tr":
                blocks += self.printout.paragraph(runs) + self.printout.row(map(self.blocks, _cells(element)))
                runs = []
                continue
            boxes = element.findall(".//{*}txbxContent")
            etree.strip_elements(element, "{*}txbxContent")
            style = setting_of(element, "{*}pPr/{*}pStyle")
            runs += self._runs(element, style)
            boxed = [box for box in boxes if not text_of(box).isdecimal()]
            for number in (box for box in boxes if box not in boxed):
                blocks += self.printout.paragraph([Run(text_of(number))], framed=True)
            if (
                _JOINED not in element.attrib
                and not self.styles.look(element.find("{*}pPr/{*}rPr"), style).hidden
            ):
                blocks += self._paragraph(element, style, runs)
                runs = []
            blocks += [block for box in boxed for block in self.blocks(box)]
        return blocks + self.printout.paragraph(runs)

    def _paragraph(self, paragraph: Element, style: str | None, runs: list[Run]) -> list[Block]:
        styles = self.styles.lineage(style)
        settings = [found for source in (paragraph, *styles) if (found := source.find("{*}pPr")) is not None]
        framed = any(setting.find("{*}framePr") is not None for setting in settings)
        return self.printout.paragraph(
            runs, self.lists.label(settings, styles), self.styles.names(style), framed
        )

    def _runs(self, paragraph: Element, style: str | None) -> Iterator[Run]:
        self.fields = []  # a field that is never closed must not swallow the rest of the document
        for run in paragraph.iter("{*}r"):
            look = self.styles.look(run.find("{*}rPr"), style)
            for piece in run:
                name = name_of(piece)
                if name == "fldchar":
                    yield Run(self._field_mark(piece), look._replace(font=""))
                elif all(self.fields):  # what stands in a field's instruction is not printed
                    yield self._piece(piece, name, look)

    def _piece(self, piece: Element, name: str, look: Look) -> Run:
        if name == "t":
            return Run((piece.text or "").replace("\n", " "), look)
        if name == "sym":
            code = int(setting_of(piece, name="char") or "20", 16) & 0xFFFF
            return Run(chr(code), look._replace(font=setting_of(piece, name="font") or ""))
        note = self.notes.pop((name, setting_of(piece, name="id")), None)
        if note is not None and not look.hidden:
            return self.printout.note(self.blocks(note))
        return Run(_SIGNS.get(name, ""), look._replace(font=""))

    def _field_mark(self, mark: Element) -> str:
        """A check box or a drop-down list has its value here, and not in the text."""
        kind = setting_of(mark, name="fldCharType")
        if kind == "begin":
            is_printed = all(self.fields)
            self.fields.append(False)
            return _chosen(mark) if is_printed else ""
        self.fields[-1:] = [True] if kind == "separate" else []
        return ""


def _chosen(mark: Element) -> str:
    if (box := mark.find("{*}ffData/{*}checkBox")) is not None:
        states = (*box.iterfind("{*}checked"), box.find("{*}default"))
        return TICKED if is_on(states[0]) else UNTICKED
    if (choices := mark.find("{*}ffData/{*}ddList")) is not None:
        at = integer(setting_of(choices, "{*}result") or setting_of(choices, "{*}default"), 0)
        return "".join(setting_of(entry) or "" for entry in choices.findall("{*}listEntry")[at : at + 1])
    return ""


def _paragraphs_and_rows(container: Element) -> Iterator[Element]:
    for child in container:
        if name_of(child) in ("p", "tr"):
            yield child
        else:
            yield from _paragraphs_and_rows(child)


def _cells(row: Element) -> Iterator[Element]:
    """A content control may wrap a cell."""
    for child in row:
        yield from [child] if name_of(child) == "tc" else _cells(child)
