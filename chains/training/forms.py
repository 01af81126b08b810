from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chains.methods.habits.fields import FIELDS
from chains.methods.habits.following import touches
from chains.methods.habits.habit import DEPTHS, NO_NORM, Rule
from chains.methods.options import ChoiceOption, NumberOption, Option, PathOption
from chains.methods.registry import MethodSpec
from chains.training.models import TrainingConfig
from corpus.models import User
from corpus.norms.norm import SECTION, Norm
from corpus.norms.notation import parse_chain
from corpus.pages.forms import PlainLabels
from corpus.text.patterns import visible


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


class PreferencesForm(PlainLabels, forms.Form):
    length = forms.ChoiceField(
        label=_("Length of suggested chains"), choices=TrainingConfig.ChainLength.choices
    )
    leading_first = forms.BooleanField(label=_("Put the leading norm first"), required=False)


class NormField(forms.CharField):
    def clean(self, value: Any) -> Norm:
        if not (typed := visible(super().clean(value))):
            return NO_NORM
        norms = parse_chain(typed)
        if len(norms) != 1 or not (norms[0].law and norms[0].section):
            raise forms.ValidationError(_("Give one norm with its law, such as “§ 154 StPO”."))
        return norms[0].at(norms[0].depth)


class HabitForm(PlainLabels, forms.Form):
    kind = forms.ChoiceField(
        label=_("Habit"),
        choices=[
            ("never", _("Never suggest this norm")),
            ("beside", _("Always add this norm beside another")),
            ("coarse", _("Give this norm without its finer parts")),
            ("fine", _("Always name this part of the norm")),
            ("subsections", _("Give no norm more finely than its Absatz")),
            ("sections", _("Give no norm more finely than its § or Artikel")),
        ],
    )
    norm = NormField(label=_("Norm"), max_length=200, required=False)
    anchor = NormField(label=_("Beside"), max_length=200, required=False)
    field = forms.ChoiceField(
        label=_("Field of law"),
        required=False,
        choices=lambda: [
            ("", _("All fields")),
            *((key, name.render(gettext)) for key, name in FIELDS.items()),
        ],
    )

    def clean(self) -> None:
        if self.errors:
            return
        kind, norm, anchor = (self.cleaned_data[name] for name in ("kind", "norm", "anchor"))
        if kind not in DEPTHS and not norm.law:
            self.add_error("norm", _("Give one norm with its law, such as “§ 154 StPO”."))
        elif kind == "beside" and (not anchor.law or touches([anchor], norm)):
            self.add_error("anchor", _("Give another norm, beside which this one is to stand."))
        elif kind == "fine" and norm.depth <= SECTION:
            self.add_error("norm", _("Give the part too, such as “§ 55 Abs. 1 StGB”."))

    def rule(self) -> Rule:
        kind, norm, anchor, field = (self.cleaned_data[name] for name in self.fields)
        return Rule(kind, NO_NORM if kind in DEPTHS else norm, anchor if kind == "beside" else NO_NORM, field)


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
