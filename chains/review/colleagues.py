"""Who has a decision: who was given it, who has its page open, and who has a draft or a note on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from chains.models import Chain, Draft, Presence
from corpus.models import User

# How long each keeps a decision from the others' "next".
PRESENCE = timedelta(seconds=90)  # a page in the background may report only once a minute
CLAIM = timedelta(hours=4)
DRAFT_HOLD = timedelta(days=5)  # outlasts Easter


@dataclass
class Holders:
    working: list[User] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)  # with changes, or with a note


def editors() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(role=User.Role.READER).order_by("username")


def unclaimed(user: User) -> Q:
    return Q(claimed_by=None) | Q(claimed_by=user) | Q(claimed_until__lt=timezone.now())


def claim(pk: int, user: User) -> bool:
    """Keep the decision from others' "next" for a while. Of two who ask at once, one gets it."""
    free = Chain.objects.filter(unclaimed(user), pk=pk)
    return bool(free.update(claimed_by=user, claimed_until=timezone.now() + CLAIM))


def release_claims(user: User) -> None:
    Chain.objects.filter(claimed_by=user).update(claimed_by=None, claimed_until=None)


def arrive(chain: Chain, user: User) -> None:
    """Note that the editor has the page open. The page repeats this while it is in use."""
    Presence.objects.bulk_create(
        [Presence(chain=chain, user=user, until=timezone.now() + PRESENCE)],
        update_conflicts=True,
        unique_fields=["chain", "user"],
        update_fields=["until"],
    )


def leave(chain: Chain, user: User) -> None:
    Presence.objects.filter(Q(chain=chain) | Q(until__lt=timezone.now()), user=user).delete()


def held_by_others(user: User) -> Q:
    others = editors().exclude(pk=user.pk)
    drafts = Draft.objects.filter(user__in=others, has_changes=True, saved_at__gt=timezone.now() - DRAFT_HOLD)
    return Q(pk__in=drafts.values("chain")) | Q(pk__in=_present().filter(user__in=others).values("chain"))


def holders_of(chains: Sequence[Chain]) -> dict[int, Holders]:
    now, holders = timezone.now(), {chain.pk: Holders() for chain in chains}
    for chain in chains:
        if chain.claimed_until and chain.claimed_until > now and chain.claimed_by:
            holders[chain.pk].working.append(chain.claimed_by)
    for presence in _present().filter(chain__in=holders).select_related("user"):
        if presence.user not in (working := holders[presence.chain_id].working):
            working.append(presence.user)
    drafts = Draft.objects.with_work().filter(chain__in=holders).select_related("user").defer("earlier")
    for draft in drafts.order_by("saved_at"):
        holders[draft.chain_id].drafts.append(draft)
    return holders


def _present() -> QuerySet[Presence]:
    return Presence.objects.filter(until__gt=timezone.now())
