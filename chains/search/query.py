"""What a search asks for. The page, the API, the command and exports all read it through this form."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from chains.search.facet_index import has_law
from chains.search.models import Entry
from chains.search.words import Term, has_operator, terms_in, with_dockets_quoted, without_and
from corpus.models import Collection
from corpus.norms.laws import marker_of
from corpus.norms.norm import Norm
from corpus.norms.query import canonical_law, split_query
from corpus.text.messages import Message, Refusal

FACETS = ("collection", "status", "kind", "court", "year")
MOST_CONDITIONS = 30
DATE_FORMATS = ["%Y-%m-%d", "%d.%m.%Y"]
_NUMBER = re.compile(r"(?:§+|art(?:ikel|\.)?|abs(?:atz|\.)?)?\s*\(?(\d{1,5} ?[a-z]?|[ivx]{1,5})\)?\.?", re.I)


class Scope(models.TextChoices):
    """Where the norms must stand."""

    ALL = "all", _("In the chain or cited")
    CHAIN = "chain", _("In the chain")
    CITED = "cited", _("Merely cited")


class Order(models.TextChoices):
    BEST = "best", _("Best match")
    NEWEST = "newest", _("Newest first")
    OLDEST = "oldest", _("Oldest first")


@dataclass(frozen=True)
class Query:
    norms: tuple[Norm, ...] = ()
    terms: tuple[Term, ...] = ()
    scope: str = Scope.ALL
    order: str = Order.BEST
    chosen: Mapping[str, str | int] = field(default_factory=dict)  # of the `FACETS`
    since: datetime.date | None = None
    until: datetime.date | None = None


def _date_field(label: Any) -> forms.DateField:
    picker = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, input_formats=DATE_FORMATS, widget=picker)


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Norm, words or docket number"), required=False, max_length=500)
    law = forms.CharField(label=_("Law"), required=False, max_length=200)
    section = forms.CharField(label=_("§ or Artikel"), required=False, max_length=20)
    subsection = forms.CharField(label=_("Absatz"), required=False, max_length=20)
    since = _date_field(_("From"))
    until = _date_field(_("Until"))
    scope = forms.ChoiceField(choices=Scope, required=False, widget=forms.HiddenInput)
    order = forms.ChoiceField(choices=Order, required=False, widget=forms.HiddenInput)
    collection = forms.IntegerField(required=False, widget=forms.HiddenInput)
    status = forms.ChoiceField(choices=Entry.Status, required=False, widget=forms.HiddenInput)
    kind = forms.ChoiceField(choices=Entry.Kind, required=False, widget=forms.HiddenInput)
    court = forms.CharField(required=False, widget=forms.HiddenInput)
    year = forms.IntegerField(required=False, widget=forms.HiddenInput)

    query: Query  # once the form is valid

    def __init__(self, parameters: Mapping[str, Any], collections: models.QuerySet[Collection]) -> None:
        super().__init__(parameters)
        self._has_law = cache(partial(has_law, collections))

    def clean_q(self) -> str:
        if has_operator(self.cleaned_data["q"]):
            raise forms.ValidationError(
                _("A search needs all its words. Leave out ODER, NICHT and the minus.")
            )
        return self.cleaned_data["q"]

    def clean_section(self) -> str:
        return self._number("section")

    def clean_subsection(self) -> str:
        return self._number("subsection")

    def _number(self, name: str) -> str:
        typed = self.cleaned_data[name]
        found = _NUMBER.fullmatch(typed)
        if typed and not found:
            raise forms.ValidationError(_("Enter one number, such as 823 or 23a."))
        return found[1].replace(" ", "") if found else ""

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        norms, words = split_query(with_dockets_quoted(without_and(values["q"])), self._has_law)
        terms = terms_in(words)
        if values["q"] and not norms and not terms:
            raise forms.ValidationError(_("Enter a norm, a word or a docket number."))
        if len(norms) + len(terms) > MOST_CONDITIONS:
            most = {"most": MOST_CONDITIONS}
            raise forms.ValidationError(_("Search for at most %(most)s norms and words."), params=most)
        if values["since"] and values["until"] and values["since"] > values["until"]:
            raise forms.ValidationError(_("The first date lies after the second."))
        self.query = Query(
            norms=self._with_fields(norms),
            terms=terms,
            scope=values["scope"] or Scope.ALL,
            order=values["order"] or Order.BEST,
            chosen={name: values[name] for name in FACETS if values[name] not in ("", None)},
            since=values["since"],
            until=values["until"],
        )
        return values

    def _with_fields(self, norms: tuple[Norm, ...]) -> tuple[Norm, ...]:
        """The fields name one more norm, or the law of those that were typed without one."""
        law, section, subsection = (self.cleaned_data[name] for name in ("law", "section", "subsection"))
        law = law and canonical_law(law)
        if not section:
            if subsection:
                raise forms.ValidationError(_("An Absatz needs its § or Artikel."))
            if law and all(norm.law for norm in norms):
                return *norms, Norm(law)
            return tuple(replace(norm, law=norm.law or law) for norm in norms)
        place = f"Abs. {subsection}" if subsection[:1].isdigit() else subsection.upper()
        found, rest = split_query(f"§ {section} {place}")
        if rest or len(found) != 1:
            raise forms.ValidationError(_("Enter one number, such as 823 or 23a."))
        return *norms, replace(found[0], law=law, marker=marker_of(law))


def query_of(parameters: Mapping[str, Any], collections: models.QuerySet[Collection]) -> Query:
    """Refuses with every error in one line, each with its parameter's name."""
    form = SearchForm(parameters, collections)
    if not form.is_valid():
        causes = (
            f"{name}: {error}" if name in form.fields else str(error)
            for name, errors in form.errors.items()
            for error in errors
        )
        raise Refusal(Message("This search cannot be run. %(causes)s", {"causes": " ".join(causes)}))
    return form.query
