from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from corpus.accounts.access import Request
from corpus.models import Job


def job(request: Request, pk: int) -> HttpResponse:
    """A job's progress. When it ends, the page that watches it loads again."""
    job = get_object_or_404(Job.objects.visible_to(request.user), pk=pk)
    if job.is_finished and request.htmx:
        return HttpResponseClientRefresh()
    return render(request, "parts/job.html", {"job": job})
