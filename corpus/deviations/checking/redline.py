"""The standard, turned word by word into what a document says."""

from rapidfuzz.distance import Indel

from corpus.deviations.checking.findings import Deviation
from corpus.passages.mining.redline import RedlineRun, redline


def redline_of(deviation: Deviation) -> list[RedlineRun]:
    if deviation.kind == "reordered":
        return [RedlineRun("same", deviation.text)]
    places = [judgement.place for judgement in deviation.judgements if judgement.place]
    if (
        not places
        and deviation.text
        and deviation.standard
        and _unrelated(deviation.standard, deviation.text)
    ):
        return [RedlineRun("deleted", deviation.standard), RedlineRun("inserted", " " + deviation.text)]
    return redline(deviation.standard, deviation.text, places or None)


def as_text(pieces: list[RedlineRun]) -> str:
    """In the notation of `git diff --word-diff`."""
    brackets = {"same": "{}", "deleted": "[-{}-]", "inserted": "{{+{}+}}"}
    return "".join(piece.space + brackets[piece.role].format(piece.words) for piece in pieces)


def _unrelated(standard: str, text: str) -> bool:
    """Then the few words in common would only chop both sentences up."""
    return Indel.normalized_similarity(standard.split(), text.split()) < 0.4
