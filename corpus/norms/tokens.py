"""Splits a list of places into its steps: each a label, a number, and the link that comes before it."""

import re
from typing import NamedTuple

from corpus.norms.grammar import ANNEX_LABELS, LABELS, ORDINALS, ROMAN, TOKEN, TOP_LABELS

_PLURALS = frozenset({"§§", "Artt", "Artikeln", "Paragraphen", "Paragrafen"})
_LETTER_OF_NUMBER = re.compile(
    r"((?:Nr|Ziff|Ziffer|Nummer)\.?\s?[\d.]*\d)\s(?=[a-z]\))"
)  # "Nr. 2 a)" is not Nr. 2a
FOLLOWING = "following"  # the label of a token "f." or "ff."


class PlaceToken(NamedTuple):
    link: str  # the comma or word before it
    label: str  # empty for a bare number
    number: str


def tokenize(written: str) -> tuple[list[PlaceToken], bool]:
    """The steps in a text, and whether it announces several sections."""
    tokens: list[PlaceToken] = []
    link = ""
    plural = False
    for step in TOKEN.findall(_with_labels(written)):
        article, label, value, unnumbered, linked, ordinal, counted, following, short, bare = step
        if linked:
            link = linked
            continue
        if label := label or unnumbered:
            plural = plural or label in _PLURALS
            below_letter = tokens and not link and tokens[-1].label == "Buchst."
            # "Buchst. b lit. i" is the EU's "Buchst. b Ziff. i".
            label = (
                "Nr."
                if label == "lit" and below_letter and value.upper() in ROMAN
                else LABELS.get(label, " ".join(label.split()))
            )
            number = value if value.isdigit() else _arabic(value) if label == "Abs." else _squeezed(value)
            tokens.append(PlaceToken(link, label, number))
            if label in ANNEX_LABELS and not link and (article or tokens[0].label not in TOP_LABELS):
                _put_annex_first(tokens)
        elif bare:
            tokens.append(PlaceToken(link, "", _squeezed(bare)))
        elif following == "f" and link:  # the letter in "lit. b und f"
            tokens.append(PlaceToken(link, "", following))
        elif following:
            tokens.append(PlaceToken("", FOLLOWING, following.rstrip(".") + "."))
        elif ordinal:
            if (
                number := ordinal[0]
                if ordinal[0].isdigit()
                else ORDINALS.get(ordinal[: ordinal.rindex("e")], "")
            ):
                tokens.append(PlaceToken(link, LABELS[counted], number))  # "letzter Halbsatz" has no number
        elif link and tokens[-1].number in ROMAN:  # "Anlagen I bis III"
            tokens.append(PlaceToken(link, tokens[-1].label, short.strip("()")))
        else:
            number = _arabic(short.strip("()"))
            tokens.append(PlaceToken(link, "Buchst." if number.isalpha() else "Abs.", number))
        link = ""
    if plural and len(tokens) == 1 and tokens[0].number.endswith("f"):  # "§§ 129f"
        return [tokens[0]._replace(number=tokens[0].number[:-1]), PlaceToken("", FOLLOWING, "f.")], plural
    return tokens, plural


def _with_labels(written: str) -> str:
    """The labels that "Nr. 2 a)" and "A.2.2.1" leave out, and one for the two of "Vorbemerkung Nr. 3"."""
    if ")" in written:
        written = _LETTER_OF_NUMBER.sub(r"\1 lit. ", written)
    return f"Nr. {written}" if written[1] == "." else written.replace("Vorbemerkung Nr", "Vorbem")


def _put_annex_first(tokens: list[PlaceToken]) -> None:
    """ "Nr. 1 und 2 der Anlage 4" are places inside the annex that has just been read."""
    annex = tokens.pop()
    linked = [index for index, token in enumerate(tokens) if token.link and token.label]
    first = max((index for index in linked if tokens[index].link.startswith("i")), default=0)
    if not first and tokens[0].label in TOP_LABELS:
        first = max(linked, default=0)
    tokens[first : first + 1] = annex._replace(link=tokens[first].link), tokens[first]._replace(link="")


def _squeezed(number: str) -> str:
    return "".join(number.split())


def _arabic(number: str) -> str:
    numeral = number.rstrip("abc")
    return ROMAN[numeral] + number[len(numeral) :] if numeral in ROMAN else _squeezed(number)
