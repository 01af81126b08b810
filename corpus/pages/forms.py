"""Base forms and fields."""

from copy import copy
from hashlib import sha256
from typing import Any

from django import forms
from django.template.defaultfilters import yesno
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override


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
