"""Which decision comes next, and for whom."""

from collections.abc import Collection as Keys
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from chains.models import Chain, Review
from chains.records.index import complete, field_choices, in_field
from chains.review.colleagues import claim, editors, held_by_others, release_claims, unclaimed
from corpus.models import Collection, Document, User
from corpus.pages.forms import DateInput, PlainLabels

OPEN = [Chain.State.NEW, Chain.State.IN_REVIEW, Chain.State.SECOND_LOOK]
INCOMPLETE, READY = "incomplete", "ready"  # the two kinds of approved decision
ORDERS = {
    "": ["pk"],
    "newest": ["-pk"],
    "confidence": ["confidence", "pk"],
    "disagreement": ["-disagreement", "pk"],
}


class QueueFilter(PlainLabels, forms.Form):
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[
            ("", _("Open")),
            *((state.value, state.label) for state in [*OPEN, Chain.State.APPROVED]),
            (INCOMPLETE, _("Approved, record incomplete")),
            (READY, _("Ready to publish")),
        ],
    )
    collection = forms.ModelChoiceField(
        Collection.objects.none(), label=_("Collection"), required=False, empty_label=_("All")
    )
    field = forms.ChoiceField(label=_("Fields of law"), required=False)
    court = forms.CharField(label=_("Court"), required=False, widget=forms.TextInput({"size": 10}))
    since = forms.DateField(label=_("Decided from"), required=False, widget=DateInput)
    until = forms.DateField(label=_("Decided until"), required=False, widget=DateInput)
    assignee = forms.ModelChoiceField(
        editors(), label=_("Assigned to"), required=False, empty_label=_("Anyone")
    )
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("", _("Longest waiting")),
            ("newest", _("Newest first")),
            ("confidence", _("Least confident")),
            ("disagreement", _("Furthest from gold")),
        ],
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        self.fields["collection"].queryset = Collection.objects.visible_to(user)  # type: ignore[attr-defined]
        if choices := field_choices():
            self.fields["field"].choices = [("", _("All")), *choices]  # type: ignore[attr-defined]
        else:
            del self.fields["field"]

    @property
    def states_to_review(self) -> list[Chain.State]:
        return [Chain.State.APPROVED] if self.data.get("state") == INCOMPLETE else OPEN

    @property
    def query(self) -> str:
        return urlencode({name: self.data[name] for name in self.fields if self.data.get(name)})

    def chains(self) -> QuerySet[Chain]:
        """Nothing where a field is faulty: a wider list would pass for the one that was asked for."""
        if not self.is_valid():
            return Chain.objects.none()
        chosen = self.cleaned_data
        chains = _in_state(Chain.objects.visible_to(self.user), chosen["state"])
        if chosen.get("field"):
            chains = chains.filter(document__in=in_field(chosen["field"]).values("document"))
        chains = chains.filter(**{name: chosen[name] for name in ("collection", "assignee") if chosen[name]})
        lookups = {"court__istartswith": "court", "date__gte": "since", "date__lte": "until"}
        if wanted := {lookup: chosen[name] for lookup, name in lookups.items() if chosen[name]}:
            chains = chains.filter(document__in=Document.objects.filter(**wanted))
        return chains.order_by(*ORDERS[chosen["order"]])


def _in_state(chains: QuerySet[Chain], state: str) -> QuerySet[Chain]:
    if state not in (INCOMPLETE, READY):
        return chains.filter(state__in=[state] if state else OPEN)
    approved = chains.filter(state=Chain.State.APPROVED)
    return (approved.filter if state == READY else approved.exclude)(document__in=complete())


def take_next(
    chains: QuerySet[Chain], user: User, skipped: Keys[int] = (), states: Keys[str] = OPEN
) -> int | None:
    """Claim the first open decision that is no one else's. Those assigned to the editor go first."""
    release_claims(user)
    own_requests = Review.objects.filter(user=user, action=Review.Action.SECOND_LOOK).values("chain")
    free = chains.filter(unclaimed(user), state__in=states).exclude(pk__in=skipped)
    # Written so for SQLite, which takes the index of assignees for useless, as nearly every row has none.
    own = free.filter(pk__in=Chain.objects.filter(assignee=user).values("pk"))
    anyones = free.exclude(assignee__isnull=False).exclude(held_by_others(user))
    for share in (
        own,
        anyones.exclude(pk__in=own_requests, state=Chain.State.SECOND_LOOK),
        free.filter(_stranded()).exclude(held_by_others(user)),
    ):
        while pk := share.values_list("pk", flat=True).first():
            if claim(pk, user):
                return pk
    return None


def assign(chains: QuerySet[Chain], assignee: User | None) -> int:
    """No one is given a decision that they may not see."""
    chosen = Chain.objects.filter(pk__in=chains.values("pk"))
    return (chosen.visible_to(assignee) if assignee else chosen).update(assignee=assignee)


def _stranded() -> Q:
    """Assigned to someone who has since left, become a reader, or lost sight of the collection."""
    is_member = Exists(User.objects.filter(pk=OuterRef("assignee"), collections=OuterRef("collection")))
    is_shut_out = Q(~is_member, collection__restricted=True)
    return Q(assignee__isnull=False) & (~Q(assignee__in=editors()) | is_shut_out)
