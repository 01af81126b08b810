from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only, require
from corpus.accounts.changes import record_access, record_rename
from corpus.events import AccessChanged
from corpus.forms import CollectionForm, CollectionSettingsForm
from corpus.models import Collection, Document
from corpus.pages.paging import page_of
from corpus.sample.loading import load_sample


def collections(request: Request) -> HttpResponse:
    form = CollectionForm(request.user, request.POST or None)
    if request.method == "POST":
        require(request.user.can_edit)
        if form.is_valid():
            with transaction.atomic():
                form.save().members.add(request.user)
                if form.instance.restricted:
                    record_access(request.user, form.instance)
            return redirect("corpus:uploads", form.instance.pk)
    kept = Q(documents__deleted_at=None)
    rows = Collection.objects.visible_to(request.user).annotate(
        decisions=Count("documents", filter=kept & Q(documents__kind=Document.Kind.DECISION)),
        contracts=Count("documents", filter=kept & Q(documents__kind=Document.Kind.CONTRACT)),
    )
    return render(request, "corpus/collections.html", {"collections": rows.order_by("name"), "form": form})


def collection(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    documents = collection.documents.filter(deleted_at=None)
    page = page_of(request, documents.order_by("-pk").values_list("pk", flat=True))
    context = {
        "collection": collection,
        "page": page,
        "documents": documents.filter(pk__in=list(page)).order_by("-pk"),
        "job": collection.jobs.unfinished().filter(parent=None).order_by("pk").first(),
    }
    return render(request, "corpus/collection.html", context)


@editors_only
def settings(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    form = CollectionSettingsForm(
        request.user, request.POST or None, instance=collection_for(request.user, pk)
    )
    if not request.user.is_admin:
        del form.fields["restricted"], form.fields["members"]
    if not form.is_valid():
        return render(request, "corpus/collection_settings.html", {"collection": collection, "form": form})
    with transaction.atomic():
        saved = form.save()
        record_rename(request.user, saved.name, collection.name, saved.name, saved)
        if {"restricted", "members"} & set(form.changed_data):
            record_access(request.user, saved)
        if "restricted" in form.changed_data:
            AccessChanged(saved).publish()
    messages.success(request, _("Saved."))
    return redirect("corpus:collections")


@require_POST
@editors_only
def sample(request: Request) -> HttpResponse:
    return redirect(load_sample(request.user))
