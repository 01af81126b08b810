"""Lets a new model and the live one answer the same decisions, for the test before going live."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from chains.methods.contract import Case, Example
from chains.methods.metrics import Outcome, chain_score, edits, keys
from chains.methods.trained import Trained
from chains.training.dataset import DatasetRow, Examples
from chains.training.fitting import predict
from chains.training.models import ValidationResult, Version
from corpus.norms.notation import parse_chain

MAX_CHECKED = 100  # of the latest decisions


def held_out_results(
    version: Version, model: Trained, baseline: Trained, starter: Trained, held: Sequence[DatasetRow]
) -> Iterator[ValidationResult]:
    others = _predictions(baseline, held)
    starters = others if starter is baseline else _predictions(starter, held)
    for key, (gold, chain, _) in _predictions(model, held).items():
        precision, recall = chain_score(gold, chain)
        result = ValidationResult(
            version=version, document_id=key, precision=precision, recall=recall, edits=edits(gold, chain)
        )
        if other := others.get(key):
            result.baseline_precision, result.baseline_recall = chain_score(gold, other.chain)
            result.baseline_edits = edits(gold, other.chain)
        if first := starters.get(key):
            result.starter_edits = edits(gold, first.chain)
        yield result


def corrections(baseline: Trained, rows: Sequence[DatasetRow]) -> Sequence[Example]:
    """The approved chains that the live model has not learned."""
    known = baseline.fingerprint_index
    return latest(
        row for row in rows if row.origin == "approved" and not any(map(known.matches, row.fingerprints))
    )


def latest(rows: Iterable[DatasetRow]) -> Sequence[Example]:
    return Examples([row for row in rows if row.has_text and keys(row.chain)][-MAX_CHECKED:])


@cache
def sample() -> Sequence[Example]:
    """Juver's fictional decisions: a last resort, for a house that has no text with a chain."""
    from corpus.reading.parse import parse_text
    from corpus.sample.documents import rows

    parsed = ((parse_text(row["text"], "decision"), row["chain"]) for row in rows() if row.get("chain"))
    return [
        Example(0, Case.of(each.body, each.metadata), tuple(parse_chain(chain))) for each, chain in parsed
    ]


def extra_edits(model: Trained, baseline: Trained, examples: Sequence[Example]) -> list[int]:
    loaded = list(examples)
    cases = [example.case for example in loaded]
    own, others = (
        [
            edits(example.chain, [candidate.norm for candidate in suggestion.norms])
            for example, suggestion in zip(loaded, each.suggest(cases) if cases else [], strict=True)
        ]
        for each in (model, baseline)
    )
    return [new - old for new, old in zip(own, others, strict=True)]


def _predictions(model: Trained, held: Sequence[DatasetRow]) -> dict[int, Outcome]:
    return {
        row.key: Outcome.of(row.chain, suggestion)
        for row, suggestion in predict(model, held)
        if not suggestion.remembered
    }
