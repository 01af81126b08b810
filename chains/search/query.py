"""What a search asks for. The page, the API, the command and exports all read it through this form."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chains.records.index import field_choices
from chains.search.clauses import Clause, clauses_in
from chains.search.facet_index import has_law
from chains.search.keys import keys_sought
from chains.search.models import Entry
from chains.search.naming import LONGEST_QUERY, documents_headed
from chains.search.words import Term, stemmed
from corpus.models import Collection
from corpus.norms.laws import marker_of
from corpus.norms.norm import Norm
from corpus.norms.query import canonical_law, split_query
from corpus.text.courts import cited_court
from corpus.text.messages import Message, Refusal

FACETS = ("collection", "status", "kind", "court", "year")
MOST_CONDITIONS = 30
MOST_KEYS = 2000
DATE_FORMATS = ["%Y-%m-%d", "%d.%m.%Y"]
_NUMBER = re.compile(r"(?:§+|art(?:ikel|\.)?|abs(?:atz|\.)?)?\s*\(?(\d{1,5} ?[a-z]?|[ivx]{1,5})\)?\.?", re.I)


class Scope(models.TextChoices):
    """Where the norms must stand."""

    ALL = "all", _("In the chain or cited")
    CHAIN = "chain", _("In the chain")
    LIKELY = "likely", _("Likely, not suggested")
    CITED = "cited", _("Merely cited")


class Order(models.TextChoices):
    BEST = "best", _("Best match")
    NEWEST = "newest", _("Newest first")
    OLDEST = "oldest", _("Oldest first")
    CITED = "cited", _("Most cited")


@dataclass(frozen=True)
class Query:
    clauses: tuple[Clause, ...] = ()
    scope: str = Scope.ALL
    order: str = Order.BEST
    chosen: Mapping[str, str | int] = field(default_factory=dict)  # of the `FACETS`
    field_of_law: str = ""
    since: datetime.date | None = None
    until: datetime.date | None = None
    headed: tuple[int, ...] = ()  # the documents whose heading was typed

    @property
    def wanted(self) -> list[Clause]:
        return [clause for clause in self.clauses if not clause.is_excluded]

    @property
    def norms(self) -> list[Norm]:
        return [norm for clause in self.wanted for norm in clause.norms]

    @property
    def terms(self) -> list[Term]:
        return [term for clause in self.wanted for term in clause.gist_terms]

    @property
    def has_operators(self) -> bool:
        return any(clause.is_excluded or len(clause.alternatives) > 1 for clause in self.clauses)


def _date_field(label: Any) -> forms.DateField:
    picker = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, input_formats=DATE_FORMATS, widget=picker)


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Norm, words or docket number"), required=False, max_length=LONGEST_QUERY)
    law = forms.CharField(label=_("Law"), required=False, max_length=200)
    section = forms.CharField(label=_("§ or Artikel"), required=False, max_length=20)
    subsection = forms.CharField(label=_("Absatz"), required=False, max_length=20)
    field_of_law = forms.CharField(label=_("Fields of law"), required=False, widget=forms.Select)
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
        self._collections = collections
        self._has_law = cache(partial(has_law, collections))
        if choices := field_choices():
            self.fields["field_of_law"].widget.choices = [("", _("All")), *choices]
        else:
            del self.fields["field_of_law"]

    def clean_court(self) -> str:
        return cited_court(self.cleaned_data["court"])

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
        clauses, headed = self._read(values["q"]) if values["q"] else ((), ())
        if values["since"] and values["until"] and values["since"] > values["until"]:
            raise forms.ValidationError(_("The first date lies after the second."))
        self.query = Query(
            clauses=self._with_fields(clauses),
            headed=headed,
            scope=values["scope"] or Scope.ALL,
            order=values["order"] or Order.BEST,
            chosen={name: values[name] for name in FACETS if values[name] not in ("", None)},
            field_of_law=values.get("field_of_law", ""),
            since=values["since"],
            until=values["until"],
        )
        return values

    def _read(self, typed: str) -> tuple[tuple[Clause, ...], tuple[int, ...]]:
        """A document's heading is taken word for word, if it cannot be read as plain conditions."""
        try:
            clauses, refusal = self._clauses(typed), None
        except Refusal as error:
            clauses, refusal = (), error
        is_norms = clauses and all(len(clause.norms) == len(clause.alternatives) for clause in clauses)
        headed = () if is_norms or " " not in typed else tuple(documents_headed(typed, self._collections))
        if headed and (refusal or Query(clauses).has_operators):
            return (Clause((Term(tuple(stemmed(typed)), typed=typed),)),), headed
        if refusal:
            raise forms.ValidationError(refusal.message.render(gettext))
        return clauses, headed

    def _clauses(self, typed: str) -> tuple[Clause, ...]:
        clauses = clauses_in(typed, self._has_law)
        if not clauses:
            raise Refusal(Message("Enter a norm, a word or a docket number."))
        if sum(len(clause.alternatives) for clause in clauses) > MOST_CONDITIONS:
            raise Refusal(Message("Search for at most %(most)s norms and words.", {"most": MOST_CONDITIONS}))
        if sum(len(keys_sought(norm)) for clause in clauses for norm in clause.norms) > MOST_KEYS:
            raise Refusal(Message("These ranges hold too many §§. Search for shorter ones, or for the law."))
        return clauses

    def _with_fields(self, clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
        """The fields name one more norm, or the law of those that were typed without one."""
        law, section, subsection = (self.cleaned_data[name] for name in ("law", "section", "subsection"))
        law = law and canonical_law(law)
        if not section:
            if subsection:
                raise forms.ValidationError(_("An Absatz needs its § or Artikel."))
            if law and all(norm.law for clause in clauses for norm in clause.norms):
                return *clauses, Clause((Norm(law),))
            return tuple(_in_law(clause, law) for clause in clauses)
        place = f"Abs. {subsection}" if subsection[:1].isdigit() else subsection.upper()
        found, rest = split_query(f"§ {section} {place}")
        if rest or len(found) != 1:
            raise forms.ValidationError(_("Enter one number, such as 823 or 23a."))
        return *clauses, Clause((replace(found[0], law=law, marker=marker_of(law)),))


def _in_law(clause: Clause, law: str) -> Clause:
    sought = (replace(s, law=s.law or law) if isinstance(s, Norm) else s for s in clause.alternatives)
    return clause._replace(alternatives=tuple(sought))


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
