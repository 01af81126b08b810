"""Puts a check in the place of the last, and keeps what editors decided on the same sentences."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q
from rapidfuzz import fuzz

from corpus.deviations.checking.findings import Deviation, keyed
from corpus.deviations.checking.results import Checked
from corpus.deviations.models import Assessment, Check, Finding
from corpus.deviations.stamps import Stamps
from corpus.models import Collection, Document

SAME_SENTENCE = 85  # per cent of a dropped sentence that must stand in the standard's new wording
HIDE_NOTHING = (Assessment.State.CONFIRMED, Assessment.State.OPEN)
ROWS = 500  # a write


def store_checks(collection: Collection, results: Mapping[Document, Checked], stamps: Stamps) -> None:
    found = {document.pk: keyed(checked.deviations) for document, checked in results.items()}
    _carry_over(collection, found)
    assessed = set(Assessment.objects.filter(document__in=found).values_list("document", "key"))
    Finding.objects.filter(document__in=found).delete()
    rows = (
        Finding(
            document_id=document,
            key=key,
            start=deviation.start,
            reason=deviation.reason,
            score=deviation.score,
            wording=deviation.wording,
            is_listed=deviation.is_shown or (document, key) in assessed,
            deviation=deviation,
        )
        for document, deviations in found.items()
        for key, deviation in deviations.items()
    )
    Finding.objects.bulk_create(rows, ROWS)
    Check.objects.filter(pk__in=found).delete()
    Check.objects.bulk_create(
        Check(
            document=document,
            stamp=stamps.standard,
            clauses=stamps.clauses,
            is_compared=checked.summary.scope != "nothing",
            has_house_clause=any(deviation.basis == "house clause" for deviation in checked.deviations)
            or any(match.sentence < 0 for path in checked.summary.paths for match in path),
            summary=checked.summary,
        )
        for document, checked in results.items()
    )


def _carry_over(collection: Collection, found: Mapping[int, Mapping[str, Deviation]]) -> None:
    """Where a deviation now has another key or digest. Offsets still hold: a correction drops findings."""
    assessments: dict[int, dict[str, Assessment]] = defaultdict(dict)
    for each in Assessment.objects.filter(document__in=found):
        assessments[each.document_id][each.key] = each
    accepted = Q(wording__in=collection.accepted_variants.values("wording"))
    assessed = Exists(Assessment.objects.filter(document=OuterRef("document"), key=OuterRef("key")))
    earlier = Finding.objects.filter(accepted | assessed, document__in=found, is_listed=True)
    for row in list(earlier.annotate(is_accepted=accepted)):
        own, deviations, old = assessments[row.document_id], found[row.document_id], row.deviation
        same = (key for key, new in deviations.items() if _is_same(old, new))
        if not (key := row.key if row.key in deviations else next(same, None)):
            continue
        new = deviations[key]
        # To a wider finding, or one against another standard, only a flag is carried: all else would hide it.
        is_alike = _is_alike(old, new)
        if is_alike and row.is_accepted and new.wording:
            collection.accepted_variants.get_or_create(wording=new.wording)
        if key != row.key and row.key in own and (is_alike or own[row.key].state in HIDE_NOTHING):
            own[key] = _moved(own.pop(row.key), key, own.get(key))


def _is_alike(old: Deviation, new: Deviation) -> bool:
    """Whether they are about the same words. An earlier version did not note the basis."""
    if old.kind == "missing":
        is_same_sentence = new.kind == "missing" and fuzz.ratio(old.standard, new.standard) >= SAME_SENTENCE
        return is_same_sentence and (old.basis is None or old.basis == new.basis == "documents")
    return old.basis is None and old.text == new.text


def _is_same(old: Deviation, new: Deviation) -> bool:
    if old.kind == "missing":
        is_there = new.kind == "missing" or new.reason == "sentence-replaced"
        return is_there and fuzz.partial_ratio(old.standard, new.standard) >= SAME_SENTENCE
    is_moved = (old.kind == "reordered") != (new.kind == "reordered")
    return not is_moved and new.start < old.end and old.start < new.end


def _moved(assessment: Assessment, key: str, there: Assessment | None) -> Assessment:
    """Where several findings have become one, it has all their notes, and a flag prevails."""
    if not there:
        Assessment.objects.filter(pk=assessment.pk).update(key=key)
        return assessment
    assessment.notes.update(assessment=there)
    if assessment.state == Assessment.State.CONFIRMED:
        Assessment.objects.filter(pk=there.pk).update(state=assessment.state, user=assessment.user)
    assessment.delete()
    return there
