from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chains.methods.options import ChoiceOption, NumberOption, Option, PathOption
from chains.methods.registry import MethodSpec
from corpus.models import User
from corpus.pages.forms import PlainLabels


class OptionsForm(PlainLabels, forms.Form):
    """A method's options. They start from those of its current version."""

    def __init__(self, spec: MethodSpec, user: User, data: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(data, prefix=spec.name, **kwargs)
        for option in spec.options:
            if user.is_admin or not isinstance(option, PathOption):
                field = self.fields[option.name] = _field(option)
                field.label, field.initial = option.label.render(gettext), option.default
                field.required = False

    def typed(self) -> dict[str, str]:
        """The options that differ from the method's own, as a command line would give them."""
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        return {name: str(value) for name, value in given.items() if value != self.fields[name].initial}


class ScheduleForm(PlainLabels, forms.Form):
    retrain_after = forms.IntegerField(
        label=_("Approvals between trainings"),
        help_text=_("With 0, training starts only on request."),
        min_value=0,
        max_value=100_000,
    )


def _field(option: Option) -> forms.Field:
    if isinstance(option, ChoiceOption):
        return forms.ChoiceField(
            choices=[(name, label.render(gettext)) for name, label in option.choices.items()]
        )
    if isinstance(option, NumberOption) and option.whole:
        return forms.IntegerField(min_value=int(option.minimum), max_value=int(option.maximum))
    if isinstance(option, NumberOption):
        return forms.FloatField(min_value=option.minimum, max_value=option.maximum)
    return forms.CharField(max_length=1000)
