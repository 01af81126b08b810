"""Rich Text Format as it would print.

striprtf knows which groups hold no text, the character sets and the special characters. Its own conversion is
not used, because it prints hidden and deleted words and drops footnotes and the numbers of lists.
"""

import re
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from corpus.reading.decoding import encoding_of
from corpus.reading.formats.printout import TRACKED, Look, Printout, Run
from corpus.reading.raw import Block, RawDocument
from corpus.reading.sources import damaged
from corpus.reading.symbols import TICKED, UNTICKED, in_font, is_symbol_font
from corpus.text.messages import Refusal

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2})+)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_SWITCHES = {"v": "hidden", "strike": "struck", "striked": "struck", "super": "raised", "b": "bold"}
_SIGNS = specialchars | {"tab": " ", "_": "-", "page": "\n", "column": "\n"}
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
# Groups whose text is gathered apart, groups with paragraphs of their own, and groups that only wrap others.
_GATHERED = ("fonttbl", "stylesheet", "listtext", "pntext", "ffl", "fldinst")
_STORIES = ("footnote", "shptxt")
_WRAPPERS = ("shp", "shpinst", "shpgrp", "formfield", "nesttableprops")
_PARAGRAPH_ENDS = ("par", "sect", "\n", "\r")
_FRAMES = ("posx", "posnegx", "posxl", "posxr", "posxo", "posxi", "absw", "phpg", "phmrg", "phcol")
_CHECK_BOX, _DROP_DOWN, _AS_DEFAULT = 1, 2, 25


@dataclass(slots=True)
class _Story:
    """The body, a footnote or a text box."""

    kind: str = ""
    blocks: list[Block] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    cell: list[Block] = field(default_factory=list)
    cells: list[list[Block]] = field(default_factory=list)
    boxed: list[Block] = field(default_factory=list)
    label: str = ""


@dataclass(slots=True)
class _Group:
    """What holds until the closing brace."""

    story: _Story
    look: Look = Look()  # noqa: RUF009 (a tuple)
    destination: str = ""  # "" for printed text, "skip" for none
    encoding: str = ""
    fallback: int = 1  # characters that follow a Unicode character for old programs
    deleted: bool = False
    style: str = ""
    framed: bool = False
    in_table: bool = False


def read_rtf(data: bytes) -> RawDocument:
    return _RtfReader().read(data)


class _RtfReader:
    def __init__(self) -> None:
        self.printout, self.body = Printout(), _Story()
        self.group = _Group(self.body)
        self.outer: list[_Group] = []
        self.encoding, self.to_skip, self.is_optional = "cp1252", 0, False
        self.entry = 0  # the font or style that is being defined
        self.names: dict[tuple[str, int], str] = {}
        self.charsets: dict[int, str] = {}
        self.form: dict[str, int] = {}
        self.choices: list[str] = []

    def read(self, data: bytes) -> RawDocument:
        at = data.index(b"{")
        is_utf8 = encoding_of(data) == "utf_8_sig"  # scripts write it where the format wants escapes
        while token := _TOKEN.search(data, at):
            at = token.end()
            if token["word"] == b"bin":
                at += max(int(token["number"] or 0), 0)
            elif word := token["word"] or token["symbol"]:
                self._control(word.decode("latin-1"), int(token["number"]) if token["number"] else None)
            elif token["brace"] == b"{":
                self.outer.append(self.group)
                self.group, self.to_skip = replace(self.group), 0
            elif token["brace"]:
                self._close()
                if not self.outer:
                    return self.printout.document("rtf", self._finished(self.body))
            elif self.group.destination == "skip":
                continue
            elif token["hex"]:
                self._bytes(bytes.fromhex(token["hex"].replace(b"\\'", b"").decode()))
            else:
                self._bytes(token["text"], "utf-8" if is_utf8 else "")
        raise Refusal(damaged())

    def _bytes(self, text: bytes, encoding: str = "") -> None:
        text, self.to_skip = text[self.to_skip :], max(self.to_skip - len(text), 0)
        try:
            self._write(text.decode(encoding or self.group.encoding or self.encoding, "replace"))
        except LookupError:
            self._write(text.decode("cp1252", "replace"))

    def _write(self, text: str) -> None:
        group = self.group
        if not group.destination and not group.deleted:
            group.story.runs.append(Run(text, group.look))
        elif group.destination in ("fonttbl", "stylesheet"):
            key = (group.destination, self.entry)
            self.names[key] = self.names.get(key, "") + text.rstrip(";")
        elif group.destination in ("listtext", "pntext"):
            group.story.label += (
                "•" if is_symbol_font(group.look.font) and text.strip() else in_font(text, "")
            )
        elif group.destination == "fldinst" and "FORMCHECKBOX" in text:
            self.form.setdefault("fftype", _CHECK_BOX)
        elif group.destination == "ffl":
            self.choices[-1] += text

    def _control(self, word: str, number: int | None) -> None:
        group, is_optional, self.is_optional = self.group, self.is_optional, word == "*"
        if group.destination == "skip":
            return
        if word in _GATHERED:
            group.destination = word
            self.choices += [""] * (word == "ffl")
        elif word in _STORIES:
            group.story, group.destination, group.look, group.in_table = _Story(word), "", Look(), False
        elif word not in _WRAPPERS and (is_optional or word in destinations):
            group.destination = "skip"
        elif word == "u" and number is not None:
            self._write(chr(number & 0xFFFF))
            self.to_skip = group.fallback
        elif group.destination in ("fonttbl", "stylesheet"):
            self._define(word, number or 0)
        elif word in ("fftype", "ffres", "ffdefres"):
            self.form[word] = number or 0
        elif not self._format(word, number) and not self._end_of(word):
            self._write(_SIGNS.get(word, ""))

    def _define(self, word: str, number: int) -> None:
        if word == ("f" if self.group.destination == "fonttbl" else "s"):
            self.entry = number
        elif word == "fcharset" and number:  # 0 stands for the document's code page
            self.charsets[self.entry] = charset_map.get(number, "")

    def _format(self, word: str, number: int | None) -> bool:
        group = self.group
        if word in _SWITCHES:
            group.look = group.look._replace(**{_SWITCHES[word]: number != 0})  # type: ignore[arg-type]
        elif word in ("nosupersub", "sub", "up"):
            group.look = group.look._replace(raised=word == "up" and number != 0)
        elif word == "plain":
            group.look, group.encoding, group.deleted = Look(), "", False
        elif word == "f":
            font = self.names.get(("fonttbl", number or 0), "").strip()
            group.look = group.look._replace(font=font)
            group.encoding = "latin-1" if is_symbol_font(font) else self.charsets.get(number or 0, "")
        elif word in ("deleted", "revised"):
            group.deleted = number != 0 if word == "deleted" else group.deleted
            self.printout.notices[:] = [TRACKED]
        elif word == "pard":
            group.style, group.framed, group.in_table = "", False, False
        elif word == "s":
            group.style = self.names.get(("stylesheet", number or 0), "").strip()
        elif word in _FRAMES or word == "intbl":
            group.framed, group.in_table = group.framed or word in _FRAMES, group.in_table or word == "intbl"
        elif word == "uc":
            group.fallback = max(number or 0, 0)
        elif word == "ansicpg" or word in _CODE_PAGES:
            self.encoding = _CODE_PAGES.get(word, f"cp{number}")
        else:
            return False
        return True

    def _end_of(self, word: str) -> bool:
        group, story = self.group, self.group.story
        if group.destination or word not in (*_PARAGRAPH_ENDS, "cell", "nestcell", "row", "nestrow"):
            return False
        if word == "row":
            story.blocks += self.printout.row(story.cells)
            story.cells = []
        elif word == "cell":
            story.cells.append(story.cell + self._paragraph(story))
            story.cell = []
        elif group.deleted or group.look.hidden:  # the paragraph joins the next
            story.label = ""
        else:
            (story.cell if group.in_table else story.blocks).extend(self._paragraph(story))
        return True

    def _paragraph(self, story: _Story) -> list[Block]:
        blocks = self.printout.paragraph(story.runs, story.label.strip(), self.group.style, self.group.framed)
        blocks, story.runs, story.label, story.boxed = blocks + story.boxed, [], "", []
        return blocks

    def _finished(self, story: _Story) -> list[Block]:
        return story.blocks + self.printout.row([*story.cells, story.cell]) + self._paragraph(story)

    def _close(self) -> None:
        closed, self.group, self.to_skip = self.group, self.outer.pop(), 0
        around = self.group.story
        if closed.story is not around:
            blocks = self._finished(closed.story)
            if closed.story.kind == "footnote":
                around.runs += (
                    [] if self.group.deleted or self.group.look.hidden else [self.printout.note(blocks)]
                )
            elif len(blocks) == 1 and blocks[0].text.isdecimal():
                around.boxed += self.printout.paragraph([Run(blocks[0].text)], framed=True)
            else:
                around.boxed += blocks
        elif closed.destination == "fldinst" != self.group.destination:
            self._write(self._chosen())
            self.form, self.choices = {}, []

    def _chosen(self) -> str:
        """The value of the form field whose instruction has just ended."""
        result = self.form.get("ffres", _AS_DEFAULT)
        result = self.form.get("ffdefres", 0) if result == _AS_DEFAULT else result
        if self.form.get("fftype") == _CHECK_BOX:
            return TICKED if result else UNTICKED
        return "".join(self.choices[result : result + 1]) if self.form.get("fftype") == _DROP_DOWN else ""
