"""A sentence as words and typed slots, each under a key that ignores spelling and inflection."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from corpus.norms.citations import find_citations
from corpus.passages.mining.numbers import NUMBER_WORD, number_value
from corpus.text.patterns import MONTHS

DATE, AMOUNT, NUMBER, NORM, COURT, NAME, SOURCE = SLOTS = (
    "<date>", "<amount>", "<number>", "<norm>", "<court>", "<name>", "<source>",
)  # fmt: skip

_BARE_VOWELS = str.maketrans("äöü", "aou")


class SentenceToken(NamedTuple):
    key: str  # for a slot, its type
    value: str  # what a slot holds, in one spelling; empty for a word
    start: int
    end: int

    @property
    def term(self) -> str:
        return self.key + self.value


def _without_umlauts(word: str) -> str:
    """ "für" and "fuer" both give "fur"."""
    return re.sub(r"(?:(?<=[ao])|(?<=[^aeq]u)|(?<=^u))e", "", word.casefold()).translate(_BARE_VOWELS)


def _table(rows: str) -> dict[str, str]:
    """From each word after a colon to the word before it."""
    pairs = (row.split(":") for row in _without_umlauts(rows).strip().splitlines())
    return {word: key.strip() for key, listed in pairs for word in listed.split()}


# Words whose forms no ending explains, and words that only seem to have an ending.
_IRREGULAR = _table("""
    der: der die das des dem den welche welcher welches welchem welchen
    sein: seine seiner seines seinem seinen sein ihr ihre ihrer ihres ihrem ihren dessen deren
    er: er sie es ihn ihm ihnen
    ist: ist sind sei seien
    hat: hat haben habe
    wird: wird werden werde
    kann: kann können könne könnte könnten konnte konnten
    darf: darf dürfen dürfe dürfte dürften durfte durften
    muss: muss müssen müsse müsste müssten musste mussten
    soll: soll sollen solle sollte sollten
    in: in im ins
    an: an am ans
    zu: zu zum zur
    von: von vom
    bei: bei beim
    gilt: gilt gelten
    trägt: trägt tragen
    derselbe: derselbe dieselbe dasselbe desselben demselben denselben derselben dieselben
    oder: oder
    unter: unter
    ausser: ausser
    weder: weder
    falls: falls
    weniger: weniger
    erste: erste ersten erster erstes erstem
    innerhalb: innerhalb binnen
    allein: allein
    innen: innen
""")
_ABBREVIATIONS = {
    "abs": "Absatz", "art": "Artikel", "nr": "Nummer", "ziff": "Ziffer", "buchst": "Buchstabe",
    "bst": "Buchstabe", "lit": "Buchstabe", "bzw": "beziehungsweise", "ggf": "gegebenenfalls",
    "gem": "gemäß", "inkl": "inklusive", "zzgl": "zuzüglich", "einschl": "einschließlich",
    "insb": "insbesondere", "insbes": "insbesondere", "evtl": "eventuell", "bzgl": "bezüglich",
    "max": "maximal", "mind": "mindestens", "ca": "circa", "sog": "sogenannt", "gesetzl": "gesetzlich",
    "mwst": "Mehrwertsteuer", "ust": "Umsatzsteuer", "agb": "Allgemeine Geschäftsbedingungen",
    "zb": "zum Beispiel", "dh": "das heißt", "ua": "unter anderem", "ivm": "in Verbindung mit",
    "isd": "im Sinne des", "isv": "im Sinne von", "ihv": "in Höhe von", "idr": "in der Regel",
    "usw": "und so weiter", "vh": "Prozent", "vomhundert": "Prozent", "%": "Prozent",
    "§": "Paragraf", "§§": "Paragraf",
    "lg": "Landgericht", "olg": "Oberlandesgericht", "bgh": "Bundesgerichtshof",
    "aufgrund": "auf Grund", "zugunsten": "zu Gunsten", "zulasten": "zu Lasten", "sodass": "so dass",
}  # fmt: skip

_MONTH_NUMBERS = {name[:3].casefold(): number for number, name in enumerate(MONTHS, 1)}
_MONTH = "|".join(rf"{name}\b|{name[:3]}t?\." for name in MONTHS)
_CAPITALIZED = r"[A-ZÄÖÜ][a-zäöüß]+(?:[-/][A-ZÄÖÜ][a-zäöüß]+)*"
_TOWN = (
    rf"(?:(?:Bad|Sankt|St\.|Schwäbisch) )?{_CAPITALIZED}"
    rf"(?: I{{1,2}}\b| \({_CAPITALIZED}\)| (?:am|an der|im|in der|[ai]\. ?d\.) {_CAPITALIZED}(?= vom))?"
)
_DIGITS = r"\d+(?:(?:[.'’]|\s(?=000))\d{3}(?!\d))*(?:[.,]\d+|[.,][-–]+)?"
_CURRENCY = r"(?:€|EUR\b|Euro\b|DM\b|CHF\b|Fr\.|Franken\b|USD\b|\$)"
_OPENS_SOURCES = r"(?:st\. ?Rspr|vgl\b|siehe\b|s\. |(?:BGH|BVerfG|BVerwG|BAG|BSG|BFH|EuGH|OLG)|Senat\b)"
_AFTER_A_LINE_END = r"- ?(?!(?:und|oder|sowie|bzw|beziehungsweise|als|wie|bis|noch)\b)[a-zäöüß]+"
_TOKEN = re.compile(
    "|".join(
        [
            r"(?P<plain>(?!vom Hundert)[a-zäöüß]{2,}+)(?=[ ,])",  # most words, so tried first
            r"(?<=[:;] )\(?(?:\d|[a-z]|[ivx]+)\)",  # the mark of a list item, which is left out
            rf"(?P<source>\({_OPENS_SOURCES}(?:[^()]|\([^()]*\))*\)?)",
            rf"(?P<date>\d{{1,2}}\.\s?(?:(?:{_MONTH})(?:\s\d{{4}})?|\d{{1,2}}\.\s?\d{{4}})|\d{{4}}-\d\d-\d\d)",
            rf"(?P<amount>{_DIGITS}\s?{_CURRENCY}|{_CURRENCY}\s?{_DIGITS})",
            rf"(?P<number>{_DIGITS}(?:[a-z]\b)?)(?![^\W\d_])",
            rf"(?:(?<=gericht )|(?<=gerichts )|(?<=gerichtes )|(?<=LG ))(?P<court>{_TOWN})",
            r"(?P<dotted>(?:[a-z]\.\s?(?:[A-Z]\.\s?)?[A-Za-z]\.)|vom Hundert)",
            r"(?P<name>(?:[A-ZÄÖÜ]\.\s?)*[A-ZÄÖÜ]\.)",
            rf"(?P<word>\w[\w\u00ad\u0300-\u036f]*(?:{_AFTER_A_LINE_END})?|%|§+)",
        ]
    )
)
# Only gender, number and case go. A full stemmer would make one word of "erheblich" and "Erhebung".
_INFLECTION = re.compile(r"(?<=\w{3})s?(?:(?:er)?inn?)?(?:e[nr])?(?:e[mnrs]?|s|(?<=e[lr])n)?$")


def is_slot(term: str) -> bool:
    return term[0] == "<"


def tokenize(text: str) -> list[SentenceToken]:
    """Punctuation is left out."""
    tokens: list[SentenceToken] = []
    for token in _tokens(text):
        if tokens and token.key == NUMBER and token[:2] == tokens[-1][:2]:  # "fünfzehn (15)"
            tokens[-1] = tokens[-1]._replace(end=token.end + (text[token.end : token.end + 1] == ")"))
        elif tokens and token[:2] == tokens[-1][:2] and text[tokens[-1].end : token.start] == "/":
            tokens[-1] = tokens[-1]._replace(end=token.end)  # "Kunde/Kundin"
        else:
            if tokens and token.key in TIME_UNITS and tokens[-1].key in _COUNTS_TIME:
                tokens[-1] = tokens[-1]._replace(key=NUMBER, value=_COUNTS_TIME[tokens[-1].key])
            tokens.append(token)
    return tokens


def _tokens(text: str) -> Iterator[SentenceToken]:
    done = 0
    for start, end, norms in (
        find_citations(text, implicit_laws=False) if "§" in text or "Art" in text else ()
    ):
        if all(norm.law for norm in norms):
            yield from _words_and_slots(text, done, start)
            yield SentenceToken(NORM, ", ".join(sorted(norm.text for norm in norms)), start, end)
            done = end
    yield from _words_and_slots(text, done, len(text))


def _words_and_slots(text: str, start: int, end: int) -> Iterator[SentenceToken]:
    for match in _TOKEN.finditer(text, start, end):
        kind, spelled = match.lastgroup, match.group()
        if kind in ("plain", "word", "dotted"):
            for key, value in _word(spelled):
                yield SentenceToken(key, value, *match.span())
        elif kind:
            yield SentenceToken(f"<{kind}>", _slot_value(f"<{kind}>", spelled), *match.span())


@lru_cache(maxsize=1 << 17)
def _word(spelled: str) -> list[tuple[str, str]]:
    word = re.sub(r"[-.\s\u00ad]", "", unicodedata.normalize("NFKC", spelled).casefold())
    if NUMBER_WORD.fullmatch(number := _without_umlauts(word)):
        return [(NUMBER, number_value(number))]
    return [(word_key(part), "") for part in _ABBREVIATIONS.get(word, word).split()]


def word_key(word: str) -> str:
    word = _without_umlauts(word)
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return _INFLECTION.sub("", word.replace("ss", "s"), count=1)


_TIME_UNITS = "Stunde Tag Werktag Arbeitstag Kalendertag Woche Monat Kalendermonat Jahr Kalenderjahr"
TIME_UNITS = frozenset(map(word_key, f"{_TIME_UNITS} Quartal Vierteljahr Halbjahr".split()))
# Numbers only before a unit of time: elsewhere "ein" is the article, and "Dritte" are other people.
_ORDINALS = "erste zweite dritte vierte fünfte sechste siebte achte neunte zehnte"
_COUNTS_TIME = {"ein": "1"} | {word_key(word): str(n) for n, word in enumerate(_ORDINALS.split(), 1)}


def _slot_value(slot: str, spelled: str) -> str:
    if slot == DATE:
        parts = re.findall(r"\d+|[^\W\d]+", spelled.casefold())
        numbers = [_MONTH_NUMBERS.get(part[:3]) or int(part) for part in parts]
        return ".".join(map(str, reversed(numbers) if "-" in spelled else numbers))
    if slot == AMOUNT:
        currency = re.sub(_DIGITS, "", spelled).strip()
        currency = {"€": "EUR", "Euro": "EUR", "Fr.": "CHF", "Franken": "CHF", "$": "USD"}.get(
            currency, currency
        )
        return f"{number_value(re.findall(_DIGITS, spelled)[0])} {currency}"
    return number_value(spelled) if slot == NUMBER else spelled


def form_keys(tokens: Iterable[SentenceToken]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)


def slot_values(tokens: Iterable[SentenceToken]) -> tuple[str, ...]:
    return tuple(token.value for token in tokens if is_slot(token.key))


def written(text: str, tokens: Sequence[SentenceToken]) -> str:
    """The stretch of the text that a run of its tokens covers."""
    return text[tokens[0].start : tokens[-1].end] if tokens else ""
