"""What editors set and decided comes first. What mining found follows, and is replaced as a whole."""

from collections.abc import Iterable
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus.models import Collection, Document, User
from corpus.models.fields import NormsField, ValueField
from corpus.passages.mining.graphs import Graph
from corpus.passages.mining.options import Options
from corpus.passages.mining.standard import StandardSentence


class MiningSettings(models.Model):
    class Language(models.TextChoices):
        GERMAN = "de", _("German")
        ENGLISH = "en", _("English")
        FRENCH = "fr", _("French")
        ITALIAN = "it", _("Italian")
        NONE = "none", _("Keep all words")

    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True, related_name="+")
    similarity = models.FloatField(
        _("similarity"),
        default=Options.similarity,
        validators=[MinValueValidator(0.6), MaxValueValidator(1.0)],
        help_text=_("From which overlap of their trigrams two sentences count as one. The paper uses 0.75."),
    )
    support = models.PositiveSmallIntegerField(
        _("support"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(30_000)],
        help_text=_(
            "In how many documents a passage must stand. Leave it empty to suit the collection’s size."
        ),
    )
    language = models.CharField(_("stop words"), max_length=4, choices=Language, default=Options.language)
    drift_guard = models.BooleanField(
        _("keep unrelated sentences apart"),
        default=Options.drift_guard,
        help_text=_("Without this, a chain of small differences joins its two ends, as in the paper."),
    )
    last_number = models.PositiveIntegerField(default=0, editable=False)  # that a standard sentence was given

    def __str__(self) -> str:
        return f"mining settings of collection {self.pk}"

    @classmethod
    def of(cls, collection: Collection) -> Self:
        return cls.objects.filter(collection=collection).first() or cls(collection=collection)

    @property
    def options(self) -> Options:
        return Options(self.similarity, self.support, self.language, self.drift_guard)


class Curation(models.Model):
    """A passage as editors shaped it. It finds its edges again in each new mining."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="curations")
    name = models.CharField(_("name"), max_length=200, blank=True)
    hidden = models.BooleanField(default=False)
    claim = models.JSONField()

    def __str__(self) -> str:
        return self.name


class ReferenceWording(models.Model):
    """The wording that editors chose for a standard sentence."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="reference_wordings")
    anchor = models.JSONField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"reference wording {self.pk}"


class HouseClause(models.Model):
    """Standard text that editors prescribe, whatever the documents say."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="house_clauses")
    name = models.CharField(_("name"), max_length=200)
    text = models.TextField(_("wording"), max_length=20_000)
    sentences = models.JSONField(editable=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", editable=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("passages:clause", args=[self.collection_id, self.pk])


class Mining(models.Model):
    FORMAT = 1  # raise it when the stored sentences change their shape or their keys

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="minings")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    is_published = models.BooleanField(default=False)  # it is written in batches, and then shown at once
    is_outdated = models.BooleanField(default=False)  # documents came or changed since
    created_at = models.DateTimeField(auto_now_add=True)
    statistics = models.JSONField()
    counted_as = models.JSONField()

    def __str__(self) -> str:
        return f"mining {self.pk}"

    @classmethod
    def current(cls, collection: Collection) -> Self | None:
        published = cls.objects.filter(collection=collection, is_published=True, format=cls.FORMAT)
        return published.defer("counted_as").first()

    def standard(self, numbers: Iterable[int]) -> dict[int, StandardSentence]:
        return {row.number: row.standard for row in self.sentences.filter(number__in=set(numbers))}

    def references(self) -> dict[int, str]:
        return dict(self.sentences.exclude(reference=None).values_list("number", "reference__text"))


class StandardSentenceField(ValueField):
    def encode(self, value: StandardSentence) -> Any:
        return value.as_json()

    def decode(self, data: Any) -> StandardSentence:
        return StandardSentence.from_json(data)


class GraphField(ValueField):
    def encode(self, value: Graph) -> Any:
        return value.as_json()

    def decode(self, data: Any) -> Graph:
        return Graph.from_json(data)


class Sentence(models.Model):
    mining = models.ForeignKey(Mining, models.CASCADE, related_name="sentences")
    number = models.PositiveIntegerField()
    reference = models.ForeignKey(ReferenceWording, models.SET_NULL, null=True, related_name="+")
    standard = StandardSentenceField()

    class Meta:
        constraints = [models.UniqueConstraint("mining", "number", name="one_sentence_a_number")]

    def __str__(self) -> str:
        return f"standard sentence {self.number}"

    @property
    def text(self) -> str:
        return self.reference.text if self.reference else self.standard.text


class Proposition(models.Model):
    """A standard sentence of the Gründe, as lists show it."""

    sentence = models.OneToOneField(Sentence, models.CASCADE, primary_key=True, related_name="+")
    mining = models.ForeignKey(Mining, models.CASCADE, related_name="propositions")
    number = models.PositiveIntegerField()  # the sentence's
    is_formula = models.BooleanField()
    documents = models.PositiveIntegerField()
    earliest = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")
    norms = NormsField()
    norm_keys = models.TextField()  # its norms and their parents, for a norm's page to find
    text = models.TextField()
    words = models.TextField()  # what search looks through, case-folded

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("passages:sentence", args=[self.mining.collection_id, self.number])


class PassageQuerySet(models.QuerySet["Passage"]):
    def of(self, collection: Collection) -> Self:
        return self.filter(mining__in=[Mining.current(collection)]).select_related("curation")

    def shown(self) -> Self:
        return self.exclude(curation__hidden=True)

    def holding(self, number: int) -> Self:
        return self.filter(numbers__contains=f" {number} ")


class Passage(models.Model):
    mining = models.ForeignKey(Mining, models.CASCADE, related_name="passages")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    curation = models.ForeignKey(Curation, models.SET_NULL, null=True, related_name="passages")
    key = models.CharField(max_length=30)  # in its address; it outlasts a new mining where it can
    size = models.PositiveIntegerField()
    documents = models.PositiveIntegerField()
    occurrences = models.PositiveIntegerField()
    removed_edges = models.PositiveIntegerField()
    is_linear = models.BooleanField()
    section = models.TextField()
    opening = models.TextField()  # of the main path, for lists
    numbers = models.TextField()  # of its sentences, each between spaces
    words = models.TextField()  # what search looks through, case-folded
    graph = GraphField()

    objects = PassageQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("mining", "key", name="one_passage_a_key")]

    def __str__(self) -> str:
        return self.name or self.opening

    def get_absolute_url(self) -> str:
        return reverse("passages:passage", args=[self.collection_id, self.key])

    @property
    def name(self) -> str:
        return self.curation.name if self.curation else ""

    @property
    def is_hidden(self) -> bool:
        return bool(self.curation and self.curation.hidden)


class Drawing(models.Model):
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="drawings")
    view = models.CharField(max_length=4)
    laid_out = models.TextField()  # DOT with positions
    element = models.TextField()  # SVG for the page

    class Meta:
        constraints = [models.UniqueConstraint("passage", "view", name="one_drawing_a_view")]

    def __str__(self) -> str:
        return f"drawing {self.pk}"
