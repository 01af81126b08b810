from copy import copy
from hashlib import sha256
from typing import Any

from django import forms
from django.template.defaultfilters import yesno
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override

from corpus.models import Collection, Document, User


class PlainLabels(forms.BaseForm):
    """Labels stand above their fields, so they need no colon."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class _Seen(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class SharedRowForm(PlainLabels, forms.ModelForm):
    """For a row that colleagues edit too. A stale save shows both versions; a second one goes through."""

    seen = _Seen(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with override(None):  # the same digest in every language
            saved = [_in_words(value) for value in self.initial.values()]
        self.initial["seen"] = sha256(repr(saved).encode()).hexdigest()

    def clean(self) -> None:
        if self.cleaned_data.get("seen", "") in ("", self.initial["seen"]):
            return
        self.add_error(
            None,
            _(
                "Someone else changed this meanwhile, so your version is not saved yet. "
                "Compare the two, then save again."
            ),
        )
        for name in self.changed_data:
            self.add_error(name, _("Saved version: %(value)s") % {"value": _in_words(self.initial[name])})
        self.data = copy(self.data)
        self.data["seen"] = self.initial["seen"]  # type: ignore[index]


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(sorted(map(str, value)))
    return str(yesno(value) if isinstance(value, bool) else localize(value or "–"))


class Lines(forms.CharField):
    """Browsers send each line end as CRLF, which would pass for a change."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and value.replace("\r\n", "\n"))


class DateInput(forms.DateInput):
    """The browser's own date field, which shows the local spelling and sends the ISO one."""

    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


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


class CollectionSettingsForm(SharedRowForm, CollectionForm):
    members = forms.ModelMultipleChoiceField(
        User.objects.filter(is_active=True).order_by("username"),
        label=_("Named people"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta(CollectionForm.Meta):
        fields = ["name", "restricted", "members"]

    def clean(self) -> None:
        if self.cleaned_data.get("restricted") and not any(
            member.can_edit for member in self.cleaned_data.get("members", [])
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


class CorrectionForm(PlainLabels, forms.Form):
    """New wording for the stretch from `start` to `end` of the text at `revision`."""

    revision = forms.IntegerField(widget=forms.HiddenInput)
    start = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    end = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    text = Lines(label=_("Text"), required=False, strip=False, widget=forms.Textarea({"rows": 28}))
