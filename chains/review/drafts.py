"""An editor's unfinished work on a chain: where it starts, and how it is saved and undone."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.db import transaction

from chains.models import Chain, Draft, Review, Suggestion
from chains.records import editing as record
from chains.records.deciding import fields_in, starting_fields
from chains.records.editing import Fields
from chains.review.colleagues import claim
from chains.review.editing import Norms
from corpus.models import User
from corpus.norms.norm import Norm
from corpus.reading.record import Field
from corpus.text.messages import Message, Refusal

MOST_NORMS = 200
UNDO_STEPS = 50


@dataclass(frozen=True)
class WorkingCopy:
    """What an editor has before them, and the suggestion that they were shown."""

    revision: int
    norms: Norms
    note: str = ""
    suggested: Norms = ()
    model: str = ""
    remembered: bool = False
    fields: Fields = field(default_factory=dict)  # of the record
    seen: frozenset[Field] = frozenset()  # those that were on the screen: an approval covers no others

    @property
    def changed_fields(self) -> Fields:
        return record.changes(self.fields)

    @property
    def seen_fields(self) -> Fields:
        return {name: work for name, work in self.fields.items() if name in self.seen}

    @classmethod
    def beside(cls, suggestion: Suggestion, revision: int, norms: Norms, note: str = "") -> Self:
        return cls(revision, norms, note, suggestion.norms, suggestion.model, suggestion.remembered)

    def as_json(self) -> dict[str, Any]:
        """What the server showed. The note, and which fields were seen, are the browser's to say."""
        chains = {name: [norm.as_json() for norm in getattr(self, name)] for name in _CHAINS}
        plain = {name: getattr(self, name) for name in ("revision", "model", "remembered")}
        return plain | chains | {"fields": record.as_json(self.fields)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        chains: dict[str, Any] = {name: tuple(map(Norm.from_json, stored[name])) for name in _CHAINS}
        return replace(cls(**stored | chains), fields=record.from_json(stored.get("fields", {})))


_CHAINS = ("norms", "suggested")


def handed_on(chain: Chain) -> Review | None:
    """The request for a second look that still waits for one."""
    if chain.state != Chain.State.SECOND_LOOK:
        return None
    return chain.reviews.filter(action=Review.Action.SECOND_LOOK).select_related("user").last()


def starting_norms(chain: Chain, suggested: Norms) -> Norms:
    """What a colleague handed on; else the gold chain; else the suggestion."""
    request = handed_on(chain)
    return request.norms if request else chain.gold or suggested


def handed_on_fields(chain: Chain) -> Fields:
    request = handed_on(chain)
    return fields_in(request) if request else {}


def resume(chain: Chain, user: User, suggestion: Suggestion) -> WorkingCopy:
    """A draft that changes nothing pins nothing: it only brings its note."""
    draft = chain.drafts.filter(user=user).first()
    if draft and draft.has_changes:
        revision, norms, changed = draft.revision, draft.norms, record.from_json(draft.fields)
    else:
        revision, norms = chain.revision, starting_norms(chain, suggestion.norms)
        changed = handed_on_fields(chain)
    work = WorkingCopy.beside(suggestion, revision, norms, draft.note if draft else "")
    return replace(work, fields=record.with_changes(starting_fields(chain.document), changed))


@transaction.atomic
def save(chain: Chain, user: User, work: WorkingCopy, before: WorkingCopy) -> None:
    check_length(chain, work)
    draft = _draft_of(chain, user, work)
    pending = draft.fields if draft.has_changes else record.as_json(handed_on_fields(chain))
    switched_off = {name: change for name, change in pending.items() if name not in work.fields}
    # Another tab may have saved since this one was shown: undo leads back to that too.
    shown, saved, new = _step(before, switched_off), (draft.norms, draft.fields), _step(work, switched_off)
    for norms, fields in [saved, shown] if draft.has_changes and saved != shown else [shown]:
        if (norms, fields) != new:
            draft.earlier = [*draft.earlier, [norm.as_json() for norm in norms]][-UNDO_STEPS:]
            draft.earlier_fields = [*draft.earlier_fields, fields][-UNDO_STEPS:]
    draft.note = work.note or draft.note  # nor does a change of norms clear that tab's note
    draft.revision, (draft.norms, draft.fields) = work.revision, new
    _store(chain, draft, work.suggested)
    claim(chain.pk, user)


@transaction.atomic
def save_note(chain: Chain, user: User, work: WorkingCopy) -> None:
    draft = _draft_of(chain, user, work)
    draft.note = work.note
    draft.save()


@transaction.atomic
def undo(chain: Chain, user: User, work: WorkingCopy) -> None:
    draft = chain.drafts.filter(user=user).first()
    if draft is None or not draft.earlier:
        raise Refusal(Message("There is nothing to undo."))
    draft.norms = tuple(map(Norm.from_json, draft.earlier.pop()))
    draft.fields = draft.earlier_fields.pop() if draft.earlier_fields else {}
    _store(chain, draft, work.suggested)


@transaction.atomic
def discard(chain: Chain, user: User) -> None:
    chain.drafts.filter(user=user).delete()
    follow_drafts(chain)


def follow_drafts(chain: Chain) -> None:
    """A new decision is in review for as long as someone's draft changes its chain or record."""
    state = Chain.State.IN_REVIEW if chain.drafts.filter(has_changes=True).exists() else Chain.State.NEW
    unconcluded = Chain.objects.filter(pk=chain.pk, state__in=[Chain.State.NEW, Chain.State.IN_REVIEW])
    if unconcluded.update(state=state):
        chain.state = state


def check_length(chain: Chain, work: WorkingCopy) -> None:
    if len(work.norms) > (most := max(MOST_NORMS, len(chain.gold))):
        raise Refusal(Message("A chain can hold at most %(most)s norms.", {"most": most}))


def _step(work: WorkingCopy, switched_off: dict[str, Any]) -> tuple[Norms, dict[str, Any]]:
    """Changes to a field that is switched off wait until it is back."""
    return work.norms, switched_off | record.as_json(work.changed_fields)


def _draft_of(chain: Chain, user: User, work: WorkingCopy) -> Draft:
    empty = {"revision": work.revision, "norms": work.norms, "has_changes": False}
    return Draft.objects.get_or_create(chain=chain, user=user, defaults=empty)[0]


def _store(chain: Chain, draft: Draft, suggested: Norms) -> None:
    start = starting_norms(chain, suggested), handed_on_fields(chain)
    draft.has_changes = (draft.norms, record.from_json(draft.fields)) != start
    draft.save()
    follow_drafts(chain)
