"""A decision's chain: its gold, what the model suggests, and what editors did."""

from typing import Any, Self

from django.db import models
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from chains.methods.contract import Candidate, Evidence, SuggestedChain
from chains.methods.habits.habit import Habit
from corpus.models import Collection, Document, User
from corpus.models.fields import NormsField, ValueField
from corpus.norms.norm import Norm
from corpus.reading.document import Span


class ChainQuerySet(models.QuerySet["Chain"]):
    def within(self, collections: models.QuerySet[Collection]) -> Self:
        """Without a join, so that counting a long queue reads one index only."""
        trashed = Document.objects.filter(deleted_at__isnull=False)
        return self.filter(collection__in=collections).exclude(document__in=trashed)

    def visible_to(self, user: User) -> Self:
        return self.within(Collection.objects.visible_to(user))

    def teachable(self) -> Self:
        """Those that a model may learn from: printed or approved, never merely suggested or fictional."""
        real = self.within(Collection.objects.kept().filter(is_sample=False))
        return real.filter(document__kind=Document.Kind.DECISION).exclude(origin=Chain.Origin.NONE)


class Chain(models.Model):
    """Every decision has one, under the document's own key."""

    class State(models.TextChoices):
        NEW = "new", _("New")
        IN_REVIEW = "in_review", _("In review")
        SECOND_LOOK = "second_look", _("Second look")
        APPROVED = "approved", _("Approved")
        REFERENCE = "reference", _("Reference entry")  # no text, or no decision after all: nothing to review

    class Origin(models.TextChoices):
        NONE = "", _("No gold chain")
        PRINTED = "printed", _("As printed")
        APPROVED = "approved", _("Approved")

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="chain")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=12, choices=State, default=State.NEW)
    origin = models.CharField(max_length=10, choices=Origin, blank=True)  # of the gold chain
    revision = models.PositiveIntegerField(default=0)  # counts reviews, so that a stale save is noticed
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    claimed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    claimed_until = models.DateTimeField(null=True)
    confidence = models.FloatField(default=1)  # of the suggestion; until there is one, last in that order
    disagreement = models.FloatField(default=0)  # between suggestion and gold, from 0 to 1
    gold = NormsField()
    rejected = NormsField()  # suggested at some review, and left out of the approved chain

    objects = ChainQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["collection", "state", "document"]),
            models.Index("confidence", "document", "state", "collection", name="chains_least_confident"),
            models.Index(F("disagreement").desc(), "document", "state", "collection", name="chains_disputed"),
        ]

    def __str__(self) -> str:
        return f"chain of document {self.pk}"

    @property
    def suggested(self) -> tuple[Norm, ...]:
        return self.suggestion.norms if hasattr(self, "suggestion") else ()

    @property
    def is_suggestion(self) -> bool:
        """Whether `norms` must be marked as a suggestion wherever they show."""
        return not self.origin

    @property
    def norms(self) -> tuple[Norm, ...]:
        """The best chain there is."""
        return self.suggested if self.is_suggestion else self.gold


class CandidatesField(ValueField):
    def encode(self, value: tuple[Candidate, ...]) -> Any:
        return [
            {
                "norm": candidate.norm.as_json(),
                "score": candidate.score,
                "passages": candidate.evidence.passages,
                "similar": candidate.evidence.similar,
                "precedents": candidate.evidence.precedents,
                "goes_with": [norm.as_json() for norm in candidate.evidence.goes_with],
            }
            for candidate in value
        ]

    def decode(self, data: Any) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(
                Norm.from_json(row["norm"]),
                row["score"],
                Evidence(
                    tuple(map(Span._make, row["passages"])),
                    tuple(row["similar"]),
                    row["precedents"],
                    tuple(map(Norm.from_json, row["goes_with"])),
                ),
            )
            for row in data
        )


class AnswerField(ValueField):
    def encode(self, value: SuggestedChain) -> Any:
        return [CandidatesField().encode(candidates) for candidates in (value.norms, value.candidates)]

    def decode(self, data: Any) -> SuggestedChain:
        norms, candidates = map(CandidatesField().decode, data)
        return SuggestedChain(norms, candidates)


class Suggestion(models.Model):
    """A model's answer. It may be replaced at any time, so nothing that people decided is kept here."""

    chain = models.OneToOneField(Chain, models.CASCADE, primary_key=True, related_name="suggestion")
    model = models.CharField(max_length=100)
    asked = models.CharField(max_length=100)  # the last model asked: its answer is dropped if from memory
    remembered = models.BooleanField()  # the model had learned from this decision
    norms = NormsField()
    candidates = CandidatesField()  # large: lists defer it
    # These two are set only where the house's settings or habits changed the chain.
    answer = AnswerField(null=True)  # the model's own; large too
    before_habits = NormsField(null=True, default=None)

    habits: tuple[Habit, ...] = ()  # those that changed the chain; `current_suggestion` sets them

    def __str__(self) -> str:
        return f"{self.model} on document {self.pk}"


class DraftQuerySet(models.QuerySet["Draft"]):
    def with_work(self) -> Self:
        """Without those that are kept only for their undo steps."""
        return self.exclude(has_changes=False, note="")


class Draft(models.Model):
    """One editor's unfinished work on a chain. Colleagues see it, and its note."""

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="drafts")
    user = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    revision = models.PositiveIntegerField()  # the chain's, when the draft began
    norms = NormsField()
    has_changes = models.BooleanField(default=True)  # else it is what anyone would start from
    note = models.TextField(blank=True)
    earlier = models.JSONField(default=list)  # chains to undo to, the latest last
    fields = models.JSONField(default=dict)  # those of the record that it changes
    earlier_fields = models.JSONField(default=list)  # `fields` at the last steps of `earlier`
    saved_at = models.DateTimeField(auto_now=True)

    objects = DraftQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("chain", "user", name="one_draft_an_editor")]

    def __str__(self) -> str:
        return f"draft for document {self.chain_id}"


class Presence(models.Model):
    """An editor has a chain's review page open."""

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    until = models.DateTimeField()  # unless the page reports again

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "user"], name="one_presence_an_editor")]

    def __str__(self) -> str:
        return f"presence at document {self.chain_id}"


class Review(models.Model):
    """An entry in a chain's history. None is ever removed: an approval that is undone changes its action."""

    class Action(models.TextChoices):
        PRINTED = "printed", _("Printed chain")
        APPROVED = "approved", _("Approved")
        SECOND_LOOK = "second_look", _("Asked for a second look")
        UNDONE = "undone", _("Approved, then undone")
        NOTE = "note", _("Note")

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="reviews")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=12, choices=Action)
    norms = NormsField()
    note = models.TextField(blank=True)
    suggested = NormsField()  # what the editor was shown
    model = models.CharField(max_length=100, blank=True)
    remembered = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["action", "created_at"])]

    def __str__(self) -> str:
        return f"{self.action}: document {self.chain_id}"
