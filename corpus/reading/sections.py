"""Which section each paragraph of a decision belongs to."""

import re
from collections.abc import Sequence
from itertools import count, pairwise, takewhile

from rapidfuzz.distance import Levenshtein

from corpus.reading.document import (
    CHAIN,
    DISSENT,
    EDITORIAL,
    FACTS,
    HEADNOTE,
    KEYWORDS,
    REASONS,
    RUBRUM,
    TENOR,
    TITLE,
)
from corpus.reading.raw import Block

_REASONS = "[gq]r(?:ü|u|ue|ii)nde"  # OCR loses dots, and reads an underlined g as q
_HEADINGS = {
    TENOR: "Tenor|Urteilstenor|Urteilsformel|Beschlussformel|Entscheidungsformel",
    FACTS: "Tatbestand",
    REASONS: f"(?:(?:Tatbestandund)?Entscheidun[gq]s|Urteils)?{_REASONS}(?:zu)?|Ausden{_REASONS}n",
    DISSENT: "AbweichendeMeinung|Sondervotum",
    TITLE: "Titel|Titelzeile",
    CHAIN: "Normenketten?|Normen|Norm|Rechtsquelle/?n?|Gesetze|Vorschriften|AngewandteVorschriften",
    HEADNOTE: r"(?:Amtlicher?|Redaktioneller?|Sonstiger)?(?:Leits(?:atz|ätze)|Orientierungss(?:atz|ätze))"
    r"(?:\(?e\)?|/Leitsätze|\(amtlich\)|desGerichts)?",
    KEYWORDS: "Schlagworte?|(?:Schlag|Stich|Schlüssel)wörter|(?:Entscheidungs)?stichwort/?e?|Sachgebiete?",
    RUBRUM: "Rubrum|Vorinstanz(?:en)?|Verfahrensgang|Instanzenzug|Fundstellen?|Zitiervorschlag"
    "|Rechtsmittelinstanz(?:en)?"
    "|Gericht|Datum|Entscheidungsdatum|Aktenzeichen|ECLI|Spruchkörper|Dokumenttyp|Entscheidungsart|Quelle"
    "|Rechtskraft|Nachschlagewerk|Veröffentlichung|Fachpresse|BGH(?:Z|St|R)|BVerwGE",
}
# Headings are matched without their spaces, as courts like to space them out: "G r ü n d e".
_HEADING = re.compile("|".join(f"({words})" for words in _HEADINGS.values()), re.IGNORECASE)
_NAMES = tuple(_HEADINGS)
_NUMBERED = re.compile(r"^(?:[IVX]+|[A-D1-4])\. ")
_LONGEST_HEADING = 80

_ANNOUNCES_TENOR = re.compile(
    r"(?:f[üu]rRechterkannt\W?|beschlossen|entschieden|erkannt(?=:)|folgende[sn]?(?:End)?(?:Urteil|Beschlu(?:ss|ß)))"
    r"(?:und(?:beschlossen|entschieden|verkündet))?[:;’‘']?$",  # OCR may keep only a colon's upper dot
    re.IGNORECASE,
)
_AFTER_TENOR = re.compile(r"^Ergänzend |(?:bemerkt|merkt) der Senat|Der Senat (?:bemerkt|merkt)")
_EUROPEAN_CASE = ("In der Rechtssache", "In den verbundenen Rechtssachen")
_EUROPEAN_TENOR = re.compile(r"Aus diesen Gründen(?: hat(?: (?i:der Gerichtshof|das Gericht).{0,80})?)?")
_COVER_SHEET = re.compile(r"(?:Nachschlagewerk|BGH(?:Z|St|R)|BVerwGE|Sachgebiet|Fachpresse) ?:")
_COVER_ENTRY = re.compile(r"(?:\w+ ?: ?)?(?:ja|nein)\b.{0,30}|[\W_]+")
_TYPE = r"\w*(?:[Uu]rt(?:eil|\.)|[Bb]eschl(?:uss|uß|\.))"
_COURT = r"[A-Z]\w*(?:G|GH|FH|gericht\w*)\b.{0,60}?"
_COURT_AND_TYPE = re.compile(rf"{_COURT},? {_TYPE} .{{0,30}}?v(?:om|\.)")
_OWN_CITATION = rf"{_COURT_AND_TYPE.pattern}|\(?{_TYPE} (?:des|vom) "
_PARTIES = r"[Ii]n (?:dem|der) \w*(?:[Ss]ache|[Vv]erfahren|streit)"
_LETTERHEAD = r"(?i:im namen des|(?:\w*gericht(?:shof)?(?: [\w-]+){0,2}|\w*urteil|beschlu(?:ss|ß))$)"
_BACK_IN_RUBRUM = re.compile(rf"{_OWN_CITATION}|{_PARTIES}|{_LETTERHEAD}|ECLI:|[Vv]orgehend ")
_PROVISION = re.compile(r"§|\bArt\b")
_LAW = re.compile(r"[A-ZÄÖÜ][a-zäöü]*[A-Z]")
_PROSE = re.compile(r"(?<![\w-])(?!(?:und|bis|vom|lit|analog|der|des|iVm|[a-z]{2})\b)[a-zäöü]\w+")
_SENTENCE = re.compile(r"(?:[a-z]\) |[A-ZÄÖÜ\d„§(]).*\.[)“]?")
_SHORTEST_HEADNOTE = 50
_WORD_CHARACTER = re.compile(r"\w")


def section_opened_by(line: str) -> str:
    """The section whose heading this whole line is, if any."""
    if len(line) > _LONGEST_HEADING:
        return ""
    letters = _NUMBERED.sub("", line).replace(" ", "").lstrip("-–#*").rstrip(":;.-–_*0123456789")
    if (found := _HEADING.fullmatch(letters)) and found.lastindex:
        return _NAMES[found.lastindex - 1]
    # Underlined or spaced out, this long word seldom comes through OCR whole.
    has_its_ends = letters.startswith("En") and letters.endswith("e")
    return REASONS if has_its_ends and Levenshtein.distance(letters, "Entscheidungsgründe") <= 3 else ""


def split_label(line: str) -> tuple[str, str]:
    """The section that a line opens, alone or as in "Normen: § 1 BGB", and the rest of the line."""
    if name := section_opened_by(line):
        return name, ""
    label, colon, _rest = line[:_LONGEST_HEADING].partition(":")
    if colon and (name := section_opened_by(label)):
        return name, line[len(label) + 1 :].strip()
    return "", line


def announces_tenor(line: str) -> bool:
    return bool(_ANNOUNCES_TENOR.search(line[-_LONGEST_HEADING:].replace(" ", "")))


def follows_tenor(line: str) -> bool:
    """Whether the line begins the remarks that stand for reasons: "Ergänzend bemerkt der Senat"."""
    return bool(_AFTER_TENOR.search(line))


def resumes_rubrum(line: str) -> bool:
    return bool(_BACK_IN_RUBRUM.match(line)) or (line.endswith(":") and announces_tenor(line))


def is_printed_chain(line: str) -> bool:
    """Whether the line names provisions and their law, and says nothing about them."""
    return bool(_PROVISION.search(line) and not _PROSE.search(line) and _LAW.search(line))


def has_parts(blocks: Sequence[Block]) -> bool:
    """Whether a heading opens the Tenor, the facts or the reasons."""
    return any(section_opened_by(block.text) in (TENOR, FACTS, REASONS) for block in blocks)


def name_sections(blocks: Sequence[Block]) -> list[str]:
    """The name of the section of each block."""
    reader = _SectionLabeller()
    names = [reader.section_of(block) for block in blocks]
    if {TENOR, FACTS, REASONS} & set(names) or any(block.section for block in blocks):
        return _with_reasons(blocks, _with_headnote(blocks, names))
    # An excerpt, with no head to tell from the rest. Only what is labelled, and ends again, is editorial.
    trusted = reader.labelled and names[-1] == RUBRUM
    return [name if trusted and name in EDITORIAL else REASONS for name in names]


def _with_headnote(blocks: Sequence[Block], names: list[str]) -> list[str]:
    """Whole sentences directly above or below a printed chain are a Leitsatz without a label."""
    if HEADNOTE in names:
        return names
    for chain in [at for at, name in enumerate(names) if name == CHAIN]:
        for beside in (range(chain - 1, -1, -1), range(chain + 1, len(names))):
            for at in takewhile(lambda at: names[at] == RUBRUM and _states_a_rule(blocks[at]), beside):
                names[at] = HEADNOTE
    for at in _rule_on_cover(blocks, names):
        names[at] = HEADNOTE
    return names


def _rule_on_cover(blocks: Sequence[Block], names: Sequence[str]) -> list[int]:
    """What a cover sheet says below its labels: all up to "BGH, Urteil vom …", or else whole sentences."""
    head = {at: block for at, block in enumerate(blocks) if names[at] == RUBRUM and not block.section}
    labels = [at for at, block in head.items() if _COVER_SHEET.match(block.text)]
    if not labels:
        return []
    below = list(
        takewhile(lambda at: at in head and not resumes_rubrum(head[at].text), count(labels[-1] + 1))
    )
    said = [at for at in below if " " in head[at].text and not _COVER_ENTRY.fullmatch(head[at].text)]
    if below and (end := head.get(below[-1] + 1)) and _COURT_AND_TYPE.match(end.text):
        return said
    return list(takewhile(lambda at: _states_a_rule(head[at]), said))


def _with_reasons(blocks: Sequence[Block], names: list[str]) -> list[str]:
    """Some orders have no heading over their reasons, which begin at a lone "I." after the Tenor."""
    if FACTS in names or REASONS in names:
        return names
    tenor = [at for at, name in enumerate(names) if name == TENOR and not blocks[at].section]
    for before, at in pairwise(tenor):
        if blocks[at].text == "I." and blocks[before].text.endswith("."):
            return [REASONS if name == TENOR and place >= at else name for place, name in enumerate(names)]
    return names


def _states_a_rule(block: Block) -> bool:
    line = block.text
    is_sentence = len(line) > _SHORTEST_HEADNOTE and _SENTENCE.fullmatch(line)
    return bool(is_sentence) and not (block.section or split_label(line)[0] or resumes_rubrum(line))


class _SectionLabeller:
    """Goes through a decision from top to bottom."""

    def __init__(self) -> None:
        self.current = RUBRUM
        self.before = ""  # the previous paragraph
        self.last_words = ""  # the end of the text so far, however it was broken into paragraphs
        self.on_cover = False
        self.labelled = False
        self.european = False  # the courts of the EU give their reasons first

    def section_of(self, block: Block) -> str:
        line = block.text
        self.on_cover = self.on_cover or bool(_COVER_SHEET.match(line))
        self.current = block.section or self._labelled(line) or self._unlabelled(block)
        self.on_cover = self.on_cover and self.in_head
        self.before = line
        if self.current == RUBRUM:
            self.last_words = f"{self.last_words} {line}"[-_LONGEST_HEADING:]
            self.european = self.european or line.startswith(_EUROPEAN_CASE)
        return self.current

    @property
    def in_head(self) -> bool:
        return self.current == RUBRUM or self.current in EDITORIAL

    def _labelled(self, line: str) -> str:
        name, rest = split_label(line)
        if name in (TENOR, FACTS, REASONS, DISSENT):
            # Within facts and reasons, "Tenor: …" quotes another decision.
            opens = (
                not rest or self.in_head or self.current == TENOR or (self.current, name) == (FACTS, REASONS)
            )
        else:
            opens = self.in_head or self.on_cover or (self.current, name) == (TENOR, HEADNOTE)
        self.labelled = self.labelled or bool(name and opens)
        return name if opens else ""

    def _unlabelled(self, block: Block) -> str:
        line = block.text
        if self.european and _EUROPEAN_TENOR.fullmatch(line):
            return TENOR
        if self.current == TENOR and follows_tenor(line):
            return REASONS
        if not self.in_head:
            return self.current
        if self.current == RUBRUM and announces_tenor(self.last_words) and not announces_tenor(line):
            return REASONS if self.european else TENOR
        if self.current != RUBRUM and section_opened_by(self.before) == self.current:
            return self.current
        return self._in_head(line)

    def _in_head(self, line: str) -> str:
        if resumes_rubrum(line):
            return RUBRUM
        may_be_chain = self.current in (RUBRUM, CHAIN) or (self.on_cover and self.current == HEADNOTE)
        if may_be_chain and is_printed_chain(line):
            return CHAIN
        if self.current != CHAIN or not _WORD_CHARACTER.search(line):
            return self.current
        if not _PROSE.search(line) and (_LAW.search(line) or _PROVISION.search(line)):
            return CHAIN
        return HEADNOTE if self.on_cover else RUBRUM  # a cover sheet prints its Leitsatz without a heading
