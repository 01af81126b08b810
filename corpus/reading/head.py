"""The head of a decision, which ends at its Tenor. What follows is about other decisions."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

Value = TypeVar("Value")

_HEAD_CHARACTERS = 12_000
_WORD = re.compile(r"\w")
_END = re.compile(
    r"\n\W?(?:Tenor|Tatbestand|Gründe|Entscheidungsgründe|Urteilsformel|Sachverhalt"
    r"|Vorgeschichte des Rechtsstreits|Rechtlicher Rahmen)\b(?: ?:|\W*$)"
    r"|\W(?P<formula>f\w{1,2}r\s?Re\w{2,3}\s?erkannt|beschlossen"
    r"|folgende[ns]?\s(?:[A-Z][a-z]+)?(?i:Urteil|Beschlu(?:ss|ß)|Gerichtsbescheid))(?: ?[:;]|\W*$)",
    re.MULTILINE,
)
_VERB = re.compile(r"\b(?:hat|erlässt|erläßt|ergeht)\s|\b[hn]a[tli]\s?(?=d(?:as|[iı]e|er)\s)")
_BENCH = re.compile(r"durch\W.{0,40}?(?:[Rr].chter|Pr.s.dent|Vors)", re.DOTALL)
_BENCH_WITHIN = 400  # characters after the verb


class Fact(NamedTuple, Generic[Value]):
    value: Value
    is_doubtful: bool = False


@dataclass(frozen=True)
class Head:
    text: str  # each line follows a line break
    is_scanned: bool
    doubtful_words: frozenset[str]

    @classmethod
    def of(cls, text: str, is_scanned: bool = False, doubtful_words: frozenset[str] = frozenset()) -> Self:
        lines = (" ".join(line.split()) for line in text[:_HEAD_CHARACTERS].split("\n"))
        text = "".join("\n" + line for line in lines if _WORD.search(line))
        if end := _END.search(text):
            text = text[: end.end() if end["formula"] else end.start()]
        return cls(text, is_scanned, doubtful_words)

    @cached_property
    def formula(self) -> str:
        """From the verb of "hat die 2. Kammer am … durch die Richter … beschlossen" to the end."""
        verbs = [verb.start() for verb in _VERB.finditer(self.text)]
        with_bench = [at for at in verbs if _BENCH.search(self.text, at, at + _BENCH_WITHIN)]
        return self.text[(with_bench or verbs)[-1] :] if verbs else ""

    def is_doubtful(self, text: str, start: int, end: int) -> bool:
        """Whether OCR was unsure of a word that this stretch touches."""
        words = re.finditer(r"\S+", text) if self.doubtful_words else ()
        return any(w[0] in self.doubtful_words for w in words if w.end() > start and w.start() < end)
