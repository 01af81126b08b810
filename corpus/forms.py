from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from corpus.models import Collection, Document, User
from corpus.pages.forms import DateInput, Lines, PlainLabels, SharedRowForm
from corpus.text.dates import is_plausible

CONTRACT_YEARS_AHEAD = 5


class CollectionForm(PlainLabels, forms.ModelForm):
    class Meta:
        model = Collection
        fields = ["name", "restricted"]
        help_texts = {"restricted": _("No one else will see its documents anywhere, not even an admin.")}

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.others = Collection.objects.visible_to(user).exclude(pk=self.instance.pk)

    def clean_name(self) -> str:
        """A restricted collection may have a namesake that an outsider made, until it is opened."""
        name, is_new = self.cleaned_data["name"], {"name", "restricted"} & set(self.changed_data)
        if is_new and self.others.filter(name=name).exists():
            raise forms.ValidationError(_("This name is taken."))
        return name


class MembersField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, person: Any) -> str:
        return str(person) if person.is_active else f"{person} – {_('May not log in')}"


class CollectionSettingsForm(SharedRowForm, CollectionForm):
    members = MembersField(
        User.objects.none(),
        label=_("Named people"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta(CollectionForm.Meta):
        fields = ["name", "restricted", "members"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = Q(is_active=True) | Q(pk__in=self.instance.members.all())  # or saving would drop them
        self.fields["members"].queryset = User.objects.filter(offered).order_by("username")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data.get("restricted") and not any(
            member.can_edit and member.is_active for member in self.cleaned_data.get("members", [])
        ):
            self.add_error("members", _("Name at least one editor or admin."))
        super().clean()


class PasteForm(PlainLabels, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, required=False)
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 6}), strip=False)


class MetadataForm(SharedRowForm):
    class Meta:
        model = Document
        fields = ["court", "chamber", "date", "docket", "ecli", "decision_type", "title", "headnote", "kind"]
        field_classes = {"title": Lines, "headnote": Lines}
        widgets = {
            **dict.fromkeys(["court", "chamber", "docket", "ecli", "decision_type"], forms.TextInput),
            "date": DateInput,
            "title": forms.Textarea({"rows": 2}),
            "headnote": forms.Textarea({"rows": 5}),
        }

    def clean(self) -> None:
        """A contract may be dated a little ahead."""
        date, is_contract = (
            self.cleaned_data.get("date"),
            self.cleaned_data.get("kind") == Document.Kind.CONTRACT,
        )
        if date and not is_plausible(date, years_ahead=CONTRACT_YEARS_AHEAD * is_contract):
            self.add_error("date", _("Check the year: this date lies in the future or before 1800."))
        super().clean()


class CorrectionForm(PlainLabels, forms.Form):
    """New wording for the stretch from `start` to `end` of the text at `revision`."""

    revision = forms.IntegerField(widget=forms.HiddenInput)
    start = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    end = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    text = Lines(label=_("Text"), required=False, strip=False, widget=forms.Textarea({"rows": 28}))
    is_checked = forms.BooleanField(
        label=_("I have compared the whole page with the original: remove all its marks"), required=False
    )
