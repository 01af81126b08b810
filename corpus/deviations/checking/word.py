"""The whole draft as a Word file with tracked changes, in German and on A4."""

import datetime
import io
import re
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import RedlinePart
from corpus.passages.mining.redline import RedlineRun

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}"'
_A4 = (
    '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:pgSz w:w="11906" w:h="16838"/>'
    '<w:pgMar w:top="1417" w:right="1417" w:bottom="1134" w:left="1417" '
    'w:header="567" w:footer="567" w:gutter="0"/>'
    "</w:sectPr>"
)
_STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>'
    '<w:sz w:val="21"/><w:lang w:val="de-DE"/></w:rPr></w:rPrDefault>'
    '<w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault>'
    "</w:docDefaults>"
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/>'
    '<w:pPr><w:keepNext/><w:spacing w:before="240"/><w:outlineLvl w:val="0"/></w:pPr>'
    "<w:rPr><w:b/></w:rPr></w:style>"
    '<w:style w:type="paragraph" w:styleId="Header"><w:name w:val="header"/><w:basedOn w:val="Normal"/>'
    '<w:rPr><w:color w:val="595959"/><w:sz w:val="16"/></w:rPr></w:style>'
)
_TAGS = {"inserted": "w:ins", "deleted": "w:del"}


class Authors(NamedTuple):
    """Word colours changes by their author, and can show or accept those of one alone."""

    material: str
    minor: str


def as_docx(
    parts: Iterable[RedlinePart],
    headings: Container[int],
    header: str,
    authors: Authors,
    comment: Callable[[Deviation], Sequence[str]],
) -> bytes:
    """`headings` are where those of the draft begin. The header and the comments stay outside the text."""
    body = _Body(headings, authors)
    for part in parts:
        notes = [(found, lines) for found in part.deviations if (lines := comment(found))]
        ids = [body.open_comment(lines, found.is_material) for found, lines in notes]
        for run in part.runs:
            body.add(run)
        body.close_comments(ids)
    files = {
        "document": ("document", "document.main", f"<w:body>{body.xml()}{_A4}</w:body>"),
        "styles": ("styles", "styles", _STYLES),
        "header": ("hdr", "header", f'<w:p><w:pPr><w:pStyle w:val="Header"/></w:pPr>{_run(header)}</w:p>'),
        "comments": ("comments", "comments", "".join(body.comments)),
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        for name, xml in _package(files):
            package.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return out.getvalue()


class _Body:
    def __init__(self, headings: Container[int], authors: Authors) -> None:
        self._headings, self._authors, self._ids = headings, authors, count(1)
        self._now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._paragraphs: list[str] = []
        self._open: list[str] = []
        self._at = self._line = 0  # in the draft: how far it is written, and where its line began
        self.comments: list[str] = []

    def add(self, run: RedlineRun) -> None:
        tag = _TAGS.get(run.role)
        for number, line in enumerate(run.text.split("\n")):
            if number:  # the paragraph's mark is inserted or deleted like a letter
                self._end_paragraph(
                    f"<w:rPr><{tag} {self._signed(next(self._ids), run.matters)}/></w:rPr>" if tag else ""
                )
                if run.role != "deleted":
                    self._line = self._at = self._at + 1
            if line and tag:
                words = _run(line, "w:delText" if run.role == "deleted" else "w:t")
                self._open.append(f"<{tag} {self._signed(next(self._ids), run.matters)}>{words}</{tag}>")
            elif line:
                self._open.append(_run(line))
            self._at += len(line) * (run.role != "deleted")

    def open_comment(self, lines: Sequence[str], is_material: bool) -> int:
        id = next(self._ids)
        paragraphs = "".join(f"<w:p>{_run(line)}</w:p>" for line in lines)
        self.comments.append(f"<w:comment {self._signed(id, is_material)}>{paragraphs}</w:comment>")
        self._open.append(f'<w:commentRangeStart w:id="{id}"/>')
        return id

    def close_comments(self, ids: Iterable[int]) -> None:
        self._open += (
            f'<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>' for id in ids
        )

    def xml(self) -> str:
        self._end_paragraph("")
        return "".join(self._paragraphs)

    def _end_paragraph(self, mark: str) -> None:
        is_heading = self._line in self._headings and "<w:del " not in mark
        style = '<w:pStyle w:val="Heading1"/>' if is_heading else ""
        self._paragraphs.append(f"<w:p><w:pPr>{style}{mark}</w:pPr>{''.join(self._open)}</w:p>")
        self._open = []

    def _signed(self, id: int, is_material: bool) -> str:
        author = self._authors.material if is_material else self._authors.minor
        return f'w:id="{id}" w:author={quoteattr(author)} w:date="{self._now}"'


def _run(text: str, tag: str = "w:t") -> str:
    return f'<w:r><{tag} xml:space="preserve">{escape(_NOT_IN_XML.sub(" ", text))}</{tag}></w:r>'


def _package(files: dict[str, tuple[str, str, str]]) -> Iterator[tuple[str, str]]:
    """From each part's name to its root element, its content type and its content."""
    prefix = "application/vnd.openxmlformats"
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{prefix}-officedocument.wordprocessingml.{kind}+xml"/>'
        for name, (_, kind, _) in files.items()
    )
    default = f'<Default Extension="rels" ContentType="{prefix}-package.relationships+xml"/>'
    yield (
        "[Content_Types].xml",
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">{default}{overrides}</Types>',
    )
    yield "_rels/.rels", _relations({"officeDocument": "word/document.xml"})
    yield (
        "word/_rels/document.xml.rels",
        _relations({name: f"{name}.xml" for name in files if name != "document"}),
    )
    for name, (root, _, content) in files.items():
        yield f"word/{name}.xml", f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"


def _relations(targets: dict[str, str]) -> str:
    each = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{each}</Relationships>'
