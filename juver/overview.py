"""The home page: what needs doing, across the apps."""

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from chains.models import Chain, Review
from chains.review.queue import OPEN
from corpus.accounts.access import Request
from corpus.deviations.worklist import open_counts
from corpus.models import Collection, Job, Upload, UploadFailure


def overview(request: Request) -> HttpResponse:
    user = request.user
    collections, chains = Collection.objects.visible_to(user), Chain.objects.visible_to(user)
    counts = chains.values_list("collection", "state").annotate(Count("pk"))
    by_collection = {(collection, state): count for collection, state, count in counts}
    failed = Q(pk__in=UploadFailure.objects.values("upload")) | Q(is_read=False, job__state=Job.State.FAILED)
    failures = dict(Upload.objects.filter(failed).values_list("collection").annotate(Count("pk")))
    deviations = open_counts(collections)
    rows = [
        {
            "collection": collection,
            "open": sum(by_collection.get((collection.pk, state), 0) for state in OPEN),
            "approved": by_collection.get((collection.pk, Chain.State.APPROVED), 0),
            "second_look": by_collection.get((collection.pk, Chain.State.SECOND_LOOK), 0),
            "deviations": deviations.get(collection.pk, 0),
            "failures": failures.get(collection.pk, 0),
        }
        for collection in collections
    ]
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    context = {
        "rows": rows,
        "open": sum(row["open"] for row in rows),
        "second_look": sum(row["second_look"] for row in rows),
        "assigned": chains.filter(assignee=user, state__in=OPEN).count(),
        "today": Review.objects.filter(
            action=Review.Action.APPROVED, created_at__gte=midnight, user=user
        ).count(),
        "drafts": user.drafts.with_work()
        .filter(Exists(chains.filter(pk=OuterRef("chain"))))
        .select_related("chain__document")
        .order_by("-saved_at")[:8],
        "jobs": Job.objects.visible_to(user).unfinished().order_by("state", "pk")[:4],
    }
    return render(request, "overview.html", context)
