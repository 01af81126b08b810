"""Fragments that help with one norm: why it is suggested, and what could stand in its place."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import render

from chains.methods.contract import Case, Evidence
from chains.review.actions import read_for
from chains.review.evidence import places
from chains.review.reviewing import chain_for
from chains.suggestions.suggesting import current_suggestion
from corpus.accounts.access import Request
from corpus.models import Collection, Document, User
from corpus.norms.norm import SECTION, Norm
from corpus.norms.notation import parse_chain
from corpus.statutes.lookup import complete, finer, headings
from corpus.text.patterns import visible

CHOICES = 8
FINER_CHOICES = 30


def evidence(request: Request, pk: int) -> HttpResponse:
    chain = chain_for(request.user, pk)
    norm = next(iter(parse_chain(visible(request.GET.get("norm", "")))), Norm())
    same_section = [c for c in current_suggestion(chain).candidates if c.norm.at(SECTION) == norm.at(SECTION)]
    best = max(same_section, key=lambda candidate: candidate.norm == norm, default=None)
    found = best.evidence if best else Evidence()
    similar = Document.objects.visible_to(request.user).filter(pk__in=found.similar).exclude(pk=pk)
    context = {
        "norm": norm,
        "evidence": found,
        "places": places(
            norm, Case.of(chain.document.content.body, chain.document.metadata).body, found.passages
        ),
        "similar": similar,
        "precedents": _precedents(found, len(similar), request.user),
    }
    return render(request, "chains/evidence.html", context)


def _precedents(evidence: Evidence, shown: int, user: User) -> int:
    """The model counts across all collections, and names only a few of the decisions that it counted."""
    if Collection.objects.exclude(pk__in=Collection.objects.visible_to(user)).exists():
        return shown
    return evidence.precedents - len(evidence.similar) + shown


def choices(request: Request, pk: int) -> HttpResponse:
    """Completions of what was typed, or with `finer` the parts of that norm. Cited ones come first."""
    chain, typed = chain_for(request.user, pk), visible(request.GET.get("typed", ""))
    document = chain.document
    cited = sorted((norm for norm in document.content.body.norms if norm.law), key=Norm.sort_key)
    parsed = read_for(chain, typed).norms
    if len(parsed) != 1:
        return render(request, "chains/choices.html", {"whole_chain": parsed})
    norm = parsed[0]
    if "finer" in request.GET:
        below = [other for other in cited if other.depth > norm.depth and norm.at(norm.depth).covers(other)]
        norms = list(dict.fromkeys([*below, *finer(norm, document.date)]))[:FINER_CHOICES]
    else:
        number = typed.strip("§ ")
        numbered = [other.at(SECTION) for other in cited if number and other.section.startswith(number)]
        exact = [norm] if norm.law and norm.section else []
        laws = Counter(other.law for other in cited)
        completed = sorted((choice for choice, _ in complete(typed)), key=lambda choice: -laws[choice.law])
        norms = list(dict.fromkeys([*exact, *numbered, *completed]))[:CHOICES]
    titles = headings(norms, document.date)
    rows = [(norm, titles.get(norm, ""), any(map(norm.covers, cited))) for norm in norms]
    return render(request, "chains/choices.html", {"choices": rows, "typed": parsed[0]})
