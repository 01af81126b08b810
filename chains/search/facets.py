"""The ways to narrow a search, as a page lists them."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from chains.search.finding import Search
from chains.search.models import Entry
from chains.search.query import Scope

TITLES = {
    "status": _("Chain"),
    "collection": _("Collection"),
    "kind": _("Kind"),
    "court": _("Court"),
    "year": _("Year"),
}
CHOICES: dict[str, type[TextChoices]] = {"status": Entry.Status, "kind": Entry.Kind}
MOST_OPTIONS = 40


class Option(NamedTuple):
    label: str
    documents: int
    url: str  # chooses it, or takes the choice back
    is_chosen: bool


def facets(search: Search, parameters: Mapping[str, str]) -> dict[Any, list[Option]]:
    """By their titles."""
    found = {title: _options(search, name, parameters) for name, title in TITLES.items()}
    return {title: options for title, options in found.items() if options}


def scopes(search: Search, parameters: Mapping[str, str]) -> list[Option]:
    counts = search.facet("scope")
    return [
        Option(str(scope.label), counts[scope], _url(parameters, "scope", scope), scope == search.query.scope)
        for scope in Scope
        if search.query.norms and (scope != Scope.LIKELY or counts[scope] or scope == search.query.scope)
    ]


def _options(search: Search, name: str, parameters: Mapping[str, str]) -> list[Option]:
    counts, chosen = search.facet(name), search.query.chosen.get(name)
    values = sorted(counts, reverse=True) if name == "year" else [value for value, _ in counts.most_common()]
    values = [value for value in values if value and value != chosen][:MOST_OPTIONS]
    options = [
        Option(_label(search, name, value), counts[value], _url(parameters, name, value), False)
        for value in values
    ]
    if chosen is not None:
        options.insert(
            0, Option(_label(search, name, chosen), counts[chosen], _url(parameters, name, ""), True)
        )
    return options


def _label(search: Search, name: str, value: Any) -> str:
    if name == "collection":
        return search.facet_index.names.get(value, str(_("Unknown collection")))
    return str(CHOICES[name](value).label if name in CHOICES else value)


def _url(parameters: Mapping[str, str], name: str, value: Any) -> str:
    return "?" + urlencode({key: value for key, value in {**parameters, name: value}.items() if value})
