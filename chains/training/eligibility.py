"""Which stored documents a model can learn from, and why it cannot from the others."""

from typing import Literal, NamedTuple, Self

from django.db.models import Count, Q

from chains.methods.registry import MethodSpec
from chains.models import Chain
from chains.training.scopes import OPEN
from corpus.models import Document, User
from corpus.models.documents import DocumentQuerySet
from corpus.norms.norm import Norm
from corpus.text.messages import Message

Origin = Literal["gold", "approved", "references"]


class LabelledChain(NamedTuple):
    key: int
    collection: int
    scope: int
    origin: Origin
    chain: tuple[Norm, ...]
    rejected: tuple[Norm, ...]


class DocumentCounts(NamedTuple):
    """Documents, each under the one heading that says whether it can be trained on."""

    approved: int
    gold: int
    references: int
    unreviewed: int
    contracts: int
    samples: int

    @classmethod
    def of(cls, documents: DocumentQuerySet) -> Self:
        sample, decision = Q(collection__is_sample=True), Q(kind=Document.Kind.DECISION)
        real = decision & ~sample
        printed = real & Q(chain__origin=Chain.Origin.PRINTED)
        headings = {
            "approved": real & Q(chain__origin=Chain.Origin.APPROVED),
            "gold": printed & Q(has_text=True),
            "references": printed & Q(has_text=False),
            "unreviewed": real & Q(chain__origin=Chain.Origin.NONE),
            "contracts": ~decision & ~sample,
            "samples": sample,
        }
        return cls(**documents.aggregate(**{name: Count("pk", filter=q) for name, q in headings.items()}))

    @classmethod
    def seen_by(cls, user: User | None) -> Self:
        """A command has no user, and sees everything."""
        return cls.of(Document.objects.visible_to(user) if user else Document.objects.kept())

    @property
    def usable(self) -> int:
        return self.approved + self.gold + self.references


def labelled_chains() -> list[LabelledChain]:
    """Oldest first. Each holds at least one norm."""
    chains = Chain.objects.teachable().order_by("pk")
    rows = chains.values_list(
        "pk", "collection", "collection__restricted", "origin", "state", "gold", "rejected"
    )
    return [
        LabelledChain(
            key, collection, collection if restricted else OPEN, _origin(origin, state), gold, rejected
        )
        for key, collection, restricted, origin, state, gold, rejected in rows.iterator()
        if any(norm.law for norm in gold)
    ]


def nothing_usable(spec: MethodSpec) -> Message:
    if spec.reads_references or not Chain.objects.teachable().exists():
        return Message(
            "There is nothing to learn from: no decision has an approved chain or came with a printed one. "
            "Suggestions, contracts and the fictional sample do not count. Approve some chains first."
        )
    return Message("The method “%(name)s” needs decisions with both a text and a chain.", {"name": spec.name})


def _origin(origin: str, state: str) -> Origin:
    if state == Chain.State.REFERENCE:
        return "references"
    return "approved" if origin == Chain.Origin.APPROVED else "gold"
