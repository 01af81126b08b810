"""Deviations together with what editors said about them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models.functions import Substr

from corpus.deviations.checking.findings import Deviation
from corpus.deviations.checking.redline import redline_of
from corpus.deviations.models import Assessment, Finding, Note
from corpus.models import Collection, Content, Document, User
from corpus.passages.mining.redline import RedlineRun

State = Assessment.State
QUOTE = 120  # characters before the place of a missing sentence


@dataclass(frozen=True)
class AssessedDeviation:
    document: Document
    key: str
    deviation: Deviation
    assessment: Assessment | None
    is_accepted: bool

    @property
    def state(self) -> State:
        """A colleague's flag on this document outweighs an acceptance made in another."""
        own = State(self.assessment.state) if self.assessment else State.OPEN
        if self.is_accepted and own != State.CONFIRMED:
            return State.ACCEPTED
        return State.OPEN if own == State.ACCEPTED else own

    @property
    def notes(self) -> list[Note]:
        return list(self.assessment.notes.all()) if self.assessment else []

    @property
    def is_raised(self) -> bool:
        """Whether it shows without asking for the minor ones."""
        return bool(self.assessment) or (self.deviation.is_shown and not self.is_accepted)

    @property
    def redline(self) -> list[RedlineRun]:
        return redline_of(self.deviation)


def entries(collection: Collection, findings: Iterable[Finding]) -> list[AssessedDeviation]:
    found = [(row.document, row.key, row.deviation) for row in findings]
    assessments = Assessment.objects.filter(document__in={document for document, _, _ in found})
    by_place = {
        (v.document_id, v.key): v for v in assessments.select_related("user").prefetch_related("notes__user")
    }
    accepted = accepted_wordings(collection)
    return [
        AssessedDeviation(
            document, key, deviation, by_place.get((document.pk, key)), deviation.wording in accepted
        )
        for document, key, deviation in found
    ]


def accepted_wordings(collection: Collection) -> set[str]:
    return set(collection.accepted_variants.values_list("wording", flat=True))


@transaction.atomic
def assess(document: Document, user: User, key: str, state: str, note: str, seen: str) -> bool:
    """False where a colleague's assessment has replaced the `seen` one; it stands then.

    The note is kept in any case, even where the deviation has just gone.
    """
    finding = document.findings.filter(key=key)
    deviation = finding.values_list("deviation", flat=True).first()
    finding.update(is_listed=True)
    assessment, _ = Assessment.objects.select_for_update().get_or_create(
        document=document, key=key, defaults={"quote": _quote(document, deviation), "user": user}
    )
    if note:
        assessment.notes.create(text=note, user=user)
    if not state:
        return True
    if seen and assessment.state not in (seen, state):
        return False
    was_flagged = assessment.state == State.CONFIRMED  # then the editor was not shown an acceptance
    assessment.state, assessment.user = state, user
    assessment.save()
    if deviation and deviation.wording:
        variants = document.collection.accepted_variants
        if state == State.ACCEPTED:
            variants.get_or_create(wording=deviation.wording)
        elif state == State.OPEN and not was_flagged:
            variants.filter(wording=deviation.wording).delete()
    return True


def _quote(document: Document, deviation: Deviation | None) -> str:
    if not deviation:
        return ""
    if deviation.text:
        return deviation.text
    start = max(0, deviation.end - QUOTE)
    before = Content.objects.filter(pk=document.pk).values_list(
        Substr("text", start + 1, deviation.end - start)
    )
    return f"… {before.get()[0]} ⁁"
