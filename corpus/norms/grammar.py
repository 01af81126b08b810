"""The words and patterns of a place in a law, such as "§§ 263 Abs. 1, 25 Abs. 2", without the law's name.

Every repetition is possessive or bounded, so that matching takes linear time.
"""

import re
from collections.abc import Iterable

# Each label as a norm holds it, with its spellings. A full stop may follow any of them.
_SPELLINGS = {
    "§": "§ §§ Paragraph Paragraphen Paragraf Paragrafen",
    "Art.": "Art Artt Artikel Artikeln Artikels",
    "Anl.": "Anl Anlage Anlagen",
    "Anh.": "Anh Anhang Anhangs Anhänge",
    "Erwägungsgrund": "Erwägungsgrund Erwägungsgründe ErwG",
    "Präambel": "Präambel",
    "Tarifstelle": "Tarifstelle Tarifstellen",
    "Teil": "Teil",
    "Kap.": "Kap Kapitel",
    "Abschn.": "Abschn Abschnitt",
    "UAbschn.": "UAbschn Unterabschn Unterabschnitt",
    "Vorbem.": "Vorbem Vorb Vorbemerkung",
    "Abs.": "Abs Absatz Absätze Absätzen Absatzes",
    "UAbs.": "UAbs Uabs Unterabs Unterabsatz",
    "Satz": "S Satz Sätze Sätzen Satzes",
    "Halbs.": "Halbs Halbsatz Halbsatzes Hs HS Hbs",
    "Teils.": "Teils Teilsatz",
    "Nr.": "Nr Nrn Nummer Nummern Ziff Ziffer Ziffern",
    "Buchst.": "Buchst Buchstabe Buchstaben lit Lit",
    "DBuchst.": "DBuchst Doppelbuchst Doppelbuchstabe",
    "Spiegelstr.": "Ss Spiegelstr Spiegelstrich Gedankenstrich",
    "Spalte": "Spalte",
    "Alt.": "Alt Alternative",
    "Var.": "Var Variante",
    "Fall": "Fall",
    "Zeichen": "Zeichen",
}
# Those of the tax authorities' Richtlinien and Hinweise. The ErbStR have two series, B and E.
GUIDELINE_LABELS = ("R", "H", "R B", "R E", "H B", "H E")
LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}
RANKS = {label: rank for rank, label in enumerate((*GUIDELINE_LABELS, *_SPELLINGS))}  # coarse to fine
SECTION_LABELS = ("§", "Art.")
ANNEX_LABELS = ("Anl.", "Anh.")
# After a comma, these start afresh.
TOP_LABELS = (*SECTION_LABELS, *ANNEX_LABELS, *GUIDELINE_LABELS, "Erwägungsgrund", "Präambel", "Tarifstelle")

_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
ROMAN = {"X" * (n // 10) + _ONES[n % 10]: str(n) for n in range(1, 30)}
ORDINALS = {
    stem: str(n)
    for n, stem in enumerate(
        ("erst", "zweit", "dritt", "viert", "fünft", "sechst", "siebt", "acht", "neunt", "zehnt"), start=1
    )
} | {"siebent": "7", "elft": "11", "zwölft": "12", "vierzehnt": "14"}


def any_of(words: Iterable[str]) -> str:
    """A pattern for these words that tries the longest first, and each first letter only once."""
    by_initial: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        by_initial.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(initial)}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())


def _spelled(*labels: str) -> str:
    return any_of(spelling for spelling, label in LABELS.items() if label in labels)


MOST_STEPS = 250  # in one list of places; a longer one is read as several
END = r"(?![^\W\d])"  # of a word; a digit may follow
VERSION_MARK = rf"[an]\.?\s?F{END}\.?"
AMENDING_ACT = r"[A-ZÄÖÜ][\w-]{0,30}[A-Za-z]G\b(?:\s(?:19|20)\d\d\b)?"
VERSION = (
    rf"(?:{VERSION_MARK}|(?:VZ\s)?(?:19|20)\d\d(?![\w/]|\.\d)|vom\s\d\d?\.\d\d?\.\d{{4}}"
    rf"|idF\s{AMENDING_ACT}|(?:alter?|neuer?)\sFassung|[(<]\s?{VERSION_MARK}\s?[)>])"
)

_GUIDELINE = r"[RH](?:\s[BE])?(?=\s\d{1,3}[a-z]?(?![\w/]))"
_LABEL = rf"(?:{_spelled(*(_SPELLINGS.keys() - {'Präambel'}))}){END}"
_ANNEX = rf"(?:{_spelled(*ANNEX_LABELS)}){END}"
# A letter that stands apart ("100 g") belongs to the number, unless it opens "a. F." or "i. V. m.".
_LETTER = (
    r"(?:bis|ter|quater|quinquies)\b(?!\s?\d)|(?:[a-z]|a[a-e]|[b-e][a-z])(?![a-zäöüß]|F\b)"
    r"|\s[a-z](?![\w.-]|\s[FVS]\b)"
)
_DECIMALS = r"(?>(?:[a-z]?\.[0-9]{1,2}(?![0-9])){0,4})"  # "6.1", "3a.2"
_NUMBER = rf"[0-9]{{1,5}}+{_DECIMALS}(?![0-9]|\.[0-9]|/[0-9]{{2}})(?>{_LETTER}|)"
_ROMAN = r"(?:X{0,2}(?:IX|IV|V?I{1,3}|V)|XX?)[a-c]?(?![\w/-]|\.\s?[A-ZÄÖÜ]\w{0,20}[A-Z])"
_LETTERS = rf"(?:[a-z]|{'|'.join(2 * letter for letter in 'abcdeghijk')}|iii|iv)"
_VALUE = rf"{_NUMBER}|{_ROMAN}|(?:{_LETTERS}|ff|[A-N](?:\.[0-9]{{1,2}}){{0,5}})(?!\w)"
_COUNTED = rf"(?:{_spelled('Halbs.', 'Teils.', 'Alt.', 'Var.', 'Fall', 'Spiegelstr.', 'UAbs.')}){END}"
_ORDINAL = rf"[1-9]\.|(?:{any_of(ORDINALS)}|letzt)e[rnms]?"
_FOLLOWING = r"ff\b\.?|f\b\.?"
_NO_LAW_NUMBER = r"(?!\.\s?[A-ZÄÖÜ][a-zäöü]{0,20}[A-Z])"  # the 4 in "4. BImSchV"
_LINK = (
    r",|und/oder|und\b|u\.|oder\b|sowie\b|bzw\b\.?|bis\b|[-–/]"
    r"|i\.?\s?V\.?\s?m(?:it)?\b\.?|in\sVerb(?:indung|\.)\smit\b"
)
_SECTION_LABEL = rf"(?:{_spelled(*SECTION_LABELS)}){END}"
# The bracket of "Buchst. a)", where the citation goes on after it.
_CLOSED = r"(?>\)(?=,?\s(?:Abs|Satz|Nr|[a-z]{1,2}\))|\s(?:[A-ZÄÖÜ]\w{0,20}[A-Z]|de[rs]\s|und\s))|)"

_STEP = (
    rf"(?:{_LABEL}\.?\s*+(?:{_VALUE})|de[rs]\s{_ANNEX}\.?(?>\s*+(?:{_VALUE})|(?=\s(?:zu|de[rs]\s)))"
    rf"|{_ANNEX}\.?(?=\s(?:Nr|Teil))|(?:{_ORDINAL})\s?{_COUNTED}\.?|{_FOLLOWING}"
    rf"|{_ROMAN}(?>\s[1-9]{_NO_LAW_NUMBER}(?![\w/]|\.\s?{_COUNTED})|)"
    rf"|\((?:[0-9]{{1,2}}[a-z]?|[a-z])\)|{_LETTERS}(?=\))|(?<=\)\s)[a-z](?=\s[A-Z]{{2}}))"
    rf"(?>(?<=[a-z]){_CLOSED}|)"
)
_LISTED = rf"(?:{_NUMBER}{_NO_LAW_NUMBER}|[a-z](?![\w.-]))(?>(?<=[a-z]){_CLOSED}|)"
GAP = r"[\s¹²³⁰⁴-⁹]*+"  # a footnote's number may stand in a citation: "§ 43⁷ GmbHG"
_CONTINUED = (
    rf"(?>(?:{GAP}(?:{_STEP}|(?:{_LINK})(?>\s*+(?:{_LINK})|)\s*+(?>(?:de[nmrs]|die)\s(?={_SECTION_LABEL})|)"
    rf"(?:{_STEP}|{_LISTED}))){{0,{MOST_STEPS}}})"
)
_OPENING = _spelled(*TOP_LABELS, "Nr.", "Vorbem.", "Teil", "Abschn.", "Zeichen")
# A law's only annex has no number, nor has its preamble.
_UNNUMBERED = (
    r"(?<=Präambel)|(?<=An[lh]\.)|(?<=An[lh])|(?<=Vorbemerkung)(?=\sNr)"
    r"|(?:(?<=Anlage)|(?<=Anhang))(?=\s(?:Teil|Nr|Abschn|zu[mr]\s))"
)
# Each way to open costs time at every such letter of a text, so text is searched for these alone.
COMMON_PLACES = (
    rf"(?:{_OPENING}){END}\.?(?:\s*+(?:{_VALUE})(?>(?<=[a-z]){_CLOSED}|)|{_UNNUMBERED}){_CONTINUED}"
)
RARE_PLACES = rf"(?:{_GUIDELINE}\s{_NUMBER}|[A-N](?:\.[0-9]{{1,2}}){{1,5}}(?!\w)){_CONTINUED}"
ABRIDGED_PLACES = _NUMBER + _CONTINUED  # what follows the "A" that stands for "Abschnitt"
PLACES = rf"(?:{COMMON_PLACES}|{RARE_PLACES})"

TOKEN = re.compile(
    rf"\s*+(?P<article>de[rs]\s(?=An))?(?:(?P<label>{_LABEL}|^{_GUIDELINE})\.?\s*+(?P<value>{_VALUE})"
    rf"|(?P<unnumbered>{_ANNEX}|Präambel)"
    rf"|(?P<link>{_LINK})"
    rf"|(?P<ordinal>{_ORDINAL})\s?(?P<counted>{_COUNTED})"
    rf"|(?P<following>{_FOLLOWING})"
    rf"|(?P<short>{_ROMAN}|\(\w+\))"
    rf"|\b(?P<bare>{_NUMBER}|{_LETTERS}\b))"
)
