"""Lines up the forms of a standard sentence with one of them, to see what stands at each place."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from corpus.passages.mining.tokens import SentenceToken


class Stretch(NamedTuple):
    """Tokens `start` to `end` of a reference, and those that stand for them in another sentence."""

    start: int
    end: int
    other_start: int
    other_end: int

    def characters(self, other: Sequence[SentenceToken], length: int) -> tuple[int, int]:
        """Its place in the other sentence's text; for dropped words, the gap that they left."""
        if self.other_start < self.other_end:
            return other[self.other_start].start, other[self.other_end - 1].end
        left = other[self.other_start - 1].end if self.other_start else 0
        return left, other[self.other_end].start if self.other_end < len(other) else length


def differences(reference: Sequence[str], other: Sequence[str]) -> list[Stretch]:
    """What lies between the parts that both have in common."""
    found = []
    here = there = 0
    for block in Indel.opcodes(reference, other).as_matching_blocks():
        if (block.a, block.b) != (here, there):
            found.append(Stretch(here, block.a, there, block.b))
        here, there = block.a + block.size, block.b + block.size
    return found


def counterpart(differing: Sequence[Stretch], start: int, end: int) -> slice:
    """The other sentence's tokens for a stretch of the reference, with every difference that touches it."""
    first = last = 0  # how far the other sentence is ahead at either end
    for stretch in differing:
        if stretch.start > end:
            break
        if stretch.end < start:
            first = stretch.other_end - stretch.end
        elif stretch.start < start:
            first = stretch.other_start - start
        last = stretch.other_end - min(stretch.end, end)
    return slice(start + first, end + last)
