from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from corpus.pages.forms import Lines, PlainLabels, SharedRowForm
from corpus.passages.mining.sequences import sequences
from corpus.passages.models import HouseClause, MiningSettings, Passage, Proposition

MOST_WORDS = 20


class SettingsForm(SharedRowForm):
    class Meta:
        model = MiningSettings
        fields = ["support", "similarity", "language", "drift_guard"]
        widgets = {"similarity": forms.NumberInput({"step": "0.01", "min": "0.6", "max": "1"})}


class ClauseForm(SharedRowForm):
    class Meta:
        model = HouseClause
        fields = ["name", "text"]
        field_classes = {"text": Lines}
        widgets = {"text": forms.Textarea({"lang": "de"})}

    def clean_text(self) -> str:
        from corpus.reading.parse import parse_text

        text = self.cleaned_data["text"]
        sections = sequences(parse_text(text, "contract").body)
        self.instance.sentences = [sentence.text for section in sections for sentence in section]
        if not self.instance.sentences:
            raise forms.ValidationError(_("There is no sentence in this text."))
        return text


def _with_words(rows: QuerySet, typed: str) -> QuerySet:
    for word in typed.casefold().split()[:MOST_WORDS]:
        rows = rows.filter(words__contains=word)
    return rows


class PropositionFilterForm(PlainLabels, forms.Form):
    q = forms.CharField(label=_("Words or norm"), required=False, widget=forms.SearchInput({"data-key": "f"}))
    kind = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[("", _("All")), ("law", _("Propositions of law")), ("formula", _("Formulae"))],
    )

    def apply(self, propositions: QuerySet[Proposition]) -> QuerySet[Proposition]:
        self.is_valid()
        if kind := self.cleaned_data.get("kind"):
            propositions = propositions.filter(is_formula=kind == "formula")
        return _with_words(propositions, self.cleaned_data.get("q", ""))


class FilterForm(PlainLabels, forms.Form):
    q = forms.CharField(label=_("Words or name"), required=False, widget=forms.SearchInput({"data-key": "f"}))
    size = forms.IntegerField(label=_("Sentences, at least"), required=False, min_value=0, max_value=10**6)
    documents = forms.IntegerField(
        label=_("Documents, at least"), required=False, min_value=0, max_value=10**6
    )
    section = forms.ChoiceField(label=_("Section"), required=False)
    shape = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("All")),
            ("branching", _("Branching")),
            ("linear", _("Linear")),
            ("removed", _("With removed edges")),
            ("named", _("Named")),
            ("hidden", _("Hidden")),
        ],
    )
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("-documents", _("Most frequent")),
            ("documents", _("Least frequent")),
            ("-size", _("Largest")),
            ("size", _("Smallest")),
            ("opening", _("By text")),
        ],
    )

    def __init__(self, data: Any, sections: list[str]) -> None:
        super().__init__(data)
        self.fields["section"].choices = [("", _("All")), *((name, name) for name in sections)]  # type: ignore[attr-defined]

    def apply(self, passages: QuerySet[Passage]) -> QuerySet[Passage]:
        """A field that is filled in wrongly is left out, and shows its error."""
        self.is_valid()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        passages = _with_words(passages, chosen.get("q", ""))
        passages = passages.filter(size__gte=chosen.get("size", 0), documents__gte=chosen.get("documents", 0))
        if "section" in chosen:
            passages = passages.filter(section=chosen["section"])
        shapes: dict[str, dict[str, Any]] = {
            "branching": {"is_linear": False},
            "linear": {"is_linear": True},
            "removed": {"removed_edges__gt": 0},
            "named": {"curation__name__gt": ""},
            "hidden": {"curation__hidden": True},
        }
        passages = passages.filter(**shapes.get(chosen.get("shape", ""), {}))
        if chosen.get("shape") != "hidden":
            passages = passages.exclude(curation__hidden=True)
        return passages.order_by(chosen.get("order", "-documents"), "-documents", "key")
