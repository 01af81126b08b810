from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.files.base import ContentFile
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, collection_for, editors_only
from corpus.forms import PasteForm
from corpus.ingest.uploads import dismiss_upload, receive, retry_upload
from corpus.models import Collection, Document, Job, Upload, UploadFailure, User
from corpus.pages.paging import page_of

FAILURES_SHOWN = 20  # of one upload
UNSURE_SHOWN = 3


@editors_only
def uploads(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    if request.method == "POST":
        receive(collection, request.FILES.getlist("files"), request.user)
        return HttpResponse(status=204) if request.htmx else redirect(request.path)
    failures = UploadFailure.objects.order_by("pk")
    being_read = collection.uploads.being_read()
    rows = collection.uploads.annotate(
        failed=Q(Exists(failures.filter(upload=OuterRef("pk"))))
        | Q(is_read=False, job__state=Job.State.FAILED)
    )
    page = page_of(
        request,
        rows.annotate(failure_count=Count("failures"))
        .select_related("job")
        .prefetch_related(Prefetch("failures", failures[:FAILURES_SHOWN], to_attr="first_failures"))
        .order_by("-failed", "is_read", "-pk"),
    )
    unsure = collection.documents.filter(deleted_at=None).unsure()
    _add_unsure([upload for upload in page if upload.is_read], unsure)
    unread = being_read.count()
    context = {
        "collection": collection,
        "page": page,
        "has_unsure": not unread and unsure.exists(),  # it reads every row, and the page polls meanwhile
        "paste_form": PasteForm(),
        "totals": collection.uploads.aggregate(stored=Sum("stored")) | {"unread": unread},
        "jobs": Job.objects.filter(state=Job.State.RUNNING, pk__in=being_read.values("job")).order_by("pk"),
    }
    return render(request, "corpus/upload_list.html" if request.htmx else "corpus/uploads.html", context)


def _add_unsure(uploads: list[Any], unsure: QuerySet[Document]) -> None:
    """Each upload learns how many of these it gave, and the first few."""
    keys = defaultdict(list)
    for pk, upload in unsure.filter(upload__in=uploads).order_by("pk").values_list("pk", "upload"):
        keys[upload].append(pk)
    shown = Document.objects.in_bulk([pk for its_keys in keys.values() for pk in its_keys[:UNSURE_SHOWN]])
    for each in uploads:
        each.unsure_count, each.first_unsure = (
            len(keys[each.pk]),
            [shown[pk] for pk in keys[each.pk][:UNSURE_SHOWN]],
        )


@editors_only
def unsure(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    page = page_of(request, collection.documents.filter(deleted_at=None).unsure().order_by("-pk"))
    return render(request, "corpus/unsure_list.html", {"collection": collection, "page": page})


@require_POST
@editors_only
def paste(request: Request, pk: int) -> HttpResponse:
    collection = collection_for(request.user, pk)
    form = PasteForm(request.POST)
    if form.is_valid():
        name = form.cleaned_data["name"].replace("/", "-") or _("Pasted text")
        file = ContentFile(form.cleaned_data["text"].encode(), f"{name}.txt")
        receive(collection, [file], request.user)
    else:
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
    return redirect("corpus:uploads", pk)


@editors_only
def failures(request: Request, pk: int) -> HttpResponse:
    upload = _upload_for(request.user, pk)
    page = page_of(request, upload.failures.order_by("pk"))
    return render(
        request, "corpus/failures.html", {"collection": upload.collection, "upload": upload, "page": page}
    )


@require_POST
@editors_only
def retry(request: Request, pk: int) -> HttpResponse:
    upload = _upload_for(request.user, pk)
    retry_upload(upload, request.user)
    return redirect("corpus:uploads", upload.collection_id)


@require_POST
@editors_only
def dismiss(request: Request, pk: int) -> HttpResponse:
    upload = _upload_for(request.user, pk)
    dismiss_upload(upload)
    return redirect("corpus:uploads", upload.collection_id)


def _upload_for(user: User, pk: int) -> Upload:
    return get_object_or_404(Upload, pk=pk, collection__in=Collection.objects.visible_to(user))
