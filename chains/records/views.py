from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from chains.records import vocabularies
from chains.records.annotating import annotate_later, ensure_current, suggest_subjects_anew
from chains.records.labels import LABELS
from chains.records.links import referring_to
from chains.records.loading import merely_suggested
from chains.records.models import RecordSettings, VocabularyEntry
from chains.records.rules import LEARNED
from chains.records.vocabularies import vocabulary_of
from corpus.accounts.access import Request, admins_only, document_for
from corpus.pages.forms import PlainLabels
from corpus.reading.record import Field
from corpus.text.messages import Refusal
from corpus.text.patterns import one_line

CHOICES = 30
MOST_LINKS = 100


class KeptFieldsForm(PlainLabels, forms.Form):
    def __init__(self, data: Any, settings: RecordSettings) -> None:
        super().__init__(data)
        for field, label in LABELS.items():
            is_kept = field not in settings.switched_off
            self.fields[field] = forms.BooleanField(label=label, required=False, initial=is_kept)


@admins_only
def settings(request: Request) -> HttpResponse:
    form = KeptFieldsForm(request.POST if request.method == "POST" else None, RecordSettings.current())
    if form.is_valid():
        switched_off = [name for name, is_kept in form.cleaned_data.items() if not is_kept]
        RecordSettings.objects.update_or_create(pk=1, defaults={"switched_off": switched_off})
        annotate_later()
        messages.success(request, _("Saved."))
        return redirect(request.path)
    lists = [
        {
            "field": field,
            "label": label,
            "descriptors": vocabulary_of(Field(field)).descriptors,
            "is_own": VocabularyEntry.objects.filter(field=field).exists(),
        }
        for field, label in VocabularyEntry.List.choices
    ]
    return render(request, "records/settings.html", {"form": form, "lists": lists})


@require_POST
@admins_only
def vocabulary(request: Request, name: str) -> HttpResponse:
    """An import replaces the whole list, or changes nothing."""
    from chains.records.term_lists import MOST_BYTES, read_terms

    field, files = _with_vocabulary(name), request.FILES.getlist("file")
    if "remove" in request.POST:
        descriptors, done = [], _("The house’s list is removed.")
    elif not files:
        messages.error(request, _("No file was sent."))
        return redirect("records:settings")
    else:
        try:
            descriptors = read_terms(files[0].read(MOST_BYTES + 1))
        except Refusal as refusal:
            messages.error(request, f"{_('Nothing was imported.')} {refusal.message.render(_)}")
            return redirect("records:settings")
        count = len(descriptors)
        done = ngettext("%(count)s term was imported.", "%(count)s terms were imported.", count) % {
            "count": count
        }
    with transaction.atomic():
        suggest_subjects_anew()  # first, as its lock keeps two imports apart
        vocabularies.store(field, descriptors)
    messages.success(request, done)
    return redirect("records:settings")


def choices(request: Request) -> HttpResponse:
    """Completions of what was typed."""
    field = Field.KEYWORDS if request.GET.get("field") == Field.KEYWORDS else Field.FIELDS_OF_LAW
    typed = one_line(request.GET.get("typed", ""))
    found = vocabulary_of(field).completing(typed) if typed or field is Field.FIELDS_OF_LAW else []
    return render(request, "records/choices.html", {"descriptors": found[:CHOICES]})


def links(request: Request, pk: int) -> HttpResponse:
    """The decisions that refer to this one."""
    document = document_for(request.user, pk)
    ensure_current(document)
    titles = {Field.PRIOR_INSTANCES: _("Later instances"), Field.CASES: _("Cited by")}
    kept = RecordSettings.current().kept
    lists = [
        (title, found, merely_suggested(field, found[:MOST_LINKS]))
        for field, title in titles.items()
        if field in kept and (found := referring_to(document, field, request.user))
    ]
    return render(request, "records/links.html", {"lists": lists, "most": MOST_LINKS})


def _with_vocabulary(name: str) -> Field:
    if name not in LEARNED:
        raise Http404
    return Field(name)
