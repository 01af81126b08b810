from typing import Any, Self, cast
from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from chains.methods.habits.habit import Rule
from chains.methods.preferences import Length, Preferences
from chains.methods.registry import DEFAULT, MethodSpec, method_named
from chains.training.scopes import OPEN
from corpus.models import Collection, Document, User
from corpus.models.fields import ValueField


def open_scope() -> list[int]:
    return [OPEN]


class VersionQuerySet(models.QuerySet["Version"]):
    def finished(self) -> Self:
        return self.exclude(validation=Version.Validation.UNFINISHED).defer("learned")

    def usable(self) -> Self:
        return self.finished().filter(erased="")


class Version(models.Model):
    """A trained model. The row comes first, so that even a killed run leaves no file unaccounted for."""

    class Validation(models.TextChoices):
        UNFINISHED = "unfinished", _("Unfinished")
        PASSED = "passed", _("Passed the test")
        UNTESTED = "untested", _("Too few decisions to test")
        WORSE = "worse", _("Tested worse")
        ALTERNATIVE = "alternative", _("Another method")

    class Erased(models.TextChoices):
        OLD = "old", _("Removed to save space")
        PURGE = "purge", _("Removed with a document")

    method = models.CharField(max_length=30)
    options = models.JSONField(default=dict)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # none: schedule or command
    created_at = models.DateTimeField(auto_now_add=True)
    seconds = models.FloatField(default=0)
    validation = models.CharField(max_length=12, choices=Validation, default=Validation.UNFINISHED)
    baseline = models.CharField(max_length=60)  # the name of the model that was live
    file = models.CharField(max_length=100)
    scopes = models.JSONField(default=open_scope)  # each has a model, and a file, of its own
    learned = models.JSONField(default=list)  # the documents whose words it may hold
    # Set if it was refitted with the held-out decisions, after its test.
    has_validation_model = models.BooleanField(default=False)
    erased = models.CharField(max_length=10, choices=Erased, blank=True)
    is_replacement_asked = models.BooleanField(default=False)  # since a collection it learned was restricted
    unreadable_at = models.DateTimeField(null=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.method}-{self.pk}"

    @property
    def spec(self) -> MethodSpec:
        return method_named(self.method)

    def model_file(self, scope: int) -> str:
        return self.file if scope == OPEN else self.file.replace(".zip", f"-{scope}.zip")

    def validation_model_file(self, scope: int) -> str:
        """The same model without the held-out decisions. It stands in for this one in every test."""
        return self.model_file(scope).replace(".zip", "-trial.zip")

    def exposed(self) -> set[int]:
        """The restricted collections that it learned as open ones, and so might give away."""
        counts = self.training_counts.filter(collection__restricted=True).exclude(collection__in=self.scopes)
        return set(counts.values_list("collection", flat=True))

    def scope_for(self, scope: int) -> int | None:
        """Which of its models answers in a scope, if any may."""
        own = scope if scope in self.scopes else OPEN
        return own if own in self.scopes and self.exposed() <= {scope} else None


class TrainingCounts(models.Model):
    """What a version learned from one collection."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="training_counts")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    gold = models.PositiveIntegerField(default=0)
    approved = models.PositiveIntegerField(default=0)
    references = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.version} from {self.collection}"


class ValidationResult(models.Model):
    """How a version and its baseline did on one held-out decision, at § level."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="results")
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    precision = models.FloatField()
    recall = models.FloatField()
    baseline_precision = models.FloatField(null=True)  # none where the baseline had learned the decision
    baseline_recall = models.FloatField(null=True)
    edits = models.PositiveIntegerField(null=True)  # none from before edits were counted
    baseline_edits = models.PositiveIntegerField(null=True)
    starter_edits = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.version} on document {self.document_id}"


class TrainingConfig(models.Model):
    """The one row that says which version is live, when the next is due, and how the house wants chains."""

    class ChainLength(models.TextChoices):
        SHORTER = "shorter", _("Shorter: only the surer norms")
        USUAL = "usual", _("Usual: the fewest edits")
        LONGER = "longer", _("Longer: likely norms too")

    live = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")  # none: the starter
    retrain_after = models.PositiveIntegerField(_("approvals between trainings"), default=25)
    approvals = models.PositiveIntegerField(default=0)  # since the last training began
    chain_length = models.CharField(max_length=10, choices=ChainLength, default=ChainLength.USUAL)
    leading_first = models.BooleanField(default=False)
    habits_state = models.UUIDField(default=uuid4)  # new whenever habits must be counted anew
    followed = models.JSONField(default=dict)  # by scope, a digest of the habits that suggestions follow
    seconds_a_suggestion = models.FloatField(null=True)  # lately, for one worker

    def __str__(self) -> str:
        return "training configuration"

    @classmethod
    def current(cls) -> "TrainingConfig":
        return cls.objects.select_related("live").defer("live__learned").get_or_create(pk=1)[0]

    @classmethod
    def locked(cls) -> "TrainingConfig":
        """Whoever changes which versions are live or usable holds this row until they commit."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @property
    def method(self) -> str:
        return self.live.method if self.live else DEFAULT

    @property
    def preferences(self) -> Preferences:
        return Preferences(cast(Length, self.chain_length), self.leading_first)


class RuleField(ValueField):
    def encode(self, value: Rule) -> Any:
        return value.as_json()

    def decode(self, data: Any) -> Rule:
        return Rule.from_json(data)


class HabitRuling(models.Model):
    """An editor wrote, confirmed or ended a habit: for one restricted collection, or without one for all."""

    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+")
    rule = RuleField()
    status = models.CharField(max_length=10)  # a `habit.Status`
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.status}: {self.rule.sentence}"


class Prediction(models.Model):
    """How a model did on a held-out decision in the latest evaluation."""

    model = models.CharField(max_length=60)
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    remembered = models.BooleanField()
    scores = models.JSONField()  # the fields of a `scores.DocumentScores`

    def __str__(self) -> str:
        return f"{self.model} on document {self.document_id}"


class CorpusStats(models.Model):
    """A collection's statistics at the latest evaluation. Each field counts decisions by a value."""

    collection = models.OneToOneField(Collection, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    words = models.JSONField()
    chain_lengths = models.JSONField()
    laws = models.JSONField()
    sections = models.JSONField()

    def __str__(self) -> str:
        return f"stats of {self.collection}"
