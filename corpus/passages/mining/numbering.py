"""A standard sentence keeps its number from mining to mining, so a link to it never shows another one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from corpus.passages.mining.grouping import Anchors, anchor
from corpus.passages.mining.standard import StandardSentence


@dataclass(frozen=True)
class Numbering:
    earlier: Sequence[StandardSentence] = ()  # those of the last mining
    last: int = 0  # the highest number ever given

    def numbers(self, sentences: Mapping[int, StandardSentence]) -> dict[int, int]:
        """For each id, the number that its sentence had, or else the next one that none ever had."""
        anchors = Anchors(sentences.values() if self.earlier else ())
        kept: dict[int, int] = {}
        for sentence in sorted(self.earlier, key=lambda sentence: -len(sentence.documents)):
            kept.setdefault(anchors.sentence(anchor(sentence)), sentence.id)
        fresh = count(self.last + 1)
        return {id: kept.get(id) or next(fresh) for id in sentences}
