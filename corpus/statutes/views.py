from django.contrib import messages
from django.db.models import Exists, OuterRef, Q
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
from corpus.statutes.models import StatuteVersion
from corpus.text.dates import parse_date

MOST_WORDINGS = 6


def statutes(request: Request) -> HttpResponse:
    wanted = request.GET.get("q", "").replace("\0", "").strip()
    earlier = StatuteVersion.objects.filter(law=OuterRef("law"), is_current=False)
    found = StatuteVersion.objects.current().annotate(has_earlier=Exists(earlier)).order_by(Lower("law"))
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
    """The fragment of a hover card, for a decision of that `date`."""
    date = parse_date(request.GET.get("date", ""))
    norms = [norm for text in request.GET.getlist("norm")[:MOST_WORDINGS] for norm in parse_chain(text)]
    wordings = [lookup.wording(norm, date) for norm in norms[:MOST_WORDINGS] if norm.law]
    return render(request, "statutes/wordings.html", {"wordings": wordings})
