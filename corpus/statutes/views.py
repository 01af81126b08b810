from django.contrib import messages
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corpus.accounts.access import Request, admins_only
from corpus.norms.notation import parse_chain
from corpus.norms.query import canonical_law
from corpus.pages.paging import page_of
from corpus.statutes import lookup
from corpus.statutes.importing import import_later, import_upload
from corpus.statutes.models import Statute

MOST_WORDINGS = 6


def statutes(request: Request) -> HttpResponse:
    wanted = request.GET.get("q", "").replace("\0", "").strip()
    found = Statute.objects.order_by(Lower("law"))
    if wanted:
        found = found.filter(
            Q(law__icontains=wanted) | Q(title__icontains=wanted) | Q(law=canonical_law(wanted))
        )
    context = {"page": page_of(request, found), "wanted": wanted, "job": import_upload.jobs().last()}
    return render(request, "statutes/list.html", context)


@require_POST
@admins_only
def upload(request: Request) -> HttpResponse:
    if files := request.FILES.getlist("file"):
        import_later(files[0], request.user)
    else:
        messages.error(request, _("No file was sent."))
    return redirect("statutes:list")


def wording(request: Request) -> HttpResponse:
    """The fragment of a hover card."""
    norms = [norm for text in request.GET.getlist("norm")[:MOST_WORDINGS] for norm in parse_chain(text)]
    wordings = [lookup.wording(norm) for norm in norms[:MOST_WORDINGS] if norm.law]
    return render(request, "statutes/wordings.html", {"wordings": wordings})
